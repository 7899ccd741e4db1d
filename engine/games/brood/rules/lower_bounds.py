"""A true lower bound on the turns left, worked out from the definitions, in a level with no rules but classic ones.

No egg is brooded until a bird has come to its cell: eggs are moved only from under a bird. A turn brings one
bird to one cell, a chick may bring another, and an egg is brooded at most once a turn.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from engine.games.brood.rules.board import Board
from engine.games.brood.rules.positions import FACINGS, NOWHERE, Nests
from engine.games.brood.rules.powers import OWN_CELL, Powers

NEVER = 10**6
"""More turns than any level allows."""

FARTHEST_LOOK = 40
"""No bound is worked out beyond this many turns."""

_WORK_OF_COMING = 2
_WORK_OF_A_MISSING_EGG = 6

Counts = list[int]
"""The turns of brooding that some eggs need."""


class Bound(NamedTuple):
    """The fewest turns in which a position can be won."""

    turns: int
    if_idle: int
    """The same, if the next move lands on no egg."""


_HOPELESS = Bound(NEVER, NEVER)
_UNKNOWN = Bound(1, 1)


class Prospects:
    """How soon some eggs can give the hatchings still needed, depending on which of them birds sit on.

    A search makes very many of these, so they hold lists and sets of numbers, and no small objects.
    """

    __slots__ = ("births", "for_chicks", "need", "powers", "thorny", "useful")

    def __init__(self, board: Board, nests: Nests, need: int, powers: Powers, facings: Iterable[int]) -> None:
        self.need = need
        self.powers = powers
        self.useful: dict[int, Counts] = {}
        """For each cell with eggs that may count towards a win, their counts, least first."""
        self.births: list[int] = []
        """The earliest turn in which each chick can be born, in order."""
        self.for_chicks = 0
        """A mask of the cells where a chick may be born."""
        self.thorny = 0
        """A mask of the cells whose own eggs forbid a landing."""

        ways = range(len(FACINGS)) if powers.turns else list(facings)
        changes_eggs = powers.changes_eggs
        eggs_may_be_anywhere = powers.moves_eggs or changes_eggs or powers.lays
        for cell, stack in nests:
            faced = ~0 if eggs_may_be_anywhere else _mask_of_faced(board.faced[cell], ways)
            for kind, turns in stack:
                if OWN_CELL in board.bars[kind]:
                    self.thorny |= 1 << cell
                gives_chick = changes_eggs or board.chicks[kind] is not None
                has_room = faced or not gives_chick
                if changes_eggs or (board.safe[kind] and has_room):
                    self.useful.setdefault(cell, []).append(turns or 1)
                    if gives_chick:
                        self.births.append(turns or 1)
                        self.for_chicks |= faced
        if eggs_may_be_anywhere:
            self.for_chicks = ~0
        self.births.sort()
        for counts in self.useful.values():
            counts.sort()

    def work_left(self, sat_on: int) -> int:
        """How hard a win looks. It is no bound, and only says which of two positions to try first."""
        costs = sorted(
            count + (0 if sat_on >> cell & 1 else _WORK_OF_COMING)
            for cell, counts in self.useful.items()
            for count in counts
        )
        return sum(costs[: self.need]) + _WORK_OF_A_MISSING_EGG * max(0, self.need - len(costs))

    def bound(self, sat_on: int) -> Bound:
        """The bound when birds sit on the cells of this mask."""
        powers = self.powers
        if not powers.can_hatch:
            return _HOPELESS
        if powers.lays_freely:
            return _UNKNOWN
        held, stacks, births = self._sorted_out(sat_on)
        if not powers.lays and len(held) + sum(map(len, stacks)) < self.need:
            return _HOPELESS
        turns = 1
        while turns < FARTHEST_LOOK and self._most_within(turns, held, stacks, births, first_arrivals=1) < self.need:
            turns += 1
        if powers.lays or turns == FARTHEST_LOOK:
            return Bound(turns, turns)
        can_idle = self._most_within(turns, held, stacks, births, first_arrivals=0) >= self.need
        return Bound(turns, turns if can_idle else turns + 1)

    def _sorted_out(self, sat_on: int) -> tuple[Counts, list[Counts], list[int]]:
        """The eggs that are sat on, the other stacks that a bird can come to, and the births that may bring one."""
        held: Counts = []
        stacks = []
        cradles = 0
        for cell, counts in self.useful.items():
            bit = 1 << cell
            if sat_on & bit:
                held += counts
            elif self.for_chicks & bit:
                stacks.append(counts)
                cradles += 1
            elif not self.thorny & bit:
                stacks.append(counts)
        return held, stacks, self.births if self.powers.lays else self.births[:cradles]

    def _most_within(
        self, turns: int, held: Counts, stacks: list[Counts], births: list[int], *, first_arrivals: int
    ) -> int:
        laid = self.laid_eggs_hatch(turns)
        return most_hatched(turns, held, stacks, [*births, *laid], laid=len(laid), first_arrivals=first_arrivals)

    def laid_eggs_hatch(self, turns: int) -> range:
        """The soonest turn for each egg that is still to be laid. Its layer must go first: by a move, or by leaving."""
        return range(2 if self.powers.leaves else 3, turns + 1) if self.powers.lays else range(0)


def most_hatched(
    turns: int, held: Counts, stacks: list[Counts], births: list[int], *, laid: int, first_arrivals: int = 1
) -> int:
    """The most eggs that can hatch in so many turns, with so many more laid.

    The richest cells are given a bird first, each in the last turn that leaves time to brood an egg there.
    """
    total = len([count for count in held if count <= turns])
    visits = [(bisect_right(counts, turns), turns - counts[0]) for counts in stacks]
    visits += [(1, turns - 1)] * laid
    arrivals = [first_arrivals] + [1] * (turns - 1)
    for turn in births:
        if turn < turns:
            arrivals[turn] += 1
    for worth, last_turn in sorted(visits, reverse=True):
        while last_turn >= 0 and not arrivals[last_turn]:
            last_turn -= 1
        if last_turn >= 0:
            arrivals[last_turn] -= 1
            total += worth
    return total


def _mask_of_faced(faced: list[int], ways: Iterable[int]) -> int:
    mask = 0
    for way in ways:
        if faced[way] != NOWHERE:
            mask |= 1 << faced[way]
    return mask
