"""What a kind of piece is drawn as: its parts, in groups that show together and share a picture."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from schemas import falldown
from schemas.falldown_parts import Part

OPEN = "open"
"""The pose of a thing that can be solid, while it is not."""

_CASTS_FROM = 0.16
"""What is lower than this, in cells, has no shadow."""
_USUAL_SIZES = {"block": (0.84, 0.42), "post": (0.82, 0.36), "coin": (0.54, 0.54), "ball": (0.62, 0.62)}
_FACING_THE_CAMERA = (41, 0, 0)
_COIN_THICKNESS = 0.09
_COIN_HOVER = 0.06
_COIN_SWAY = 35
_COIN_BOB = 0.04


class Group(NamedTuple):
    """Parts that are drawn in one call."""

    parts: tuple[Part, ...]
    art: str
    pose: str
    unless: str

    def shows_in(self, pose: str) -> bool:
        """Whether they are there in some poses, which are parted by spaces."""
        poses = pose.split()
        return (not self.pose or self.pose in poses) and self.unless not in poses


class Assembly(NamedTuple):
    """All of one kind. With no groups, it is a flat picture."""

    groups: tuple[Group, ...]
    top: float
    shadow: float
    """How high it stands and how wide its shadow is, in cells."""
    sinks_whole: bool
    """Whether all of it sinks when it is open, as none of its parts says what to do then."""


def assembly_of(parts: Sequence[Part], art: str) -> Assembly:
    """Groups a solid's parts. `art` is for those that are `painted`."""
    grouped: defaultdict[tuple[str, str, str], list[Part]] = defaultdict(list)
    for part in sorted(parts, key=lambda part: not (part.art or part.painted)):
        own_art = part.art or (art if part.painted else "")
        alike = [key for key in grouped if key[1:] == (part.pose, part.unless)]
        # A bare part can go with any picture, which saves a call.
        grouped[alike[0] if alike and not own_art else (own_art, part.pose, part.unless)].append(part)
    casting = [part for part in parts if _top_of(part) >= _CASTS_FROM and not part.pose]
    return Assembly(
        groups=tuple(Group(tuple(members), *key) for key, members in grouped.items()),
        top=max(map(_top_of, parts), default=0.0),
        shadow=max(map(_width_of, casting), default=0.0),
        sinks_whole=not any(OPEN in (part.pose, part.unless) for part in parts),
    )


def parts_of(piece: falldown.Piece) -> tuple[Part, ...]:
    """Its own parts, or else the one that its `look` stands for."""
    if piece.parts or piece.look == "flat":
        return piece.parts
    usual_width, usual_height = _USUAL_SIZES[piece.look]
    width = piece.width or usual_width
    height = piece.height or usual_height
    block = Part(size=(width, height, width), at=(0, height / 2, 0), painted=True)
    changes: dict[str, dict[str, object]] = {
        "block": {},
        "post": {"shape": "cylinder"},
        "ball": {"shape": "sphere", "size": (width, width, height), "turn": _FACING_THE_CAMERA},
        "coin": {
            "shape": "cylinder",
            "size": (width, _COIN_THICKNESS, height),
            "at": (0, height / 2 + _COIN_HOVER, 0),
            "turn": _FACING_THE_CAMERA,
            "sway": _COIN_SWAY,
            "bob": _COIN_BOB,
        },
    }
    return (block.model_copy(update=changes[piece.look]),)


def _top_of(part: Part) -> float:
    _, up, _ = part.at
    _, height, _ = part.size
    return up + height / 2


def _width_of(part: Part) -> float:
    """How wide a circle about the middle of the cell it needs, roughly."""
    right, _, down = part.at
    width, _, depth = part.size
    return min(1.0, max(2 * abs(right) + width, 2 * abs(down) + depth))
