"""Watching a replay, with pause, speed and seeking."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from engine.art.palette import ACCENT, DANGER, GOOD
from engine.core.errors import UserError
from engine.core.game import TICKS, clock_text
from engine.core.level import bare
from engine.core.replay import Replay, recording
from engine.core.session import Session
from engine.core.storage import file_name, stored_bytes
from engine.core.user_files import write_keeping_old
from engine.core.words import phrase, tr
from engine.shell.app import App
from engine.shell.platform.controls import Action, Click
from engine.shell.play.play_screen import Play
from engine.shell.play_options import PlayOptions
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab
from engine.shell.widgets.menu import Button, Menu

_BAR = Rect(left=300, top=664, width=680, height=48)
_HOLD = Rect(left=308, top=669, width=48, height=38)
_SPEED = Rect(left=362, top=669, width=72, height=38)
_TRACK = Rect(left=446, top=680, width=290, height=14)
_TRACK_REACH = 10
_MOMENT_X = 786
_SHARE = Rect(left=836, top=669, width=136, height=38)

_SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_SKIP_TICKS = 5 * TICKS


class ReplayScreen(Play):
    """A moment of a replay is a tick in a game that has a clock, and otherwise a number of moves."""

    log_name = "Cinema"

    def __init__(self, app: App, replay: Replay) -> None:
        self._whole = replay.session()
        self._whole.play_all(replay.moves)
        self._length = _moment_of(self._whole)
        self._digest = replay.digest
        options = PlayOptions(
            script=self._moves_to_come, tag=phrase("Replay"), seed=replay.seed, ranked=False, follows_content=False
        )
        super().__init__(app, replay.session(), options)
        if self._whole.report()["digest"] != replay.digest:
            app.notices.tell(tr("This replay does not end as it was recorded: the file or a rule has changed"), DANGER)
        self.speed = 1.0
        self.held = False
        self._hold_button = Button("hold", _HOLD, partial(self.act, "confirm"))
        self._speed_button = Button("speed", _SPEED, partial(self.act, "other"))
        share_button = Button("share", _SHARE, self._share, label=tr("Share ({key})", key=app.controls.label("tool")))
        self._bar = Menu(app.audio, [self._hold_button, self._speed_button, share_button], focus=None)

    def update(self, seconds: float) -> None:
        self._bar.update(seconds)
        if self.card:
            super().update(seconds)
        elif self.held:
            self.view.update(seconds)
        else:
            super().update(seconds * self.speed)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self.card:
            return
        session = self.run.session
        moment = _moment_of(session)
        self._hold_button.icon = "@play" if self.held else "@pause"
        self._speed_button.label = f"{self.speed:g}×"
        slab(painter, _BAR, alpha=0.92)
        gauge(painter, _TRACK, share=moment / max(1, self._length), colour=ACCENT)
        place = clock_text(moment) if session.game.realtime else f"{moment}/{self._length}"
        figures(painter, place, _MOMENT_X, _BAR.y - 1, size=20)
        self._bar.draw(painter)

    def point(self, at: Point) -> None:
        super().point(at)
        self._bar.point(at)

    def press(self, at: Point, click: Click) -> None:
        if self.card or not _BAR.holds(at):
            super().press(at, click)
        elif _TRACK.grown(_TRACK_REACH).holds(at):
            x, _ = at
            self.seek(round(self._length * (x - _TRACK.left) / _TRACK.width))
        else:
            self._bar.press(at, click)

    def release(self, at: Point, click: Click) -> None:
        super().release(at, click)
        self._bar.release(at, click)

    def act(self, action: Action) -> None:
        if self.card or action in ("pause", "help"):
            super().act(action)
        elif action == "confirm":
            self.held = not self.held
        elif action in ("left", "right"):
            step = _SKIP_TICKS if self.run.session.game.realtime else 1
            self.seek(_moment_of(self.run.session) + (step if action == "right" else -step))
        elif action in ("up", "down", "other"):
            self.speed = _changed_speed(self.speed, action)
            self.app.log(f"speed {self.speed:g}")
        elif action == "tool":
            self._share()

    def seek(self, moment: int) -> None:
        """Goes to a moment."""
        session = self.run.session
        realtime = session.game.realtime
        moment = max(0, min(self._length, moment))
        if moment < _moment_of(session):
            session.restart()
        log = self._whole.log
        made_by_then = [move for move in log if move.tick <= moment] if realtime else log[:moment]
        for tick, move in made_by_then[len(session.log) :]:
            session.run_to(tick)
            session.play(move)
        if realtime:
            session.run_to(moment)
        self.run.carry_on()
        self.show_jump()
        self.app.log(f"seek {moment}")

    def _moves_to_come(self, begun: Session[Any]) -> Iterator[str]:
        return iter(self._whole.script(after=begun))

    def _share(self) -> None:
        path = Path.home() / file_name(f"tumblebox {bare(self.run.level.id)}", mark=self._digest)
        replay = recording(self.run.entry, self._whole, with_state=False) | {"digest": self._digest}
        try:
            write_keeping_old(path, stored_bytes(replay))
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
        else:
            self.app.notices.tell(
                tr("Saved as {path}. Drop it on any Tumblebox window to watch it.", path=str(path)), GOOD
            )


def _moment_of(session: Session[Any]) -> int:
    return session.tick if session.game.realtime else len(session.log)


def _changed_speed(speed: float, action: Action) -> float:
    """Up and down stop at the ends. The button goes round."""
    place = _SPEEDS.index(speed)
    if action == "up":
        return _SPEEDS[min(place + 1, len(_SPEEDS) - 1)]
    if action == "down":
        return _SPEEDS[max(place - 1, 0)]
    return _SPEEDS[(place + 1) % len(_SPEEDS)]
