"""Sound values and names to put in place of faulty ones, so that what lies behind a fault can be checked too.

Each numbered trial picks other stand-ins. Trial 0 takes the likeliest.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from engine.packs.names import Key, Links
from engine.packs.raw_values import value_at, with_value
from schemas.base import fold
from schemas.faults import Fault, Faulty, KeyPath, nearest
from schemas.rules.language import TRUTH
from schemas.shapes import Shape

T = TypeVar("T")

_UNBOUNDED = 1000
"""How far from 0 a stand-in goes, for a number that has no bound."""
_UNKNOWN_NAME = "?"
"""No definition can have it, so StandInLinks picks one."""
_COSMETIC_STAND_INS: dict[str, Any] = {"text": "", "file": "", "tint": "#fff", "words": [_UNKNOWN_NAME]}


class NoStandIn(Exception):
    """Nothing can stand for a value, such as a board, that the other checks depend on."""


def pick(choices: Sequence[T], trial: int) -> T:
    """One trial's choice."""
    if not choices:
        raise NoStandIn
    return choices[trial % len(choices)]


@dataclass
class StandInLinks(Links):
    """Gives another definition of the right type for a name that nothing has, and no file for one that is missing."""

    trial: int = 0
    _unknown: dict[str, int] = field(default_factory=dict)

    def refer(self, types: tuple[str, ...], name: str, pack: str | None) -> str:
        try:
            return super().refer(types, name, pack)
        except Faulty:
            candidates: list[Key] = self.names.candidates(pack or self.pack, self.game, types, name)
            if not candidates:
                raise
        # Two unknown names may well be two different things.
        apart = self._unknown.setdefault(name, len(self._unknown)) if self.trial else 0
        key = pick(candidates, self.trial + apart)
        self.uses[key] = None
        return key.ref

    def locate(self, media: str, path: str, pack: str | None) -> str:
        return ""


def mended(data: Mapping[str, Any], fault: Fault, shape: Shape, trial: int) -> Mapping[str, Any]:
    """A definition's keys with a stand-in for what one fault is about. Raises NoStandIn if there is none."""
    path: KeyPath = ()
    cosmetic = False
    for step in fault.at:
        holder = _table_for(shape, value_at(data, path))
        if holder.kind == "table" and step not in holder.keys:
            return _without_unknown_key(data, (*path, step), holder, trial)
        inner = _inner_shape(holder, step, value_at(data, path))
        if inner is None:
            break
        shape = inner
        path = (*path, step)
        cosmetic = cosmetic or shape.cosmetic
    if cosmetic and shape.kind in _COSMETIC_STAND_INS:
        stand_in = _COSMETIC_STAND_INS[shape.kind]
    else:
        stand_in = _stand_in(shape, value_at(data, path), trial)
    result: Mapping[str, Any] = with_value(data, path, stand_in)
    return result


def _table_for(shape: Shape, value: object) -> Shape:
    """The table of the effect that a value says it is, or else the shape itself."""
    if shape.kind == "effect" and isinstance(value, dict):
        return shape.keys.get(fold(str(value.get("do"))), shape)
    return shape


def _inner_shape(shape: Shape, step: str | int, value: object) -> Shape | None:
    if shape.kind == "table" and isinstance(value, dict):
        return shape.keys[str(step)]
    if shape.kind == "weights" and isinstance(value, dict) and step in value:
        return shape.items[0]
    if isinstance(step, int) and isinstance(value, list) and step < len(value):
        if shape.kind == "list":
            return shape.items[0]
        if shape.kind == "tuple" and step < len(shape.items):
            return shape.items[step]
    return None


def _without_unknown_key(data: Mapping[str, Any], path: KeyPath, table: Shape, trial: int) -> Mapping[str, Any]:
    """An unknown key may be a slip for a known one, or mean nothing. The trials take turns."""
    value = value_at(data, path)
    if value is None:
        return data
    result: Mapping[str, Any] = with_value(data, path, None)
    meant = nearest(str(path[-1]), [*table.keys, "extends"] if len(path) == 1 else table.keys)
    if meant == "extends":
        raise NoStandIn
    if meant is not None:
        is_needed = table.keys[meant].default is None and not table.keys[meant].optional
        if trial % 2 == 0 or (is_needed and value_at(data, (*path[:-1], meant)) is None):
            result = with_value(result, (*path[:-1], meant), value)
    return result


def _stand_in(shape: Shape, written: Any, trial: int) -> Any:
    match shape.kind:
        case "number":
            return pick(_numbers(shape, written), trial)
        case "flag":
            return pick([True, False], trial)
        case "ref":
            return _UNKNOWN_NAME
        case "expression" if shape.low is not None:
            return pick(_numbers(shape, written), trial)
        case "expression" if shape.formula and shape.formula.gives == TRUTH:
            return pick([True, False], trial)
        case "choice":
            return pick(_likeliest_first(shape.options, written), trial)
        case "effect":
            return {"do": pick(_likeliest_first(list(shape.keys), value_at(written, ("do",))), trial)}
        case "tuple":
            return [_stand_in(item, None, trial) for item in shape.items]
        case "weights" if shape.lone and isinstance(written, int | float):
            return pick(_numbers(shape, written), trial)
        case _:
            raise NoStandIn


def _likeliest_first(words: Sequence[str], written: object) -> list[str]:
    meant = nearest(str(written), words)
    return sorted(words, key=lambda word: word != meant)


def _numbers(shape: Shape, written: Any) -> list[float]:
    """What is nearest to the number that was written, the default, and the ends and the middle of the range."""
    low = -_UNBOUNDED if shape.low is None else shape.low
    high = _UNBOUNDED if shape.high is None else shape.high
    numbers = [1, 0, low, high, (low + high) / 2]
    if isinstance(shape.default, int | float):
        numbers.insert(0, shape.default)
    if isinstance(written, int | float | str):
        with suppress(ValueError, OverflowError):
            numbers.insert(0, min(max(low, float(written)), high))
    if shape.whole or shape.step:
        numbers = [int(number) for number in numbers]
    excluded = [bound for bound, excludes in ((low, shape.excludes_low), (high, shape.excludes_high)) if excludes]
    return [number for number in dict.fromkeys(numbers) if low <= number <= high and number not in excluded]
