"""What rules can do to a game of Paddletail. Each change sets off its triggers, and leaves its gaps open."""

from collections.abc import Iterable, Sequence

from engine.core.grids import Cell
from engine.games.paddletail.rules import foraging
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.dealing import random_tile
from engine.games.paddletail.rules.events import Changed, Event, Marked, Shifted, Turned
from engine.games.paddletail.rules.readings import Pair, Readings, still_there
from engine.games.paddletail.rules.state import GAP, NOTHING, State, Tile
from engine.rules.cell_world import CellPiece
from engine.rules.world import Book, Piece
from schemas.paddletail_language import RESOURCE, TILE

_TRIGGERS_OF_A_CLEAR = ("on_match", "on_gather", "on_clear", "on_hit")


class PaddletailWorld(Readings):
    """A game of Paddletail during one click."""

    def __init__(self, board: Board, book: Book, state: State, events: list[Event] | None) -> None:
        super().__init__(board, book, state, events)
        self.is_stirred = False
        """Whether anything may have to fall."""
        self.has_lost_tiles = False
        """Whether any has gone since the last fall."""
        self.arrivals: dict[int, str] = {}
        """The cells that something has come to, with its layer, until they are asked whether that is the bottom."""
        self.sets_gathered = 0

    def add_points(self, points: int) -> None:
        state = self.state
        state.points += points
        own_pieces, own_points = state.gathered[state.player]
        state.gathered[state.player] = (own_pieces, own_points + points)

    def remove(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        tiles, resources = self._by_layer(pieces)
        tiles = self.board.loose(self.tiles, self._with_their_blocks(tiles))
        resources = _without(resources, tiles)
        pairs = {} if quietly else self._pairs_for_a_clear([*tiles, *resources])
        self._take(tiles, resources)
        self._note_change(tiles, TILE)
        self._note_change(resources, RESOURCE)
        self._announce_clear(pairs, tiles, cause="remove")

    def become(self, piece: Piece, kind: str) -> None:
        cell = self.cell_of(piece.place)
        tile = self.tiles[cell]
        if piece.layer == RESOURCE:
            self.tiles[cell] = tile.holding(self.board.resource_refs.index(kind), quality=tile.quality)
        else:
            self.tiles[cell] = self._with_terrain(tile, self.board.terrain_refs.index(kind), piece.place)
            self.is_stirred = True
        self.note_new_kind(piece.place, piece.layer, kind)
        self._note_change([cell], piece.layer)

    def spawn(self, place: Cell, *, layer: str, kind: str) -> None:
        board = self.board
        cell = self.cell_of(place)
        tile = self.tiles[cell]
        if tile == GAP:
            self._spawn_in_a_gap(cell, layer=layer, kind=kind)
        elif layer == RESOURCE and tile.resource == NOTHING and board.can_hold[tile.terrain]:
            self.tiles[cell] = tile.holding(board.resource_refs.index(kind))
            self._note_change([cell], RESOURCE)
            self.announce("on_appear", Pair(None, self.piece_at(place, RESOURCE)), {"cause": "spawn"})

    def move(self, piece: Piece, place: Cell, *, direction: str) -> bool:
        cells = [self.cell_of(piece.place), self.cell_of(place)]
        if self.kind_at(place, piece.layer) or not all(self._is_free(cell, piece.layer) for cell in cells):
            return False
        self._send_round(cells, piece.layer)
        return True

    def exchange(self, pieces: Sequence[Piece]) -> None:
        layer = next((piece.layer for piece in pieces if piece.layer), TILE)
        cells = dict.fromkeys(self.cell_of(piece.place) for piece in pieces)
        ring = [cell for cell in cells if self._is_free(cell, layer)]
        if len(ring) > 1:
            self._send_round(ring, layer)

    def turn(self, cells: Iterable[int], *, cause: str) -> None:
        """Turns over those tiles that can."""
        tiles = self.tiles
        turned = {cell: tiles[cell].turned() for cell in self.board.two_sided(tiles, cells)}
        if not turned:
            return
        for cell, tile in turned.items():
            tiles[cell] = tile
        self.steps_left -= len(turned)
        self.note(Turned(turned))
        if self.book.listens("on_turn"):
            self.announce_to_those_left("on_turn", self.listeners("on_turn", turned).values(), {"cause": cause})

    def gather(self, pieces: Sequence[Piece]) -> None:
        """Gathers tiles with what they hold, and resources without their tiles."""
        tiles, resources = self._by_layer(pieces)
        going = self.board.gatherable(self.tiles, tiles)
        held = [cell for cell in dict.fromkeys([*tiles, *resources]) if self.tiles[cell].resource != NOTHING]
        self.gather_cells(going, resources=_without(held, going))

    def gather_cells(self, tiles: list[int], *, resources: Sequence[int] = (), overfill: int | None = None) -> None:
        """Puts what these cells hold into the basket. A set has an overfill, even if that is 0."""
        cells = [*tiles, *resources]
        pairs = self._pairs_for_a_clear(cells)
        gathered = foraging.gather(self.board, self.state, cells, overfill=overfill or 0, combo=self.combo)
        self._take(tiles, resources)
        if gathered.pieces:
            self.note(gathered._replace(cells=tiles))
        else:
            self._note_change(tiles, TILE)
        cause = "gather" if overfill is None else "set"
        wave = self.combo + 1
        if overfill is not None:
            self.sets_gathered += 1
            if involved := [pair.resource for pair in pairs.values() if pair.resource]:
                facts = {"length": len(cells), "overfill": overfill, "gain": gathered.points, "wave": wave}
                self.fire("on_match", involved[0], facts, involved=involved)
        if self.book.listens("on_gather"):
            for tile, resource in pairs.values():
                if resource:
                    self.fire("on_gather", resource, {"cause": cause, "wave": wave}, other=tile)
        self._announce_clear(pairs, tiles, cause=cause)

    def deal(self, cells: Iterable[int]) -> None:
        """Gives these cells random tiles, unless theirs outlast a deal."""
        board = self.board
        dealt = board.dealable(self.tiles, cells)
        self.note_tiles_going(dealt)
        for cell in dealt:
            self.tiles[cell] = random_tile(board, self.state)
        self._note_change(dealt, TILE)
        self.announce_new(dealt, cause="deal")

    def spoil(self, cells: Iterable[int], quality: int) -> None:
        """Gives the resources in these cells a quality."""
        tiles = self.tiles
        changed = [cell for cell in cells if tiles[cell].resource != NOTHING and tiles[cell].quality != quality]
        for cell in changed:
            tile = tiles[cell]
            tiles[cell] = tile.holding(tile.resource, quality=quality, own=tile.resource_own)
        self._note_change(changed, RESOURCE)

    def join(self, cells: Iterable[int], *, apart: bool) -> None:
        """Makes one new block of these tiles, or takes each out of its block."""
        tiles = self.tiles
        joined = self.board.loose(tiles, cells)
        block = 0 if apart or len(joined) < 2 else 1 + max(tile.block for tile in self.scan())
        for cell in joined:
            tiles[cell] = tiles[cell]._replace(block=block)
        self.is_stirred = True
        self.note(Marked({cell: tiles[cell] for cell in joined}))

    def note_tiles_going(self, cells: Iterable[int]) -> None:
        """The tiles in these cells are about to be taken away, with what they hold."""
        if not self._handles:
            return
        for cell in cells:
            place = self.tiling.place(cell)
            self.note_going(place, TILE)
            self.note_going(place, RESOURCE)

    def note_tiles_moved(self, moves: Sequence[tuple[int, int]], *, layer: str = TILE) -> None:
        """Tiles with their resources, or only resources, have gone from cell to cell, all at once."""
        self.steps_left -= len(moves) // 2
        if self._handles:
            place = self.tiling.place
            places = [(place(start), place(end)) for start, end in moves]
            self.note_moves(places, RESOURCE)
            if layer == TILE:
                self.note_moves(places, TILE)
        if self.book.listens("on_bottom"):
            self.arrivals.update({end: layer for _, end in moves})

    def announce_new(self, cells: list[int], *, cause: str) -> None:
        """These cells have new tiles."""
        self.arrivals.update(dict.fromkeys(cells, TILE))
        self.announce_to_those_left("on_appear", self.listeners("on_appear", cells).values(), {"cause": cause})

    def _by_layer(self, pieces: Sequence[Piece]) -> tuple[list[int], list[int]]:
        """The cells of those that are tiles, and of those that are resources."""
        tiles = self.cells_of(piece for piece in pieces if piece.layer == TILE)
        return tiles, self.cells_of(piece for piece in pieces if piece.layer == RESOURCE)

    def _with_their_blocks(self, cells: list[int]) -> list[int]:
        blocks = {self.tiles[cell].block for cell in cells} - {0}
        if not blocks:
            return cells
        joined = (cell for cell, tile in enumerate(self.scan()) if tile.block in blocks)
        return list(dict.fromkeys([*cells, *joined]))

    def _with_terrain(self, tile: Tile, terrain: int, place: Cell) -> Tile:
        board = self.board
        if not board.can_hold[terrain]:
            self.note_going(place, RESOURCE)
            tile = tile.holding(NOTHING)
        comes_apart = board.terrains[tile.terrain].joins and not board.terrains[terrain].joins
        block = 0 if comes_apart or board.fixed[terrain] else tile.block
        return tile._replace(terrain=terrain, up=tile.up and not board.one_sided[terrain], block=block, own=())

    def _spawn_in_a_gap(self, cell: int, *, layer: str, kind: str) -> None:
        """A new tile holds what a random one would, and a new resource comes face up on a random tile."""
        board = self.board
        tile = random_tile(board, self.state)
        if layer == TILE:
            tile = self._with_terrain(tile, board.terrain_refs.index(kind), self.tiling.place(cell))
        elif board.can_hold[tile.terrain]:
            tile = tile._replace(up=True).holding(board.resource_refs.index(kind))
        self.tiles[cell] = tile
        self.is_stirred = True
        self._note_change([cell], TILE)
        self.announce_new([cell], cause="spawn")

    def _is_free(self, cell: int, layer: str) -> bool:
        """Whether a layer's pieces can come to a cell and leave it."""
        tile = self.tiles[cell]
        if layer == RESOURCE:
            return self.board.can_hold[tile.terrain]
        return not tile.block and not self.board.anchored[tile.terrain]

    def _send_round(self, ring: list[int], layer: str) -> None:
        """Each cell's piece goes to the next cell."""
        tiles = self.tiles
        moves = list(zip(ring, ring[1:] + ring[:1], strict=True))
        after = {end: tiles[start] if layer == TILE else _handed(tiles[start], to=tiles[end]) for start, end in moves}
        for cell, tile in after.items():
            tiles[cell] = tile
        self.is_stirred = True
        self.note_tiles_moved(moves, layer=layer)
        self.note(Shifted(after, layer, came={end: start for start, end in moves}))

    def _take(self, tiles: list[int], resources: Sequence[int]) -> None:
        self.steps_left -= len(tiles) + len(resources)
        self.note_tiles_going(tiles)
        for cell in tiles:
            self.tiles[cell] = GAP
        for cell in resources:
            self.note_going(self.tiling.place(cell), RESOURCE)
            self.tiles[cell] = self.tiles[cell].holding(NOTHING)
        if tiles:
            self.is_stirred = True
            self.has_lost_tiles = True

    def _note_change(self, cells: list[int], layer: str) -> None:
        self.steps_left -= len(cells)
        if cells:
            self.note(Changed({cell: self.tiles[cell] for cell in cells}, layer))

    def _pairs_for_a_clear(self, cells: list[int]) -> dict[int, Pair]:
        is_heard = any(map(self.book.listens, _TRIGGERS_OF_A_CLEAR))
        return {cell: self.pair_at(cell) for cell in cells} if is_heard else {}

    def _announce_clear(self, pairs: dict[int, Pair], tiles: list[int], *, cause: str) -> None:
        if not (self.book.listens("on_clear") or self.book.listens("on_hit")):
            return
        facts = {"cause": cause, "wave": self.combo + 1}
        gone = set(tiles)
        hits = self._hits({cell: pair.tile for cell, pair in pairs.items() if cell in gone})
        if self.book.listens("on_clear"):
            for cell, pair in pairs.items():
                if cell in gone:
                    self.announce("on_clear", pair, facts)
                else:
                    self.announce("on_clear", Pair(None, pair.resource), facts, other=pair.tile)
        for pair, direction, cleared in hits:
            self.announce("on_hit", still_there(pair), {**facts, "direction": direction}, other=cleared)

    def _hits(self, cleared: dict[int, CellPiece | None]) -> list[tuple[Pair, str, CellPiece | None]]:
        """Each neighbour that listens, with the way to it from the first cleared tile that it is beside."""
        if not self.book.listens("on_hit"):
            return []
        ways: dict[int, tuple[str, CellPiece | None]] = {}
        for cell, tile in cleared.items():
            for direction, other in self.tiling.neighbours(cell):
                if other not in cleared:
                    ways.setdefault(other, (direction, tile))
        return [(pair, *ways[cell]) for cell, pair in self.listeners("on_hit", sorted(ways)).items()]


def _without(cells: list[int], left_out: list[int]) -> list[int]:
    unwanted = set(left_out)
    return [cell for cell in cells if cell not in unwanted]


def _handed(giver: Tile, *, to: Tile) -> Tile:
    """A tile with another's resource."""
    tile = to.holding(giver.resource, quality=giver.quality, own=giver.resource_own)
    return tile._replace(seen=to.up or giver.seen)
