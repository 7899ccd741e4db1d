"""What a game's view is given, and what it gives the shell."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from engine.art.palette import ACCENT, DANGER, INK, Colour
from engine.core.assists import HINT
from engine.core.level import Level
from engine.core.replay import Replay
from engine.core.session import Session
from engine.core.words import as_a_sentence, tr, translated
from engine.rules.events import RuleEvent
from engine.rules.ruled_game import RuledGame
from engine.shell.platform.controls import Action
from engine.shell.platform.screen import Screen
from engine.shell.play.rule_display import RuleDisplay
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import clamp
from engine.shell.render.layout import NOTE_AT_THE_FOOT, STAGE, TOOL, WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.particles import Particles
from engine.shell.render.shapes import slab, text
from engine.shell.render.timeline import Timeline
from engine.shell.widgets.legend_card import LegendEntry
from schemas.common import Sound

S = TypeVar("S")
B = TypeVar("B")
E = TypeVar("E", default=Any)

_LONG_AGO = -9.0
_USUAL_PIECE_SIZE = 64
_RULE_PANEL_ROOM = Rect(left=WIDTH - 262, top=68, width=250, height=400)
_INTRODUCTION_ROOM = Rect(left=WIDTH - 262, top=480, width=250, height=228)


class GameView(Screen, Generic[S, E]):
    """Turns events into motion and sound, and input into the text of moves. It never decides a rule.

    Its types are those of its game's state and events.
    A view is made afresh whenever the state jumps: on undo, restart and reload.
    """

    tools: tuple[Action, ...] = ()
    """Which of `hint`, `undo`, `redo` and `restart` the HUD offers."""
    flourish: ClassVar[float] = 1.4
    """Seconds from the end of the game to the result."""
    arcade_style: ClassVar[bool] = False
    """Whether it waits at a start menu, stays in sight behind its menus, and asks for a name with a high score."""
    races_best_run: ClassVar[bool] = False
    """Whether it wants the level's best run, through `race`."""
    tells_about: ClassVar[bool] = True
    """Whether the shell should show the level's `about` as it starts."""
    explains_pieces: ClassVar[bool] = False
    """Whether it explains a new kind of piece itself. Otherwise the shell does, in a level with rules of its own."""

    def __init__(self, app: ViewServices, session: Session[S, E], move: Callable[[str], None]) -> None:
        self.app = app
        self.session = session
        self.level = session.game.level
        self.move = move
        """Asks for a move. It waits its turn while the view is busy."""
        self.calm = app.settings.reduced_motion
        """Whether to leave out motion that is only decoration."""
        self.particles = Particles(self.calm)
        self.now = 0.0
        self.between = 1.0
        """How far this frame is from the last tick but one to the last."""
        self.interactive = True
        """False while a bot or a replay plays, or a card is open."""
        self._warned = _LONG_AGO
        game = session.game
        self.rule_display: RuleDisplay | None = None
        if isinstance(game, RuledGame) and game.book.active:
            self.rule_display = RuleDisplay(self, game, introduces=not self.explains_pieces)

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        """Draws a level small, for the level menu."""

    @property
    def state(self) -> S:
        """The state of the game."""
        return self.session.state

    @property
    def busy(self) -> bool:
        """Whether the clock and the next move should wait for an animation."""
        return False

    @property
    def piece_size(self) -> float:
        """How wide a piece is drawn."""
        return _USUAL_PIECE_SIZE

    @property
    def rule_panel_room(self) -> Rect:
        """Where the goals and counters of a level's rules are shown, from the top down."""
        return _RULE_PANEL_ROOM

    @property
    def introduction_room(self) -> Rect:
        """Where a new piece or mechanic is explained, from the foot up."""
        return _INTRODUCTION_ROOM

    def room_for_notes(self, top_strip: Rect) -> Rect:
        """Where passing notes go. `top_strip` is what the shell leaves free between the title and the buttons."""
        return NOTE_AT_THE_FOOT

    def features(self) -> list[LegendEntry]:
        """What the level holds that needs explaining, and is no definition with words of its own."""
        return []

    def rehearse(self, painter: Painter) -> Iterator[object]:
        """Makes the pictures that later frames may need, and yields after each. The shell takes a few a frame."""
        return iter(())

    def on_stage(self, point: Point) -> Point:
        """Where a point of the rules' Geometry is drawn."""
        return STAGE.x, STAGE.y

    def show_rule(self, event: RuleEvent) -> None:
        """Shows what a shared effect did. A view calls this when the event's moment comes."""
        if self.rule_display:
            self.rule_display.show(event)

    def draw_rules(self, painter: Painter) -> None:
        """The shell calls this over all that the view draws."""
        if self.rule_display:
            self.rule_display.draw(painter, panel=self.rule_panel_room, introductions=self.introduction_room)

    def show(self, events: Sequence[E]) -> None:
        """Shows what a move or a tick did."""

    def refuse(self, reason: str) -> None:
        """Shows which rule forbids the move that was asked for."""
        self.app.audio.play("refuse")
        words = translated(reason)
        self.app.notices.tell(as_a_sentence(words), DANGER)

    def note_hint(self) -> None:
        """A view calls this when it gives the player a hint, which marks the run as assisted."""
        if self.session.status == "playing":
            self.session.assists.add(HINT)

    def cancel(self) -> bool:
        """Drops whatever the player is in the middle of, and says whether there was anything."""
        return False

    def race(self, best: Replay) -> None:
        """Takes the best run that is kept of this level, to show beside the player's."""

    def before_tick(self) -> None:
        """Notes what is needed to draw between this tick and the next."""

    def carry_on_from(self, old: "GameView[S, E]") -> None:
        """Takes over what should outlast a jump, such as where the player is pointing."""
        self.now = old.now
        if self.rule_display and old.rule_display:
            self.rule_display.introductions = old.rule_display.introductions

    def update(self, seconds: float) -> None:
        self.now += seconds
        self.particles.now = self.now
        if self.rule_display:
            self.rule_display.update(seconds)

    def idle(self, seconds: float) -> None:
        """Lets time pass while the game is paused."""

    def sound(self, ref: str, semitones: int = 0) -> None:
        """Plays one of the level's sounds."""
        self.app.audio.play(self.level.get(Sound, ref), semitones)

    def warn(self, ref: str, every: float, semitones: int) -> None:
        """Plays a sound of danger, unless it was played within `every` seconds."""
        if self.now - self._warned > every:
            self._warned = self.now
            self.sound(ref, semitones)

    def throb(self, seconds: float) -> float:
        """1 as the sound of danger plays, and 0 this much later."""
        return clamp(1 - (self.now - self._warned) / seconds)

    def draw_tool(self, painter: Painter, label: str, colour: Colour = ACCENT) -> None:
        """Draws the button at `TOOL`, which names the key of the `tool` action."""
        slab(painter, TOOL, colour)
        words = tr("{action} ({key})", action=translated(label), key=self.app.controls.label("tool"))
        text(painter, words, TOOL.x, TOOL.y - 1, size=20, colour=INK, face="title", width=TOOL.width - 20)


class TurnView(GameView[S, E], Generic[S, B, E]):
    """A view that shows what a move did as beats, one after another. The next move waits for the last."""

    def __init__(self, app: ViewServices, session: Session[S, E], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.timeline: Timeline[B] = Timeline(self.begin, self.end)

    @property
    def busy(self) -> bool:
        return self.timeline.beat is not None

    def room_for_notes(self, top_strip: Rect) -> Rect:
        return top_strip

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.timeline.update(seconds)

    def begin(self, beat: B) -> None:
        """A beat starts."""

    def end(self, beat: B) -> None:
        """A beat is over."""
