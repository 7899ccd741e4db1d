"""Watching a replay, with pause, speed and seeking."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from engine.art.palette import ACCENT, DANGER, GOOD
from engine.core.errors import UserError
from engine.core.game import TICKS, clock_text
from engine.core.level import bare
from engine.core.replay import Replay, read_replay, recording
from engine.core.session import Session
from engine.core.storage import file_name, write_stored
from engine.shell.app import App
from engine.shell.platform.controls import Action, Click
from engine.shell.play.play_options import Terms
from engine.shell.play.play_screen import Play
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab
from engine.shell.widgets.menu import Button, Menu

_BAR = Rect(300, 664, 680, 48)
_TRACK = Rect(446, 680, 290, 14)
_SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_SKIP = 5 * TICKS


class Cinema(Play):
    """A moment of a replay is a tick in a game that has a clock, and otherwise a number of moves."""

    def __init__(self, app: App, replay: Replay) -> None:
        self._whole = replay.session()
        self._whole.play_all(replay.moves)
        self._length = self._moment(self._whole)
        super().__init__(
            app, replay.session(), Terms(self._rest, "Replay", replay.seed, ranked=False, follows_content=False)
        )
        self._digest = replay.digest
        if self._whole.report()["digest"] != replay.digest:
            app.notices.tell("This replay does not end as it was recorded: the file or a rule has changed", DANGER)
        self.speed, self.held = 1.0, False
        self._bar = Menu(app.audio, focus=None)
        self._bar.buttons = [
            Button(Rect(308, 669, 48, 38), partial(self.act, "confirm"), icon="@pause"),
            Button(Rect(362, 669, 72, 38), partial(self.act, "other")),
            Button(Rect(836, 669, 136, 38), self._share, f"Share ({app.controls.label('tool')})"),
        ]

    def update(self, seconds: float) -> None:
        self._bar.update(seconds)
        if self.card or not self.held:
            super().update(seconds if self.card else seconds * self.speed)
        else:
            self.view.update(seconds)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self.card:
            return
        moment, (hold, speed, _) = self._moment(self.session), self._bar.buttons
        hold.icon, speed.label = "@play" if self.held else "@pause", f"{self.speed:g}×"
        slab(painter, _BAR, alpha=0.92)
        gauge(painter, _TRACK, moment / max(1, self._length), ACCENT)
        place = clock_text(moment) if self.session.game.realtime else f"{moment}/{self._length}"
        figures(painter, place, 786, _BAR.y - 1, 20)
        self._bar.draw(painter)

    def point(self, at: Point) -> None:
        super().point(at)
        self._bar.point(at)

    def press(self, at: Point, click: Click) -> None:
        if self.card or not _BAR.holds(at):
            super().press(at, click)
        elif _TRACK.grown(10).holds(at):
            self.seek(round(self._length * (at[0] - _TRACK.left) / _TRACK.width))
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
            step = _SKIP if self.session.game.realtime else 1
            self.seek(self._moment(self.session) + (step if action == "right" else -step))
        elif action in ("up", "down", "other"):
            place = _SPEEDS.index(self.speed) + (-1 if action == "down" else 1)
            self.speed = _SPEEDS[place % len(_SPEEDS) if action == "other" else max(0, min(len(_SPEEDS) - 1, place))]
            self.app.log(f"speed {self.speed:g}")
        elif action == "tool":
            self._share()

    def seek(self, moment: int) -> None:
        """Goes to a moment."""
        moment, realtime = max(0, min(self._length, moment)), self.session.game.realtime
        if moment < self._moment(self.session):
            self.session.restart()
        for tick, move in self._whole.log[len(self.session.log) : None if realtime else moment]:
            if tick > moment:
                break
            self.session.run_to(tick)
            self.session.play(move)
        self.session.run_to(moment * realtime)
        self.renew_view(self.view)
        self.app.log(f"seek {moment}")

    def _moment(self, session: Session[Any]) -> int:
        return session.tick if session.game.realtime else len(session.log)

    def _rest(self, session: Session[Any]) -> Iterator[str]:
        for tick, move in [*self._whole.log[len(session.log) :], (self._whole.tick, "")]:
            if tick > session.tick:
                yield f"wait {(tick - session.tick) / TICKS:.3f}"
            if move:
                yield move

    def _share(self) -> None:
        name = file_name(f"tumblebox {bare(self.level.id)}", self._digest)
        try:
            write_stored(Path.home() / name, recording(self.entry, self._whole, False) | {"digest": self._digest})
            self.app.notices.tell(f"Saved as {Path.home() / name}. Drop it on any Tumblebox window to watch it.", GOOD)
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)


def watch(app: App, path: Path) -> None:
    """Shows a replay, or says what is wrong with it."""
    try:
        app.show(Cinema(app, read_replay(path, app.library.games)))
    except UserError as error:
        app.notices.tell(str(error), DANGER)
