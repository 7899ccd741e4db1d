"""Linx's canvas: paths and their points, tunnels, the shooter, deflectors and a scripted string."""

from collections.abc import Iterable
from math import atan2, degrees, dist, radians
from typing import Any

from editor.canvases.base import Canvas, Point, Tool
from editor.widgets import look
from engine.games.linx.rules.curve import Curve, curve_through, distance_to_segment
from schemas import linx
from schemas.linx import BALL, HEIGHT, WIDTH

_GRIP = 14
"""How near a click must be, in pixels."""
_SPILL = 40
"""How far off the field a path may be dragged, so that balls can roll in from its edge."""


def _curve(path: dict[str, Any]) -> Curve:
    return curve_through(tuple((float(x), float(y)) for x, y in path["points"]))


def _names(path: dict[str, Any]) -> list[str]:
    chain = path.get("chain", [])
    return chain.split() if isinstance(chain, str) else list(chain)


class LinxCanvas(Canvas):
    """The curve is the one that the rules use."""

    _held: list[Any] | None = None
    _bar: dict[str, Any] | None = None
    _tunnel: tuple[dict[str, Any], float] | None = None

    def palette(self) -> Iterable[Tool]:
        yield Tool(
            "Points",
            "",
            "Drag a point or the shooter. Click on the path to add one, or off it to extend it. Right-click: delete.",
        )
        yield Tool("Tunnel", "", "Drag along a path to roof it over. Right-click removes a tunnel.")
        yield Tool(
            "Deflector", "", "Press to put down a fixed deflector, and drag to turn it. Right-click removes one."
        )
        for model, kind in ((linx.Colour, "colour"), (linx.Special, "special")):
            for name in self.subject.names(kind):
                if (ball := self._ball(name)) and isinstance(ball, model):
                    words = f"{ball.title}: click a path to add it at the tail of the string, or a ball to change it."
                    yield Tool("ball", name, words, ball.art, getattr(ball, "tint", ""))

    def controls(self, flow: look.Flow) -> None:
        path = {"points": [[100, 120], [640, 160], [1180, 120]], "balls": 40}
        self.button(
            flow,
            "Add a path",
            "Adds another path, with a string of its own.",
            lambda: self.draft.setdefault("paths", []).append(path),
        )

    def extent(self) -> Point:
        return WIDTH, HEIGHT

    def paint(self) -> None:
        theme, speed = self.subject.lookup(linx.Theme, self.draft.get("theme")), self.draft.get("speed", 0)
        rules = self.subject.lookup(linx.Rules, self.draft.get("rules"))
        if theme is None or rules is None:
            raise ValueError
        self.image(theme.scene, (WIDTH / 2, HEIGHT / 2), (WIDTH, HEIGHT), pixels=800)
        notes = []
        for path in (path for path in self.draft.get("paths", []) if _curve(path).length):
            curve = _curve(path)
            points = [curve.at(curve.length * step / 400)[:2] for step in range(401)]
            self.line(points, look.ink(theme.rim), 62)
            self.line(points, look.ink(theme.groove), 46)
            self.image(theme.end, points[-1], (130, 130))
            for name, along in self._string(path):
                if ball := self._ball(name):
                    for art in (ball.art, getattr(ball, "symbol", "")) if ball.art else (theme.power_up,):
                        if art:
                            self.image(art, curve.at(along)[:2], (BALL, BALL), tint=getattr(ball, "tint", ""))
            for start, end in path.get("tunnels", []):
                for x, y, dx, dy in map(curve.at, range(int(start), int(min(end, curve.length)) + 13, 26)):
                    self.image(theme.tunnel, (x, y), (36, 72), atan2(dy, dx), alpha=0.85)
            self.image(theme.home, points[0], (120, 120), atan2(curve.at(0)[3], curve.at(0)[2]))
            rush = min(rules.rush, path.get("balls") or len(_names(path))) * BALL
            rolled = curve.length - path.get("start", rush - BALL)
            seconds = max(0, rolled) / speed + ("start" not in path) * rush / rules.rush_speed if speed else 0
            notes.append(
                f"{curve.length:,.0f} units long" + (f", lost in {seconds:.0f} s if nobody shoots" if speed else "")
            )
        self.image(theme.dais, self.draft["shooter"], (150, 150))
        self.image(theme.shooter, self.draft["shooter"], (140, 140), radians(-90))
        for bar in self.draft.get("fixed_deflectors", []):
            self.image(theme.fixed_deflector, bar["at"], (100, 24), radians(bar.get("degrees", 0)))
        for point in (point for path in self.draft.get("paths", []) for point in path["points"]):
            self.disc(point, 7, look.TEXT if point is self._held else look.ACCENT)
        self.note = "; ".join(notes)

    def press(self, at: Point, erase: bool) -> None:
        self.stale, self._held, self._bar, self._tunnel = True, None, None, None
        spot, paths, reach = [round(at[0]), round(at[1])], self.draft.get("paths", []), _GRIP / self.viewing.zoom
        if self.tool.kind == "Deflector":
            bars = self.draft["fixed_deflectors"]
            self._bar = next((bar for bar in bars if dist(bar["at"], at) < 45), None)
            if erase:
                bars[:], self._bar = [bar for bar in bars if bar is not self._bar], None
            elif self._bar is None:
                bars.append(bar := {"at": spot, "degrees": 0})
                self._bar = bar
        elif self.tool.kind == "Points" and (
            grips := [(dist(p, at), n, i) for n, path in enumerate(paths) for i, p in enumerate(path["points"])]
        ):
            away, number, index = min(grips)
            if away < reach and erase:
                del paths[number]["points"][index]
                paths[:] = [path for path in paths if len(path["points"]) > 1] or self.subject.data["paths"]
            elif away < reach or dist(self.draft["shooter"], at) < 60:
                self._held = paths[number]["points"][index] if away < reach else self.draft["shooter"]
            elif not erase:
                self._held = self._add_point(spot)
        elif paths:
            path, along, _ = self._nearest(at)
            if self.tool.kind == "ball":
                self._script(path, along, erase)
            elif erase:
                path["tunnels"] = [
                    span for span in path.get("tunnels", []) if not span[0] - 20 <= along <= span[1] + 20
                ]
            else:
                path.setdefault("tunnels", []).append([round(along), round(along) + 80])
                self._tunnel = path, along

    def drag(self, at: Point, erase: bool) -> None:
        self.stale = True
        if self._held is not None:
            spill = 0 if self._held is self.draft["shooter"] else _SPILL
            self._held[:] = (
                round(min(side + spill, max(-spill, x))) for x, side in zip(at, (WIDTH, HEIGHT), strict=True)
            )
        elif self._bar and dist(self._bar["at"], at) > 20:
            self._bar["degrees"] = round(degrees(atan2(at[1] - self._bar["at"][1], at[0] - self._bar["at"][0])) % 180)
        elif self._tunnel:
            path, start = self._tunnel
            if abs((end := self._nearest(at, [path])[1]) - start) > 20:
                path["tunnels"][-1] = sorted((round(start), round(end)))

    def _ball(self, name: str) -> linx.Colour | linx.Special | None:
        return self.subject.lookup(linx.Colour, name) or self.subject.lookup(linx.Special, name)

    def _string(self, path: dict[str, Any]) -> list[tuple[str, float]]:
        names = _names(path)
        lead = path.get("start", 80 + BALL * (len(names) - 1))
        return [(name, lead - BALL * index) for index, name in enumerate(names[:400]) if lead >= BALL * index]

    def _nearest(self, at: Point, paths: list[dict[str, Any]] | None = None) -> tuple[dict[str, Any], float, float]:
        """The path nearest to a point, how far along it, and how far away."""
        places = (
            (path, mark, dist(piece[:2], at))
            for path in paths or self.draft["paths"]
            for mark, piece in zip(_curve(path).marks, _curve(path).pieces, strict=True)
        )
        return min(places, key=lambda place: place[2])

    def _add_point(self, spot: list[int]) -> list[int]:
        at = (spot[0], spot[1])
        path, _, away = self._nearest(at)
        if away < BALL:
            points = path["points"]
            points.insert(
                min(range(1, len(points)), key=lambda n: distance_to_segment(at, points[n - 1], points[n])), spot
            )
        else:
            min(self.draft["paths"], key=lambda path: dist(path["points"][-1], at))["points"].append(spot)
        return spot

    def _script(self, path: dict[str, Any], along: float, erase: bool) -> None:
        names = _names(path)
        index = next(
            (n for n, (_, place) in enumerate(self._string(path)) if abs(place - along) <= BALL / 2), len(names)
        )
        names[index : index + 1] = [] if erase else [self.tool.name]
        path["chain"] = " ".join(names)
