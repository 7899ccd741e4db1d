"""A campaign as a map: a winding path through each chapter's scene."""

from functools import partial
from math import sin

from engine.art.palette import DANGER, INK, MUTED, PANEL, RAISED, TEXT, mix, rgb
from engine.core.words import number_text, translated
from engine.packs.catalog import Listing
from engine.shell.render.layout import STAGE, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, slab, stars, text
from engine.shell.render.winding_path import stepping_stones, stops_along
from engine.shell.screens.level_menu import LevelMenu
from engine.shell.widgets.menu import Button

_ROOM = Rect(left=120, top=236, width=1040, height=240)
"""The middles of the stops lie within it."""
_MOST_WITH_TITLES = 13
_STOP_SIZE = 60
_STARS_DROP = 42
_TITLE_DROP = 66
_SHUT_TITLE_DROP = 46
_TITLE_WIDTH = 160
_STONE_PITCH = 22
_STONE_SIZE = 11
_PIN_RISE = 50
_PIN_BOB = 4
_PIN_RATE = 4
_SHADE = 0.18
_SHUT_SHADE = 0.55


class CampaignMap(LevelMenu):
    """Each stop has the colour of its chapter or, where games are mixed, of its game."""

    log_name = "LevelMenu"
    _now = 0.0

    def gate_at(self) -> Point:
        return self._stops()[-1]

    def button(self, item: Listing, place: int) -> Button:
        rect = Rect.around(*self._stops()[place], _STOP_SIZE, _STOP_SIZE)
        return Button(item.id, rect, partial(self.start, item), face=partial(self._draw_stop, item))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.app.settings.reduced_motion:
            self._now += seconds

    def draw_ground(self, painter: Painter) -> None:
        is_shut = self.progress.stars_short_of(self.chapter) > 0
        done = tuple(self.progress.is_done(listing.id) for listing in self.items)

        def paint() -> None:
            painter.scene(self.scene)
            painter.fill(STAGE, INK, alpha=_SHUT_SHADE if is_shut else _SHADE)
            for after, (x, y) in stepping_stones(self._stops(), pitch=_STONE_PITCH):
                colour = rgb(self.chapter.tint) if done[after] else mix(MUTED, TEXT, 0.4)
                painter.put(painter.sprite("@dot", _STONE_SIZE + 6), x, y + 1, colour=INK, alpha=0.8)
                painter.put(painter.sprite("@dot", _STONE_SIZE), x, y, colour=colour)

        painter.backdrop((self.scene, self.chapter.tint, is_shut, done), paint)

    def _stops(self) -> tuple[Point, ...]:
        """One for each level, and the last for the way on."""
        return stops_along(len(self.items) + 1, _ROOM)

    def _draw_stop(self, listing: Listing, painter: Painter, rect: Rect) -> None:
        progress = self.progress
        is_open = progress.is_open(listing.id)
        is_done = progress.is_done(listing.id)
        is_mixed = len(self.campaign.games) > 1
        tint = rgb(self.app.library.games[listing.game].tint if is_mixed else self.chapter.tint)
        plain = RAISED if is_open else PANEL
        slab(painter, rect, tint if is_done else plain, radius=18)
        if self.app.catalog.problem(listing.id):
            painter.put(painter.sprite("@warning", 34), rect.x, rect.y - 2, colour=DANGER)
        elif is_open:
            number = number_text(self.number_of(listing))
            figures(painter, number, rect.x, rect.y - 1, size=25, colour=INK if is_done else tint)
            rounded(painter, Rect.around(rect.x, rect.y + _STARS_DROP, 68, 24), INK, radius=12, alpha=0.85)
            stars(painter, rect.x, rect.y + _STARS_DROP, size=18, earned=progress.record(listing.id).stars)
        else:
            painter.put(painter.sprite("@lock", 28), rect.x, rect.y - 2, colour=MUTED)
        if len(self.items) <= _MOST_WITH_TITLES:
            title = translated(listing.title)
            y = rect.y + (_TITLE_DROP if is_open else _SHUT_TITLE_DROP)
            text(painter, title, rect.x, y, size=15, face="title", width=_TITLE_WIDTH, outline=3)
        self.draw_bookmark(painter, listing, x=rect.right - 2, y=rect.top + 2)
        if listing.id == progress.next_level and not is_done:
            bob = _PIN_BOB * sin(_PIN_RATE * self._now)
            painter.put(painter.sprite("@pin", 42), rect.x, rect.y - _PIN_RISE + bob)
