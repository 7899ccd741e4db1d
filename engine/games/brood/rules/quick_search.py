"""The packed search with a sharper bound, which tries the likeliest positions of each batch first."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from engine.core.jobs import Work
from engine.core.parts import Solution
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.layer_bounds import LayerProspects, shunned_kinds
from engine.games.brood.rules.lower_bounds import Prospects
from engine.games.brood.rules.packed_positions import Key, Packer
from engine.games.brood.rules.packed_search import PackedSearch
from engine.games.brood.rules.positions import AnyPosition
from engine.games.brood.rules.powers import Powers, lays_gently
from schemas.brood import BreakEggs, ChangeEggs, PushEggs

_WORK_OF_A_MOVE = 2
"""How much of `Prospects.work_left` a move usually does."""
_RANKED_BETWEEN_PAUSES = 200


class SharpPacker(Packer):
    """Its settings give the sharpest bound that holds for them."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._shunned = shunned_kinds(board)
        for kind, bird in enumerate(board.birds):
            if self._shunned and lays_gently(bird):
                self.presence[kind] |= 1 << len(board.active)

    def prospects(self, position: AnyPosition, powers: Powers, facings: Iterable[int]) -> Prospects:
        if not self._shunned or not powers.lays or powers.lays_freely or not powers.can_hatch:
            return super().prospects(position, powers, facings)
        need = self.board.goal - position.hatched
        return LayerProspects(
            self.board, position.nests, need=need, powers=powers, facings=facings, shunned=self._shunned
        )


class QuickSearch(PackedSearch):
    """The order within a batch cannot change the length of the win that is found, only how soon it is."""

    packer_type = SharpPacker

    def __init__(
        self, board: Board, start: AnyPosition, *, limit: int, most_positions: int, may_hold: Callable[[int], bool]
    ) -> None:
        super().__init__(board, start, limit=limit, most_positions=most_positions, may_hold=may_hold)
        needs_eggs = (PushEggs, BreakEggs, ChangeEggs)
        self.is_quiet = [
            not bird.on_leave and all(isinstance(effect, needs_eggs) for effect in bird.on_land) for bird in board.birds
        ]
        self._ranked: list[tuple[int, int, Key]] = []

    def expand_batch(self, batch: list[Key]) -> Work[int, Solution | None]:
        ranked = self._ranked
        while batch or ranked:
            for _ in range(min(len(batch), _RANKED_BETWEEN_PAUSES)):
                self._rank(batch.pop())
            if batch:
                yield len(self.seen)
            elif answer := (yield from self.expand(heappop(ranked)[-1])):
                return answer
        return None

    def entries_held(self) -> int:
        return super().entries_held() + len(self._ranked)

    def free_some(self, count: int) -> None:
        super().free_some(count)
        del self._ranked[-count:]

    def _rank(self, key: Key) -> None:
        made, _ = self.seen[key]
        _, setting, occupied = self.packer.unpack(key)
        heappush(self._ranked, (_WORK_OF_A_MOVE * made + setting.work_left(occupied), -made, key))
