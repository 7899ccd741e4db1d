"""The places of a board that may have holes."""

from collections.abc import Iterable, Iterator

from engine.core.grids import STEPS, Cell
from engine.rules.geometry import SquareGeometry
from schemas.rules.language import NONE

_DIRECTIONS: dict[tuple[int, int], str] = {step: name for name, step in STEPS.items()}


class HoledGeometry(SquareGeometry):
    """A hole is no place, so no step leads into one. A row, a column or a line runs on beyond it."""

    def __init__(self, rows: int, columns: int, holes: Iterable[Cell]) -> None:
        super().__init__(rows, columns)
        self._holes = frozenset(holes)
        self._whole = SquareGeometry(rows, columns)

    def places(self) -> Iterable[Cell]:
        return self._open(super().places())

    def offset(self, place: Cell, down: float, across: float) -> Cell | None:
        cell = super().offset(place, down, across)
        return None if cell in self._holes else cell

    def row(self, place: Cell) -> Iterable[Cell]:
        return self._open(super().row(place))

    def column(self, place: Cell) -> Iterable[Cell]:
        return self._open(super().column(place))

    def near(self, place: Cell, reach: float) -> Iterable[Cell]:
        return self._open(super().near(place, reach))

    def ray(self, place: Cell, direction: str) -> Iterator[Cell]:
        return self._open(self._whole.ray(place, direction))

    def _open(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        return (cell for cell in cells if cell not in self._holes)


def direction_between(start: Cell, end: Cell) -> str:
    """Roughly which way one cell lies from another."""
    start_row, start_column = start
    end_row, end_column = end
    step = (_sign(end_row - start_row), _sign(end_column - start_column))
    return _DIRECTIONS.get(step, NONE)


def _sign(number: int) -> int:
    return max(-1, min(1, number))
