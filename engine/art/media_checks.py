"""Whether a pack's picture or sound is fit to use, judged without drawing or playing it."""

import io
import re
import struct
import wave
from dataclasses import dataclass, field
from hashlib import blake2b
from xml.parsers import expat

LARGEST_SIDE = 4096
LARGEST_SVG = 4 * 2**20
MOST_SHAPES = 200_000
PNG = b"\x89PNG\r\n\x1a\n"

_UNREAD = {b"\xff\xd8\xff": "JPEG", b"GIF8": "GIF", b"BM": "BMP"}
_DEEPEST = 100
_REMEMBERED = 2000
_LINK = re.compile(r"""url\(\s*['"]?([^)'"]*)""")
_judged: dict[tuple[str, bytes], str] = {}


class _Flaw(Exception):
    pass


@dataclass
class _Shape:
    children: list["_Shape"] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    size: int | None = None


def flaw_in(media: str, data: bytes) -> str:
    """Why a file cannot be used as a `picture` or a `sound`, or nothing."""
    key = media, blake2b(data).digest()
    if (flaw := _judged.get(key)) is None:
        if len(_judged) > _REMEMBERED:
            _judged.clear()
        flaw = _judged[key] = _judge(media, data)
    return flaw


def _judge(media: str, data: bytes) -> str:
    try:
        if media == "sound":
            _check_wav(data)
        elif data.startswith(PNG) and len(data) >= 24:
            _check_size(*struct.unpack(">II", data[16:24]))
        elif other := next((name for start, name in _UNREAD.items() if data.startswith(start)), None):
            raise _Flaw(f"it is a {other}; save it as a PNG")
        else:
            _Svg().check(data)
    except _Flaw as flaw:
        return str(flaw)
    return ""


def _check_wav(data: bytes) -> None:
    try:
        with wave.open(io.BytesIO(data)) as sound:
            if sound.getsampwidth() > 2 or sound.getnchannels() > 2:
                raise _Flaw("it must be 8-bit or 16-bit, and mono or stereo")
    except (wave.Error, EOFError, RuntimeError):
        raise _Flaw("it is not an uncompressed WAV file") from None


def _check_size(width: float, height: float) -> None:
    if max(width, height) > LARGEST_SIDE:
        raise _Flaw(f"it is {width:,.0f} × {height:,.0f}, and the limit is {LARGEST_SIDE:,} × {LARGEST_SIDE:,}")


class _Svg:
    def __init__(self) -> None:
        self._open = [_Shape()]
        self._named: dict[str, _Shape] = {}

    def check(self, data: bytes) -> None:
        if len(data) > LARGEST_SVG:
            raise _Flaw("it is not a PNG, and is larger than the limit of 4 MB for an SVG")
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.EntityDeclHandler = self._entity
        try:
            parser.Parse(data, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise _Flaw(f"it is neither a PNG nor a well-formed SVG ({error})") from None
        self._size(self._open[0], 0)

    def _entity(self, *_: object) -> None:
        raise _Flaw("it declares XML entities, which can read other files or expand without end")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == 1:
            if tag.rpartition(":")[2] != "svg":
                raise _Flaw("it is neither a PNG nor an SVG")
            sides = (re.fullmatch(r"(\d+\.?\d*)(px)?", attributes.get(side, "")) for side in ("width", "height"))
            _check_size(*(float(side[1]) if side else 0 for side in sides))
        shape = _Shape()
        for name, value in attributes.items():
            for link in [value.strip()] if name.rpartition(":")[2] == "href" else _LINK.findall(value):
                if link.startswith("#"):
                    shape.links.append(link[1:])
                elif not link.startswith(("data:image/png", "data:image/jpeg")):
                    raise _Flaw(f"it refers to {link[:60]}, outside itself")
        if "id" in attributes:
            self._named[attributes["id"]] = shape
        self._open[-1].children.append(shape)
        self._open.append(shape)

    def _size(self, shape: _Shape, depth: int) -> int:
        """How many shapes drawing this one takes, with every reference followed."""
        if shape.size is None:
            if depth > _DEEPEST:
                raise _Flaw(f"it is nested more than {_DEEPEST} deep, or refers to itself without end")
            parts = shape.children + [self._named[link] for link in shape.links if link in self._named]
            shape.size = 1 + sum(self._size(part, depth + 1) for part in parts)
            if shape.size > MOST_SHAPES:
                raise _Flaw(f"it expands to more than the limit of {MOST_SHAPES:,} shapes")
        return shape.size
