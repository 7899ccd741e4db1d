"""One path of a Linx level: its points, its curve, its tunnels and its scripted string."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist
from typing import Any, NamedTuple

from editor.model.boards.board import Point
from editor.model.boards.reading import WHOLE, Reader, TooFaulty, read_names
from engine.games.linx.rules.curve import Curve
from schemas import linx
from schemas.linx import BALL

Handle = list[Any]
"""The draft's own `[x, y]` of a point or of the shooter, which a drag changes in place."""

POINTS = Reader[tuple[Point, ...]](tuple[linx.Point, ...], "places on or near the field, such as [640, 360]")

_TUNNEL_GRIP = 20
_NEW_TUNNEL = 80
_TAIL_SHOWN_AT = 80
"""How far along its path a string's last ball is shown, if the string has no start."""
_MOST_BALLS_SHOWN = 400
_MOST_SAMPLES = 3000
"""For a whole path. One of a few dozen points is measured exactly as the rules measure it."""
_MOST_SAMPLES_A_SPAN = 200
_CURVES_KEPT = 20
_DISTANCE = Reader[float](linx.Distance, "a distance along the path")
_TUNNELS = Reader[object](list[tuple[linx.Distance, linx.Distance]], "stretches, such as [[200, 300]]")


@lru_cache(maxsize=_CURVES_KEPT)
def sketch_through(places: tuple[Point, ...]) -> Curve:
    """The curve through some places, as finely as a canvas needs it."""
    return Curve(places, most_samples=max(1, min(_MOST_SAMPLES_A_SPAN, _MOST_SAMPLES // len(places))))


class ShownBall(NamedTuple):
    """A ball of a scripted string."""

    name: str
    along: float


class Path:
    """One path. Its table is the draft's own, so the keys that a gesture leaves stay as they were written."""

    def __init__(self, table: dict[str, Any], what: str) -> None:
        if not POINTS.read(table.get("points"), f"the points of {what}"):
            raise TooFaulty(f"{what} has no points")
        _TUNNELS.read(table.get("tunnels", []), f"the tunnels of {what}")
        _TUNNELS.read(table.get("bridges", []), f"the bridges of {what}")
        self.table = table
        self.points: list[Handle] = table["points"]
        self.chain = read_names(table.get("chain", []), f"the chain of {what}")
        self.start = _DISTANCE.read(table["start"], f"the start of {what}") if "start" in table else None
        self.balls = WHOLE.read(table.get("balls", 0), f"the balls of {what}")

    @property
    def places(self) -> tuple[Point, ...]:
        """Where its points are now."""
        return tuple(map(tuple, self.points))

    @property
    def curve(self) -> Curve:
        """The curve through them."""
        return sketch_through(self.places)

    @property
    def tunnels(self) -> list[list[float]]:
        """Where each begins and ends."""
        tunnels: list[list[float]] = self.table.get("tunnels", [])
        return tunnels

    def string(self) -> list[ShownBall]:
        """The scripted balls that are on the path, lead first."""
        lead = _TAIL_SHOWN_AT + BALL * (len(self.chain) - 1) if self.start is None else self.start
        balls = (ShownBall(name, lead - BALL * index) for index, name in enumerate(self.chain[:_MOST_BALLS_SHOWN]))
        return [ball for ball in balls if ball.along >= 0]

    def seconds_to_lose(self, rules: linx.Rules, speed: float) -> float:
        """How long the string takes to reach the end, if nobody shoots."""
        if self.start is not None:
            return max(0, self.curve.length - self.start) / speed
        rush = min(rules.rush, self.balls or len(self.chain)) * BALL
        rolled = self.curve.length - (rush - BALL)
        return rush / rules.rush_speed + max(0, rolled) / speed

    def ball_at(self, along: float) -> int | None:
        """The place in the string of the scripted ball that is there."""
        hits = (index for index, ball in enumerate(self.string()) if abs(ball.along - along) <= BALL / 2)
        return next(hits, None)

    def script(self, along: float, name: str | None) -> None:
        """Changes the ball at a place, or else adds one at the tail. None takes the ball out."""
        hit = self.ball_at(along)
        index = len(self.chain) if hit is None else hit
        chain = self.chain.copy()
        chain[index : index + 1] = [] if name is None else [name]
        self._set_chain(chain)

    def recolour(self, places: Iterable[int], name: str) -> None:
        """Changes the balls at some places in the string."""
        chosen = set(places)
        self._set_chain([name if index in chosen else old for index, old in enumerate(self.chain)])

    def _set_chain(self, chain: list[str]) -> None:
        if chain != self.chain:
            self.chain = chain
            self.table["chain"] = " ".join(word.strip() for word in chain)

    def add_tunnel(self, along: float) -> None:
        """Roofs a short stretch over."""
        self.table["tunnels"] = [*self.tunnels, [round(along), round(along) + _NEW_TUNNEL]]

    def stretch_last_tunnel(self, start: float, end: float) -> None:
        """Has the newest tunnel run between two places, if they are far enough apart to be meant."""
        if abs(end - start) > _TUNNEL_GRIP:
            self.tunnels[-1] = sorted((round(start), round(end)))

    def has_tunnel_at(self, along: float) -> bool:
        """Whether a place is roofed over."""
        return any(start <= along <= end for start, end in self.tunnels)

    def remove_tunnels(self, along: float) -> None:
        """Takes away those over a place."""
        kept = [[start, end] for start, end in self.tunnels if not start - _TUNNEL_GRIP <= along <= end + _TUNNEL_GRIP]
        if kept != self.tunnels:
            self.table["tunnels"] = kept


class OnPath(NamedTuple):
    """The place on a path that is nearest to a point."""

    path: Path
    along: float
    away: float


def nearest_place(paths: Iterable[Path], at: Point) -> OnPath | None:
    """The nearest place on these paths, unless none of them has a length."""
    places = []
    for path in paths:
        curve = path.curve
        if curve.length:
            along = curve.nearest(at)
            places.append(OnPath(path, along, away=dist(curve.point(along), at)))
    return min(places, key=lambda place: place.away, default=None)
