"""Which poses a picture has. An SVG has the pose P if any of its elements is of the class `if-P` or `unless-P`."""

from engine.art.file_kinds import BITMAPS, Unusable, readable_kind
from engine.art.svg_reading import Drawing


def poses_in(data: bytes) -> tuple[str, ...]:
    """In the order of the alphabet. A bitmap has none, and nor has a file that cannot be drawn."""
    try:
        if readable_kind("picture", data) in BITMAPS:
            return ()
        elements = Drawing(data, with_text=False).elements
    except Unusable:
        return ()
    classes = {name for element in elements for name in element.attributes.get("class", "").split()}
    halves = [name.partition("-") for name in classes]
    return tuple(sorted({pose for condition, _, pose in halves if pose and condition in ("if", "unless")}))
