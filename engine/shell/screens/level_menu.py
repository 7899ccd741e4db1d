"""Choosing a level: pages of tiles, with progress and best scores."""

from functools import partial
from itertools import groupby

from engine.art.palette import ACCENT, DANGER, INK, MUTED, PANEL, TEXT, rgb
from engine.core.game import GameEntry
from engine.packs.catalog import Listing
from engine.shell.app import App
from engine.shell.play.play_screen import Play
from engine.shell.render.layout import WIDTH, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, stars, text
from engine.shell.screens.paged_screen import Page, in_pages
from engine.shell.widgets.cards import figure_text
from engine.shell.widgets.menu import Button
from engine.shell.widgets.notices import draw_fault
from engine.shell.widgets.screen import Screen

_COLUMNS = 6


def level_menu(app: App, game: GameEntry, current: str = "") -> Screen:
    """A game's level menu: its own, if its package has a `menu` module, or else the usual one."""
    menu: type[LevelMenu] = game.part("menu").MENU if game.has_part("menu") else LevelMenu
    return menu(app, game, current)


class LevelMenu(Page[Listing]):
    """Each pack has pages of its own. It opens at the level last played, or else at the first not yet won."""

    per_page = 18
    back_label = "Games"

    def __init__(self, app: App, game: GameEntry, current: str = "") -> None:
        super().__init__(app, game.title, partial(self.to_launcher, game.name))
        self.game, self.tint, self.title_colour = game, game.tint, rgb(game.tint)
        used, ids = set(app.saves.used(game.name)), (row.id for row in app.catalog.listings if row.game == game.name)
        self._under_way = {ref for ref in ids if used and used.intersection(app.saves.slots(game.name, ref))}
        self._open_at(current)

    def content_changed(self) -> None:
        self._open_at(self.chosen.id if self.chosen else "")

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        pack = self.app.catalog.packs[self.items[0].pack] if self.items else None
        self.title = self.game.title if pack is None or pack.builtin else f"{self.game.title}: {pack.title}"

    def button(self, item: Listing, place: int) -> Button:
        row, column = divmod(place, _COLUMNS)
        x = spread(min(_COLUMNS, len(self.items)), WIDTH / 2, 204)[column]
        y = spread(-(-len(self.items) // _COLUMNS), 373, 184)[row]
        return Button(Rect.around(x, y, 192, 170), partial(self.start, item), face=partial(self._tile, item))

    def start(self, listing: Listing) -> None:
        """Plays a level, unless it is broken."""
        if self.app.catalog.problem(listing.id):
            self.app.audio.play("refuse")
        else:
            self.app.show(Play.of_level(self.app, self.app.catalog.level(listing.id)))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        earned = [self.app.record(listing.id).stars for page in self.pages for listing in page]
        painter.put(painter.sprite("@star", 30), 196, 47)
        text(painter, f"{sum(earned)} / {3 * len(earned)}", 216, 48, 20, TEXT, "title", "left", outline=3)
        if chosen := self.chosen:
            if problem := self.app.catalog.problem(chosen.id):
                top = 556 if self.buttons[self.focus or 0].rect.y < 400 else 90
                draw_fault(painter, Rect(150, top, WIDTH - 300, 150), [problem])
            else:
                self.draw_caption(painter, chosen)

    def draw_caption(self, painter: Painter, listing: Listing) -> None:
        """Tells of the level that has the focus."""
        about = self.app.catalog.level(listing.id).spec.about
        text(painter, about or listing.title, WIDTH / 2, 680, 19, TEXT)

    def draw_bookmark(self, painter: Painter, listing: Listing, x: float, y: float) -> None:
        """Marks a level that has a run to continue."""
        if listing.id in self._under_way:
            painter.put(painter.sprite("@dot", 30), x, y, colour=INK)
            painter.put(painter.sprite("@dot", 26), x, y, colour=ACCENT)
            painter.put(painter.sprite("@play", 14), x + 1, y, colour=INK)

    def number_of(self, listing: Listing) -> int:
        """A level's place in its pack, from 1."""
        return [other for page in self.pages for other in page if other.pack == listing.pack].index(listing) + 1

    def _open_at(self, current: str) -> None:
        listings = [listing for listing in self.app.catalog.listings if listing.game == self.game.name]
        packs = groupby(listings, key=lambda listing: listing.pack)
        self.pages = [page for _, rows in packs for page in in_pages(list(rows), self.per_page)] or [()]
        places = {row.id: (p, n) for p, page in enumerate(self.pages) for n, row in enumerate(page)}
        unwon = (ref for ref in places if not self.app.record(ref).stars)
        self.open_page(*places.get(current) or places.get(next(unwon, ""), (0, 0)))

    def _tile(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        slab(painter, rect)
        picture = Rect(rect.left + 8, rect.top + 8, 176, 99)
        rounded(painter, picture, INK, 10)
        record, foot = self.app.record(listing.id), rect.bottom - 21
        if self.app.catalog.problem(listing.id):
            painter.put(painter.sprite("@warning", 44), picture.x, picture.y, colour=DANGER)
            text(painter, "Broken", rect.x, foot, 15, DANGER, "bold")
        else:
            self.game.part("view").VIEW.sketch(painter, self.app.catalog.level(listing.id), picture)
            stars(painter, rect.left + 44, foot, 21, record.stars)
            best = "" if record.best is None else f"Best {figure_text(record.best)}"
            text(painter, best, rect.right - 14, foot + 1, 14, MUTED, "bold", "right", 100)
        self.draw_bookmark(painter, listing, rect.right - 20, rect.top + 20)
        rounded(painter, Rect(rect.left + 4, rect.top + 4, 34, 28), PANEL, 11)
        text(painter, str(self.number_of(listing)), rect.left + 21, rect.top + 18, 16, ACCENT, "title")
        text(painter, listing.title, rect.left + 14, picture.bottom + 17, 17, TEXT, "title", "left", rect.width - 26)
