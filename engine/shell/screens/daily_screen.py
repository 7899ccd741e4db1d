"""The daily challenge: for each game, a level and a seed that come from the date."""

from datetime import date
from functools import partial
from typing import NamedTuple

from engine.art.palette import MUTED, rgb
from engine.core.profile import Record
from engine.core.streams import Stream
from engine.packs.catalog import Catalog, Listing
from engine.shell.app import App
from engine.shell.play_options import PlayOptions
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, stars, text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_text import score_text

_ROWS = 5
_FIRST_ROW = Rect.around(WIDTH / 2, y=160, width=860, height=104)
_ROW_PITCH = 118
_COVER_X = _FIRST_ROW.left + 84
_COVER_SIZE = (144, 81)
_TITLES_LEFT = _FIRST_ROW.left + 176
_GAME_RISE = 18
_LEVEL_DROP = 16
_STANDING_RIGHT = _FIRST_ROW.right - 140
_STARS_X = _FIRST_ROW.right - 72


class Challenge(NamedTuple):
    """What everyone plays on one day."""

    listing: Listing
    seed: int


def challenge(catalog: Catalog, game: str, day: date) -> Challenge | None:
    """A day's level, from the game's own pack and for one player, and its seed."""
    seed = int(day.strftime("%Y%m%d"))
    own = [row for row in catalog.listings if row.game == row.pack == game and catalog.problem(row.id) is None]
    solo = [row for row in own if getattr(catalog.level(row.id).spec, "players", 1) == 1]
    if not solo:
        return None
    return Challenge(Stream.named(seed, f"daily {game}").choice(solo), seed)


class DailyScreen(PagedScreen[Challenge]):
    """Everyone plays the same deal today. Its scores are kept apart."""

    def __init__(self, app: App) -> None:
        self.day = date.today()
        super().__init__(app, f"Daily challenge, {self.day.day} {self.day:%B}")
        self.content_changed()

    def content_changed(self) -> None:
        app = self.app
        today = [found for game in app.library.games if (found := challenge(app.catalog, game, self.day))]
        self._under_way = {row for row, _ in today if app.saves.held(row.game, row.id, str(self.day))}
        self.lay_out(in_pages(today, _ROWS))

    def button(self, item: Challenge, place: int) -> Button:
        rect = _FIRST_ROW.moved(across=0, down=_ROW_PITCH * place)
        return Button(item.listing.game, rect, partial(self._play, item), face=partial(self._draw_row, item.listing))

    def _play(self, item: Challenge) -> None:
        go = self.app.go
        options = PlayOptions(tag="Daily", seed=item.seed, day=str(self.day), sequel=go.to_daily)
        go.to_level(self.app.catalog.level(item.listing.id), options)

    def _draw_row(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        app = self.app
        game = app.library.games[listing.game]
        record = app.profile.record(app.files.score_key(app.catalog, listing.id, day=str(self.day)))
        standing = self._standing(listing, record)
        tint = rgb(game.tint)
        slab(painter, rect)
        painter.put(painter.sprite(f"{game.name}:art/cover.png", *_COVER_SIZE), _COVER_X, rect.y - 1)
        text(painter, game.title, _TITLES_LEFT, rect.y - _GAME_RISE, size=26, colour=tint, face="title", align="left")
        text(painter, listing.title, _TITLES_LEFT, rect.y + _LEVEL_DROP, size=19, align="left", width=360)
        text(painter, standing, _STANDING_RIGHT, rect.y, size=17, colour=MUTED, face="bold", align="right")
        stars(painter, _STARS_X, rect.y - 1, size=32, earned=record.stars)

    def _standing(self, listing: Listing, record: Record) -> str:
        if listing in self._under_way:
            return "Under way"
        if record.best is None:
            return "Not yet played"
        return f"Best: {score_text(record.best, record.unit)}"
