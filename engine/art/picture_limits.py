"""How large a picture may be. Each limit is held before the picture is decoded."""

import struct

from engine.art.file_kinds import PNG, Unusable, kind_of

LARGEST_SIDE = 4096
LARGEST_SVG = 4 * 2**20
MOST_SHAPES = 200_000
DEEPEST_NESTING = 100
MOST_EMBEDDED_PIXELS = 4 * LARGEST_SIDE**2

_PNG_HEADER = struct.Struct(">16xII")


def check_size(width: float, height: float) -> None:
    """Raises Unusable for a picture that is too large."""
    if max(width, height) > LARGEST_SIDE:
        limit = f"{LARGEST_SIDE:,} × {LARGEST_SIDE:,}"
        raise Unusable(f"it is {width:,.0f} × {height:,.0f}, and the limit is {limit}; scale it down")


def checked_bitmap_size(data: bytes) -> tuple[int, int]:
    """The size that a PNG, JPEG or WebP declares. Raises Unusable if that is too large."""
    if kind_of(data) is PNG and len(data) >= _PNG_HEADER.size:
        # Pillow is slow to import, and a command that draws nothing should not wait for it.
        width, height = _PNG_HEADER.unpack_from(data)
    else:
        from engine.art.bitmap_headers import opened

        width, height = opened(data).size
    check_size(width, height)
    return width, height
