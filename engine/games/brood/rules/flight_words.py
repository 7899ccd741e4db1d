"""Birds, eggs and directions as they stand in the sentences that a player reads."""

from collections.abc import Sequence

from engine.core.words import pack_phrase, phrase
from schemas import brood

DIRECTIONS = {
    "north": phrase("north"),
    "east": phrase("east"),
    "south": phrase("south"),
    "west": phrase("west"),
    "north-east": phrase("north-east"),
    "south-east": phrase("south-east"),
    "south-west": phrase("south-west"),
    "north-west": phrase("north-west"),
}
ON_A_GAP = phrase("a bird cannot land on a gap")
ON_A_BIRD = phrase("a bird cannot land on another bird: that cell is occupied")


def the_bird(kind: brood.Bird) -> str:
    """Such as `the small bird`."""
    return phrase("the {kind} bird", kind=pack_phrase(kind.title, lower=True))


def cannot_fly_over(kind: brood.Bird) -> str:
    """Why a flight stops short of a bird that blocks."""
    return phrase("nobody can fly over the {kind} bird", kind=pack_phrase(kind.title, lower=True))


def barred_by(kind: brood.Egg) -> str:
    """Why a cell that an egg bars cannot be landed on."""
    return phrase("no bird may land there, because of the {kind} egg", kind=pack_phrase(kind.title, lower=True))


def any_of(directions: Sequence[str]) -> str:
    """Such as `north, east or south`."""
    first, *rest = directions
    if not rest:
        return DIRECTIONS[first]
    if len(rest) == 1:
        return phrase("{first} or {last}", first=DIRECTIONS[first], last=any_of(rest))
    return phrase("{first}, {rest}", first=DIRECTIONS[first], rest=any_of(rest))
