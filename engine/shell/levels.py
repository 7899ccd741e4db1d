"""Choosing a level: pages of tiles, with progress and best scores."""

from functools import partial
from itertools import groupby

from engine.art.palette import ACCENT, DANGER, INK, MUTED, PANEL, TEXT, rgb
from engine.core.game import GameEntry
from engine.packs.catalog import Listing
from engine.shell.app import App
from engine.shell.cards import figure_text
from engine.shell.controls import Action
from engine.shell.layout import WIDTH, Rect
from engine.shell.menu import Button, Menu
from engine.shell.notices import draw_fault
from engine.shell.painter import Painter
from engine.shell.play import Play
from engine.shell.screen import Screen
from engine.shell.shapes import rounded, slab, stars, text
from engine.shell.wallpaper import wallpaper

_COLUMNS = 6


def level_menu(app: App, game: GameEntry, current: str = "") -> Screen:
    """A game's level menu: its own, if its package has a `menu` module, or else the usual one."""
    menu: type[LevelMenu] = game.part("menu").MENU if game.has_part("menu") else LevelMenu
    return menu(app, game, current)


class LevelMenu(Menu):
    """Opens at the level last played, or else at the first that is not yet won."""

    per_page = 18

    def __init__(self, app: App, game: GameEntry, current: str = "") -> None:
        super().__init__(app.audio)
        self.app, self.game = app, game
        self.pages: list[list[Listing]] = []
        self.page = 0
        self._lay_out(current)

    @property
    def chosen(self) -> Listing | None:
        """The level that has the focus."""
        listings = self.pages[self.page]
        return listings[self.focus] if self.focus is not None and self.focus < len(listings) else None

    def content_changed(self) -> None:
        self._lay_out(self.chosen.id if self.chosen else "")

    def act(self, action: Action) -> None:
        if action == "pause":
            self._back()
        elif action in ("turn-left", "turn-right"):
            self.turn(1 if action == "turn-right" else -1)
        else:
            super().act(action)

    def scroll(self, steps: float) -> None:
        self.turn(-1 if steps > 0 else 1)

    def turn(self, by: int) -> None:
        """Goes to another page."""
        if 0 <= self.page + by < len(self.pages):
            self.open_page(self.page + by, 0)

    def open_page(self, page: int, focus: int) -> None:
        """Shows a page, with the focus on one of its levels."""
        self.page, self.focus = page, focus
        self.buttons = self.level_buttons()
        self.buttons.append(Button(Rect(28, 24, 132, 48), self._back, "Games", "@back"))
        for left, by, icon in ((WIDTH - 196, -1, "@back"), (WIDTH - 76, 1, "@next")) * (len(self.pages) > 1):
            button = Button(Rect(left, 24, 48, 48), partial(self.turn, by), icon=icon)
            button.enabled = partial(range(len(self.pages)).__contains__, page + by)
            self.buttons.append(button)

    def level_buttons(self) -> list[Button]:
        """A button for each level of the page."""
        rects = (Rect(34 + 204 * (n % _COLUMNS), 104 + 184 * (n // _COLUMNS), 192, 170) for n in range(self.per_page))
        return [
            Button(rect, partial(self.start, listing), face=partial(self._tile, listing))
            for rect, listing in zip(rects, self.pages[self.page], strict=False)
        ]

    def start(self, listing: Listing) -> None:
        """Plays a level, unless it is broken."""
        if self.app.catalog.problem(listing.id):
            self.app.audio.play("refuse")
        else:
            self.app.show(Play.of_level(self.app, self.app.catalog.level(listing.id)))

    def draw(self, painter: Painter) -> None:
        self.draw_ground(painter)
        listings = self.pages[self.page]
        pack = self.app.catalog.packs[listings[0].pack] if listings else None
        title = self.game.title if pack is None or pack.builtin else f"{self.game.title}: {pack.title}"
        text(painter, title, WIDTH / 2, 48, 40, rgb(self.game.tint), "title", width=640, outline=4)
        earned = [self.app.record(listing.id).stars for page in self.pages for listing in page]
        painter.put(painter.sprite("@star", 30), 196, 47)
        text(painter, f"{sum(earned)} / {3 * len(earned)}", 216, 48, 20, TEXT, "title", "left", outline=3)
        if len(self.pages) > 1:
            text(painter, f"{self.page + 1}/{len(self.pages)}", WIDTH - 112, 48, 18, TEXT, "title", outline=3)
        super().draw(painter)
        if chosen := self.chosen:
            if problem := self.app.catalog.problem(chosen.id):
                top = 556 if self.buttons[self.focus or 0].rect.y < 400 else 90
                draw_fault(painter, Rect(150, top, WIDTH - 300, 150), [problem])
            else:
                self.draw_caption(painter, chosen)

    def draw_ground(self, painter: Painter) -> None:
        """Draws what lies behind the buttons."""
        painter.scene(wallpaper(self.game.tint))

    def draw_caption(self, painter: Painter, listing: Listing) -> None:
        """Tells of the level that has the focus."""
        about = self.app.catalog.level(listing.id).spec.about
        text(painter, about or listing.title, WIDTH / 2, 680, 19, TEXT)

    def number_of(self, listing: Listing) -> int:
        """A level's place in its pack, from 1."""
        return [other for page in self.pages for other in page if other.pack == listing.pack].index(listing) + 1

    def _lay_out(self, current: str) -> None:
        listings = [listing for listing in self.app.catalog.listings if listing.game == self.game.name]
        self.pages = []
        for _, group in groupby(listings, key=lambda listing: listing.pack):
            rows = list(group)
            self.pages += [rows[start : start + self.per_page] for start in range(0, len(rows), self.per_page)]
        self.pages = self.pages or [[]]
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
        rounded(painter, Rect(rect.left + 4, rect.top + 4, 34, 28), PANEL, 11)
        text(painter, str(self.number_of(listing)), rect.left + 21, rect.top + 18, 16, ACCENT, "title")
        text(painter, listing.title, rect.left + 14, picture.bottom + 17, 17, TEXT, "title", "left", rect.width - 26)

    def _back(self) -> None:
        from engine.shell.launcher import Launcher

        self.app.show(Launcher(self.app, self.game.name))
