"""Comparing packs' versions, and reading a requirement such as `owls >= 1.2, < 2`."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from schemas.faults import Fault, Faulty, quoted

_LONGEST_ID = 80
_VERSION = re.compile(r"(?:v|version)?\s*(?P<numbers>\d+(?:\.\d+)*)(?P<label>[^+]*)(?:\+.*)?")
_PREVIEW = re.compile(r"-|[ ._(]*(?:alpha|beta|rc|pre|dev|[ab]\d)")
_PACK_AND_BOUNDS = re.compile(r"(?P<pack>\w[\w .-]*)(?P<bounds>.*)", re.DOTALL)
_BOUND = re.compile(r"\s*(?P<sign>[<>=!]=|[<>=])\s*(?P<version>v?\d[\w.+-]*)\s*")


class Version(NamedTuple):
    """Compares as people expect: 1.9 before 1.10, 1.0 the same as 1.0.0, and 2.0-beta before 2.0."""

    numbers: tuple[int, ...]
    is_final: bool
    label: tuple[tuple[str, int], ...]
    """What follows the numbers, as words and the number after each."""


_SIGNS: dict[str, Callable[[Version, Version], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
}


class Requirement(NamedTuple):
    """A pack, and the versions of it that are meant. With no bounds, that is any."""

    pack: str
    bounds: tuple[tuple[str, Version], ...] = ()

    def is_met_by(self, version: str) -> bool:
        """Whether this version of the pack is meant. One that is not a number is within no bound."""
        found = read_version(version)
        return all(found is not None and _SIGNS[sign](found, bound) for sign, bound in self.bounds)


def read_version(text: str) -> Version | None:
    """A version, if the text begins with a number."""
    match = _VERSION.fullmatch(text.strip().lower())
    if match is None:
        return None
    numbers = [int(number) for number in match["numbers"].split(".")]
    while numbers and numbers[-1] == 0:
        numbers.pop()
    pieces = re.findall(r"([^\W\d]*)\W*(\d*)", match["label"].strip(" .-_()"))
    label = tuple((word, int(number or 0)) for word, number in pieces if word or number)
    return Version(tuple(numbers), is_final=not _PREVIEW.match(match["label"]), label=label)


def is_newer(version: str, other: str) -> bool:
    """Whether one version comes after another. Any number comes after none."""
    first = read_version(version)
    second = read_version(other)
    return first is not None and (second is None or first > second)


def read_requirement(text: str) -> Requirement:
    """Reads `owls`, or `owls >= 1.2`. Raises Faulty."""
    match = _PACK_AND_BOUNDS.fullmatch(text)
    pack = match["pack"].strip() if match else ""
    if match is None or len(pack) > _LONGEST_ID:
        raise _unreadable(text)
    bounds = []
    for part in match["bounds"].split(",") if match["bounds"] else ():
        bound = _BOUND.fullmatch(part)
        if bound is None or (version := read_version(bound["version"])) is None:
            raise _unreadable(text)
        bounds.append((bound["sign"], version))
    return Requirement(pack, tuple(bounds))


def _unreadable(text: str) -> Faulty:
    hint = 'write "owls", "owls >= 1.2" or "owls >= 1.2, < 2", with one pack to each pair of quotes'
    return Faulty(Fault(f"{quoted(text)} is not a pack's id, or an id with versions", hint))
