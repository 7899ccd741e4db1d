"""What an SVG may hold that a browser or a drawing program shows, and resvg does not. Each has its remedy."""

import re
from collections.abc import Iterator

from engine.art.letter_coverage import missing_letters_message
from engine.art.svg_reading import Drawing, Element

_TO_PATHS = "convert the text to paths (in Inkscape, Path > Object to Path)"
_STILL = "it is animated, and only its still state is drawn; remove the animation, and use poses"
_UNDRAWN_ELEMENTS = {
    "flowRoot": f"its flowed text (<flowRoot>) is not drawn; {_TO_PATHS}",
    "meshgradient": "its mesh gradient is not drawn; use a linear or radial one, or save it as a PNG",
    "hatch": "its hatching (<hatch>) is not drawn; use a pattern, or save it as a PNG",
    "script": "its <script> is not run; remove it, or save what it draws as a PNG",
    "animate": _STILL,
    "animateMotion": _STILL,
    "animateTransform": _STILL,
    "set": _STILL,
}
_TEXT_ELEMENTS = ("text", "tspan", "textPath")
_COLOUR_PROPERTIES = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
_FONTS_DRAWN = ("lato", "sans-serif", "inherit")
_LONGEST_QUOTE = 40

_COMMENT = re.compile(r"/\*.*?(\*/|$)", re.DOTALL)
_UNREAD_SELECTOR = re.compile(r"@(media|import|keyframes|supports|layer)|~(?!=)|:(?!first-child|hover|focus|active)")
_NUMBER = r"\s*[-+]?[\d.]+%?\s*"
_READ_COLOUR = re.compile(
    rf"#([\da-f]{{3,4}}|[\da-f]{{6}}|[\da-f]{{8}})|(rgb|hsl)a?\({_NUMBER}([, ]{_NUMBER}){{2,3}}\)|url\(.*",
    re.IGNORECASE,
)
_COLOUR_WORDS = ("none", "inherit", "transparent", "currentColor", "context-fill", "context-stroke")
_LONGEST_COLOUR = 80
_UNIT_OR_3D = re.compile(r"\d(px|deg|rad|turn|em|%)|(translate|scale)[XYZ3]|rotate[XYZ3]")


def doubts_in(drawing: Drawing) -> list[str]:
    """Each way in which a picture will not be drawn as it was written, once."""
    doubts: list[str] = []
    for element in drawing.elements:
        doubts += _about_element(element, drawing)
        for name, value in _properties_of(element):
            if doubt := _about_property(name, value):
                doubts.append(doubt)
    return list(dict.fromkeys(doubts))


def _about_element(element: Element, drawing: Drawing) -> Iterator[str]:
    name = element.name
    if name in _UNDRAWN_ELEMENTS:
        yield _UNDRAWN_ELEMENTS[name]
    elif name == "foreignObject" and "requiredExtensions" not in element.attributes:
        yield f"its HTML (<foreignObject>) is not drawn; {_TO_PATHS}, or save it as a PNG"
    elif name in _TEXT_ELEMENTS and (message := missing_letters_message(element.text)):
        yield f"{message}; {_TO_PATHS}"
    elif name == "style":
        yield from _about_selectors(element.text)
    for link in element.links:
        if link not in drawing.by_id:
            yield f"it refers to #{link[:_LONGEST_QUOTE]}, and nothing in it has that id; correct or remove that"


def _about_selectors(sheet: str) -> Iterator[str]:
    for rule in _COMMENT.sub("", sheet).split("}"):
        selector = rule.partition("{")[0].strip()
        if _UNREAD_SELECTOR.search(selector):
            remedy = "select by class or id, or export it with presentation attributes"
            yield f'its style rule "{selector[:_LONGEST_QUOTE]}" is not applied; {remedy}'


def _properties_of(element: Element) -> Iterator[tuple[str, str]]:
    """Its attributes and its CSS declarations, as names and values."""
    yield from element.attributes.items()
    blocks = [element.attributes["style"]] if "style" in element.attributes else []
    if element.name == "style":
        blocks += [rule.rpartition("{")[2] for rule in _COMMENT.sub("", element.text).split("}")]
    for block in blocks:
        for declaration in block.split(";"):
            name, _, value = declaration.partition(":")
            yield name.strip(), value.replace("!important", "").strip()


def _about_property(name: str, value: str) -> str:
    if "var(" in value:
        return "its CSS variables are not read, so their colours come out black; write each value in place of var(…)"
    if name in _COLOUR_PROPERTIES and not _is_read_colour(value.strip()):
        return f'its colour "{value[:_LONGEST_QUOTE]}" is not read; write it as #rrggbb'
    if name == "transform" and _UNIT_OR_3D.search(value):
        return f'its transform "{value[:_LONGEST_QUOTE]}" is not applied; write it with no units, as in rotate(45)'
    if name == "clip-path" and "(" in value and not value.lstrip().startswith("url("):
        return f'its clip-path "{value[:_LONGEST_QUOTE]}" is not applied; use a <clipPath>'
    if name == "font-family" and (font := value.partition(",")[0].strip("'\" ")).lower() not in _FONTS_DRAWN:
        return f'its text is drawn in Lato, not in "{font[:_LONGEST_QUOTE]}"; {_TO_PATHS}'
    return ""


def _is_read_colour(value: str) -> bool:
    if not value or value in _COLOUR_WORDS or _READ_COLOUR.fullmatch(value[:_LONGEST_COLOUR]):
        return True
    from PIL.ImageColor import colormap

    return value.lower() in colormap and value.lower() != "rebeccapurple"  # That one is newer than SVG's list.
