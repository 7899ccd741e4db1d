"""Setting off the triggers of Monsters: who hears of each thing that happens, and with which facts."""

from abc import ABC
from collections.abc import Mapping, Sequence
from typing import Any

from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.geometry import direction_between
from engine.games.monsters.rules.pieces import Pieces
from engine.rules.cell_world import CellPiece
from engine.rules.world import Frame, Piece
from schemas.monsters_language import CELL, MONSTER, SPECIAL
from schemas.rules.language import NONE

Facts = Mapping[str, Any]

_OF_TRAVEL = ("on_leave", "on_enter", "on_bottom")


class Announcer(Pieces, ABC):
    """A special hears what happens to its monster. Mechanics and the level hear each thing once, of the monster."""

    wave = 0
    """The number of the move's latest wave."""

    def special_of(self, monster: Piece) -> CellPiece | None:
        """What rides on a monster, or did when it went."""
        return self.companions.get(monster) if monster.gone else self.piece_at(monster.place, SPECIAL)

    def tell_kind(
        self, trigger: str, piece: Piece | None, facts: Facts, *, other: Piece | None, involved: Sequence[Piece] = ()
    ) -> None:
        """Sets a trigger off on a piece's own kind alone."""
        rules = self.book.of_kinds.get(trigger)
        if rules and piece is not None and (rule := rules.get((piece.layer, piece.kind))):
            self.run(rule, Frame(self, piece, piece, other=other, involved=involved, facts=facts))

    def tell_all(self, trigger: str, monster: Piece, facts: Facts, *, other: Piece | None = None) -> None:
        """Sets a trigger off on a monster's special, its kind, the mechanics and the level, unless it has gone."""
        if not monster.gone:
            self.tell_kind(trigger, self.special_of(monster), facts, other=other)
        if not monster.gone:
            self.fire(trigger, monster, facts, other=other)

    def announce_clear(self, monster: Piece, facts: Facts, involved: Sequence[Piece]) -> None:
        """`on_clear` for a monster that has gone, on all but its own kind."""
        self.tell_kind("on_clear", self.companions.get(monster), facts, other=None, involved=involved)
        for rule in self.book.general.get("on_clear", ()):
            self.run(rule, Frame(self, monster, monster, involved=involved, facts=facts))

    def hits_of(self, cleared: Sequence[CellPiece]) -> dict[CellPiece, tuple[CellPiece, str]]:
        """What a clear hits, each just once: with the monster that hit it, and the direction of the hit."""
        hits: dict[CellPiece, tuple[CellPiece, str]] = {}
        if not self.book.listens("on_hit"):
            return hits
        steps = self.board.grid.steps.items()
        for monster in cleared:
            index = self.index_of(monster.place)
            if self.state.cells[index] and (cell := self.at(index, CELL)):
                hits[cell] = (monster, NONE)
            for direction, step in steps:
                if self._minds_a_hit(index + step) and (neighbour := self.at(index + step)):
                    hits.setdefault(neighbour, (monster, direction))
        return hits

    def announce_hits(self, hits: Mapping[CellPiece, tuple[CellPiece | None, str]], *, cause: str) -> None:
        """`on_hit` for those that are still there."""
        for piece, (other, direction) in hits.items():
            facts = {"cause": cause, "direct": direction == NONE, "direction": direction, "wave": self.wave}
            if piece.layer == MONSTER:
                self.tell_all("on_hit", piece, facts, other=other)
            elif not piece.gone:
                self.fire("on_hit", piece, facts, other=other)

    def announce_travel(self, flows: Sequence[Flow], *, cause: str, new: Sequence[int] = ()) -> None:
        """For monsters that have just moved, or dropped in: `on_appear`, `on_leave`, `on_enter` and `on_bottom`."""
        shows = self.board.grid.shows
        trips = []
        if any(map(self.book.listens, _OF_TRAVEL)):
            ways: list[tuple[int | None, int]] = [*flows, *((None, index) for index in new)]
            trips = [(self.at(target), source, target) for source, target in ways if target in shows]
        self.announce_appearing(new, cause="drop")
        bottom = self._bottom() if trips and self.book.listens("on_bottom") else frozenset()
        places = self.board.places
        for monster, source, target in trips:
            if monster is None:
                continue
            direction = NONE if source is None else direction_between(places[source], places[target])
            facts = {"cause": cause, "direction": direction}
            if source is not None and source in shows:
                self._announce_crossing("on_leave", monster, source, facts)
            if monster.place == places[target]:
                self._announce_crossing("on_enter", monster, target, facts)
            if target in bottom and source not in bottom and monster.place == places[target]:
                self.tell_all("on_bottom", monster, facts)
                self.tell_kind("on_bottom", self.at(target, CELL), facts, other=None)

    def announce_appearing(self, cells: Sequence[int], *, cause: str) -> None:
        """`on_appear` for the monsters in these cells."""
        if self.book.listens("on_appear"):
            for monster in [self.at(index) for index in cells]:
                if monster and not monster.gone:
                    self.fire("on_appear", monster, {"cause": cause})

    def feeds(self) -> dict[int, int | None]:
        """For each cell that has a `fed_by`, the cell that feeds it. None feeds two."""
        feeds: dict[int, int | None] = {}
        taken: set[int] = set()
        for ref, select in self.board.feeders.items():
            for cell in self.pieces_of(CELL, ref):
                index = self.index_of(cell.place)
                found = (self.index_of(piece.place) for piece in select(Frame(self, cell, cell)))
                feeder = next((other for other in found if other != index and other not in taken), None)
                feeds[index] = feeder
                if feeder is not None:
                    taken.add(feeder)
        return feeds

    def _bottom(self) -> frozenset[int]:
        return self.board.bottom.difference(self.feeds().values()) if self.board.feeders else self.board.bottom

    def _announce_crossing(self, trigger: str, monster: CellPiece, index: int, facts: Facts) -> None:
        if self.book.listens(trigger) and not monster.gone:
            cell = self.at(index, CELL)
            self.tell_kind(trigger, cell, facts, other=monster)
            self.tell_all(trigger, monster, facts, other=cell)

    def _minds_a_hit(self, index: int) -> bool:
        kind = self.state.kinds[index]
        if kind < 0 or index not in self.board.grid.shows:
            return False
        return bool(self.board.kinds[kind].on_hit or self.state.specials[index] or "on_hit" in self.book.general)
