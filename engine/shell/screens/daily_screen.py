"""The daily challenge: for each game, a level and a seed that come from the date."""

from datetime import date
from functools import partial

from engine.art.palette import MUTED, TEXT, rgb
from engine.core.streams import Stream
from engine.packs.catalog import Catalog, Listing
from engine.shell.app import App
from engine.shell.play.play_options import Terms, daily_key
from engine.shell.play.play_screen import Play
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, stars, text
from engine.shell.screens.paged_screen import Page, in_pages
from engine.shell.widgets.cards import figure_text, unit_text
from engine.shell.widgets.menu import Button


def challenge(catalog: Catalog, game: str, day: date) -> tuple[Listing, int] | None:
    """A day's level, from the game's own pack and for one player, and its seed."""
    seed = int(day.strftime("%Y%m%d"))
    levels = [row for row in catalog.listings if row.game == row.pack == game and catalog.problem(row.id) is None]
    levels = [row for row in levels if getattr(catalog.level(row.id).spec, "players", 1) == 1]
    return (Stream.named(seed, f"daily {game}").choice(levels), seed) if levels else None


class DailyScreen(Page[tuple[Listing, int]]):
    """Everyone plays the same deal today. Its scores are kept apart."""

    def __init__(self, app: App) -> None:
        self.day = date.today()
        super().__init__(app, f"Daily challenge, {self.day.day} {self.day:%B}")
        self.content_changed()

    def content_changed(self) -> None:
        today = [found for game in self.app.library.games if (found := challenge(self.app.catalog, game, self.day))]
        self._under_way = {row for row, _ in today if self.app.saves.held(row.game, row.id, str(self.day))}
        self.lay_out(in_pages(today, 5))

    def button(self, item: tuple[Listing, int], place: int) -> Button:
        listing, seed = item
        rect = Rect.around(WIDTH / 2, 160 + 118 * place, 860, 104)
        return Button(rect, partial(self._play, listing, seed), face=partial(self._row, listing))

    def _play(self, listing: Listing, seed: int) -> None:
        app = self.app
        terms = Terms(tag="Daily", seed=seed, day=str(self.day), sequel=lambda: app.show(DailyScreen(app)))
        app.show(Play.of_level(app, app.catalog.level(listing.id), terms))

    def _row(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        game = self.app.library.games[listing.game]
        record = self.app.profile.record(daily_key(self.app.catalog.score_key(listing.id), str(self.day)))
        slab(painter, rect)
        painter.put(painter.sprite(f"{game.name}:art/cover.png", 144, 81), rect.left + 84, rect.y - 1)
        text(painter, game.title, rect.left + 176, rect.y - 18, 26, rgb(game.tint), "title", "left")
        text(painter, listing.title, rect.left + 176, rect.y + 16, 19, TEXT, align="left", width=360)
        best = (
            "Not yet played"
            if record.best is None
            else f"Best: {figure_text(record.best)} {unit_text(record.best, record.unit)}"
        )
        best = "Under way" if listing in self._under_way else best
        text(painter, best, rect.right - 140, rect.y, 17, MUTED, "bold", "right")
        stars(painter, rect.right - 72, rect.y - 1, 32, record.stars)
