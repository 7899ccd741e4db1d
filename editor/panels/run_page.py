"""The Run page: a bot's run as the game draws it, to play and to scrub."""

import time
from bisect import bisect_left
from functools import partial

import dearpygui.dearpygui as dpg

from editor.model.judging import BotRun
from editor.model.studio import Answer
from editor.model.subject import Subject
from editor.panels.trace_panel import TracePanel
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.widgets import icons, look
from editor.widgets.callbacks import on
from editor.widgets.game_pictures import LivePicture
from editor.widgets.pictures import Pictures
from engine.core.errors import UserError
from engine.core.game_rules import TICKS
from engine.playtest.recorded_run import Moment, Traced

_CONTROLS_HEIGHT = px(64)
_BESIDE_SLIDER = px(130)
_LONGEST_STEP = 0.25


class RunPage:
    """After an edit the run is played again on the changed level, and shown at the same moment."""

    def __init__(self, context: Context, commands: Commands, pictures: Pictures, trace_panel: TracePanel) -> None:
        self._context = context
        self._commands = commands
        self._pictures = pictures
        self._trace_panel = trace_panel
        self._picture = LivePicture(pictures)
        self._subject: Subject | None = None
        self._watched: tuple[object, BotRun | None] = (None, None)
        self._recorded_for: object = None
        self._moments: list[Moment] = []
        self._trace: list[Traced] = []
        self._ending = ""
        self._number = 0
        self._needs_seeking = False
        self._is_asking = False
        self._is_playing = False
        self._shown_at = 0.0

    def clear(self) -> None:
        """Its widgets are about to go."""
        self._subject = None

    def build(self, subject: Subject, run: BotRun, size: tuple[int, int]) -> None:
        """Fills the present container."""
        width, height = size
        if self._watched != (subject.key, run):
            self._watched = subject.key, run
            self._number = 0
            self._is_playing = True
            self._picture.show(None)
        self._picture.build(width, height - _CONTROLS_HEIGHT)
        with dpg.group(horizontal=True):
            add_button = partial(icons.add_icon_button, self._pictures)
            add_button("step-back", partial(self._step, -1), help="To the move before.")
            self._play_button = add_button("play", self._switch_playing, help="Plays, or pauses.", id="run.play")
            add_button("step-on", partial(self._step, 1), help="To the next move.")
            self._slider = dpg.add_slider_int(
                width=-_BESIDE_SLIDER,
                format="",
                no_input=True,
                callback=lambda _, to: self._seek(to),
                user_data="run.moment",
            )
            button = dpg.add_button(label="Play from here", callback=on(self._play_from_here))
            look.explain(button, "Starts the game at this moment, and you take over.")
        self._caption = dpg.add_text("", color=look.MUTED)
        self._subject = subject
        self._needs_seeking = True

    def carry_on(self) -> None:
        """Asks the game for what is to be shown next, once it has answered the last request."""
        subject = self._subject
        _, run = self._watched
        if subject is None or run is None or self._is_asking:
            return
        if subject.level is None:
            dpg.set_value(self._caption, "Mend the problems to watch it.")
            return
        wins = self._context.verdict.wins
        moves = list(wins[0]) if wins and not run.skill else None
        ask = self._context.studio.ask
        size = self._picture.size
        wanted = subject.level, run, moves
        if self._recorded_for != wanted:
            self._recorded_for = wanted
            self._moments = []
            dpg.set_value(self._caption, "The bot is playing it…")
            ask(
                "record",
                self._take_record,
                level=subject.key.ref,
                skill=run.skill,
                deal=run.deal,
                bot_seed=run.bot_seed,
                moves=moves,
            )
        elif self._moments and self._needs_seeking:
            self._needs_seeking = False
            self._shown_at = 0.0
            ask("moment", self._take_picture, number=self._number, size=size)
        elif self._moments and self._is_playing:
            now = time.monotonic()
            seconds = min(_LONGEST_STEP, now - self._shown_at) if self._shown_at else 0.0
            self._shown_at = now
            ask("play_on", self._take_picture, seconds=seconds, size=size)
        else:
            return
        self._is_asking = True

    def _take_record(self, answer: Answer) -> None:
        self._is_asking = False
        self._moments = [Moment(*moment) for moment in answer.fields.get("moments", [])]
        self._trace = [Traced(*line) for line in answer.fields.get("trace", [])]
        self._ending = answer.fields.get("ending", "")
        if self._trace and not answer.fields["whole"]:
            self._trace.append(Traced(self._trace[-1].moment, "", 0, "The trace is too long to go on."))
        self._number = min(self._number, max(0, len(self._moments) - 1))
        self._needs_seeking = True
        self._show_fault(answer)

    def _take_picture(self, answer: Answer) -> None:
        self._is_asking = False
        self._show_fault(answer)
        if self._subject is None or answer.fault or not self._moments:
            return
        self._picture.show(answer.picture)
        if not self._needs_seeking:
            self._number = min(answer.fields["moment"], len(self._moments) - 1)
            self._is_playing &= not answer.fields["is_over"]
        self._show_moment()

    def _show_fault(self, answer: Answer) -> None:
        if answer.fault:
            self._is_playing = False
        if answer.fault and self._subject:
            dpg.set_value(self._caption, f"It cannot be shown: {answer.fault}.")

    def _show_moment(self) -> None:
        _, run = self._watched
        assert run is not None
        now = self._moments[self._number]
        last = self._moments[-1]
        dpg.configure_item(self._slider, max_value=len(self._moments) - 1, default_value=self._number)
        dpg.configure_item(
            self._play_button, texture_tag=icons.icon(self._pictures, "pause" if self._is_playing else "play")
        )
        who = f"{run.skill.title()} bot, run {run.bot_seed + 1}" if run.skill else "The run of the check"
        clock = f", {now.tick / TICKS:.1f} of {last.tick / TICKS:.1f} s" if last.tick else ""
        dpg.set_value(self._caption, f"{who}. Move {now.moves} of {last.moves}{clock}. At the end: {self._ending}")
        self._trace_panel.show(self._trace, self._number)
        if not self._is_playing:
            self._context.status.log(f"moment {self._number} of {len(self._moments) - 1}")

    def _seek(self, number: int) -> None:
        self._number = max(0, min(number, len(self._moments) - 1))
        self._is_playing = False
        self._needs_seeking = True

    def _step(self, by: int) -> None:
        if self._moments:
            goal = self._moments[self._number].moves + by
            self._seek(bisect_left(self._moments, goal, key=lambda moment: moment.moves))

    def _switch_playing(self) -> None:
        if self._number >= len(self._moments) - 1 and not self._is_playing:
            self._seek(0)
        self._is_playing = not self._is_playing
        self._shown_at = 0.0
        if self._moments:
            self._show_moment()

    def _play_from_here(self) -> None:
        _, run = self._watched
        if run is None or not self._moments:
            return

        def play(answer: Answer) -> None:
            if answer.fault:
                raise UserError(answer.fault)
            self._commands.play_from(run.deal, answer.fields["moves"])

        self._seek(self._number)
        self._context.studio.ask("opening", play, number=self._number)
