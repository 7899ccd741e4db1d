"""What a player remembers of the tiles that lie face down."""

from engine.core.streams import Stream
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.imagining import as_seen, copy_of
from engine.games.paddletail.rules.state import GAP, NOTHING, State, Tile
from schemas.paddletail_playtest import Skill


class Memory:
    """It must be shown the board after every move."""

    def __init__(self, board: Board, skill: Skill, stream: Stream) -> None:
        self._board = board
        self._skill = skill
        self._stream = stream
        self._last_sight: dict[int, Tile] = {}
        """The tiles that had been seen at the last look, as they lay."""
        self._in_mind: list[int] = []
        """The face-down cells that it remembers, the oldest first."""

    def recall(self, state: State) -> State:
        """A copy of a state in which a tile counts as seen only if it shows, or is remembered."""
        recalled = copy_of(as_seen(self._board, state))
        recalled.meter = 0  # No player is shown it.
        if self._board.spec.see_through:
            return recalled
        self._look_at(state.tiles)
        in_mind = set(self._in_mind)
        showing = [tile.resource for tile in state.tiles if tile.up and tile.resource != NOTHING]
        for cell, tile in self._last_sight.items():
            if not tile.up and cell not in in_mind:
                recalled.tiles[cell] = self._forgotten(tile, showing)
        return recalled

    def _forgotten(self, tile: Tile, showing: list[int]) -> Tile:
        """A tile as if it had never been seen, or else mistaken for one of the resources that show."""
        if showing and self._board.can_hold[tile.terrain] and self._stream.fraction() < self._skill.muddles:
            return tile.holding(self._stream.choice(showing))._replace(seen=True)
        return tile._replace(seen=False)

    def _look_at(self, tiles: list[Tile]) -> None:
        sight = {cell: tile for cell, tile in enumerate(tiles) if tile.seen and tile.terrain != GAP.terrain}
        kept = [cell for cell in self._in_mind if _lies_as_it_did(sight.get(cell), self._last_sight[cell])]
        glimpsed = []
        turned_down = []
        for cell, tile in sight.items():
            before = self._last_sight.get(cell)
            if tile.up or _lies_as_it_did(tile, before):
                continue
            if before is not None and before.up and _face_of(before) == _face_of(tile):
                turned_down.append(cell)
            elif self._stream.fraction() < self._skill.glimpses:
                glimpsed.append(cell)
        in_mind = [*kept, *glimpsed, *turned_down]
        self._in_mind = in_mind[max(0, len(in_mind) - self._skill.memory) :]
        self._last_sight = sight


def _face_of(tile: Tile) -> tuple[int, int, int]:
    return tile.terrain, tile.resource, tile.quality


def _lies_as_it_did(tile: Tile | None, before: Tile | None) -> bool:
    """A counter that has changed, such as a fuse, does not make it another tile."""
    if tile is None or before is None:
        return False
    return tile == before or (tile.up == before.up and _face_of(tile) == _face_of(before))
