"""The moments at which a game hands over to its rules: the start, each move, each tick, and judging."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from engine.core.game import Status
from engine.core.streams import Stream
from engine.core.words import phrase
from engine.rules.rulebook import KindKey
from engine.rules.state import RuleState, RunningChange, Waiting
from engine.rules.world import Book, Frame, Piece, Step, World, bare_place

_FAILED = phrase("That loses the game")


class Judgement(NamedTuple):
    """Whether a game goes on and, if it is lost, why."""

    status: Status
    reason: str = ""


PLAYING = Judgement("playing")
WON = Judgement("won")


def first_state(book: Book, seed: int) -> RuleState:
    """The rules' part of a new game's state."""
    if not book.active:
        return RuleState()
    counters = [slot.held(slot.definition.start) for slot in book.counters.values()]
    return RuleState(counters=counters, chance=Stream.named(seed, "rules") if book.language.has_chance else None)


def start(world: World) -> None:
    """Runs `on_start`, once the board is laid: each piece's, then each mechanic's, then the level's."""
    book = world.book
    if book.active:
        _for_each_piece(world, book.of_kinds.get("on_start", {}), Frame(world))
        for rule in book.general.get("on_start", ()):
            world.run(rule, Frame(world))
        world.rules.first_gaps = tuple(criterion.gap(Frame(world)) for criterion in (*book.goals, *book.fails))


def begin_move(book: Book, rules: RuleState) -> None:
    """Counts a move that stands, before anything that it sets off."""
    if book.active:
        rules.moves += 1
        _count_down(rules, "moves")


def end_move(world: World, piece: Piece | None, facts: Mapping[str, Any], *, involved: Sequence[Piece] = ()) -> None:
    """After a move and all that it set off: the effects that were waiting for it, and then `on_move`."""
    book = world.book
    if not book.active:
        return
    _run_what_is_due(world, "moves")
    of_a_piece = Frame(world, other=piece, involved=involved, facts=facts)
    _for_each_piece(world, book.of_kinds.get("on_move", {}), of_a_piece)
    for rule in book.general.get("on_move", ()):
        world.run(rule, Frame(world, piece, piece, involved=involved, facts=facts))


def count_tick(book: Book, rules: RuleState) -> bool:
    """Counts a tick, and says whether `run_timers` has anything to do. It needs no World, as most ticks have none."""
    rules.ticks += 1
    is_due = False
    for timer in book.timers:
        is_due = is_due or timer.is_due(rules.ticks)
    if rules.changes or rules.waiting:
        _count_down(rules, "ticks")
        timed: list[RunningChange | Waiting] = [*rules.changes, *rules.waiting]
        is_due = is_due or any(one.unit == "ticks" and one.left <= 0 for one in timed)
    return is_due


def run_timers(world: World) -> None:
    """Runs the effects that were waiting for this tick, and then its timers."""
    _run_what_is_due(world, "ticks")
    for timer in world.book.timers:
        if not timer.is_due(world.rules.ticks):
            continue
        if timer.kind is None:
            world.run(timer.run, Frame(world))
        else:
            _for_each_piece(world, {timer.kind: timer.run}, Frame(world))


def judge(world: World, *, sudden_end: str = "", cannot_go_on: str = "", at_start: bool = False) -> Judgement:
    """The game gives its own reasons to lose, if it has any. Goals and fails wait for the first move or tick."""
    book = world.book
    rules = world.rules
    frame = Frame(world)
    if rules.verdict == "lost":
        return Judgement("lost", rules.reason)
    if sudden_end:
        return Judgement("lost", sudden_end)
    if rules.verdict == "won":
        return WON
    if not book.goals and world.done():
        return WON
    if book.goals and not at_start and all(goal.holds(frame) for goal in book.goals):
        return WON
    for fail in () if at_start else book.fails:
        if fail.holds(frame):
            rules.reason = fail.written.text or _FAILED
            return Judgement("lost", rules.reason)
    return Judgement("lost", cannot_go_on) if cannot_go_on else PLAYING


def _for_each_piece(world: World, rules: Mapping[KindKey, Step], frame: Frame) -> None:
    """Kind by kind, in reading order. A piece that an earlier one makes or changes has no turn."""
    turns = [(piece, kind, rule) for (layer, kind), rule in rules.items() for piece in world.pieces_of(layer, kind)]
    for piece, kind, rule in turns:
        if not piece.gone and piece.kind == kind:
            world.run(rule, frame.about(piece))


def _count_down(rules: RuleState, unit: str) -> None:
    if rules.changes:
        rules.changes = tuple(one._replace(left=one.left - 1) if one.unit == unit else one for one in rules.changes)
    if rules.waiting:
        rules.waiting = tuple(one._replace(left=one.left - 1) if one.unit == unit else one for one in rules.waiting)


def _run_what_is_due(world: World, unit: str) -> None:
    rules = world.rules
    if rules.changes:
        rules.changes = tuple(change for change in rules.changes if change.unit != unit or change.left > 0)
    if not rules.waiting:
        return
    due = [waiting for waiting in rules.waiting if waiting.unit == unit and waiting.left <= 0]
    rules.waiting = tuple(waiting for waiting in rules.waiting if waiting.unit != unit or waiting.left > 0)
    for waiting in due:
        piece = _piece_for(world, waiting)
        world.run(world.book.postponed[waiting.source], Frame(world, piece, piece))


def _piece_for(world: World, waiting: Waiting) -> Piece | None:
    place = None if waiting.at is None else world.geometry.place_at(waiting.at)
    if place is None:
        return None
    there = world.pieces_at(place, waiting.layer) if waiting.layer else ()
    return there[0] if there else bare_place(place)
