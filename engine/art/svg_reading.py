"""An SVG or SVGZ file as a tree that is within the limits, and refers to nothing outside itself."""

import re
import zlib
from base64 import b64decode
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes
from xml.parsers import expat

from engine.art.file_kinds import BITMAPS, SVGZ, Unusable, kind_of
from engine.art.picture_limits import (
    DEEPEST_NESTING,
    LARGEST_SVG,
    MOST_EMBEDDED_PIXELS,
    MOST_SHAPES,
    check_size,
    checked_bitmap_size,
)

_URL = re.compile(r"""url\(\s*['"]?([^)'"]*)""")
_PIXELS = re.compile(r"(\d+\.?\d*)(px)?")
_GZIP_FORMAT = 16 + zlib.MAX_WBITS
_SHOWS_A_FILE = ("image", "feImage")
_LONGEST_QUOTE = 60


@dataclass(slots=True)
class Element:
    """One element, with its names as they were written."""

    tag: str
    attributes: dict[str, str]
    children: list["Element | str"] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """The ids that it refers to."""
    bitmap: bytes = b""
    """The picture that it embeds, in place of its `href`."""
    shapes: int | None = None
    """How many shapes drawing it takes, once they have been counted."""

    @property
    def name(self) -> str:
        """Its tag, without a prefix."""
        return self.tag.rpartition(":")[2]

    @property
    def text(self) -> str:
        """The text that lies directly in it."""
        return "".join(child for child in self.children if isinstance(child, str))


class Drawing:
    """A whole file. Making one raises Unusable if it is not fit to be drawn."""

    def __init__(self, data: bytes, *, with_text: bool = True) -> None:
        """One that is only to be judged is quicker to read without the text between its tags."""
        self.elements: list[Element] = []
        self.by_id: dict[str, Element] = {}
        self._open = [Element("", {})]
        self._embedded_pixels = 0
        self._parse(_unzipped(data) if kind_of(data) is SVGZ else data, with_text=with_text)
        self.root = self.elements[0]
        self._count_shapes(self.root, depth=1)

    def _parse(self, data: bytes, *, with_text: bool) -> None:
        if len(data) > LARGEST_SVG:
            raise Unusable("it is larger than the limit of 4 MB for an SVG; simplify it, or save it as a PNG")
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        if with_text:
            parser.CharacterDataHandler = lambda text: self._open[-1].children.append(text)
        parser.EntityDeclHandler = _refuse_entity
        try:
            parser.Parse(data, True)  # noqa: FBT003
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise Unusable(f"it is not a well-formed SVG ({error}); mend that, or export it again") from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes)
        if not self.elements:
            _check_root(element)
        # This sees every element of every picture of a level, and few have a link.
        if "href" in "".join(attributes) or "url(" in "".join(attributes.values()):
            self._take_links(element)
        if "id" in attributes:
            self.by_id[attributes["id"]] = element
        self.elements.append(element)
        self._open[-1].children.append(element)
        self._open.append(element)

    def _take_links(self, element: Element) -> None:
        for name, value in list(element.attributes.items()):
            if name == "href" or name.endswith(":href"):
                self._take_href(element, name)
            elif "url(" in value:
                element.links += [_id_in(link) for link in _URL.findall(value) if not link.startswith("data:")]

    def _take_href(self, element: Element, name: str) -> None:
        """Leaves an `href` in place only if it names a part of this file."""
        link = element.attributes.pop(name).strip()
        if not link or element.name == "a":
            return
        if link.startswith("data:"):
            if element.name in _SHOWS_A_FILE:
                element.bitmap = self._embedded(link)
            return
        element.links.append(_id_in(link))
        # resvg takes a picture's link for a path, even one that starts with "#".
        could_be_a_path = element.name == "image" or (element.name == "feImage" and re.search(r"[/\\]", link))
        if not could_be_a_path:
            element.attributes[name] = link

    def _embedded(self, link: str) -> bytes:
        """The bytes of a `data:` link. What they are is told from them, as exporters often label them wrongly."""
        label, _, payload = link.partition(",")
        data = unquote_to_bytes(payload)
        try:
            if label.endswith("base64"):
                data = b64decode(data + b"==")  # Its padding may have been left off.
        except ValueError:
            raise Unusable("a picture that it embeds is damaged; export it again") from None
        kind = kind_of(data)
        if kind not in BITMAPS:
            what = kind.called if kind else "something that is no picture"
            raise Unusable(f"it embeds {what}; embed a PNG, JPEG or WebP, or paste the shapes in")
        try:
            width, height = checked_bitmap_size(data)
        except Unusable as flaw:
            raise Unusable(f"it embeds a picture that cannot be used: {flaw}") from None
        self._embedded_pixels += width * height
        if self._embedded_pixels > MOST_EMBEDDED_PIXELS:
            raise Unusable(f"it embeds more than the limit of {MOST_EMBEDDED_PIXELS:,} pixels; scale its pictures down")
        return data

    def _count_shapes(self, element: Element, depth: int) -> int:
        """How many shapes drawing an element takes, with every reference followed."""
        if element.shapes is None:
            if depth > DEEPEST_NESTING:
                raise Unusable(f"it is nested more than {DEEPEST_NESTING} deep, or refers to itself without end")
            shapes = 1
            for child in element.children:
                if isinstance(child, Element):
                    shapes += self._count_shapes(child, depth + 1)
            for link in element.links:
                if link in self.by_id:
                    shapes += self._count_shapes(self.by_id[link], depth + 1)
            element.shapes = shapes
            if element.shapes > MOST_SHAPES:
                raise Unusable(f"it expands to more than the limit of {MOST_SHAPES:,} shapes")
        return element.shapes


def _unzipped(data: bytes) -> bytes:
    """An SVGZ's text, or just enough of it to be past the limit."""
    try:
        return zlib.decompressobj(_GZIP_FORMAT).decompress(data, LARGEST_SVG + 1)
    except zlib.error as error:
        raise Unusable(f"it is a damaged SVGZ ({error}); export it again") from None


def _check_root(root: Element) -> None:
    if root.name != "svg":
        raise Unusable(f"it is not an SVG, as it starts with <{root.tag[:_LONGEST_QUOTE]}>")
    sides = (_PIXELS.fullmatch(root.attributes.get(side, "")) for side in ("width", "height"))
    width, height = (float(side[1]) if side else 0 for side in sides)
    check_size(width, height)


def _id_in(link: str) -> str:
    if not link.startswith("#"):
        raise Unusable(f"it refers to {link[:_LONGEST_QUOTE]}, outside itself; export it with its pictures embedded")
    return link.removeprefix("#").strip()


def _refuse_entity(*_: object) -> None:
    raise Unusable(
        "it declares XML entities, which can read other files or expand without end; export it without them: "
        "in Illustrator use Export As rather than Save As, or in Inkscape save it as Plain SVG"
    )
