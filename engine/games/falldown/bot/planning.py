"""Finding a way across a floor whose rules the bot does not know, by trying manoeuvres on copies of the game.

There are far too many positions to try them all. So those come first that have the ball in a cell while something is
true that never was with the ball there: a key has gone, a door is open, a block is elsewhere. Of those, the most
promising come first, and then the quickest.
"""

from collections import defaultdict
from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from engine.core.game import TICKS
from engine.core.parts import THINKING
from engine.games.falldown.bot.manoeuvres import STAY, Manoeuvre, Press, imagined_copy, manoeuvres, perform, trial_copy
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.state import State
from engine.rules.standing import promise
from engine.rules.world import Frame

_MOST_TRIED = 2500
"""How many positions one search goes on from."""
_MORE_FOR_A_CELL = 3
_PATIENCE = 250
"""With goals or fails, it tries this many more after it last found a better way down."""
_TICKS_TO_A_CELL = 16
_MOMENT_TICKS = 24
"""Where the clock matters, positions that are this long apart are different ones."""
_WORTH_OF_A_SECOND = 0.002
_PROMISE_DIGITS = 2

Facts = frozenset[Hashable]


@dataclass(frozen=True, slots=True)
class Leg:
    """A manoeuvre, and the position that it leads to."""

    presses: list[Press]
    state: State
    promise: float
    before: "Leg | None"

    def has_come_true(self, state: State) -> bool:
        """Whether the real game is where this foresaw."""
        foreseen = self.state
        return (state.row, state.col) == (foreseen.row, foreseen.col) and facts_of(state) == facts_of(foreseen)


def facts_of(state: State) -> Facts:
    """All that rules have made true, but for the time and for where the ball is."""
    floor = state.floors[0]
    rules = state.rules
    return frozenset(
        (
            *floor.tiles.items(),
            *(("thing", *thing) for thing in floor.things.items()),
            *(("solid", number) for number in floor.solid),
            *(("tile's", *own) for own in floor.tile_counters.items()),
            *(("thing's", *own) for own in floor.thing_counters.items()),
            *(("counter", *counter) for counter in enumerate(rules.counters)),
            *(("change", change.source) for change in rules.changes),
            *(("waiting", waiting.source, waiting.at) for waiting in rules.waiting),
            ("pieces", len(floor.tiles), len(floor.things)),
            ("hole", floor.hole, state.hole_open, floor.hole_counters),
            ("ball's", state.ball_counters),
        )
    )


def plan(game: Falldown, state: State, seed: int, *, most_tried: int = _MOST_TRIED) -> Generator[None, None, list[Leg]]:
    """The legs of a way down or to a win. Failing that, those of any way that makes progress, or none."""
    last = yield from _Search(game, imagined_copy(state, seed)).run(most_tried)
    legs = []
    while last.before is not None:
        legs.append(last)
        last = last.before
    return legs[::-1]


def presses_along(legs: list[Leg], state: State) -> Iterator[Press]:
    """The presses of a plan, for as long as the real game goes as it foresaw."""
    for leg in legs:
        yield from leg.presses
        if not leg.has_come_true(state):
            break


class _Search:
    def __init__(self, game: Falldown, state: State) -> None:
        floor = state.floors[0]
        self._game = game
        self._depth = state.depth
        self._steps_to_hole = floor.distances(floor.hole)
        self._first_facts = facts_of(state)
        self._first_gaps = self._hole_gaps(state)
        self._root = Leg([], state, self._promise(state), before=None)
        self._tried: set[Hashable] = set()
        self._seen_with: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self._order = count()
        self._frontier: list[tuple[tuple[float, ...], Leg]] = [((), self._root)]

    def run(self, most_tried: int) -> Generator[None, None, Leg]:
        game = self._game
        is_choosy = bool(game.book.goals or game.book.fails)
        furthest = self._root
        way_down: Leg | None = None
        tries_left = most_tried + _MORE_FOR_A_CELL * len(self._steps_to_hole)
        while self._frontier and tries_left > 0:
            tries_left -= 1
            _, last = heappop(self._frontier)
            if last.promise > furthest.promise:
                furthest = last
            for manoeuvre in manoeuvres(game, last.state):
                state = trial_copy(last.state)
                presses = perform(game, state, manoeuvre)
                if state.status == "lost":
                    continue
                leg = Leg(presses, state, self._promise(state), before=last)
                has_dropped = state.depth != last.state.depth
                if state.status == "won" or (has_dropped and not is_choosy):
                    return leg
                if not has_dropped:
                    self._offer(leg, manoeuvre)
                elif way_down is None or _worth(leg) > _worth(way_down):
                    way_down = leg
                    tries_left = _PATIENCE
            yield THINKING
        return way_down or furthest

    def _offer(self, leg: Leg, manoeuvre: Manoeuvre) -> None:
        state = leg.state
        facts = facts_of(state) ^ self._first_facts
        is_timed = self._game.book.timers or self._game.board.flows or state.rules.waiting or state.rules.changes
        position = (state.cell, manoeuvre, state.touching, facts, state.ticks // _MOMENT_TICKS if is_timed else 0)
        if position in self._tried:
            return
        self._tried.add(position)
        spot = (state.cell, manoeuvre == STAY, manoeuvre.creeps, state.touching)
        is_stale = spot in self._seen_with and facts <= self._seen_with[spot]
        self._seen_with[spot] |= facts
        steps = self._steps_to_hole.get(state.cell, len(self._steps_to_hole)) if state.hole_open else 0
        rank = (is_stale, -round(leg.promise, _PROMISE_DIGITS), state.ticks + _TICKS_TO_A_CELL * steps)
        heappush(self._frontier, ((*rank, next(self._order)), leg))

    def _hole_gaps(self, state: State) -> list[float]:
        frame = Frame(self._game.world(state))
        return [need.gap(frame) for need in self._game.board.hole_needs]

    def _promise(self, state: State) -> float:
        """What the rules make of a position, less what still keeps this floor's hole shut."""
        total = promise(self._game.world(state))
        if self._first_gaps and state.depth == self._depth:
            for gap, first in zip(self._hole_gaps(state), self._first_gaps, strict=True):
                total -= gap / max(1, first)
        return total


def _worth(leg: Leg) -> float:
    return leg.promise - _WORTH_OF_A_SECOND * leg.state.ticks / TICKS
