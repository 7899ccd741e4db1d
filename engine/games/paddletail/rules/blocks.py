"""Blocks of joined tiles, and how tiles fall on a board that may have blocks, anchors and lasting gaps."""

from typing import NamedTuple

from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import GAP, Tile


class Fall(NamedTuple):
    """What is to fall."""

    moves: list[tuple[int, int]]
    """From which cell to which. In each column, the lowest is first."""
    open_cells: list[list[int]]
    """For each column, the cells that are then empty up to the top, the lowest first."""
    effort: int
    """How many cells were looked at."""


def blocks_of(tiles: list[Tile]) -> dict[int, list[int]]:
    """The cells of each block."""
    blocks: dict[int, list[int]] = {}
    for cell, tile in enumerate(tiles):
        if tile.block:
            blocks.setdefault(tile.block, []).append(cell)
    return blocks


def join_those_that_touch(board: Board, tiles: list[Tile]) -> None:
    """Makes a block of each patch of a terrain that joins."""
    for first in board.cells:
        terrain = tiles[first].terrain
        if not board.terrains[terrain].joins or tiles[first].block:
            continue
        patch = [first]
        reached = {first}
        for cell in patch:
            beside = (other for _, other in board.tiling.neighbours(cell))
            further = [other for other in beside if other not in reached and tiles[other].terrain == terrain]
            reached.update(further)
            patch += further
        if len(patch) == 1:
            continue
        for cell in patch:
            tiles[cell] = tiles[cell]._replace(block=first + 1)


def foot_of(board: Board, tiles: list[Tile], column: int) -> int | None:
    """The lowest cell of a column that a tile can fall to."""
    upwards = reversed(board.cells[column :: board.tiling.columns])
    return next((cell for cell in upwards if not board.anchored[tiles[cell].terrain]), None)


def plan_fall(board: Board, tiles: list[Tile]) -> Fall:
    """A block falls only as far as all of it can. It passes no anchor, and a gap that it overhangs stays open."""
    width = board.tiling.columns
    blocks = blocks_of(tiles)
    stirred = {cell % width for cell, tile in enumerate(tiles) if tile.terrain == GAP.terrain or tile.block}
    columns = [
        [cell for cell in reversed(board.cells[column::width]) if not board.anchored[tiles[cell].terrain]]
        for column in sorted(stirred)
    ]
    depths = {block: min(_rows_to_an_anchor(board, tiles, cell) for cell in cells) for block, cells in blocks.items()}
    effort = len(tiles)
    while True:
        supposed = depths.copy()
        moves: list[tuple[int, int]] = []
        open_cells = [_stack(upwards, tiles, depths, moves) for upwards in columns]
        if depths == supposed:
            return Fall(moves, open_cells, effort)
        effort += len(tiles)


def _rows_to_an_anchor(board: Board, tiles: list[Tile], cell: int) -> int:
    """How far a cell's tile could fall through open board, if no loose tile were there."""
    if board.anchored[tiles[cell].terrain]:
        return 0
    width = board.tiling.columns
    below = board.cells[cell + width :: width]
    return next((rows for rows, other in enumerate(below) if board.anchored[tiles[other].terrain]), len(below))


def _stack(upwards: list[int], tiles: list[Tile], depths: dict[int, int], moves: list[tuple[int, int]]) -> list[int]:
    """Stacks one column's tiles, and lessens the depth of any block that is held up. Gives the cells left on top."""
    floor = 0
    for height, cell in enumerate(upwards):
        tile = tiles[cell]
        if tile.terrain == GAP.terrain:
            continue
        depth = height - floor
        if tile.block:
            depth = min(depth, depths[tile.block])
            depths[tile.block] = depth
        if depth:
            moves.append((cell, upwards[height - depth]))
        floor = height - depth + 1
    return upwards[floor:]
