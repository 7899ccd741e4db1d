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

_FARTHEST_LOOK = 40
"""No bound is worked out beyond this many turns."""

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
        while turns < _FARTHEST_LOOK and self._most_within(turns, held, stacks, births, first_arrivals=1) < self.need:
            turns += 1
        if powers.lays or turns == _FARTHEST_LOOK:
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
        """The most eggs that can hatch in so many turns.

        The richest cells are given a bird first, each in the last turn that leaves time to brood an egg there.
        """
        total = len([count for count in held if count <= turns])
        visits = [(bisect_right(counts, turns), turns - counts[0]) for counts in stacks]
        arrivals = [first_arrivals] + [1] * (turns - 1)
        if self.powers.lays:
            # The layer must go before its egg is brooded: by a move, unless it can leave the board.
            laid_eggs_hatch = range(2 if self.powers.leaves else 3, turns + 1)
            visits += [(1, turns - 1)] * len(laid_eggs_hatch)
            births = [*births, *laid_eggs_hatch]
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
