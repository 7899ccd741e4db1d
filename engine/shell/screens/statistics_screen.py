"""The page of a player's statistics."""

from functools import partial
from typing import NamedTuple

from engine.achievements.awarding import Winnings, total_of, winnings_by_game
from engine.achievements.career import Tally
from engine.art.palette import ACCENT, MUTED, Colour, rgb
from engine.core.daily_record import days_won, longest_streak
from engine.core.words import number_text, phrase, tr, translated
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, slab, text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_text import tally_text
from schemas.campaign import STARS_A_LEVEL

_ROWS = 6
_FIRST_ROW = Rect.around(WIDTH / 2, y=172, width=1180, height=72)
_ROW_PITCH = 82
_HEADING_Y = 114
_DAILY_Y = 666
_TITLE_INSET = 24
_TITLE_WIDTH = 230
_COLUMN_PITCH = 182
_COLUMNS_MIDDLE = 765
_GAUGE_DROP = 19
_GAUGE_SIZE = (120, 8)
_FIGURE_RISE = 7
_HEADINGS = (phrase("Levels won"), phrase("Stars"), phrase("Runs"), phrase("Wins"), phrase("Time played"))
_COLUMNS = spread(len(_HEADINGS), middle=_COLUMNS_MIDDLE, pitch=_COLUMN_PITCH)
_ALL_GAMES = phrase("All games")


class _Row(NamedTuple):
    id: str
    title: str
    tint: Colour
    winnings: Winnings
    tally: Tally


class StatisticsScreen(PagedScreen[_Row]):
    """A row for each game, and one for them all."""

    def __init__(self, app: App) -> None:
        title = tr("Statistics of {name}", name=app.profile.progress.name)
        super().__init__(app, title, back=app.go.to_achievements)
        days = days_won(app.profile.progress)
        self._daily = tr(
            "Days with a daily challenge won: {days}. Longest streak: {streak}.",
            days=len(days),
            streak=longest_streak(days),
        )
        self.content_changed()

    def content_changed(self) -> None:
        app = self.app
        winnings = winnings_by_game(app.catalog, app.record)
        rows = [
            _Row(name, game.title, rgb(game.tint), winnings[name], tally=app.files.career.tally(name))
            for name, game in app.library.games.items()
        ]
        tally = Tally(
            runs=sum(row.tally.runs for row in rows),
            wins=sum(row.tally.wins for row in rows),
            seconds=sum(row.tally.seconds for row in rows),
        )
        rows.append(_Row("all games", _ALL_GAMES, ACCENT, total_of(winnings.values()), tally=tally))
        self.lay_out(in_pages(rows, _ROWS))

    def button(self, item: _Row, place: int) -> Button:
        rect = _FIRST_ROW.moved(across=0, down=_ROW_PITCH * place)
        return Button(item.id, rect, choose=lambda: None, face=partial(_draw_row, item))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        for heading, x in zip(_HEADINGS, _COLUMNS, strict=True):
            text(painter, tr(heading), x, _HEADING_Y, size=17, colour=MUTED, face="bold", width=_COLUMN_PITCH)
        text(painter, self._daily, WIDTH / 2, _DAILY_Y, size=19, face="bold")


def _draw_row(row: _Row, painter: Painter, rect: Rect) -> None:
    slab(painter, rect)
    left = rect.left + _TITLE_INSET
    title = translated(row.title)
    text(painter, title, left, rect.y, size=26, colour=row.tint, face="title", align="left", width=_TITLE_WIDTH)
    levels_x, stars_x, *other_columns = _COLUMNS
    winnings = row.winnings
    for x, have, most in [
        (levels_x, winnings.won, winnings.levels),
        (stars_x, winnings.stars, STARS_A_LEVEL * winnings.levels),
    ]:
        text(painter, tally_text(have, most), x, rect.y - _FIGURE_RISE, size=22, face="title")
        gauge(painter, Rect.around(x, rect.y + _GAUGE_DROP, *_GAUGE_SIZE), share=have / max(1, most), colour=row.tint)
    figures = [number_text(row.tally.runs), number_text(row.tally.wins), _time_text(row.tally.seconds)]
    for x, figure in zip(other_columns, figures, strict=True):
        text(painter, figure, x, rect.y, size=22, face="title", width=_COLUMN_PITCH)


def _time_text(seconds: float) -> str:
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return tr("{minutes} min", minutes=minutes)
