"""The conditions under which rules allow a move: `stands_if` and `clicks_if`."""

from collections.abc import Iterable

from engine.rules.cell_world import CellPiece
from engine.rules.expressions import Reader, compile_node
from engine.rules.rulebook import KindKey
from engine.rules.world import Book


class MoveConditions:
    """All that a level's kinds, its mechanics and the level itself have written under one key."""

    def __init__(self, key: str, book: Book, *, general: Iterable[object]) -> None:
        """`general` are the mechanics and the level, whose conditions are asked of every monster."""
        self._of_kinds: dict[KindKey, Reader] = {
            kind_key: compile_node(condition.tree, book)
            for kind_key, kind in book.kinds.items()
            if (condition := getattr(kind, key, None))
        }
        self._general = [compile_node(condition.tree, book) for rules in general if (condition := getattr(rules, key))]

    def __bool__(self) -> bool:
        return bool(self._of_kinds or self._general)

    def asked_of(self, monster: CellPiece, special: CellPiece | None) -> list[tuple[Reader, CellPiece]]:
        """Each condition that could allow a monster's move, with the piece that it is asked of."""
        asked = [(condition, monster) for condition in self._general]
        for piece in (monster, special):
            if piece and (condition := self._of_kinds.get((piece.layer, piece.kind))):
                asked.append((condition, piece))
        return asked
