"""The page of achievements: those earned, and how near the rest are."""

from functools import partial

from engine.achievements.listing import Listed, all_achievements
from engine.art.palette import GOOD, MUTED, PANEL, RAISED, TEXT, mix, rgb
from engine.core.words import phrase, tr, translated
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, paragraph, slab, text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.medals import draw_medal
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_text import tally_text

_COLUMNS = 3
_ROWS = 4
_CARD_WIDTH = 396
_CARD_HEIGHT = 128
_GAP = 12
_GRID_Y = 366
_STATISTICS = Rect(left=WIDTH - 268, top=656, width=240, height=48)
_SUMMARY_LEFT = 36

_MEDAL_SIZE = 88
_MEDAL_INSET = 52
_WORDS_INSET = 102
_MARGIN = 14
_TITLE_DROP = 22
_ABOUT_DROP = 36
_ABOUT_HEIGHT = 60
_FOOT_RISE = 19
_GAUGE_WIDTH = 70
_GAUGE_HEIGHT = 10
_ANY_GAME = phrase("Any game")


class AchievementsScreen(PagedScreen[Listed]):
    """A card for each achievement of every pack."""

    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Achievements"))
        self.content_changed()

    def content_changed(self) -> None:
        self._all = all_achievements(self.app.catalog)
        self.lay_out(in_pages(self._all, _COLUMNS * _ROWS))

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        show = self.app.go.to_statistics
        self.buttons.append(Button("statistics", _STATISTICS, show, label=tr("Statistics"), icon="@menu"))

    def button(self, item: Listed, place: int) -> Button:
        row, column = divmod(place, _COLUMNS)
        x = spread(_COLUMNS, middle=WIDTH / 2, pitch=_CARD_WIDTH + _GAP)[column]
        y = spread(_ROWS, middle=_GRID_Y, pitch=_CARD_HEIGHT + _GAP)[row]
        rect = Rect.around(x, y, _CARD_WIDTH, _CARD_HEIGHT)
        return Button(item.key, rect, choose=lambda: None, face=partial(self._draw_card, item))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        earned = sum(bool(self.app.files.career.attainment(listed.key).earned) for listed in self._all)
        summary = tr("{earned} of {all} earned", earned=earned, all=len(self._all))
        text(painter, summary, _SUMMARY_LEFT, _STATISTICS.y, size=22, face="title", align="left", outline=3)

    def _draw_card(self, listed: Listed, painter: Painter, rect: Rect) -> None:
        achievement = listed.achievement
        is_earned = bool(self.app.files.career.attainment(listed.key).earned)
        slab(painter, rect, mix(PANEL, RAISED, 0.6) if is_earned else PANEL)
        medal = Rect.around(rect.left + _MEDAL_INSET, rect.y, _MEDAL_SIZE, _MEDAL_SIZE)
        draw_medal(painter, achievement, medal, earned=is_earned)

        left = rect.left + _WORDS_INSET
        room = rect.right - _MARGIN - left
        colour = rgb(achievement.tint) if is_earned else TEXT
        title = translated(achievement.title)
        text(
            painter, title, left, rect.top + _TITLE_DROP, size=20, colour=colour, face="title", align="left", width=room
        )
        about = Rect(left, rect.top + _ABOUT_DROP, room, _ABOUT_HEIGHT)
        paragraph(painter, translated(achievement.about), about, size=15, colour=MUTED, align="left")
        self._draw_foot(painter, listed, Rect.around(about.x, rect.bottom - _FOOT_RISE, room, _GAUGE_HEIGHT))

    def _draw_foot(self, painter: Painter, listed: Listed, foot: Rect) -> None:
        """Its game, and when it was earned or how near it is."""
        entry = self.app.library.games.get(listed.game)
        game = translated(entry.title if entry else _ANY_GAME)
        tint = rgb(entry.tint) if entry else MUTED
        text(painter, game, foot.left, foot.y, size=13, colour=tint, face="bold", align="left")
        attainment = self.app.files.career.attainment(listed.key)
        needs = listed.achievement.needs
        if attainment.earned:
            text(painter, attainment.earned, foot.right, foot.y, size=13, colour=GOOD, face="bold", align="right")
        elif needs > 1:
            bar = Rect(foot.right - _GAUGE_WIDTH, foot.top, _GAUGE_WIDTH, foot.height)
            gauge(painter, bar, share=attainment.progress / needs, colour=rgb(listed.achievement.tint))
            reached = tally_text(int(attainment.progress), needs)
            text(painter, reached, bar.left - _GAP / 2, foot.y, size=13, face="bold", align="right")
