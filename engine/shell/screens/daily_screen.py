"""The daily challenge: a generated level for each game, and a calendar of the days before."""

from datetime import date
from functools import partial

from engine.art.palette import ACCENT, GOOD, INK, MUTED, PANEL, RAISED, TEXT, rgb
from engine.core.daily_record import days_won, longest_streak, streak_on, today
from engine.core.game import GameEntry
from engine.core.scores import Score
from engine.core.words import tr, translated
from engine.shell.app import App
from engine.shell.play.generated_levels import DAILY, daily_level
from engine.shell.play.starting import daily_options
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, slab, stars, text
from engine.shell.screens.card_screen import CardScreen
from engine.shell.screens.making_screen import MakingScreen
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.calendar import WEEKDAYS, day_text, days_of_month, month_text, months_on
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_cards import ScoresCard
from engine.shell.widgets.score_text import score_text

_ROWS = 5
_FIRST_ROW = Rect(left=28, top=100, width=660, height=108)
_ROW_PITCH = 120
_COVER_X = _FIRST_ROW.left + 92
_COVER_SIZE = (160, 90)
_WORDS_LEFT = _FIRST_ROW.left + 192
_WORDS_WIDTH = 330
_LINE_OFFSET = 18
_STARS_X = _FIRST_ROW.right - 72

_CALENDAR = Rect(left=712, top=100, width=540, height=588)
_MONTH_Y = _CALENDAR.top + 40
_EARLIER = Rect.around(_CALENDAR.left + 44, _MONTH_Y, width=46, height=44)
_LATER = Rect.around(_CALENDAR.right - 44, _MONTH_Y, width=46, height=44)
_WEEKDAY_Y = _CALENDAR.top + 88
_DAYS = Rect(left=_CALENDAR.left + 18, top=_CALENDAR.top + 106, width=504, height=390)
_STREAK_Y = _CALENDAR.bottom - 62
_LONGEST_Y = _CALENDAR.bottom - 30


class DailyScreen(PagedScreen[GameEntry]):
    """Only today's can be played. An earlier day shows its scores, which can be watched."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "")
        self._days_won = days_won(app.profile.progress)
        self._games = [game for game in app.library.games.values() if game.parts.has_generator]
        self._choose_day(today())

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        earlier = partial(self._turn_month, -1)
        later = partial(self._turn_month, 1)
        self.buttons.append(Button("earlier", _EARLIER, earlier, icon="@back"))
        self.buttons.append(Button("later", _LATER, later, icon="@next", enabled=self._has_a_later_month))
        for day, rect in days_of_month(self.day, _DAYS).items():
            if day <= today():
                self.buttons.append(Button(str(day), rect, partial(self._pick, day), face=partial(self._draw_day, day)))

    def button(self, item: GameEntry, place: int) -> Button:
        rect = _FIRST_ROW.moved(across=0, down=_ROW_PITCH * place)
        choose = partial(self._play if self.day == today() else self._show_scores, item)
        return Button(item.name, rect, choose, face=partial(self._draw_row, item))

    def draw_ground(self, painter: Painter) -> None:
        super().draw_ground(painter)
        slab(painter, _CALENDAR)
        text(painter, month_text(self.day), _CALENDAR.x, _MONTH_Y, size=26, face="title", width=380)
        pitch = _DAYS.width / len(WEEKDAYS)
        for weekday, x in zip(WEEKDAYS, spread(len(WEEKDAYS), middle=_DAYS.x, pitch=pitch), strict=True):
            text(painter, tr(weekday), x, _WEEKDAY_Y, size=15, colour=MUTED, face="bold", width=pitch)
        for day, rect in days_of_month(self.day, _DAYS).items():
            if day > today():
                figures(painter, str(day.day), rect.x, rect.y, size=19, colour=RAISED)
        days = streak_on(today(), self._days_won)
        streak = tr("{count} days in a row", one="{count} day in a row", count=days)
        longest = tr("Longest streak: {days}", days=longest_streak(self._days_won))
        words = streak if days else tr("Win any of today's to start a streak")
        text(painter, words, _CALENDAR.x, _STREAK_Y, size=23, colour=ACCENT, face="title", width=_DAYS.width)
        text(painter, longest, _CALENDAR.x, _LONGEST_Y, size=16, colour=MUTED, face="bold", width=_DAYS.width)

    def _choose_day(self, day: date) -> None:
        self.day = day
        self.title = tr("Daily challenge, {date}", date=day_text(day))
        self._keys = {game.name: self._key_of(game) for game in self._games}
        saves = self.app.saves
        self._under_way = {game for game in self._keys if saves.held(game, f"{game}:{DAILY}", str(day))}
        self.lay_out(in_pages(self._games, _ROWS))

    def _key_of(self, game: GameEntry) -> str:
        """What the day's scores are kept under. The first release's challenges were levels with ids of their own."""
        kept = (key for key in self.app.profile.progress.levels if key.endswith(f"@{self.day}"))
        own = f"{game.name}:{DAILY}@{self.day}"
        of_the_game = [key for key in kept if key.startswith(f"{game.name}:")]
        return own if own in of_the_game or not of_the_game else of_the_game[0]

    def _pick(self, day: date) -> None:
        self._choose_day(day)
        self.focus_on(str(day))

    def _has_a_later_month(self) -> bool:
        return months_on(self.day, 1) <= today()

    def _turn_month(self, by: int) -> None:
        first = months_on(self.day, by)
        self._choose_day(today() if first == months_on(today(), 0) else first)
        self.focus_on("later" if by > 0 else "earlier")

    def _play(self, game: GameEntry) -> None:
        app = self.app
        screen = MakingScreen(
            app,
            game,
            daily_level(app.catalog, game, self.day),
            title=translated(game.title),
            note=self.title,
            then=lambda level: app.go.to_level(level, daily_options(app, level.id, day=str(self.day))),
            back=app.go.to_daily,
        )
        app.show(screen)

    def _show_scores(self, game: GameEntry) -> None:
        app = self.app

        def watch(score: Score) -> None:
            app.go.to_replay(app.scores.replay_of(score))

        table = app.scores.table(self._keys[game.name])
        card = ScoresCard(self.audio, table, watch=watch, dismiss=partial(app.show, self, fade=False))
        app.show(CardScreen(card, over=self), fade=False)

    def _draw_day(self, day: date, painter: Painter, rect: Rect) -> None:
        is_won = day in self._days_won
        plain = RAISED if day == today() else PANEL
        slab(painter, rect, GOOD if is_won else plain, radius=12)
        if day == self.day:
            rounded(painter, rect, TEXT, radius=12, line=3)
        figures(painter, str(day.day), rect.x, rect.y - (8 if is_won else 0), size=19, colour=INK if is_won else TEXT)
        if is_won:
            painter.put(painter.sprite("@check", 18), rect.x, rect.y + 12, colour=INK)

    def _draw_row(self, game: GameEntry, painter: Painter, rect: Rect) -> None:
        record = self.app.profile.record(self._keys[game.name])
        if game.name in self._under_way:
            standing = tr("Under way")
        elif record.best is not None:
            standing = tr("Best: {score}", score=score_text(record.best, record.unit))
        elif self._keys[game.name] in self.app.profile.progress.levels:
            standing = tr("Played")
        else:
            standing = tr("Not yet played") if self.day == today() else tr("Not played")
        title = translated(game.title)
        upper = rect.y - _LINE_OFFSET
        lower = rect.y + _LINE_OFFSET
        tint = rgb(game.tint)
        slab(painter, rect)
        painter.put(painter.sprite(f"{game.name}:art/cover.png", *_COVER_SIZE), _COVER_X, rect.y - 1)
        text(painter, title, _WORDS_LEFT, upper, size=26, colour=tint, face="title", align="left", width=_WORDS_WIDTH)
        text(
            painter, standing, _WORDS_LEFT, lower, size=17, colour=MUTED, face="bold", align="left", width=_WORDS_WIDTH
        )
        stars(painter, _STARS_X, rect.y - 1, size=32, earned=record.stars)
