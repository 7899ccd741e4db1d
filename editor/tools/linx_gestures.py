"""Dragging on Linx's field, with snapping and with mirrors."""

from collections.abc import Iterable
from math import dist

from editor.model.boards.board import Point
from editor.model.boards.linx import Deflector, Grip, LinxBoard
from editor.model.boards.linx_paths import OnPath, nearest_place
from editor.model.boards.reorienting import Reorientation, minus, plus
from editor.tools.gestures import EVERYTHING, NOTHING, Changed, Gesture, Press
from editor.tools.kit import Kit
from schemas.linx import HEIGHT, WIDTH

SNAP = 20
"""The pitch of the grid that things snap to, in units."""
FIELD_MIDDLE = (WIDTH / 2, HEIGHT / 2)

_POINT_GRIP = 14
"""How near a click must be to a point, in pixels."""
_LEAST_LEVER = 20
"""Nearer than this to a deflector's middle, the pointer says too little about its angle."""
_SAME_PLACE = 1.5

Mirrors = tuple[Reorientation, ...]


def snapped(at: Point, kit: Kit) -> Point:
    """A place, on the grid if snapping is on."""
    x, y = at
    return (SNAP * round(x / SNAP), SNAP * round(y / SNAP)) if kit.snaps else at


def mirrored(at: Point, mirrors: Mirrors) -> Point:
    """Where some mirrors of the whole field take a place."""
    for how in mirrors:
        at = plus(FIELD_MIDDLE, how.of_point(minus(at, FIELD_MIDDLE)))
    return at


def with_twins(at: Point, kit: Kit) -> dict[Point, Mirrors]:
    """A place and its different twins, each with the mirrors that lead there."""
    places: dict[Point, Mirrors] = {at: ()}
    for mirrors in kit.twins():
        places.setdefault(mirrored(at, mirrors), mirrors)
    return places


def grip_under(board: LinxBoard, press: Press, *among: str) -> Grip | None:
    """What of these sorts is under the pointer."""
    return board.grip_near(press.at, _POINT_GRIP * press.pixel, among)


def twins_of(board: LinxBoard, grip: Grip, kit: Kit) -> dict[Grip, Mirrors]:
    """Those of its sort that lie where the mirrors show it."""
    twins = {}
    for mirrors in kit.twins():
        place = mirrored(board.place(grip), mirrors)
        twin = board.grip_near(place, _SAME_PLACE, [grip.of])
        if twin and twin != grip and dist(board.place(twin), place) < _SAME_PLACE:
            twins[twin] = mirrors
    return twins


class Dragging(Gesture):
    """What is held follows the pointer, and the rest of the selection keeps its place beside it."""

    def __init__(self, board: LinxBoard, held: Grip, kit: Kit, *, pressed_at: Point | None = None) -> None:
        if held not in kit.selected:
            kit.selected = frozenset([held])
        self._board = board
        self._kit = kit
        self._starts = {grip: board.place(grip) for grip in kit.selected}
        self._held_start = self._starts[held]
        self._grasp = minus(self._held_start, pressed_at or self._held_start)
        self._twins = twins_of(board, held, kit) if len(self._starts) == 1 else {}

    def drag(self, to: Point) -> Changed:
        goal = snapped(plus(to, self._grasp), self._kit)
        shift = minus(goal, self._held_start)
        for grip, start in self._starts.items():
            self._board.move(grip, plus(start, shift))
        for twin, mirrors in self._twins.items():
            self._board.move(twin, mirrored(goal, mirrors))
        return EVERYTHING


class Roofing(Gesture):
    """The new tunnel's far end follows the pointer."""

    def __init__(self, start: OnPath) -> None:
        self._start = start

    def drag(self, to: Point) -> Changed:
        if end := nearest_place([self._start.path], to):
            end.path.stretch_last_tunnel(self._start.along, end.along)
        return EVERYTHING


class Turning(Gesture):
    """A deflector lies towards the pointer, and its twins as its mirrors show it."""

    def __init__(self, bars: Iterable[tuple[Deflector, Mirrors]]) -> None:
        self._bars = list(bars)

    def drag(self, to: Point) -> Changed:
        first, _ = self._bars[0]
        if dist(first.at, to) <= _LEAST_LEVER:
            return NOTHING
        for bar, mirrors in self._bars:
            bar.aim_at(mirrored(to, mirrors))
        return EVERYTHING
