"""A sharper lower bound for levels with birds that lay, from the fact that such birds never brood what they lay.

An egg is shunned if every layer ignores it and its chick is a layer too. A shunned egg needs a bird of another kind
to come to it, and the chick that it gives is of use only where an ordinary egg lies.
"""

from collections.abc import Iterable

from engine.games.brood.rules.board import Board
from engine.games.brood.rules.lower_bounds import FARTHEST_LOOK, Bound, Counts, Prospects, most_hatched
from engine.games.brood.rules.positions import Nests
from engine.games.brood.rules.powers import Powers, lays_gently
from schemas.brood import Lay, PushEggs, TakeEggs


def shunned_kinds(board: Board) -> frozenset[int]:
    """Empty unless all that is laid is shunned, and no egg can move another from under a layer."""
    layers = [kind for kind, bird in enumerate(board.birds) if lays_gently(bird)]
    of_eggs = [effect for egg in board.eggs for effect in (*egg.on_brood, *egg.on_hatch)]
    if not layers or any(isinstance(effect, PushEggs | TakeEggs) for effect in of_eggs):
        return frozenset()
    shunned = frozenset(
        egg
        for egg, chick in enumerate(board.chicks)
        if chick in (None, *layers) and all(egg in board.ignored[layer] for layer in layers)
    )
    effects = [effect for layer in layers for effect in board.birds[layer].on_land]
    laid = {board.egg_number[effect.egg] for effect in effects if isinstance(effect, Lay)}
    return shunned if laid <= shunned else frozenset()


class LayerProspects(Prospects):
    """Above the bits for the cells that hold birds, its masks have the same again for those that hold layers."""

    __slots__ = ("_cells", "_shunned")

    def __init__(
        self, board: Board, nests: Nests, *, need: int, powers: Powers, facings: Iterable[int], shunned: frozenset[int]
    ) -> None:
        self._cells = len(board.active)
        self._shunned: dict[int, Counts] = {}
        ordinary = []
        for cell, stack in nests:
            if counts := [turns or 1 for kind, turns in stack if kind in shunned and board.safe[kind]]:
                self._shunned[cell] = sorted(counts)
            ordinary.append((cell, tuple([egg for egg in stack if egg[0] not in shunned])))
        super().__init__(board, tuple(ordinary), need, powers, facings)

    def bound(self, sat_on: int) -> Bound:
        under_layers = sat_on >> self._cells
        held: Counts = []
        stacks: list[Counts] = []
        layer_births: Counts = []
        cradles = 0
        for cell in self.useful.keys() | self._shunned.keys():
            ordinary = self.useful.get(cell, [])
            shunned = self._shunned.get(cell, [])
            if under_layers >> cell & 1:
                held += ordinary
                stacks += [shunned] if shunned else []
                layer_births += [count + 1 for count in shunned]  # The layer must go first.
            elif sat_on >> cell & 1:
                held += ordinary + shunned
                layer_births += shunned
            else:
                stacks.append(sorted(ordinary + shunned))
                layer_births += shunned
                cradles += 1 if ordinary else 0

        for turns in range(1, FARTHEST_LOOK):
            laid = self.laid_eggs_hatch(turns)
            births = self.births + sorted([*layer_births, *laid])[:cradles]
            if most_hatched(turns, held, stacks, births, laid=len(laid)) >= self.need:
                return Bound(turns, turns)
        return Bound(FARTHEST_LOOK, FARTHEST_LOOK)
