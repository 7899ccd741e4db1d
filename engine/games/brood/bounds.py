"""A true lower bound on the turns left, worked out from the definitions, whatever they are.

No egg is brooded until a bird has come to its cell: eggs are moved only from under a bird. A turn brings one
bird to one cell, a chick may bring another, and an egg is brooded at most once a turn.
"""

from collections.abc import Iterable
from typing import NamedTuple

from engine.games.brood.board import Board, Nests, is_safe
from schemas.brood import Become, ChangeEggs, Effect, Lay, Lose, PushEggs, TakeEggs, Turn

NEVER = 10**6
_FARTHEST_LOOK = 40


class Powers(NamedTuple):
    """What the birds and eggs of a position, and all that can come of them, are able to do."""

    moves_eggs: bool
    changes_eggs: bool
    turns: bool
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
            if len(new) == len(bird.on_land) == 1 and isinstance(new[0], Lay):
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
    return Powers(some(TakeEggs, PushEggs), some(ChangeEggs), some(Turn), lays > 0, freely, can_hatch)


class Prospects:
    """How soon some eggs can give the hatchings still needed, depending on which of them birds sit on."""

    def __init__(self, board: Board, nests: Nests, need: int, powers: Powers, facings: Iterable[int]) -> None:
        self.need, self.powers = need, powers
        self.cells: list[tuple[int, list[int], bool, bool]] = []
        """Each with its useful eggs' counts, whether a bird may land there, and whether a chick may come."""
        sources = [
            cell for cell, stack in nests for kind, _ in stack if powers.changes_eggs or board.chicks[kind] is not None
        ]
        self.chicks = NEVER if powers.lays else len(sources)
        ways = range(4) if powers.turns else list(facings)
        reached = {board.faced[cell][way] for cell in sources for way in ways}
        for cell, stack in nests:
            counts = sorted(turns or 1 for kind, turns in stack if powers.changes_eggs or is_safe(board.eggs[kind]))
            landable = not any((0, 0) in board.eggs[kind].bars for kind, _ in stack)
            by_chick = self.chicks > 0 and (powers.moves_eggs or powers.lays or cell in reached)
            if counts:
                self.cells.append((cell, counts, landable, by_chick))

    def bound(self, sat_on: int) -> tuple[int, int]:
        """The fewest turns to a win, and the fewest of them that must land on eggs which nobody sits on."""
        powers = self.powers
        if not powers.can_hatch:
            return NEVER, 0
        if powers.lays:
            return self._bound_with_laying(sat_on), 0
        held = [count for cell, counts, _, _ in self.cells if sat_on >> cell & 1 for count in counts]
        others = [entry for entry in self.cells if not sat_on >> entry[0] & 1 and (entry[2] or entry[3])]
        sizes = sorted((len(entry[1]) for entry in others), reverse=True)
        if len(held) + sum(sizes) < self.need:
            return NEVER, 0
        free = min(self.chicks, sum(entry[3] for entry in others))
        arrivals, short = 0, self.need - len(held)
        while short > 0:
            short -= sizes[arrivals]
            arrivals += 1
        landings = max(0, arrivals - free)
        turns = max(1, landings)
        while turns < _FARTHEST_LOOK and self._most_within(turns, held, others, free) < self.need:
            turns += 1
        return turns, landings

    def _most_within(
        self, turns: int, held: list[int], others: list[tuple[int, list[int], bool, bool]], free: int
    ) -> int:
        """Schedules the richest cells first, each in the last turn that leaves time to brood an egg there."""
        total = sum(count <= turns for count in held)
        jobs = [(sum(count <= turns for count in entry[1]), turns - entry[1][0]) for entry in others]
        slots = [1 + free] + [1] * (turns - 1)
        for worth, last in sorted(jobs, reverse=True):
            while last >= 0 and not slots[last]:
                last -= 1
            if last >= 0:
                slots[last] -= 1
                total += worth
        return total

    def _bound_with_laying(self, sat_on: int) -> int:
        """Each arrival gives at most one cell's eggs, or one laid egg, and each hatching at most one arrival."""
        if self.powers.lays_freely:
            return 1
        held = sum(len(counts) for cell, counts, _, _ in self.cells if sat_on >> cell & 1)
        sizes = sorted((len(counts) for cell, counts, _, _ in self.cells if not sat_on >> cell & 1), reverse=True)
        short, turns = self.need - held, 0
        chicks = arrivals = 0
        while True:
            # A chick born in one turn broods in the next.
            turns += 1
            arrivals = turns + chicks
            gained = sum(sizes[:arrivals]) + max(0, arrivals - len(sizes))
            if gained >= short:
                return turns
            chicks = held + gained
