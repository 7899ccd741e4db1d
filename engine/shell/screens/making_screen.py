"""What shows while a level is made for the player, between frames."""

from collections.abc import Callable
from math import sin

from engine.art.palette import DANGER, MUTED, rgb
from engine.core.errors import UserError
from engine.core.game import GameEntry
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.words import tr
from engine.shell.app import App
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.widgets.cards import Card, Option, centred

_CARD = centred(width=620, height=380)
_DICE_Y = _CARD.top + 148
_NOTE_Y = _CARD.top + 226
_WAIT_Y = _CARD.top + 256
_ROCKING_ANGLE = 0.5
_ROCKING_RATE = 5
_SECONDS_A_FRAME = 0.04
"""Little moves here, so the work has most of the time."""


class MakingScreen(Card):
    """`then` is given the level. The player can leave at any time."""

    log_name = "Making"
    dimming = 0.0

    def __init__(
        self,
        app: App,
        game: GameEntry,
        work: Work[None, Level],
        *,
        title: str,
        note: str,
        then: Callable[[Level], None],
        back: Callable[[], object],
    ) -> None:
        super().__init__(app.audio, title, _CARD, dismiss=back)
        self._app = app
        self._tint = game.tint
        self._job = Job(work)
        self._note = note
        self._then = then
        self.add_row([Option("cancel", tr("Cancel"), "@close", back)])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        try:
            is_made = self._job.run_for(_SECONDS_A_FRAME)
        except UserError as error:
            self._app.notices.tell(tr("No level could be made: {cause}", cause=str(error)), DANGER)
            self.dismiss()
            return
        if is_made:
            self._then(self._job.result)

    def leave(self) -> None:
        self._job.cancel()

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper(self._tint))
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        angle = 0.0 if self._app.settings.reduced_motion else _ROCKING_ANGLE * sin(_ROCKING_RATE * self.age)
        room = _CARD.width - 40
        painter.put(painter.sprite("@dice", 84), _CARD.x, _DICE_Y, angle=angle, colour=rgb(self._tint))
        text(painter, self._note, _CARD.x, _NOTE_Y, size=19, face="bold", width=room)
        text(painter, tr("Bots are trying the level out"), _CARD.x, _WAIT_Y, size=16, colour=MUTED, width=room)
