"""The legend of a Brood level: which mark in its grid stands for which kind of cell."""

from collections.abc import Container
from string import ascii_lowercase, digits, punctuation
from typing import Any

from editor.model.boards.reading import Reader, TooFaulty
from engine.core.grids import SIDES
from engine.core.level import bare
from schemas import brood
from schemas.base import fold

FIRST_FACING = "east"

_FACING = Reader[str](brood.Facing, "north, east, south or west")
_UNFIT_MARKS = (brood.ACTIVE, brood.GAP, '"', "\\")
_MARKS = [mark for mark in ascii_lowercase + digits + punctuation if mark not in _UNFIT_MARKS]

Table = dict[str, Any]


def facing_in(table: Table) -> str:
    """The facing of a piece or a cell, which may be no direction."""
    return fold(str(table.get("facing", FIRST_FACING)))


def turned(table: Table, what: str) -> str:
    """The next facing clockwise. `what` names the table, for the message if its own cannot be read."""
    clockwise = list(SIDES)
    facing = _FACING.read(table.get("facing", FIRST_FACING), f"this {what}'s facing")
    return clockwise[(clockwise.index(facing) + 1) % len(clockwise)]


def _meaning(table: Table) -> tuple[object, ...]:
    return fold(str(table.get("kind"))), facing_in(table), table.get("counters", {})


class Legend:
    """It changes its draft. Marks come as cells are painted, and go with the last cell that has them."""

    def __init__(self, draft: Table) -> None:
        self._draft = draft
        written = draft.get("legend", {})
        if not isinstance(written, dict):
            raise TooFaulty("the legend must be a table")
        self._tables: dict[str, Table] = {
            mark.lower(): laid if isinstance(laid, dict) else {"kind": laid} for mark, laid in written.items()
        }

    def table_of(self, mark: str) -> Table | None:
        """What a mark stands for, unless that is plain turf or a gap."""
        return self._tables.get(mark.lower())

    def mark_for(self, table: Table) -> str:
        """The mark that stands for a kind and a facing. If none does yet, its initial is taken if that is free."""
        for mark, known in self._tables.items():
            if _meaning(known) == _meaning(table):
                return mark
        initial = fold(bare(str(table.get("kind"))))[:1]
        free = [mark for mark in _MARKS if mark not in self._tables]
        if not free:
            raise TooFaulty("the legend has no mark left for another kind of cell")
        mark = initial if initial in free else free[0]
        self._tables[mark] = table
        self._draft.setdefault("legend", {})[mark] = table["kind"] if list(table) == ["kind"] else table
        return mark

    def forget(self, marks: Container[str]) -> None:
        """Takes some marks out."""
        self._tables = {mark: table for mark, table in self._tables.items() if mark not in marks}
        kept = {mark: laid for mark, laid in self._draft.get("legend", {}).items() if mark.lower() not in marks}
        if kept:
            self._draft["legend"] = kept
        elif self._draft.get("legend"):
            del self._draft["legend"]
