"""The matches on a board of any sort, with the runs and squares that meet joined into shapes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.state import Token
from schemas.rules.language import NONE

_SQUARE_LENGTH = 2
_SHAPES_BY_ENDS = ("cross", "t", "l")
"""By how many of two runs end where they meet."""


@dataclass(slots=True, eq=False)
class Group:
    """Runs and squares that share monsters."""

    runs: list[range] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    """In reading order."""
    has_square: bool = False

    @property
    def length(self) -> int:
        """That of its longest run."""
        return max(map(len, self.runs), default=_SQUARE_LENGTH)

    def meeting(self) -> tuple[int, str] | None:
        """Where two of its runs first meet, and the shape that they make."""
        across = [run for run in self.runs if run.step == 1]
        down = [run for run in self.runs if run.step != 1]
        for one, other in product(across, down):
            for index in one:
                if index in other:
                    ends = sum(index in (run[0], run[-1]) for run in (one, other))
                    return index, _SHAPES_BY_ENDS[ends]
        return None

    def shape(self) -> str:
        """The fact `shape`."""
        if meeting := self.meeting():
            _, shape = meeting
            return shape
        return "square" if self.has_square else "line"

    def direction(self) -> str:
        """How its longest run lies."""
        return lie_of(max(self.runs, key=len)) if self.runs else NONE


def lie_of(run: range) -> str:
    """`east` for a run across, and `south` for one down."""
    return "east" if run.step == 1 else "south"


def match_keys(board: Board, kinds: Sequence[int], specials: Sequence[Token | None]) -> list[int]:
    """What each cell matches as: its kind, or `board.no_match`."""
    keys = list(map(board.match_keys.__getitem__, kinds))
    if blocking := [number for number, special in enumerate(board.specials.kinds) if not special.can_match]:
        for index, special in enumerate(specials):
            if special and special.kind in blocking:
                keys[index] = board.no_match
    return keys


def keys_after(keys: list[int], flows: Sequence[Flow]) -> list[int]:
    """The same once a move has carried the monsters."""
    after = keys.copy()
    for source, target in flows:
        after[target] = keys[source]
    return after


def runs_and_squares(board: Board, keys: list[int]) -> list[Sequence[int]]:
    """The cells of each that matches."""
    parts: list[Sequence[int]] = [*board.grid.runs(keys)]
    if board.allows_squares:
        parts += board.grid.squares(keys)
    return [part for part in parts if keys[part[0]] != board.no_match]


def groups_in(board: Board, keys: list[int]) -> list[Group]:
    """Every match."""
    parts = runs_and_squares(board, keys)
    parts_at: dict[int, list[Sequence[int]]] = {}
    for part in parts:
        for index in part:
            parts_at.setdefault(index, []).append(part)
    return [_group_from(part[0], parts_at) for part in parts if part[0] in parts_at]


def _group_from(start: int, parts_at: dict[int, list[Sequence[int]]]) -> Group:
    """Takes all that is joined to a cell out of `parts_at`."""
    group = Group()
    seen = set()
    reached = [start]
    for index in reached:
        if index not in parts_at:
            continue
        group.cells.append(index)
        for part in parts_at.pop(index):
            if part in seen:
                continue
            seen.add(part)
            reached += part
            if isinstance(part, range):
                group.runs.append(part)
            else:
                group.has_square = True
    group.cells.sort()
    return group
