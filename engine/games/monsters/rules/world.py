"""A game of Monsters as the rule language sees it, and what effects do to it."""

from collections.abc import Sequence
from typing import cast

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.games.monsters.rules.announcing import Announcer
from engine.games.monsters.rules.bit_grid import cells_in
from engine.games.monsters.rules.goal import is_never_won, quota
from engine.games.monsters.rules.state import EMPTY
from engine.rules.cell_world import CellPiece
from engine.rules.events import Scored
from engine.rules.world import Piece, Value
from schemas.monsters_language import MONSTER, SPECIAL
from schemas.rules.language import NONE

_CELLS_BLASTED_IN_A_STEP = 8


class MonstersWorld(Announcer):
    """Effects leave gaps and matches behind them. The turn deals with those afterwards."""

    blasted = 0
    """In a level with no rules of its own, a mask of the cells that the wave is to take as well."""
    cleared = 0
    """How many monsters the move has cleared."""

    def remove(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        handles = cast(Sequence[CellPiece], pieces)
        monsters = [piece for piece in handles if piece.layer == MONSTER]
        for monster in monsters:
            self.take(monster)
        others = [piece for piece in handles if not piece.gone]
        for piece in others:
            self.take(piece)
        if quietly:
            return
        self._score_for(monsters)
        hits = self.hits_of(monsters)
        facts = {"cause": "remove", "length": 1, "direction": NONE, "wave": self.wave}
        for monster in monsters:
            self.tell_kind("on_clear", monster, facts, other=None, involved=pieces)
            self.announce_clear(monster, facts, pieces)
        for piece in others:
            self.fire("on_clear", piece, facts, involved=pieces)
        self.announce_hits(hits, cause="remove")

    def sweep(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        """Removes pieces, except for sturdy monsters, which are only hit."""
        self._remove_unless_sturdy(pieces, quietly=quietly, hits=not quietly)

    def mask_at(self, piece: Piece) -> int:
        """A mask of a piece's cell."""
        return 1 << self.index_of(piece.place)

    def blast(self, mask: int, *, rows: int, columns: int) -> None:
        """Quietly clears the monsters that are near some cells."""
        reached = self.board.grid.grown(mask, rows=rows, columns=columns)
        if not self.book.active:
            self.blasted |= reached
            return
        self.steps_left -= reached.bit_count() // _CELLS_BLASTED_IN_A_STEP
        kinds = self.state.kinds
        monsters = [monster for index in cells_in(reached) if kinds[index] >= 0 and (monster := self.at(index))]
        self._remove_unless_sturdy(monsters, quietly=True, hits=True)

    def add_time(self, ticks: int, *, to: Piece | None) -> None:
        """Gives time to all, or to the monster at one place if monsters have lives."""
        if to is None or self.board.rules.timer != "lifetimes":
            self.state.clock -= ticks
        else:
            self.state.lives[self.index_of(to.place)] += ticks

    def become(self, piece: Piece, kind: str) -> None:
        self.put(self.index_of(piece.place), piece.layer, self.board.layers[piece.layer].number[kind])

    def spawn(self, place: Cell, *, layer: str, kind: str) -> None:
        index = self.index_of(place)
        if self.kind_at(place, layer):
            return
        if layer == SPECIAL and self.state.kinds[index] == EMPTY:
            if index not in self.last_kinds:
                return
            self.put(index, MONSTER, self.last_kinds[index])  # The monster that was just cleared comes back to bear it.
        self.put(index, layer, self.board.layers[layer].number[kind])
        self.fire("on_appear", self.at(index, layer), {"cause": "spawn"})

    def move(self, piece: Piece, place: Cell, *, direction: str) -> bool:
        if self.kind_at(place, piece.layer) or not self._can_hold(place, piece.layer):
            return False
        self._send([(piece.place, place)], piece.layer)
        return True

    def exchange(self, pieces: Sequence[Piece]) -> None:
        layer = next((piece.layer for piece in pieces if piece.layer), MONSTER)
        places = [place for place in dict.fromkeys(piece.place for piece in pieces) if self._can_hold(place, layer)]
        if len(places) > 1:
            ways = zip(places, places[1:] + places[:1], strict=True)
            self._send([(start, end) for start, end in ways if self.kind_at(start, layer)], layer)

    def done(self) -> bool:
        return not is_never_won(self.board) and self.board.goal_met(self.state.by_kind)

    def progress(self) -> float:
        board = self.board
        by_kind = self.state.by_kind
        if board.total is not None:
            return min(1.0, sum(by_kind) / board.total)
        made = sum(min(by_kind[kind], count) for kind, count in board.wanted.items())
        return made / max(1, quota(board))

    def score(self) -> float:
        return self.state.score

    def add_points(self, points: int) -> None:
        self.state.score += points

    def level_fact(self, name: str) -> Value:
        state = self.state
        rules = self.board.rules
        facts = {
            "matches": sum(state.by_kind),
            "allowance": state.allowance if rules.no_match == "allowance" else 0,
            "time_left": 0 if rules.timer == "none" else (state.deadline - state.clock) / TICKS,
            "rows": self.board.grid.rows,
            "cols": self.board.grid.columns,
        }
        return facts[name]

    def piece_fact(self, piece: Piece, name: str) -> Value | None:
        state = self.state
        index = self.index_of(piece.place)
        if name in (MONSTER, SPECIAL):
            return self._kind_with(piece, layer=name)
        if name == "matched":
            kind = self.board.number.get(self._kind_with(piece, layer=MONSTER) or "")
            return None if kind is None else state.by_kind[kind]
        if name == "life":
            has_a_life = self.board.rules.timer == "lifetimes" and self.is_mortal(index)
            return (state.lives[index] - state.clock) / TICKS if has_a_life else None
        return bool(state.specials) and self.allows(index, "can_match" if name == "can_match" else "can_move")

    def points_for(self, monsters: int) -> int:
        """What clearing so many scores now."""
        return int(self.board.tuned(self.state, "points") * monsters * max(1, self.wave))

    def _kind_with(self, piece: Piece, *, layer: str) -> str | None:
        if piece.layer == layer:
            return piece.kind
        if piece.gone and piece.layer in (MONSTER, SPECIAL):
            companion = self.companions.get(piece)
            if companion or piece.layer == MONSTER:
                return companion.kind if companion else None
        return self.kind_at(piece.place, layer)

    def _remove_unless_sturdy(self, pieces: Sequence[Piece], *, quietly: bool, hits: bool) -> None:
        sturdy = {cast(CellPiece, piece): (None, NONE) for piece in pieces if self._is_sturdy(piece)}
        self.remove([piece for piece in pieces if piece not in sturdy], quietly=quietly)
        if hits:
            self.announce_hits(sturdy, cause="remove")

    def _is_sturdy(self, piece: Piece) -> bool:
        if piece.layer != MONSTER:
            return False
        index = self.index_of(piece.place)
        special = self.state.specials[index]
        is_shielded = special is not None and self.board.specials.kinds[special.kind].sturdy
        return is_shielded or self.board.kinds[self.state.kinds[index]].sturdy

    def _score_for(self, monsters: Sequence[Piece]) -> None:
        self.cleared += len(monsters)
        if points := self.points_for(len(monsters)):
            self.state.score += points
            middle = monsters[len(monsters) // 2]
            self.tell(Scored(at=self.geometry.point(middle.place), points=points))

    def _can_hold(self, place: Cell, layer: str) -> bool:
        return layer != SPECIAL or self.kind_at(place, MONSTER) is not None

    def _send(self, ways: Sequence[tuple[Cell, Cell]], layer: str) -> None:
        flows = [(self.index_of(start), self.index_of(end)) for start, end in ways]
        self.steps_left -= len(flows)
        self.carry(flows, layer)
        if layer == MONSTER:
            self.announce_travel(flows, cause="rule")
