"""Following rules as they run. Those compiled within `tracing` report to its listener; others pay nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from engine.core.level import bare
from engine.rules.expressions import compile_node
from engine.rules.rulebook import Source
from engine.rules.world import Book, Frame, Piece
from schemas.rules.expression_tree import Expression, readings_in


class TraceLine(NamedTuple):
    """One thing that a rule did, or did not do."""

    source: Source
    words: str


Listener = Callable[[TraceLine], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def tracing(listener: Listener) -> Iterator[None]:
    """A game that is made within this reports each trigger and effect that it runs."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def current_listener() -> Listener | None:
    """Who is listening to the rules that are being compiled."""
    return _listener.get()


def value_words(value: object) -> str:
    """A value as an expression would have it."""
    if isinstance(value, bool):
        return str(value).lower()
    return repr(bare(value)) if isinstance(value, str) else f"{value:g}"


def piece_words(frame: Frame, piece: Piece) -> str:
    """Such as `simple egg at 0,2`."""
    return f"{kind_words(piece)} at {place_words(frame, piece)}"


def kind_words(piece: Piece) -> str:
    """Such as `simple egg`, or `ball` for the one kind of its layer."""
    return " ".join(dict.fromkeys((bare(piece.kind), piece.layer))) if piece.layer else "the place"


def place_words(frame: Frame, piece: Piece) -> str:
    """Such as `0,2`."""
    row, column = frame.world.geometry.row_and_column(piece.place)
    return f"{row:g},{column:g}"


def trigger_words(name: str, frame: Frame) -> str:
    """A trigger, with its piece and its facts."""
    piece = f" for {piece_words(frame, frame.piece)}" if frame.piece else ""
    facts = [f"{fact} = {value_words(value)}" for fact, value in (frame.facts or {}).items() if fact[0] != "_"]
    return f"{name}{piece}" + (f" ({', '.join(facts)})" if facts else "")


def explainer(condition: Expression, book: Book) -> Callable[[Frame], str]:
    """A function that gives a condition with the values of all that it reads."""
    readers = {reading.written: compile_node(reading, book) for reading in readings_in(condition.tree)}

    def explain(frame: Frame) -> str:
        values = ", ".join(f"{name} = {value_words(read(frame))}" for name, read in readers.items())
        return f'"{" ".join(condition.text.split())}" is false' + (f": {values}" if values else "")

    return explain
