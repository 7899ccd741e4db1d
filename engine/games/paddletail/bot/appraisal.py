"""What a click is worth to the remembering bot."""

from collections.abc import Sequence

from engine.games.paddletail.rules.board import Board, Pattern
from engine.games.paddletail.rules.state import NOTHING, SOUND, Tile

CELLS_BETWEEN_PAUSES = 128
"""How many clicks a bot weighs before it yields."""

_CURIOSITY = 1.5
"""What it is worth, in points, to learn what a tile holds."""
_PROMISE = 0.55
"""How much of a set's worth is counted before it is whole."""
_TAINT = 0.3
"""How much of what a spoiled or rotten piece loses is counted as it turns up."""


class Appraisal:
    """Weighs the clicks on one board, in points. Of a tile that has not been seen, it reads only the terrain."""

    def __init__(self, board: Board, tiles: list[Tile], bonuses: Sequence[float] = ()) -> None:
        """A bonus for each resource is what else a piece of it is worth, towards a level's goals."""
        self._bonuses = bonuses or [0] * len(board.sets)
        self._board = board
        self._tiles = tiles
        self._showing = [0] * len(board.sets)
        self._known = [0] * len(board.sets)
        seen = [tile for tile in tiles if tile.seen]
        for tile in seen:
            if tile.resource != NOTHING:
                self._known[tile.resource] += 1
                if tile.up:
                    self._showing[tile.resource] += 1
        self._unseen_of_each = (len(tiles) - len(seen)) / len(board.resource_odds)
        self._changes: dict[tuple[int, int], float] = {}
        one_more = sum(self._change_worth(resource, 1) for resource in board.resource_odds) / len(board.resource_odds)
        self._unseen_worth = [
            0.0 if terrain.fixed else (_CURIOSITY + one_more) * terrain.holds for terrain in board.terrains
        ]
        """For each terrain, the worth of turning up a tile that has not been seen."""

    def gain(self, cell: int) -> float:
        """What a click on a clickable tile is worth. Where chance decides, it is the mean."""
        patterns = self._board.patterns(cell, self._tiles[cell].terrain)
        if not patterns:
            return self._row_gain(cell)
        total = 0.0
        for pattern in patterns:
            total = self._with_turning(total, pattern)
        return total / len(patterns)

    def worth_of_what_shows(self) -> float:
        """What the face-up pieces promise."""
        return sum(self._showing_worth(resource, count) for resource, count in enumerate(self._showing) if count)

    def _with_turning(self, total: float, pattern: Pattern) -> float:
        """A total with a pattern's worth added term by term: released runs depend on how it is rounded."""
        changes: dict[int, int] = {}
        for cell in pattern:
            tile = self._tiles[cell]
            if not tile.seen:
                total += self._unseen_worth[tile.terrain]
            elif tile.resource != NOTHING:
                change = -1 if tile.up else 1
                changes[tile.resource] = changes.get(tile.resource, 0) + change
                if tile.quality != SOUND:
                    total += self._loss(tile) * change * _TAINT
        for resource, change in changes.items():
            total += self._change_worth(resource, change)
        return total

    def _loss(self, tile: Tile) -> int:
        return self._board.worth(tile) - self._board.resources[tile.resource].value

    def _row_gain(self, cell: int) -> float:
        row = (self._tiles[other] for other in self._board.tiling.row_of(cell))
        return _PROMISE * sum(map(self._collected_worth, row))

    def _collected_worth(self, tile: Tile) -> float:
        if not tile.seen:
            return self._unseen_worth[tile.terrain]
        return 0 if tile.resource == NOTHING else self._board.worth(tile)

    def _change_worth(self, resource: int, change: int) -> float:
        """The worth of having so many more of a resource show, or fewer."""
        key = (resource, change)
        if key not in self._changes:
            count = self._showing[resource]
            self._changes[key] = self._showing_worth(resource, count + change) - self._showing_worth(resource, count)
        return self._changes[key]

    def _showing_worth(self, resource: int, count: int) -> float:
        board = self._board
        size = board.sets[resource]
        value = board.resources[resource].value + self._bonuses[resource]
        if count >= size:
            return value * (count + (count - size) * board.rules.overfill)
        unseen = self._unseen_of_each if resource in board.resource_odds else 0.0
        hope = min(1.0, (self._known[resource] + unseen) / size) ** 3
        return _PROMISE * value * hope * count * count / size
