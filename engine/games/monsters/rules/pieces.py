"""The three layers of a state, as pieces that can be taken, put and carried. Nothing here sets a trigger off."""

from abc import ABC
from collections.abc import Sequence
from typing import Any, Literal

from engine.core.grids import Cell
from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import give_lives
from engine.games.monsters.rules.events import Changed, Match, Snapshot, Tally, Traffic
from engine.games.monsters.rules.state import EMPTY, State, Token
from engine.rules.cell_world import CellPiece, CellWorld
from schemas.monsters_language import CELL, MONSTER, SPECIAL

Ability = Literal["can_match", "can_move", "can_fall"]

_CELLS_SCANNED_IN_A_STEP = 16


class Pieces(CellWorld, ABC):
    """It keeps handles true, and notes for the view what came, went and moved."""

    def __init__(self, board: Board, state: State, events: list[Any] | None) -> None:
        super().__init__(board.book, state.rules, events)
        self.board = board
        self.state = state
        self.geometry = board.geometry
        self.companions: dict[object, CellPiece] = {}
        """For a monster and a special that went together, each one's other."""
        self.last_kinds: dict[int, int] = {}
        """For each gap, the kind that was taken from it."""
        self.is_disturbed = False
        """Whether anything has changed since the board was last looked over for gaps and matches."""
        self._index = board.grid.index
        self._tokens = {SPECIAL: state.specials, CELL: state.cells}
        self._traffic: dict[str, Traffic] = {}

    def kind_at(self, cell: Cell, layer: str) -> str | None:
        index = self._index(*cell)
        if layer == MONSTER:
            kind = self.state.kinds[index]
            return self.board.refs[kind] if kind >= 0 else None
        tokens = self._tokens[layer]
        token = tokens[index] if tokens else None
        return self.board.layers[layer].refs[token.kind] if token else None

    def own_at(self, cell: Cell, layer: str) -> tuple[int, ...]:
        index = self._index(*cell)
        if layer == MONSTER:
            return self.state.own[index]
        token = self._tokens[layer][index]
        return token.own if token else ()

    def set_own_at(self, cell: Cell, layer: str, values: tuple[int, ...]) -> None:
        index = self._index(*cell)
        if layer == MONSTER:
            self.state.own[index] = values
        elif token := self._tokens[layer][index]:
            self._tokens[layer][index] = Token(token.kind, values)

    def at(self, index: int, layer: str = MONSTER) -> CellPiece | None:
        """What a layer holds in a cell."""
        return self.piece_at(self.board.places[index], layer)

    def index_of(self, place: Cell) -> int:
        """A place's number."""
        return self._index(*place)

    def count(self, *, layer: str, kind: str | None) -> int:
        return len(self._cells_with(layer, kind))

    def pieces_of(self, layer: str, kind: str) -> Sequence[CellPiece]:
        return [piece for index in self._cells_with(layer, kind) if (piece := self.at(index, layer))]

    def allows(self, index: int, ability: Ability) -> bool:
        """Whether a cell holds a monster that, with its special, has an ability."""
        kind = self.state.kinds[index]
        special = self.state.specials[index]
        if kind < 0 or not getattr(self.board.kinds[kind], ability):
            return False
        return special is None or getattr(self.board.specials.kinds[special.kind], ability)

    def is_mortal(self, index: int) -> bool:
        """Whether a cell's monster has a life to lose. A kind that cannot match has none."""
        return self.board.match_keys[self.state.kinds[index]] != self.board.no_match

    def lacking(self, ability: Ability) -> set[int]:
        """The visible cells whose monsters lack an ability."""
        board = self.board
        if all(getattr(kind, ability) for kind in (*board.kinds, *board.specials.kinds)):
            return set()
        kinds = self.state.kinds
        return {index for index in board.open_cells if kinds[index] >= 0 and not self.allows(index, ability)}

    def take(self, piece: CellPiece) -> None:
        """Takes a piece off the board. A monster's special goes with it."""
        index = self._index(*piece.place)
        state = self.state
        self.steps_left -= 1
        self.note_going(piece.place, piece.layer)
        self._note_gone(piece.layer, index)
        if piece.layer != MONSTER:
            self._tokens[piece.layer][index] = None
            return
        if state.specials[index] and (special := self.at(index, SPECIAL)):
            self.companions[piece] = special
            self.companions[special] = piece
            self.take(special)
        self.last_kinds[index] = state.kinds[index]
        state.kinds[index] = EMPTY
        state.own[index] = ()

    def put(self, index: int, layer: str, kind: int) -> None:
        """Puts a piece in a cell. One that is there becomes it, and a monster keeps its special and its life."""
        state = self.state
        if self.kind_at(self.board.places[index], layer):
            self._note_gone(layer, index)
        self.note_new_kind(self.board.places[index], layer, self.board.layers[layer].refs[kind])
        self.is_disturbed = True
        if self.events is not None:
            self._traffic_of(layer).origins[index] = None
        if layer != MONSTER:
            self._tokens[layer][index] = Token(kind)
            return
        had_a_life = self.is_mortal(index)
        state.kinds[index] = kind
        state.own[index] = ()
        if not had_a_life:
            give_lives(self.board, state, [index])

    def carry(self, flows: Sequence[Flow], layer: str) -> None:
        """Moves what some cells hold, all at once. A monster takes along all that is its own."""
        state = self.state
        self._note_flows(flows, layer)
        if layer != MONSTER:
            _carry(self._tokens[layer], flows, blank=None)
            return
        self._note_flows([(source, target) for source, target in flows if state.specials[source]], SPECIAL)
        _carry(state.kinds, flows, blank=EMPTY)
        _carry(state.lives, flows, blank=0)
        _carry(state.own, flows, blank=())
        _carry(state.specials, flows, blank=None)

    def show_changes(self, matches: Sequence[Match] = (), *, wave: int = 0, earned: bool = False) -> None:
        """Tells the view of all that has changed since it was last told."""
        if self.events is not None and self._traffic:
            changed = Changed(
                self._traffic,
                matches=list(matches),
                wave=wave,
                earned=earned,
                tally=Tally.of(self.state),
                after=Snapshot.of(self.state),
            )
            self.events.append(changed)
        self.forget_changes()

    def forget_changes(self) -> None:
        """The view is told of them in another way."""
        self._traffic = {}

    def _cells_with(self, layer: str, ref: str | None) -> list[int]:
        cells = self.board.open_cells
        self.steps_left -= len(cells) // _CELLS_SCANNED_IN_A_STEP
        wanted = self.board.layers[layer].number.get(ref or "")
        if ref is not None and wanted is None:
            return []
        if layer == MONSTER:
            kinds = self.state.kinds
            if ref is None:
                return [index for index in cells if kinds[index] != EMPTY]
            return [index for index in cells if kinds[index] == wanted] if wanted in kinds else []
        tokens = self._tokens[layer]
        if not any(tokens):
            return []
        return [index for index in cells if (token := tokens[index]) and (ref is None or token.kind == wanted)]

    def _traffic_of(self, layer: str) -> Traffic:
        if layer not in self._traffic:
            self._traffic[layer] = Traffic({}, [])
        return self._traffic[layer]

    def _note_gone(self, layer: str, index: int) -> None:
        self.is_disturbed = True
        if self.events is not None:
            traffic = self._traffic_of(layer)
            if (origin := traffic.origins.pop(index, index)) is not None:
                traffic.gone.append((origin, index))

    def _note_flows(self, flows: Sequence[Flow], layer: str) -> None:
        if not flows:
            return
        places = self.board.places
        self.is_disturbed = True
        self.note_moves([(places[source], places[target]) for source, target in flows], layer)
        if self.events is not None:
            origins = self._traffic_of(layer).origins
            origins.update([(target, origins.pop(source, source)) for source, target in flows])


def _carry(by_cell: list[Any], flows: Sequence[Flow], *, blank: object) -> None:
    carried = [(target, by_cell[source]) for source, target in flows]
    for source, _ in flows:
        by_cell[source] = blank
    for target, value in carried:
        by_cell[target] = value
