"""New monsters: the next drop, a life, and a whole quiet board."""

from collections.abc import Iterator

from engine.core.game import TICKS
from engine.games.monsters.rules.board import Cabinet
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.state import State

EMPTY = -1
_TRIES = 60


def draw_next(cabinet: Cabinet, state: State) -> None:
    """Decides which monster comes in next."""
    scripted = state.dropped < len(cabinet.drops)
    state.next = cabinet.drops[state.dropped] if scripted else state.drop_stream.choice(cabinet.pool)


def take_next(cabinet: Cabinet, state: State) -> int:
    """The monster that comes in now."""
    kind = state.next
    state.dropped += 1
    draw_next(cabinet, state)
    return kind


def new_life(cabinet: Cabinet, state: State) -> int:
    """When a monster that comes into the frame now will die."""
    if cabinet.rules.timer != "lifetimes":
        return 0
    return state.clock + round(TICKS * state.life_stream.between(*cabinet.spec.life))


def matching_moves(cabinet: Cabinet, state: State) -> Iterator[Move]:
    """The moves that make a match."""
    kinds = state.kinds
    if cabinet.rules.move.startswith("shift"):
        kinds = kinds.copy()
        for index in cabinet.frame.ring:
            kinds[index] = state.next
    return cabinet.frame.matching(kinds)


def quiet_kind(cabinet: Cabinet, state: State, index: int) -> int:
    """A random kind that makes no match in this cell, if there is one."""
    frame, kinds = cabinet.frame, state.kinds

    def matches(kind: int) -> bool:
        for step in (1, frame.stride):
            length = 1
            for way in (step, -step):
                other = index + way
                while other in frame.shows and kinds[other] == kind:
                    length, other = length + 1, other + way
            if length >= frame.run:
                return True
        return False

    kind = state.drop_stream.choice(cabinet.pool)
    if matches(kind):
        return state.drop_stream.choice([other for other in cabinet.pool if not matches(other)] or [kind])
    return kind


def deal(cabinet: Cabinet, state: State) -> None:
    """Gives the visible cells new kinds, with no match and, unless none can be had, a matching move."""
    frame, stream, kinds = cabinet.frame, state.drop_stream, state.kinds
    for attempt in range(max(4, min(_TRIES, 40_000 // frame.size))):
        for index in frame.visible:
            kinds[index] = EMPTY
        if attempt > 1:
            _plant_a_move(cabinet, state)
        for index in frame.visible:
            if kinds[index] == EMPTY:
                kinds[index] = quiet_kind(cabinet, state, index)
        if not frame.runs(kinds) and any(matching_moves(cabinet, state)):
            return
    # With two kinds, chance seldom gives a quiet board; a chequerboard always is one.
    pair = stream.shuffled(cabinet.pool)[:2]
    for index in frame.visible:
        kinds[index] = pair[sum(frame.place(index)) % 2]


def _plant_a_move(cabinet: Cabinet, state: State) -> None:
    frame, stream = cabinet.frame, state.drop_stream
    _, distances, mask = stream.choice([term for terms in frame.terms.values() for term in terms])
    first = stream.choice([index for index in range(frame.size) if mask >> index & 1])
    cells = [first, *(first + distance for distance in distances)]
    hidden = [state.kinds[index] if frame.has_ring else state.next for index in cells if index not in frame.shows]
    kind = hidden[0] if hidden else stream.choice(cabinet.pool)
    for index in frame.shows.intersection(cells):
        state.kinds[index] = kind
