"""The ball's floor as rules see it: its tiles, its things, the ball and the hole."""

from collections.abc import Sequence
from math import sqrt
from typing import Any

from engine.core.grids import Cell
from engine.core.words import phrase
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.events import FalldownEvent, Moved
from engine.games.falldown.rules.mazes import BITS, NO_SIDE
from engine.games.falldown.rules.motion import panel_gap
from engine.games.falldown.rules.physics import GROUNDED
from engine.games.falldown.rules.state import State
from engine.rules.cell_world import CellPiece, CellWorld
from engine.rules.geometry import SquareGeometry
from engine.rules.world import Frame, Piece, Value
from schemas.falldown_language import BALL, THE_HOLE, THING, TILE
from schemas.rules.language import NONE

BALL_GONE = phrase("The ball is gone")

_PIECES_IN_A_STEP = 8


class MazeWorld(CellWorld):
    """It is good for one floor. `settle` must follow whatever rules have run."""

    def __init__(self, board: Board, state: State, events: list[Any] | None = None) -> None:
        super().__init__(board.book, state.rules, events)
        self.board = board
        self.state = state
        self.floor = state.floors[0]
        self.geometry = SquareGeometry(self.floor.rows, self.floor.cols)
        self._kinds = {TILE: self.floor.tiles, THING: self.floor.things}
        self._counters = {TILE: self.floor.tile_counters, THING: self.floor.thing_counters}

    @property
    def ball(self) -> CellPiece:
        """The ball, as a piece."""
        piece = self.piece_at(self.state.cell, BALL)
        assert piece is not None
        return piece

    @property
    def gravity(self) -> float:
        """The pull on the ball at present."""
        return self.board.handling(self.rules).gravity

    def note(self, event: FalldownEvent) -> None:
        """Notes one of the game's own events for the view."""
        if self.events is not None:
            self.events.append(event)

    def kind_at(self, cell: Cell, layer: str) -> str | None:
        if layer not in self._kinds:
            return layer if cell == self._place_of(layer) else None
        mark = self._kinds[layer].get(self.floor.number_of(cell))
        return self.board.tile_kinds[mark] if mark and layer == TILE else mark

    def own_at(self, cell: Cell, layer: str) -> tuple[int, ...]:
        if layer in self._counters:
            return self._counters[layer].get(self.floor.number_of(cell), ())
        return self.state.ball_counters if layer == BALL else self.floor.hole_counters

    def set_own_at(self, cell: Cell, layer: str, values: tuple[int, ...]) -> None:
        if layer == BALL:
            self.state.ball_counters = values
        elif layer == THE_HOLE:
            self.floor.hole_counters = values
        elif values:
            self._counters[layer][self.floor.number_of(cell)] = values
        else:
            self._counters[layer].pop(self.floor.number_of(cell), None)

    def pieces(self, layer: str) -> Sequence[CellPiece]:
        if layer not in self._kinds:
            return self.pieces_at(self._place_of(layer), layer)
        return self._pieces_in(sorted(self._kinds[layer]), layer)

    def pieces_of(self, layer: str, kind: str) -> Sequence[CellPiece]:
        return self._pieces_in(sorted(self._numbers_of(layer, kind)), layer)

    def count(self, *, layer: str, kind: str | None) -> int:
        if layer not in self._kinds:
            return 1
        return len(self._kinds[layer] if kind is None else self._numbers_of(layer, kind))

    def remove(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        if any(piece.layer == BALL for piece in pieces) and self.rules.verdict != "lost":
            self.rules.verdict = "lost"
            self.rules.reason = BALL_GONE
        removed = [piece for piece in pieces if piece.layer in self._kinds]
        self.steps_left -= len(removed)
        for piece in removed:
            self.note_going(piece.place, piece.layer)
            self._take(piece.place, piece.layer)
        for piece in () if quietly else removed:
            self.fire("on_clear", piece)

    def become(self, piece: Piece, kind: str) -> None:
        self._put(piece.place, piece.layer, kind, own=())
        self.note_new_kind(piece.place, piece.layer, kind)

    def spawn(self, place: Cell, *, layer: str, kind: str) -> None:
        if self.kind_at(place, layer) is not None:
            return
        self._put(place, layer, kind, own=())
        [piece] = self.pieces_at(place, layer)
        is_on_ball = layer == THING and place == self.state.cell
        if is_on_ball and self.is_solid(piece) and not self._shove_ball(NONE):
            self.remove([piece], quietly=True)
            return
        self.fire("on_appear", piece, {"cause": "rule"})
        if is_on_ball:
            self._run_into_ball(piece, NONE)

    def move(self, piece: Piece, place: Cell, *, direction: str) -> bool:
        if self._is_held(piece) or self.in_the_way(piece, place):
            return False
        meets_ball = piece.layer == THING and place == self.state.cell
        has_room = not (meets_ball and self.is_solid(piece)) or self._shove_ball(direction)
        if has_room:
            self._carry([(piece, place)], direction)
        if meets_ball:
            self._run_into_ball(piece, direction)
        return has_room

    def exchange(self, pieces: Sequence[Piece]) -> None:
        self.steps_left -= len(pieces)
        places = [piece.place for piece in pieces]
        ends = zip(pieces, [*places[1:], places[0]], strict=True)
        moves = [(piece, end) for piece, end in ends if piece.layer]
        movers = {piece for piece, _ in moves}
        is_blocked = any(other not in movers for piece, end in moves for other in self.in_the_way(piece, end))
        collides = len({(piece.layer, end) for piece, end in moves}) < len(moves)
        if is_blocked or collides or any(map(self._is_held, movers)):
            return
        self._carry(moves, NONE)
        thing = self.piece_at(self.state.cell, THING)
        if thing and thing in movers:
            self._run_into_ball(thing, NONE)

    def in_the_way(self, piece: Piece, place: Cell) -> Sequence[Piece]:
        if piece.layer == BALL:
            return [thing for thing in self.pieces_at(place, THING) if self.is_solid(thing)]
        return self.pieces_at(place, piece.layer)

    def may_step(self, piece: Piece, start: Cell, direction: str) -> bool:
        return self.floor.is_open(start, BITS.get(direction, NO_SIDE))

    def done(self) -> bool:
        return self.state.depth == self.board.spec.floors

    def progress(self) -> float:
        depth = self.state.depth
        return depth / (self.board.spec.floors or depth + 1)

    def score(self) -> float:
        return self.state.depth

    def level_fact(self, name: str) -> Value:
        state = self.state
        match name:
            case "depth":
                return state.depth
            case "gap":
                return panel_gap(self.board.handling(self.rules), state)
            case "size":
                return self.book.number(self.rules, "size", 1)
            case "airborne":
                return state.height > GROUNDED
            case "ball_row":
                return int(state.row)
            case "ball_col":
                return int(state.col)
            case "top_speed":
                return self.board.handling(self.rules).top_speed
            case "ball_speed":
                return state.speed
        raise KeyError(name)

    def piece_fact(self, piece: Piece, name: str) -> Value:
        if name == "ball_distance":
            row, column = piece.place
            down = self.state.row - (row + 0.5)
            across = self.state.col - (column + 0.5)
            return sqrt(down * down + across * across)
        if name == "exits":
            return self.floor.exits(piece.place)
        return self.floor.number_of(piece.place) in self.floor.solid

    def is_solid(self, thing: Piece) -> bool:
        """Whether a thing's kind says that it is solid now."""
        holds = self.board.solid.get(thing.kind)
        return holds is not None and bool(holds(Frame(self, thing, thing)))

    def settle(self) -> None:
        """Makes walls of the things that are solid, with the ball in none of them, and opens or shuts the hole."""
        if self.board.solid:
            for _ in self.in_the_way(self.ball, self.state.cell):
                self._shove_ball(NONE)
            self._wall_off_solids()
        if self.board.hole_needs:
            frame = Frame(self)
            self.state.hole_open = self.state.sinking or all(need.holds(frame) for need in self.board.hole_needs)

    def _wall_off_solids(self) -> None:
        """One that has the ball in it, with nowhere to put it, waits until the ball has gone."""
        floor = self.floor
        state = self.state
        of_the_ball = floor.number_of(state.cell)
        candidates = [number for number, kind in floor.things.items() if kind in self.board.solid]
        things = zip(candidates, self._pieces_in(candidates, THING), strict=True)
        solid = frozenset(number for number, thing in things if number != of_the_ball and self.is_solid(thing))
        if solid == floor.solid:
            return
        ways = floor.ways[of_the_ball]
        floor.wall_off(solid)
        if ways & ~floor.ways[of_the_ball]:  # A side of the ball's cell has just been shut.
            state.shrink_reach()

    def _place_of(self, layer: str) -> Cell:
        return self.state.cell if layer == BALL else self.floor.hole

    def _numbers_of(self, layer: str, kind: str) -> list[int]:
        marks = self._kinds[layer]
        self.steps_left -= len(marks) // _PIECES_IN_A_STEP
        if layer == THING:
            return [number for number, mark in marks.items() if mark == kind]
        tile_kinds = self.board.tile_kinds
        return [number for number, mark in marks.items() if tile_kinds[mark] == kind]

    def _pieces_in(self, numbers: list[int], layer: str) -> list[CellPiece]:
        return [piece for number in numbers if (piece := self.piece_at(self.floor.cell_of(number), layer))]

    def _take(self, cell: Cell, layer: str) -> tuple[int, ...]:
        """Empties a cell's layer, and gives the own counters that were there."""
        number = self.floor.number_of(cell)
        del self._kinds[layer][number]
        return self._counters[layer].pop(number, ())

    def _put(self, cell: Cell, layer: str, kind: str, *, own: tuple[int, ...]) -> None:
        self._kinds[layer][self.floor.number_of(cell)] = kind
        self.set_own_at(cell, layer, own)

    def _is_held(self, piece: Piece) -> bool:
        """Nothing parts a sinking ball from its hole."""
        return self.state.sinking and piece.layer in (BALL, THE_HOLE)

    def _shove_ball(self, direction: str) -> bool:
        """Moves the ball out of its cell: this way if there is room, or else by the side that it is nearest to."""
        state = self.state
        ball = self.ball
        down = state.row % 1
        across = state.col % 1
        distances = {"north": down, "east": 1 - across, "south": 1 - down, "west": across}
        for way in sorted(distances, key=lambda way: (way != direction, distances[way])):
            ahead = self.geometry.step(ball.place, way)
            if ahead and self.may_step(ball, ball.place, way) and self.move(ball, ahead, direction=way):
                return True
        return False

    def _run_into_ball(self, thing: Piece, direction: str) -> None:
        reaches_it = not self.state.sinking and (self.state.height <= GROUNDED or self.is_solid(thing))
        if reaches_it and not thing.gone:
            self.fire("on_hit", thing, {"direction": direction, "speed": 0, "cause": "thing"}, other=self.ball)

    def _carry(self, moves: Sequence[tuple[Piece, Cell]], direction: str) -> None:
        """Moves pieces all at once, to places that have room for them."""
        trips = [(piece, piece.place, end) for piece, end in moves if piece.place != end]
        laid = [
            (piece, end, self._take(start, piece.layer)) for piece, start, end in trips if piece.layer in self._kinds
        ]
        for piece, end, own in laid:
            self._put(end, piece.layer, piece.kind, own=own)
        for layer in dict.fromkeys(piece.layer for piece, _, _ in trips):
            cells = [(start, end) for piece, start, end in trips if piece.layer == layer]
            _, end = cells[0]
            if layer == BALL:
                self._set_ball_down(end, is_leap=direction == NONE)
            elif layer == THE_HOLE:
                self.floor.hole = end
            self.note_moves(cells, layer)
            self.note(Moved(layer, tuple(cells)))
        facts = {"direction": direction, "cause": "rule"}
        for piece, start, end in trips:
            if piece.layer == THING:
                self._tell_tile("on_leave", start, facts, thing=piece)
                self._tell_tile("on_enter", end, facts, thing=piece)

    def _tell_tile(self, trigger: str, cell: Cell, facts: dict[str, str], *, thing: Piece) -> None:
        for tile in self.pieces_at(cell, TILE):
            self.fire(trigger, tile, facts, other=thing)

    def _set_ball_down(self, cell: Cell, *, is_leap: bool) -> None:
        state = self.state
        row, col = cell
        state.row = row + 0.5
        state.col = col + 0.5
        state.carried = True
        if is_leap:
            state.row_speed = 0.0
            state.col_speed = 0.0
