"""What a game lets rules see and do, and setting its triggers off."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from engine.core.words import phrase
from engine.rules.events import RuleEvent
from engine.rules.geometry import Geometry, Place, Point
from engine.rules.rulebook import Rulebook
from engine.rules.state import RuleState
from schemas.rules.language import NONE

MOST_STEPS = 100_000
"""What one move or one tick can set off. An effect is a step, and so is each place that a selector looks at."""
RUNAWAY = phrase("The rules ran in a loop")

_UNLIMITED = 2**62
_DEEPEST_TRIGGER = 4
"""A trigger that is set off further inside others waits until they are done, so that a long chain needs no stack."""
_PIECES_COUNTED_IN_A_STEP = 8
_NO_FACTS: Mapping[str, Any] = {}

Value = float | bool | str


class Piece(Protocol):
    """A game's handle on one piece. It follows the piece for as long as rules are running."""

    @property
    def layer(self) -> str: ...
    @property
    def kind(self) -> str:
        """Its `pack:name`."""

    @property
    def place(self) -> Place:
        """Where it is, or last was."""

    @property
    def gone(self) -> bool: ...


@dataclass(slots=True, eq=False)
class Handle:
    """A Piece that is just its fields, which its World keeps true."""

    layer: str
    kind: str
    place: Place
    gone: bool = False


def bare_place(place: Place) -> Handle:
    """Stands for a place, whatever it holds. Nothing can be done to it as a piece."""
    return Handle(layer="", kind=NONE, place=place, gone=True)


@dataclass(slots=True)
class Frame:
    """What an effect or an expression is about."""

    world: "World"
    piece: Piece | None = None
    mine: Piece | None = None
    """The piece that selected this one."""
    other: Piece | None = None
    involved: Sequence[Piece] = ()
    facts: Mapping[str, Any] | None = None
    """The trigger's. A game may add what only its own effects read, under names that begin with `_`."""

    def about(self, piece: Piece, *, selected_by: Piece | None = None) -> "Frame":
        """The same trigger, with another piece in hand."""
        mine = selected_by or self.piece or piece
        return Frame(self.world, piece, mine, other=self.other, involved=self.involved, facts=self.facts)

    @property
    def point(self) -> Point | None:
        """Where its piece is drawn."""
        return None if self.piece is None else self.world.geometry.point(self.piece.place)


Step = Callable[[Frame], None]
"""An effect, or a list of them, once it is compiled."""
Book = Rulebook[Frame]


class World(ABC):
    """A game's state as rules see it, for one move or one tick. It changes that state in place."""

    geometry: Geometry

    def __init__(self, book: Book, rules: RuleState, events: list[Any] | None) -> None:
        self.book = book
        self.rules = rules
        self.events = events
        """Where what happens is noted for the view. With None, nobody is watching."""
        # Classic effects are bounded by their games, and released levels must never meet the limit.
        self.steps_left = MOST_STEPS if book.active else _UNLIMITED
        self._depth = 0
        self._put_off: deque[tuple[Step, Frame]] | None = None

    @abstractmethod
    def pieces(self, layer: str) -> Sequence[Piece]:
        """All the pieces of a layer that are in play, in reading order."""

    @abstractmethod
    def pieces_at(self, place: Place, layer: str) -> Sequence[Piece]:
        """Those at one place."""

    @abstractmethod
    def own(self, piece: Piece) -> tuple[int, ...]:
        """What `set_own` last stored for a piece, even one that has just gone. A new or changed piece has nothing."""

    @abstractmethod
    def set_own(self, piece: Piece, values: tuple[int, ...]) -> None:
        """Stores a piece's own counters. They go wherever it goes."""

    @abstractmethod
    def remove(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        """Takes pieces away together, as a clear with its points and its triggers unless it is done quietly."""

    @abstractmethod
    def become(self, piece: Piece, kind: str) -> None:
        """Makes a piece another kind of its own layer."""

    @abstractmethod
    def spawn(self, place: Place, *, layer: str, kind: str) -> None:
        """Puts a new piece at a place, if there is room for it."""

    @abstractmethod
    def move(self, piece: Piece, place: Place, *, direction: str) -> bool:
        """Moves a piece, and says whether it could go. The direction of a leap is `none`."""

    @abstractmethod
    def exchange(self, pieces: Sequence[Piece]) -> None:
        """Moves each piece to the next one's place, and the last to the first's. Some may be bare places."""

    @abstractmethod
    def done(self) -> bool:
        """Whether the game's own goal is met."""

    @abstractmethod
    def progress(self) -> float:
        """How much of the game's own goal is met, from 0 to 1."""

    @abstractmethod
    def score(self) -> float:
        """The score so far."""

    def sweep(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        """A `remove` whose target names no kind. A game may have pieces that withstand one."""
        self.remove(pieces, quietly=quietly)

    def add_points(self, points: int) -> None:
        """Adds to the score, in a game that has points."""
        raise NotImplementedError

    def level_fact(self, name: str) -> Value:
        """One of the facts that the game's Language adds."""
        raise KeyError(name)

    def piece_fact(self, piece: Piece, name: str) -> Value | None:
        """One of the facts of a piece that the game's Language adds, or None if this piece has no such thing."""
        raise KeyError(name)

    def in_the_way(self, piece: Piece, place: Place) -> Sequence[Piece]:
        """The pieces that would have to be pushed on, for a piece to enter a place."""
        return self.pieces_at(place, piece.layer)

    def may_step(self, piece: Piece, start: Place, direction: str) -> bool:
        """Whether the ground lets a piece go on from a place, whatever pieces are there."""
        return True

    def count(self, *, layer: str, kind: str | None) -> int:
        """How many pieces of a layer are of a kind, or of any. A game may know a quicker way."""
        pieces = self.pieces(layer)
        self.steps_left -= len(pieces) // _PIECES_COUNTED_IN_A_STEP
        return len(pieces) if kind is None else sum(piece.kind == kind for piece in pieces)

    def pieces_of(self, layer: str, kind: str) -> Sequence[Piece]:
        """The pieces of one kind, in reading order. A game may know a quicker way."""
        pieces = self.pieces(layer)
        self.steps_left -= len(pieces) // _PIECES_COUNTED_IN_A_STEP
        return [piece for piece in pieces if piece.kind == kind]

    def tell(self, event: RuleEvent) -> None:
        """Notes something for the view."""
        if self.events is not None:
            self.events.append(event)

    def fire(
        self,
        trigger: str,
        piece: Piece | None,
        facts: Mapping[str, Any] = _NO_FACTS,
        *,
        other: Piece | None = None,
        involved: Sequence[Piece] = (),
    ) -> None:
        """Sets a trigger off: on the piece's kind, then on each mechanic, then on the level."""
        book = self.book
        of_kinds = book.of_kinds.get(trigger)
        own_rule = of_kinds.get((piece.layer, piece.kind)) if of_kinds and piece is not None else None
        general = book.general.get(trigger, ())
        if own_rule or general:
            frame = Frame(self, piece, piece, other=other, involved=involved, facts=facts)
            if own_rule:
                self.run(own_rule, frame)
            for rule in general:
                self.run(rule, frame)

    def run(self, rule: Step, frame: Frame) -> None:
        """Runs one compiled rule."""
        if self._depth >= _DEEPEST_TRIGGER:
            if self._put_off is None:
                self._put_off = deque()
            self._put_off.append((rule, frame))
            return
        self._depth += 1
        rule(frame)
        while self._depth == 1 and self._put_off:
            rule, frame = self._put_off.popleft()
            rule(frame)
        self._depth -= 1

    def run_away(self, source: str) -> None:
        """The limit is reached. No more effects act, and the game is lost, since it cannot go on by its rules."""
        self.steps_left = -1
        if not self.rules.runaway:
            self.rules.runaway = source
            self.rules.verdict = "lost"
            self.rules.reason = RUNAWAY
