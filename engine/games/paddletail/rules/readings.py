"""What rules can read of a game of Paddletail, and which pieces hear of what happens."""

from abc import ABC
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.core.grids import Cell
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.events import Event, Marked
from engine.games.paddletail.rules.results import score_of
from engine.games.paddletail.rules.state import GAP, NOTHING, State, Tile
from engine.games.paddletail.rules.tuning import tuned
from engine.rules.cell_world import CellPiece, CellWorld
from engine.rules.state import RunningChange
from engine.rules.world import Book, Frame, Piece, Value
from schemas.paddletail_language import QUALITY_WORDS, RESOURCE, TILE

CELLS_SCANNED_IN_A_STEP = 16


class Pair(NamedTuple):
    """A tile and the resource on it. Where only a resource is concerned, there is no tile."""

    tile: CellPiece | None
    resource: CellPiece | None


class Readings(CellWorld, ABC):
    """The half of the World that changes no piece. Rules know a cell by its place, and the game by its number."""

    def __init__(self, board: Board, book: Book, state: State, events: list[Event] | None) -> None:
        super().__init__(book, state.rules, events)
        self.state = state
        self.tiles = state.tiles
        self.tiling = board.tiling
        self.geometry = board.tiling.geometry
        self.combo = 0
        self._usual_board = board
        self._tuned_board = board
        self._tuned_for: tuple[RunningChange, ...] = ()
        self._last_tiles: dict[Piece, Tile] = {}
        """How each piece that has gone last lay."""

    @property
    def board(self) -> Board:
        """The level, with its numbers as they are now."""
        if self.rules.changes != self._tuned_for:
            self._tuned_for = self.rules.changes
            self._tuned_board = tuned(self._usual_board, self.book, self.rules)
            self.steps_left -= len(self._usual_board.resources)
        return self._tuned_board

    def cell_of(self, place: Cell) -> int:
        """A place's number."""
        row, column = place
        return row * self.tiling.columns + column

    def cells_of(self, pieces: Iterable[Piece]) -> list[int]:
        """The cells of those that have not gone, each once."""
        return list(dict.fromkeys(self.cell_of(piece.place) for piece in pieces if not piece.gone))

    def pair_at(self, cell: int) -> Pair:
        """The handles on what a cell holds."""
        place = self.tiling.place(cell)
        return Pair(self.piece_at(place, TILE), self.piece_at(place, RESOURCE))

    def scan(self) -> list[Tile]:
        """All the tiles, at the cost of looking through them."""
        self.steps_left -= 1 + len(self.tiles) // CELLS_SCANNED_IN_A_STEP
        return self.tiles

    def note(self, event: Event) -> None:
        """Notes something for the view."""
        if self.events is not None:
            self.events.append(event)

    def note_going(self, cell: Cell, layer: str) -> None:
        if handle := self._handles.get((layer, cell)):
            self._last_tiles[handle] = self.tiles[self.cell_of(cell)]
        super().note_going(cell, layer)

    def kind_at(self, cell: Cell, layer: str) -> str | None:
        tile = self.tiles[self.cell_of(cell)]
        if layer == TILE:
            return None if tile.terrain == GAP.terrain else self._usual_board.terrain_refs[tile.terrain]
        return None if tile.resource == NOTHING else self._usual_board.resource_refs[tile.resource]

    def own_at(self, cell: Cell, layer: str) -> tuple[int, ...]:
        tile = self.tiles[self.cell_of(cell)]
        return tile.own if layer == TILE else tile.resource_own

    def set_own_at(self, cell: Cell, layer: str, values: tuple[int, ...]) -> None:
        number = self.cell_of(cell)
        tile = self.tiles[number]
        self.tiles[number] = tile._replace(own=values) if layer == TILE else tile._replace(resource_own=values)
        self.note(Marked({number: self.tiles[number]}))

    def pieces_of(self, layer: str, kind: str) -> Sequence[Piece]:
        found = (self.piece_at(self.tiling.place(cell), layer) for cell in self._cells_with(layer, kind))
        return [piece for piece in found if piece]

    def count(self, *, layer: str, kind: str | None) -> int:
        if kind is not None:
            return len(self._cells_with(layer, kind))
        if layer == TILE:
            return sum(tile.terrain != GAP.terrain for tile in self.scan())
        return sum(tile.resource != NOTHING for tile in self.scan())

    def done(self) -> bool:
        spec = self.board.spec
        return not spec.bottomless and len(self.state.basket) >= spec.basket

    def progress(self) -> float:
        spec = self.board.spec
        return 0.0 if spec.bottomless else min(1.0, len(self.state.basket) / spec.basket)

    def score(self) -> float:
        return score_of(self._usual_board, self.state)

    def level_fact(self, name: str) -> Value:
        if name == "face_up":
            return [tile.up for tile in self.scan()].count(True)
        if name == "face_down":
            one_sided = self._usual_board.one_sided
            return sum(not tile.up and not one_sided[tile.terrain] for tile in self.scan())
        state = self.state
        return {
            "points": state.points,
            "basket": len(state.basket),
            "combo": self.combo,
            "meter": state.meter,
            "player": state.player,
            "rows": self.tiling.rows,
            "cols": self.tiling.columns,
        }[name]

    def piece_fact(self, piece: Piece, name: str) -> Value | None:
        board = self.board
        tile = self._last_tiles.get(piece) or self.tiles[self.cell_of(piece.place)]
        if tile == GAP:
            return None
        match name:
            case "up":
                return tile.up
            case "clickable":
                return board.clickable[tile.terrain]
            case "special" if piece.layer != RESOURCE:
                return board.terrains[tile.terrain].special
            case "block":
                return tile.block
            case "block_size":
                return sum(other.block == tile.block for other in self.scan()) if tile.block else 1
        return None if tile.resource == NOTHING else self._resource_fact(tile, name)

    def listeners(self, trigger: str, cells: Iterable[int]) -> dict[int, Pair]:
        """What these cells hold, where a rule waits for a trigger. They are found before any of those rules acts."""
        book = self.book
        if trigger in book.general:
            return {cell: self.pair_at(cell) for cell in cells}
        if not (kinds := book.of_kinds.get(trigger)):
            return {}
        board = self._usual_board
        terrains = {board.terrain_refs.index(kind) for layer, kind in kinds if layer == TILE}
        resources = {board.resource_refs.index(kind) for layer, kind in kinds if layer == RESOURCE}
        tiles = self.tiles
        return {
            cell: self.pair_at(cell)
            for cell in cells
            if tiles[cell].terrain in terrains or tiles[cell].resource in resources
        }

    def announce(self, trigger: str, pair: Pair, facts: Mapping[str, Any], *, other: Piece | None = None) -> None:
        """Sets a trigger off on a resource and then on its tile. Mechanics and the level hear of it once."""
        tile, resource = pair
        self.steps_left -= 1
        if tile is None:
            if resource is not None:
                self.fire(trigger, resource, facts, other=other)
            return
        if resource and (rule := self.book.of_kinds.get(trigger, {}).get((RESOURCE, resource.kind))):
            self.run(rule, Frame(self, resource, resource, other=other or tile, facts=facts))
        self.fire(trigger, tile, facts, other=other or resource)

    def announce_to_those_left(self, trigger: str, pairs: Iterable[Pair], facts: Mapping[str, Any]) -> None:
        """The same for each of several, unless an earlier one's rules have taken it away."""
        for pair in pairs:
            self.announce(trigger, still_there(pair), facts)

    def _cells_with(self, layer: str, kind: str) -> list[int]:
        if layer == TILE:
            terrain = self._usual_board.terrain_refs.index(kind)
            return [cell for cell, tile in enumerate(self.scan()) if tile.terrain == terrain]
        resource = self._usual_board.resource_refs.index(kind)
        return [cell for cell, tile in enumerate(self.scan()) if tile.resource == resource]

    def _resource_fact(self, tile: Tile, name: str) -> Value:
        board = self.board
        if name == "showing":
            return sum(other.up and other.resource == tile.resource for other in self.scan())
        facts: dict[str, Value] = {
            "quality": QUALITY_WORDS[tile.quality],
            "worth": board.worth(tile),
            "set_size": board.sets[tile.resource],
            "special": board.resources[tile.resource].special,
        }
        return facts[name]


def still_there(pair: Pair) -> Pair:
    """A pair without whichever of the two has gone."""
    tile, resource = (None if piece is None or piece.gone else piece for piece in pair)
    return Pair(tile, resource)
