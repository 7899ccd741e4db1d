"""Drafting a level of Linx: a layout, and what a recipe's dials put on it."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import fsum
from textwrap import wrap
from typing import Any

from engine.core.jobs import Work
from engine.core.parts import Definitions, Made, Order
from engine.core.streams import Stream
from engine.games.linx.generator.layouts import BOTTOM, LEFT, RIGHT, TOP, Layout, lay_out, places_on
from engine.games.linx.rules.curve import Curve, Point, distance
from engine.packs.toml_writing import key_text, table_text, value_text
from engine.playtest.generating import Keys, RecipeGenerator
from schemas import linx
from schemas.linx import BALL
from schemas.linx_playtest import Recipe
from schemas.playtest import dialled

_TUNNELS_FROM = 0.12
_TUNNELS_TO = 0.78
"""Tunnels lie between these shares of a path, so that the last stretch is always open."""
_TUNNEL_BALLS = (4, 7)
_MOST_ROOFED = 0.6
"""The most of its own part of that stretch that one tunnel covers."""
_BALLS_BETWEEN_STRUNG = (3, 8)
_PROP_PITCH = 30
_PROP_TO_PATH = 36
_PROP_TO_END = 70
_PROP_TO_SHOOTER = 150
_POINTS_A_LINE = 8
_WIDEST_LINE = 100


class LevelMaker(RecipeGenerator[Recipe]):
    """The layout, theme and colours come from the seed alone. Hardness turns the dials."""

    recipe_type = Recipe
    kind_types = ("colour", "special")

    def with_kinds(self, recipe: Recipe, kinds: Mapping[str, list[str]]) -> Recipe:
        if colours := kinds["colour"]:
            recipe = recipe.model_copy(update={"palette": tuple(colours), "colours": (len(colours), len(colours))})
        return recipe.model_copy(update={"specials": tuple(kinds["special"] or recipe.specials)})

    def draft(
        self, content: Definitions, recipe: Recipe, order: Order, *, layout: int, hardness: float
    ) -> Work[object, Keys | None]:
        chance = Stream.named(layout, "layout")
        laid = yield from lay_out(chance.choice(recipe.shapes), chance)
        if laid is None:
            return None
        theme = chance.choice(recipe.themes)
        drawn = chance.shuffled(recipe.palette)[: round(dialled(recipe.colours, hardness))]
        colours = [colour for colour in recipe.palette if colour in drawn]
        props = self._props(content, recipe, laid, chance)
        if len(props) < len(recipe.props):
            return None
        rules = recipe.brisk_rules if hardness >= recipe.brisk_from else recipe.rules
        paths = self._paths(recipe, laid, colours, seed=layout, hardness=hardness)
        rush = content.every(self.entry.name, linx.Rules)[rules].rush
        extras = {"ammo": self._names(recipe.ammo), "deflectors": recipe.deflectors, "props": props}
        return {
            "theme": self.short(theme),
            "rules": self.short(rules),
            "shooter": list(laid.shooter),
            "speed": _speed(laid.curves, paths, pace=dialled(recipe.pace, hardness), rush=rush),
            "colours": list(map(self.short, colours)),
            "clump": round(dialled(recipe.clump, hardness), 2),
            "specials": list(map(self.short, recipe.specials)),
            **{key: value for key, value in extras.items() if value},
            "paths": paths,
        }

    def as_toml(self, made: Made, *, name: str, title: str) -> str:
        """Each path is a table of its own, with its points in rows."""
        keys = dict(made.keys)
        paths = keys.pop("paths")
        header = f"[[{self.entry.name}.level.{key_text(name)}.paths]]"
        level = table_text((self.entry.name, "level", name), {"title": title, **keys})
        return "\n".join([level, *(f"{header}\n{_path_text(path)}" for path in paths)])

    def _names(self, refs: Sequence[str]) -> str:
        return " ".join(map(self.short, refs))

    def _paths(self, recipe: Recipe, laid: Layout, colours: list[str], *, seed: int, hardness: float) -> list[Keys]:
        balls = round(dialled(recipe.balls, hardness) / len(laid.paths))
        tunnels = round(dialled(recipe.tunnels, hardness))
        paths = []
        for number, (points, curve) in enumerate(zip(laid.paths, laid.curves, strict=True)):
            chain = _chain(recipe.strung, colours, Stream.named(seed, f"chain {number}"))
            path = {
                "points": [list(point) for point in points],
                "balls": max(balls, len(chain)),
                "chain": self._names(chain),
                "tunnels": _tunnels(curve, tunnels, Stream.named(seed, f"tunnels {number}")),
            }
            paths.append({key: value for key, value in path.items() if value})
        return paths

    def _props(self, content: Definitions, recipe: Recipe, laid: Layout, chance: Stream) -> list[Keys]:
        """Those of the recipe's props that there is room for."""
        if not recipe.props:
            return []
        kinds = content.every(self.entry.name, linx.Prop)
        taken = [(place.at, float(_PROP_TO_PATH)) for place in places_on(laid.curves)]
        taken += [(end, _PROP_TO_END) for points in laid.paths for end in (points[0], points[-1])]
        taken.append((laid.shooter, _PROP_TO_SHOOTER))
        grid = product(range(LEFT, RIGHT, _PROP_PITCH), range(TOP, BOTTOM, _PROP_PITCH))
        spots: list[Point] = chance.shuffled(list(grid))
        props = []
        for ref in recipe.props:
            radius = kinds[ref].size / 2
            free = (spot for spot in spots if all(distance(spot, at) >= room + radius for at, room in taken))
            if spot := next(free, None):
                props.append({"kind": self.short(ref), "at": list(spot)})
                taken.append((spot, radius + BALL))
        return props


def _speed(curves: Sequence[Curve], paths: Sequence[Keys], *, pace: float, rush: int) -> int:
    """The speed at which a player who clears so many balls a second finishes just as the strings reach their ends."""
    balls = sum(path["balls"] for path in paths)
    ways = [curve.length + (path["balls"] - rush) * BALL for curve, path in zip(curves, paths, strict=True)]
    return max(1, round(pace * fsum(ways) / len(ways) / balls))


def _chain(strung: Sequence[str], colours: Sequence[str], chance: Stream) -> list[str]:
    """The head of a string: the balls that it must hold, each behind a few of the level's colours."""
    fewest, most = _BALLS_BETWEEN_STRUNG
    chain = []
    for kind in chance.shuffled(strung):
        chain += [chance.choice(colours) for _ in range(fewest + chance.below(most - fewest + 1))]
        chain.append(kind)
    return chain


def _tunnels(curve: Curve, count: int, chance: Stream) -> list[list[int]]:
    tunnels = []
    for number in range(count):
        part = (_TUNNELS_TO - _TUNNELS_FROM) * curve.length / count
        length = min(BALL * chance.between(*_TUNNEL_BALLS), _MOST_ROOFED * part)
        start = _TUNNELS_FROM * curve.length + number * part + chance.between(0, _MOST_ROOFED * (part - length))
        tunnels.append([round(start), round(start + length)])
    return tunnels


def _path_text(path: dict[str, Any]) -> str:
    points = [f"{value_text(point)}," for point in path["points"]]
    rows = [" ".join(points[first : first + _POINTS_A_LINE]) for first in range(0, len(points), _POINTS_A_LINE)]
    lines = ["points = [", *(f"  {row}" for row in rows), "]"]
    for key, value in path.items():
        if key == "chain":
            wrapped = "\n".join(wrap(value, _WIDEST_LINE, break_on_hyphens=False, break_long_words=False))
            lines.append(f"chain = {value_text(wrapped)}")
        elif key != "points":
            lines.append(f"{key} = {value_text(value)}")
    return "\n".join(lines) + "\n"
