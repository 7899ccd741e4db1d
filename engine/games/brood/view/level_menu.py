"""Brood's level menu: a field of eggs, and a bird to fly onto one."""

from collections import deque
from functools import partial
from math import dist, sin

from engine.art.palette import ACCENT, DANGER, INK, MUTED, TEXT
from engine.core.game import GameEntry
from engine.games.brood.view import new_puzzle as extra
from engine.games.brood.view.piece_drawing import Figures
from engine.packs.catalog import Listing
from engine.shell.app import App
from engine.shell.platform.controls import Click
from engine.shell.render.easing import blinking, lerp, smooth, there_and_back
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, slab, stars, text
from engine.shell.render.square_grid import Cell, Squares
from engine.shell.screens.level_menu import LevelMenu
from engine.shell.widgets.menu import Button
from schemas import brood
from schemas.faults import counted

_COLUMNS, _ROWS = 12, 5
_LEG = 0.3


class EggField(LevelMenu):
    """The top row is the bird's perch. It flies by the game's rule, so an egg out of line takes two flights."""

    per_page = _COLUMNS * _ROWS

    def __init__(self, app: App, game: GameEntry, current: str = "") -> None:
        self.squares = Squares.fitted(_ROWS + 1, _COLUMNS, Rect(40, 100, 1200, 522), 87)
        self.now = self._leg = 0.0
        self._route: deque[Cell] = deque()
        self._pointer: Point = (0, 0)
        self._holding = False
        super().__init__(app, game, current)
        self._perch: Cell = (0, (self.focus or 0) % _COLUMNS)
        self._dress()

    def content_changed(self) -> None:
        self._route.clear()
        super().content_changed()
        self._dress()

    def button(self, item: Listing, place: int) -> Button:
        cell = self._cell(place)
        return Button(self.squares.square(*cell).grown(-5), partial(self._fly, cell), face=partial(self._egg, item))

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        rect = Rect(WIDTH - (418 if len(self.pages) > 1 else 228), 24, 200, 48)
        self.buttons.append(Button(rect, partial(extra.start, self.app), self.game.extra, "@dice", True))

    def point(self, at: Point) -> None:
        self._pointer = at
        super().point(at)

    def press(self, at: Point, click: Click) -> None:
        self._holding = self.squares.at(at) == self._perch and not self._route
        if not self._holding:
            super().press(at, click)

    def release(self, at: Point, click: Click) -> None:
        cell = self.squares.at(at)
        if not self._holding:
            super().release(at, click)
        elif cell and cell != self._perch and self._in_line(cell):
            self._fly(cell)
        elif cell != self._perch:
            self.app.audio.play("refuse")
            self.app.notices.tell("Birds fly in straight lines: north, east, south or west", DANGER)
        self._holding = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.now += seconds
        self._leg = self._leg + seconds if self._route else 0.0
        if self._leg >= _LEG:
            self._perch, self._leg = self._route.popleft(), 0.0
            number = (self._perch[0] - 1) * _COLUMNS + self._perch[1]
            if not self._route and 0 <= number < len(self.items):
                self.start(self.items[number])

    def draw_ground(self, painter: Painter) -> None:
        if not (self._figures and self._bird):
            super().draw_ground(painter)
            return
        drawn = self._figures

        def paint() -> None:
            painter.scene(drawn.theme.scene)
            for cell in self._cells():
                drawn.turf(painter, self.squares.middle(*cell), dark=sum(cell) % 2 == 1)

        painter.backdrop((drawn.theme, len(self._cells())), paint)
        for cell in self._cells() if self._holding else ():
            if self._in_line(cell) and cell != self._perch:
                rounded(painter, self.squares.square(*cell).grown(-6), TEXT, 12, 0.45)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self._figures and self._bird:
            start = self.squares.middle(*self._perch)
            end, share = self.squares.middle(*self._route[0]) if self._route else start, self._leg / _LEG
            at = lerp(start[0], end[0], smooth(share)), lerp(start[1], end[1], smooth(share))
            at = self._pointer if self._holding and dist(self._pointer, start) > 20 else at
            pose = "fly" if self._route or self._holding else "blink" * blinking(self.now)
            self._figures.shadow(painter, at)
            lift = 0.5 * there_and_back(share)
            self._figures.bird(painter, self._bird, at, 2, pose=pose, lift=lift, squash=0.02 * sin(3 * self.now))

    def draw_caption(self, painter: Painter, listing: Listing) -> None:
        rect, record = Rect(190, 650, 900, 60), self.app.record(listing.id)
        slab(painter, rect)
        text(
            painter,
            f"{self.number_of(listing)}. {listing.title}",
            rect.left + 22,
            rect.y - 1,
            24,
            TEXT,
            "title",
            "left",
            440,
        )
        note = (
            "Drag the bird onto an egg, or click one"
            if record.best is None
            else f"Best: {counted(int(record.best), 'move')}"
        )
        text(painter, note, rect.right - 116, rect.y, 17, MUTED, align="right")
        stars(painter, rect.right - 58, rect.y - 1, 26, record.stars)

    def _dress(self) -> None:
        """Takes its looks from the first recipe and theme, so that it knows no kind by name."""
        catalog, game = self.app.catalog, self.game.name
        theme = next(iter(catalog.every(game, brood.Theme).values()), None)
        recipe = next(iter(catalog.every(game, brood.Recipe).values()), None)
        self._figures = theme and Figures(theme, self.squares.size)
        self._bird = recipe and catalog.every(game, brood.Bird).get(recipe.bird)
        self._looks: dict[str, brood.Egg] = {}

    def _cell(self, number: int) -> Cell:
        return 1 + number // _COLUMNS, number % _COLUMNS

    def _cells(self) -> list[Cell]:
        return [self._cell(number) for number in range(-_COLUMNS, len(self.items))]

    def _in_line(self, cell: Cell) -> bool:
        return cell in self._cells() and (cell[0] == self._perch[0] or cell[1] == self._perch[1])

    def _fly(self, cell: Cell) -> None:
        if not self._route:
            self._route += [cell] if self._in_line(cell) else [(self._perch[0], cell[1]), cell]

    def _look(self, listing: Listing) -> brood.Egg:
        """The egg of the level's rarest kind, which hints at what it is about."""
        if listing.id not in self._looks:
            level = self.app.catalog.level(listing.id)
            spec, eggs = level.spec_as(brood.Level), self.app.catalog.every(level.game, brood.Egg)
            used = {egg.kind for egg in spec.eggs}
            birds = {bird.kind for bird in spec.birds if level.get(brood.Bird, bird.kind) != self._bird}
            fitting = [egg for ref, egg in eggs.items() if egg.chick in birds or ref in used]
            self._looks[listing.id] = max(
                fitting,
                key=lambda egg: (egg.chick in birds, bool(egg.bars or egg.on_hatch or egg.on_brood), bool(egg.chick)),
            )
        return self._looks[listing.id]

    def _egg(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        record = self.app.record(listing.id)
        if listing is self.chosen:
            rounded(painter, rect.grown(2), TEXT, 18, 0.75)
        if self.app.catalog.problem(listing.id):
            painter.put(painter.sprite("@warning", 44), rect.x, rect.y - 4, colour=DANGER)
        else:
            egg, rocking = self._look(listing), 0.14 * sin(9 * self.now) * (listing is self.chosen)
            if self._figures:
                self._figures.nest(painter, (rect.x, rect.y))
            painter.put(
                painter.sprite(egg.art, 48, 58, "cracked" * record.won, egg.tint), rect.x, rect.y - 6, 1, rocking
            )
        rounded(painter, Rect(rect.left, rect.top, 28, 22), INK, 9, 0.85)
        figures(painter, str(self.number_of(listing)), rect.left + 14, rect.top + 11, 15, ACCENT)
        self.draw_bookmark(painter, listing, rect.right - 10, rect.top + 11)
        if record.won:
            stars(painter, rect.x, rect.bottom - 9, 20, record.stars)


MENU = EggField
