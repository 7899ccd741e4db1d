"""Choosing a level: pages of tiles, with progress and best scores."""

import math
from functools import partial
from itertools import groupby

from engine.art.palette import ACCENT, DANGER, INK, MUTED, PANEL, rgb
from engine.core.game import GameEntry
from engine.packs.catalog import Listing
from engine.shell.app import App
from engine.shell.play.game_parts import parts_of
from engine.shell.render.layout import WIDTH, Point, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, stars, text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.fault_panel import draw_faults
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_text import figure_text

_STARS_A_LEVEL = 3
_STAR_AT: Point = (196, 47)
_STAR_COUNT_AT: Point = (216, 48)
_CAPTION_Y = 680

_LOWER_HALF = 400
"""A fault is shown in the half of the screen that the broken level is not in."""
_HIGH_FAULT_TOP = 90
_LOW_FAULT_TOP = 556

_COLUMNS = 6
_GRID_Y = 373
_COLUMN_PITCH = 204
_ROW_PITCH = 184
_TILE_SIZE = (192, 170)

# Within a tile.
_PICTURE = Rect(left=8, top=8, width=176, height=99)
_NUMBER = Rect(left=4, top=4, width=34, height=28)
_TEXT_MARGIN = 14
_TITLE_DROP = 124
_TITLE_WIDTH = 166
_FOOT_RISE = 21
_STARS_INSET = 44
_BOOKMARK_INSET = 20


class LevelMenu(PagedScreen[Listing]):
    """Each pack has pages of its own. It opens at the level last played, or else at the first not yet won."""

    per_page = 18
    back_label = "Games"

    def __init__(self, app: App, game: GameEntry, current: str = "") -> None:
        super().__init__(app, game.title, back=partial(app.go.to_launcher, focus=game.name))
        self.game = game
        self.tint = game.tint
        self.title_colour = rgb(game.tint)
        self._under_way = self._levels_with_a_save()
        self._open_at(current)

    def content_changed(self) -> None:
        self._open_at(self.chosen.id if self.chosen else "")

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        pack = self.app.catalog.packs[self.items[0].pack] if self.items else None
        self.title = self.game.title if pack is None or pack.builtin else f"{self.game.title}: {pack.title}"

    def button(self, item: Listing, place: int) -> Button:
        row, column = divmod(place, _COLUMNS)
        columns = min(_COLUMNS, len(self.items))
        rows = math.ceil(len(self.items) / _COLUMNS)
        x = spread(columns, middle=WIDTH / 2, pitch=_COLUMN_PITCH)[column]
        y = spread(rows, middle=_GRID_Y, pitch=_ROW_PITCH)[row]
        rect = Rect.around(x, y, *_TILE_SIZE)
        return Button(item.id, rect, partial(self.start, item), face=partial(self._draw_tile, item))

    def start(self, listing: Listing) -> None:
        """Plays a level, unless it is broken."""
        if self.app.catalog.problem(listing.id):
            self.app.audio.play("refuse")
        else:
            self.app.go.to_level(self.app.catalog.level(listing.id))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        earned = [self.app.record(listing.id).stars for page in self.pages for listing in page]
        tally = f"{sum(earned)} / {_STARS_A_LEVEL * len(earned)}"
        painter.put(painter.sprite("@star", 30), *_STAR_AT)
        text(painter, tally, *_STAR_COUNT_AT, size=20, face="title", align="left", outline=3)
        if not (self.chosen and self.focused):
            return
        if problem := self.app.catalog.problem(self.chosen.id):
            top = _LOW_FAULT_TOP if self.focused.rect.y < _LOWER_HALF else _HIGH_FAULT_TOP
            draw_faults(painter, [problem], top=top)
        else:
            self.draw_caption(painter, self.chosen)

    def draw_caption(self, painter: Painter, listing: Listing) -> None:
        """Tells of the level that has the focus."""
        about = self.app.catalog.level(listing.id).spec.about
        text(painter, about or listing.title, WIDTH / 2, _CAPTION_Y, size=19)

    def draw_bookmark(self, painter: Painter, listing: Listing, x: float, y: float) -> None:
        """Marks a level that has a run to continue."""
        if listing.id in self._under_way:
            painter.put(painter.sprite("@dot", 30), x, y, colour=INK)
            painter.put(painter.sprite("@dot", 26), x, y, colour=ACCENT)
            painter.put(painter.sprite("@play", 14), x + 1, y, colour=INK)

    def number_of(self, listing: Listing) -> int:
        """A level's place in its pack, from 1."""
        of_its_pack = [other for page in self.pages for other in page if other.pack == listing.pack]
        return of_its_pack.index(listing) + 1

    def _listings(self) -> list[Listing]:
        return [listing for listing in self.app.catalog.listings if listing.game == self.game.name]

    def _levels_with_a_save(self) -> set[str]:
        saves = self.app.saves
        used = set(saves.used(self.game.name))
        if not used:
            return set()
        return {row.id for row in self._listings() if used.intersection(saves.slots(self.game.name, row.id))}

    def _open_at(self, current: str) -> None:
        by_pack = groupby(self._listings(), key=lambda listing: listing.pack)
        self.pages = [page for _, rows in by_pack for page in in_pages(list(rows), self.per_page)] or [()]
        places = {
            listing.id: (number, place) for number, page in enumerate(self.pages) for place, listing in enumerate(page)
        }
        if current not in places:
            current = next((ref for ref in places if not self.app.record(ref).stars), "")
        page, focus = places.get(current, (0, 0))
        self.open_page(page, focus)

    def _draw_tile(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        picture = _PICTURE.moved(rect.left, rect.top)
        foot = rect.bottom - _FOOT_RISE
        slab(painter, rect)
        rounded(painter, picture, INK, radius=10)
        if self.app.catalog.problem(listing.id):
            painter.put(painter.sprite("@warning", 44), picture.x, picture.y, colour=DANGER)
            text(painter, "Broken", rect.x, foot, size=15, colour=DANGER, face="bold")
        else:
            parts_of(self.game).view().sketch(painter, self.app.catalog.level(listing.id), picture)
            record = self.app.record(listing.id)
            stars(painter, rect.left + _STARS_INSET, foot, size=21, earned=record.stars)
            if record.best is not None:
                best = f"Best {figure_text(record.best)}"
                right = rect.right - _TEXT_MARGIN
                text(painter, best, right, foot + 1, size=14, colour=MUTED, face="bold", align="right", width=100)
        self.draw_bookmark(painter, listing, x=rect.right - _BOOKMARK_INSET, y=rect.top + _BOOKMARK_INSET)

        number = _NUMBER.moved(rect.left, rect.top)
        rounded(painter, number, PANEL, radius=11)
        text(painter, str(self.number_of(listing)), number.x, number.y, size=16, colour=ACCENT, face="title")
        left = rect.left + _TEXT_MARGIN
        title_y = rect.top + _TITLE_DROP
        text(painter, listing.title, left, title_y, size=17, face="title", align="left", width=_TITLE_WIDTH)
