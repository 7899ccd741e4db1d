"""A true lower bound on the turns left, worked out from the definitions, whatever they are.

No egg is brooded until a bird has come to its cell: eggs are moved only from under a bird. A turn brings one
bird to one cell, a chick may bring another, and an egg is brooded at most once a turn.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from engine.games.brood.rules.board import Board, Nests
from schemas.brood import Become, ChangeEggs, Effect, Lay, Leave, Lose, PushEggs, TakeEggs, Turn

NEVER = 10**6
_FARTHEST_LOOK = 40


class Powers(NamedTuple):
    """What the birds and eggs of a position, and all that can come of them, are able to do."""

    moves_eggs: bool
    changes_eggs: bool
    turns: bool
    leaves: bool
    lays: bool
    lays_freely: bool
    """False if each laid egg costs a further arrival, because its layer neither broods nor moves it."""
    can_hatch: bool


def powers_of(board: Board, birds: Iterable[int], eggs: Iterable[int]) -> Powers:
    """The powers of these kinds of bird and egg."""
    birds, eggs = list(dict.fromkeys(birds)), list(dict.fromkeys(eggs))
    can_hatch = False
    effects: list[Effect] = []
    gentle_lays = next_bird = next_egg = 0
    while next_bird < len(birds) or next_egg < len(eggs):
        if next_bird < len(birds):
            bird, ignored = board.birds[birds[next_bird]], board.ignored[birds[next_bird]]
            new: tuple[Effect, ...] = (*bird.on_leave, *bird.on_land, *bird.on_brood, *bird.on_hatch)
            if len(new) == len(bird.on_land) == 1 and isinstance(new[0], Lay) and new[0].at == (0, 0):
                gentle_lays += board.egg_number[new[0].egg] in ignored
            can_hatch |= not any(isinstance(effect, Lose) for effect in (*bird.on_brood, *bird.on_hatch))
            next_bird += 1
        else:
            egg, chick = board.eggs[eggs[next_egg]], board.chicks[eggs[next_egg]]
            new = (*egg.on_brood, *egg.on_hatch)
            if chick is not None and chick not in birds:
                birds.append(chick)
            next_egg += 1
        effects += new
        for effect in new:
            if isinstance(effect, Become) and board.bird_number[effect.bird] not in birds:
                birds.append(board.bird_number[effect.bird])
            elif isinstance(effect, Lay | ChangeEggs):
                made = board.egg_number[effect.egg if isinstance(effect, Lay) else effect.into]
                eggs += [made] * (made not in eggs)

    def some(*kinds: type) -> bool:
        return any(isinstance(effect, kinds) for effect in effects)

    lays = sum(isinstance(effect, Lay) for effect in effects)
    freely = lays > gentle_lays or (lays > 0 and some(Become, ChangeEggs))
    return Powers(some(TakeEggs, PushEggs), some(ChangeEggs), some(Turn), some(Leave), lays > 0, freely, can_hatch)


class Prospects:
    """How soon some eggs can give the hatchings still needed, depending on which of them birds sit on."""

    def __init__(self, board: Board, nests: Nests, need: int, powers: Powers, facings: Iterable[int]) -> None:
        self.need, self.powers = need, powers
        ways = range(4) if powers.turns else list(facings)
        anywhere = powers.moves_eggs or powers.changes_eggs or powers.lays
        useful: dict[int, list[int]] = {}
        reached: set[int] = set()
        self.births: list[int] = []
        """The earliest turn in which each chick can be born."""
        for cell, stack in nests:
            faced = [to for way in ways if (to := board.faced[cell][way]) >= 0]
            for kind, turns in stack:
                chick = powers.changes_eggs or board.chicks[kind] is not None
                if powers.changes_eggs or (board.safe[kind] and (faced or anywhere or not chick)):
                    useful.setdefault(cell, []).append(turns or 1)
                    self.births += [turns or 1] * chick
                    reached.update(faced * chick)
        self.births.sort()
        thorny = {cell for cell, stack in nests for kind, _ in stack if (0, 0) in board.eggs[kind].bars}
        self.cells = [
            (cell, sorted(counts), cell not in thorny, anywhere or cell in reached) for cell, counts in useful.items()
        ]
        """Each with its useful eggs' counts, whether a bird may land there, and whether a chick may come."""

    def bound(self, sat_on: int) -> tuple[int, int]:
        """The fewest turns to a win; and the fewest if the next move lands on no egg."""
        powers = self.powers
        if not powers.can_hatch or powers.lays_freely:
            return (1, 1) if powers.can_hatch else (NEVER, NEVER)
        held = [count for cell, counts, _, _ in self.cells if sat_on >> cell & 1 for count in counts]
        others = [entry for entry in self.cells if not sat_on >> entry[0] & 1 and (entry[2] or entry[3])]
        if not powers.lays and len(held) + sum(len(entry[1]) for entry in others) < self.need:
            return NEVER, NEVER
        stacks = [entry[1] for entry in others]
        births = self.births if powers.lays else self.births[: sum(entry[3] for entry in others)]
        turns = 1
        while turns < _FARTHEST_LOOK and self._most_within(turns, held, stacks, births, 1) < self.need:
            turns += 1
        idle = (
            not powers.lays and turns < _FARTHEST_LOOK and self._most_within(turns, held, stacks, births, 0) < self.need
        )
        return turns, turns + idle

    def _most_within(self, turns: int, held: list[int], stacks: list[list[int]], births: list[int], first: int) -> int:
        """Gives the richest cells a bird first, each in the last turn that leaves time to brood an egg there."""
        total = len([count for count in held if count <= turns])
        jobs = [(bisect_right(counts, turns), turns - counts[0]) for counts in stacks]
        arrivals = [first] + [1] * (turns - 1)
        if self.powers.lays:
            # The layer must go before its egg is brooded: by a move, unless it can leave the board.
            laid = range(2 if self.powers.leaves else 3, turns + 1)
            jobs += [(1, turns - 1)] * len(laid)
            births = [*births, *laid]
        for turn in births:
            if turn < turns:
                arrivals[turn] += 1
        for worth, last in sorted(jobs, reverse=True):
            while last >= 0 and not arrivals[last]:
                last -= 1
            if last >= 0:
                arrivals[last] -= 1
                total += worth
        return total
