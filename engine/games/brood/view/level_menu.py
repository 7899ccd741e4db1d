"""Brood's level menu: a field of eggs, and a bird to fly onto one."""

from collections import deque
from functools import partial
from math import ceil, dist, sin

from engine.art.palette import ACCENT, DANGER, INK, TEXT
from engine.core.game import GameEntry
from engine.core.grids import Cell
from engine.core.words import tr
from engine.games.brood.rules.positions import FACINGS
from engine.games.brood.view.piece_drawing import Figures
from engine.packs.catalog import Listing
from engine.shell.app import App
from engine.shell.platform.controls import Click
from engine.shell.render.easing import blinking, lerp, smooth, there_and_back
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, stars
from engine.shell.render.square_grid import Squares
from engine.shell.screens.level_menu import LevelMenu
from engine.shell.widgets.menu import Button
from schemas import brood

_MOST_IN_A_ROW = 7
_ROOM = Rect(left=40, top=170, width=1200, height=384)
_LARGEST_CELL = 112
_GATE_AT: Point = (1170, 350)

_EGG_SIZE = (54, 65)
_NUMBER_SIZE = (28, 22)
_ROCKING_ANGLE = 0.14
_ROCKING_RATE = 9

_FLIGHT_SECONDS = 0.3
_FLIGHT_HEIGHT = 0.5
_BREATH_DEPTH = 0.02
_BREATH_RATE = 3
_LEAST_DRAG = 20
_FACING_THE_PLAYER = FACINGS.index("south")


class EggField(LevelMenu):
    """The top row is the bird's perch. It flies by the game's rule, so an egg out of line takes two flights."""

    def __init__(self, app: App, game: GameEntry, current: str = "") -> None:
        self._now = 0.0
        self._flown = 0.0
        """Seconds into the present flight."""
        self._route: deque[Cell] = deque()
        self._pointer: Point = (0, 0)
        self._holding = False
        super().__init__(app, game, current)

    def button(self, item: Listing, place: int) -> Button:
        cell = self._cell_of(place)
        rect = self._field.square(*cell).grown(-5)
        return Button(item.id, rect, partial(self._fly, cell), face=partial(self._draw_egg, item))

    def gate_at(self) -> Point:
        return _GATE_AT

    def open_page(self, page: int, focus: int) -> None:
        rows = ceil(len(self.pages[page]) / _MOST_IN_A_ROW)
        self._columns = ceil(len(self.pages[page]) / rows)
        self._field = Squares.fitted(rows + 1, self._columns, room=_ROOM, largest=_LARGEST_CELL)
        self._dress()
        super().open_page(page, focus)
        self._route.clear()
        self._perch: Cell = (0, min(focus, len(self.items) - 1) % self._columns)

    def point(self, at: Point) -> None:
        self._pointer = at
        super().point(at)

    def press(self, at: Point, click: Click) -> None:
        self._holding = self._field.at(at) == self._perch and not self._route
        if not self._holding:
            super().press(at, click)

    def release(self, at: Point, click: Click) -> None:
        cell = self._field.at(at)
        if not self._holding:
            super().release(at, click)
        elif cell and cell != self._perch and self._in_line(cell):
            self._fly(cell)
        elif cell != self._perch:
            self.app.audio.play("refuse")
            self.app.notices.tell(tr("Birds fly in straight lines: north, east, south or west"), DANGER)
        self._holding = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._now += seconds
        self._flown = self._flown + seconds if self._route else 0.0
        if self._flown >= _FLIGHT_SECONDS:
            self._land()

    def draw_ground(self, painter: Painter) -> None:
        if not (self._figures and self._bird):
            super().draw_ground(painter)
            return
        drawing = self._figures
        cells = self._cells()

        def paint() -> None:
            painter.scene(self.chapter.scene or drawing.theme.scene)
            for cell in cells:
                drawing.turf(painter, self._field.middle(*cell), dark=sum(cell) % 2 == 1)

        painter.backdrop((drawing.theme, self.chapter.scene, *cells), paint)
        if self._holding:
            for cell in cells:
                if self._in_line(cell) and cell != self._perch:
                    rounded(painter, self._field.square(*cell).grown(-6), TEXT, radius=12, alpha=0.45)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if not (self._figures and self._bird):
            return
        at = self._birds_place()
        resting_pose = "blink" if blinking(self._now) else ""
        self._figures.shadow(painter, at)
        self._figures.bird(
            painter,
            self._bird,
            at,
            facing=_FACING_THE_PLAYER,
            pose="fly" if self._route or self._holding else resting_pose,
            lift=_FLIGHT_HEIGHT * there_and_back(self._flown / _FLIGHT_SECONDS),
            squash=_BREATH_DEPTH * sin(_BREATH_RATE * self._now),
        )

    def _dress(self) -> None:
        """Takes its looks from the first recipe and theme, so that it knows no kind by name."""
        catalog = self.app.catalog
        game = self.game.name
        theme = next(iter(catalog.every(game, brood.Theme).values()), None)
        recipe = next(iter(catalog.every(game, brood.Recipe).values()), None)
        self._figures = Figures(theme, self._field.size) if theme else None
        self._bird = catalog.every(game, brood.Bird).get(recipe.bird) if recipe else None
        self._eggs: dict[str, brood.Egg] = {}

    def _cells(self) -> list[Cell]:
        return [self._cell_of(place) for place in range(-self._columns, len(self.items))]

    def _in_line(self, cell: Cell) -> bool:
        row, column = cell
        perch_row, perch_column = self._perch
        return cell in self._cells() and (row == perch_row or column == perch_column)

    def _fly(self, cell: Cell) -> None:
        if self._route:
            return
        if not self._in_line(cell):
            perch_row, _ = self._perch
            _, column = cell
            self._route.append((perch_row, column))
        self._route.append(cell)

    def _land(self) -> None:
        self._perch = self._route.popleft()
        self._flown = 0.0
        row, column = self._perch
        place = (row - 1) * self._columns + column
        if not self._route and 0 <= place < len(self.items):
            self.start(self.items[place])

    def _birds_place(self) -> Point:
        perch = self._field.middle(*self._perch)
        if self._holding and dist(self._pointer, perch) > _LEAST_DRAG:
            return self._pointer
        if not self._route:
            return perch
        share = smooth(self._flown / _FLIGHT_SECONDS)
        x, y = (lerp(start, end, share) for start, end in zip(perch, self._field.middle(*self._route[0]), strict=True))
        return x, y

    def _egg_for(self, listing: Listing) -> brood.Egg:
        """The egg of the level's rarest kind, which hints at what it is about."""
        if listing.id in self._eggs:
            return self._eggs[listing.id]
        level = self.app.catalog.level(listing.id)
        spec = level.spec_as(brood.Level)
        placed = {egg.kind for egg in spec.eggs}
        rare_birds = {bird.kind for bird in spec.birds if level.get(brood.Bird, bird.kind) != self._bird}
        every_egg = self.app.catalog.every(level.game, brood.Egg)
        fitting = [egg for ref, egg in every_egg.items() if egg.chick in rare_birds or ref in placed]

        def rarity(egg: brood.Egg) -> tuple[bool, bool, bool]:
            has_powers = bool(egg.bars or egg.on_hatch or egg.on_brood)
            return egg.chick in rare_birds, has_powers, bool(egg.chick)

        self._eggs[listing.id] = max(fitting or every_egg.values(), key=rarity)
        return self._eggs[listing.id]

    def _draw_egg(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        record = self.progress.record(listing.id)
        has_focus = listing is self.chosen
        if has_focus:
            rounded(painter, rect.grown(2), TEXT, radius=18, alpha=0.75)
        if self.app.catalog.problem(listing.id):
            painter.put(painter.sprite("@warning", 44), rect.x, rect.y - 4, colour=DANGER)
        elif not self.progress.is_open(listing.id):
            painter.put(painter.sprite("@lock", 40), rect.x, rect.y, colour=INK, alpha=0.6)
        else:
            if self._figures:
                self._figures.nest(painter, (rect.x, rect.y))
            egg = self._egg_for(listing)
            picture = painter.sprite(egg.art, *_EGG_SIZE, pose="cracked" if record.won else "", tint=egg.tint)
            angle = _ROCKING_ANGLE * sin(_ROCKING_RATE * self._now) if has_focus else 0.0
            painter.put(picture, rect.x, rect.y - 6, angle=angle)
        number = Rect(rect.left, rect.top, *_NUMBER_SIZE)
        rounded(painter, number, INK, radius=9, alpha=0.85)
        figures(painter, str(self.number_of(listing)), number.x, number.y, size=15, colour=ACCENT)
        self.draw_bookmark(painter, listing, x=rect.right - 10, y=number.y)
        if record.won:
            stars(painter, rect.x, rect.bottom - 9, size=20, earned=record.stars)

    def _cell_of(self, place: int) -> Cell:
        """Where the level at a place on the page lies. The perch's row has the places below 0."""
        row, column = divmod(place, self._columns)
        return row + 1, column


MENU = EggField
