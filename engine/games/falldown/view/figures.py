"""The tiles and things of one floor as they are seen: each eases to where and what the rules say it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple, cast

from engine.core.grids import Cell
from engine.games.falldown.rules.board import Board
from engine.games.falldown.rules.events import Moved
from engine.games.falldown.rules.mazes import Floor
from engine.games.falldown.view.assemblies import OPEN
from engine.rules.rulebook import KindKey
from engine.rules.standing import Marks, marks_of
from engine.shell.render.easing import clamp, lerp, overshoot, smooth, there_and_back
from schemas import falldown
from schemas.falldown_language import THING, TILE

STEP_SECONDS = 0.2
GOING_SECONDS = 0.25
LEAP_SECONDS = 0.4
LEAP_HEIGHT = 0.8
"""In cells."""

_APPEARING_SECONDS = 0.25
_GOING_SWELL = 0.4
_POSING_SECONDS = 0.18
_FALLING_SECONDS = 0.6
_FALL = 2.5
_RISE = 1.3
_LONGEST_EASING = _FALLING_SECONDS + 0.05
_WOBBLE = 0.16
_WOBBLE_SECONDS = 0.2


class Stance(NamedTuple):
    """A figure in one frame. Its place is in cells, and its sizes are shares of its kind's."""

    row: float
    col: float
    up: float
    wide: float
    high: float
    posed: float
    """How far it is from its last pose to its present one."""
    raised: float
    """1 when it is shut, and 0 when it is open."""


@dataclass(slots=True, kw_only=True, eq=False)
class Figure:
    """One tile or thing, and when it last did each thing that is eased."""

    kind: KindKey
    piece: falldown.Piece
    cell: Cell
    came_from: tuple[float, float]
    marks: Marks
    is_open: bool
    last_pose: str = ""
    is_leaping: bool = False
    appeared_at: float = -inf
    moved_at: float = -inf
    switched_at: float = -inf
    posed_at: float = -inf
    knocked_at: float = -inf
    went_at: float = inf

    @property
    def pose(self) -> str:
        """The poses of its art."""
        return f"{self.marks.pose} {OPEN}".strip() if self.is_open else self.marks.pose

    @property
    def rests_at(self) -> float:
        """When all its easing is over."""
        went_at = self.went_at if self.went_at < inf else -inf
        return max(self.appeared_at, self.moved_at, self.posed_at, self.knocked_at, went_at) + _LONGEST_EASING

    def take_pose(self, marks: Marks, *, is_open: bool, now: float) -> None:
        """Begins to ease to what the rules say, if that is news."""
        pose = self.pose
        if self.is_open != is_open:
            self.switched_at = now
        self.is_open = is_open
        self.marks = marks
        if self.pose != pose:
            self.last_pose = pose
            self.posed_at = now

    def stance(self, now: float) -> Stance:
        """Where and how large it is."""
        journey = (now - self.moved_at) / (LEAP_SECONDS if self.is_leaping else STEP_SECONDS)
        row, col = (lerp(start, end, smooth(journey)) for start, end in zip(self.came_from, self.cell, strict=True))
        size, up = self._going(now)
        size *= overshoot((now - self.appeared_at) / _APPEARING_SECONDS)
        switched = smooth((now - self.switched_at) / _POSING_SECONDS)
        wobble = _WOBBLE * there_and_back((now - self.knocked_at) / _WOBBLE_SECONDS)
        return Stance(
            row=row + 0.5,
            col=col + 0.5,
            up=up + LEAP_HEIGHT * there_and_back(journey) if self.is_leaping else up,
            wide=size * (1 + wobble),
            high=size * (1 - wobble),
            posed=smooth((now - self.posed_at) / _POSING_SECONDS),
            raised=1 - switched if self.is_open else switched,
        )

    def _going(self, now: float) -> tuple[float, float]:
        """Its size and its height above the floor, as it goes."""
        since = now - self.went_at
        if self.piece.goes == "pop":
            going = since / GOING_SECONDS
            return (1 - smooth(going)) * (1 + _GOING_SWELL * there_and_back(going)), 0.0
        going = clamp(since / _FALLING_SECONDS)
        return 1 - going**3, _RISE * smooth(going) if self.piece.goes == "rise" else -_FALL * going**2


class Figures:
    """It follows one floor. Moves come as events; all else is seen by looking at the floor."""

    def __init__(self, board: Board, floor: Floor, number: int, *, since: float) -> None:
        self.floor = floor
        self.number = number
        self.changed_at = since
        """When anything last began to be eased."""
        self._board = board
        self._standing: dict[tuple[str, Cell], Figure] = {}
        self._going: list[Figure] = []
        self.sunken: frozenset[Cell] = frozenset()
        """The cells that are cut out of the floor."""
        self._seen: Floor | None = None
        self.follow(since)

    def __iter__(self) -> Iterator[Figure]:
        yield from self._standing.values()
        yield from self._going

    def follow(self, now: float) -> list[Figure]:
        """Catches up with the floor, and gives the figures that have just gone or become something else."""
        floor = self.floor
        if floor == self._seen:
            return []
        self._seen = floor.copy()
        self.changed_at = now
        before = self._standing
        self._standing = {}
        tiles = {number: self._board.tile_kinds[mark] for number, mark in floor.tiles.items()}
        for layer, kinds, own in ((TILE, tiles, floor.tile_counters), (THING, floor.things, floor.thing_counters)):
            for number, kind in kinds.items():
                cell = floor.cell_of(number)
                marks = marks_of(self._board.book, (layer, kind), own.get(number, ()))
                is_open = layer == THING and kind in self._board.solid and number not in floor.solid
                if (layer, cell) in before and before[layer, cell].kind == (layer, kind):
                    figure = before.pop((layer, cell))
                else:
                    figure = self._new_figure((layer, kind), cell, marks, is_open=is_open)
                    figure.appeared_at = now
                figure.take_pose(marks, is_open=is_open, now=now)
                self._standing[layer, cell] = figure
        sunken = [number for number, mark in floor.tiles.items() if self._board.tiles[mark].sunken]
        self.sunken = frozenset(map(floor.cell_of, sunken))
        gone = list(before.values())
        self._see_off(gone, now)
        return gone

    def move(self, moved: Moved, now: float) -> None:
        """Sets figures off from wherever they are seen to be."""
        travellers = [(self._standing.pop((moved.layer, start), None), start, end) for start, end in moved.trips]
        for figure, start, end in travellers:
            if figure is None:  # It was made in this tick, and appears where it ends up.
                continue
            if replaced := self._standing.get((moved.layer, end)):
                self._see_off([replaced], now)
            stance = figure.stance(now)
            figure.came_from = (stance.row - 0.5, stance.col - 0.5)
            figure.cell = end
            figure.is_leaping = dist(start, end) > 1
            figure.moved_at = now
            self._standing[moved.layer, end] = figure
        self._seen = None

    def knock(self, cell: Cell, now: float) -> None:
        """Has a thing wobble."""
        if figure := self._standing.get((THING, cell)):
            figure.knocked_at = now
            self.changed_at = now

    def leave(self, now: float) -> None:
        """Has them all go, as their floor dissolves."""
        self._see_off(list(self._standing.values()), now)
        self._standing = {}
        self.changed_at = now

    def _new_figure(self, kind: KindKey, cell: Cell, marks: Marks, *, is_open: bool) -> Figure:
        piece = cast(falldown.Piece, self._board.book.kinds[kind])
        return Figure(kind=kind, piece=piece, cell=cell, came_from=cell, marks=marks, is_open=is_open)

    def _see_off(self, figures: list[Figure], now: float) -> None:
        for figure in figures:
            figure.went_at = now
        self._going = [figure for figure in self._going if now - figure.went_at < _FALLING_SECONDS] + figures
