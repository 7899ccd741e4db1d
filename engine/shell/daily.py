"""The daily challenge: for each game, a level and a seed that come from the date."""

from datetime import date
from functools import partial

from engine.art.palette import MUTED, TEXT, rgb
from engine.core.streams import Stream
from engine.packs.catalog import Catalog, Listing
from engine.shell.app import App
from engine.shell.cards import figure_text
from engine.shell.layout import WIDTH, Rect
from engine.shell.menu import Button
from engine.shell.pages import Page, in_pages
from engine.shell.painter import Painter
from engine.shell.play import Play
from engine.shell.shapes import slab, stars, text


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
        self.lay_out(in_pages(today, 5))

    def button(self, item: tuple[Listing, int], place: int) -> Button:
        listing, seed = item
        rect = Rect.around(WIDTH / 2, 160 + 118 * place, 860, 104)
        return Button(rect, partial(self._play, listing, seed), face=partial(self._row, listing))

    def _key(self, listing: Listing) -> str:
        return f"{self.app.catalog.score_key(listing.id)}@{self.day}"

    def _play(self, listing: Listing, seed: int) -> None:
        play = Play.of_level(self.app, self.app.catalog.level(listing.id), seed)
        play.tag, play.scored_as, play.sequel = (
            "Daily",
            self._key(listing),
            lambda: self.app.show(DailyScreen(self.app)),
        )
        self.app.show(play)

    def _row(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        game, record = self.app.library.games[listing.game], self.app.profile.record(self._key(listing))
        slab(painter, rect)
        painter.put(painter.sprite(f"{game.name}:art/cover.png", 144, 81), rect.left + 84, rect.y - 1)
        text(painter, game.title, rect.left + 176, rect.y - 18, 26, rgb(game.tint), "title", "left")
        text(painter, listing.title, rect.left + 176, rect.y + 16, 19, TEXT, align="left", width=360)
        best = "Not yet played" if record.best is None else f"Best: {figure_text(record.best)} {record.unit}"
        text(painter, best, rect.right - 140, rect.y, 17, MUTED, "bold", "right")
        stars(painter, rect.right - 72, rect.y - 1, 32, record.stars)
