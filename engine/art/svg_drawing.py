"""Drawing an SVG with resvg. It is given the checked tree written out afresh, and never the file itself."""

import io
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

import resvg_py

from engine.art.file_kinds import Unusable
from engine.art.fonts import FONT_FILES, liberation
from engine.art.recolouring import recoloured
from engine.art.svg_reading import Drawing, Element

RENDERER_VERSION = resvg_py.__version__

_UNTINTED = "#d8d4e8"
_DOTS_PER_INCH = 96
_NAMESPACES = {"svg": "http://www.w3.org/2000/svg", "xlink": "http://www.w3.org/1999/xlink"}
_NO_OPACITY = re.compile(r"(^|;)\s*opacity\s*:\s*0(\.0*)?\s*(;|$)")


def drawn_as_png(drawing: Drawing, width: int, height: int, pose: str = "", tint: str = "") -> bytes:
    """As large as fits in this size. It changes the Drawing, which serves for one call. Raises Unusable."""
    _declare_prefixes(drawing)
    for element in drawing.elements:
        if pose and "class" in element.attributes:
            _strike_pose(element, pose.split())
        if element.bitmap:
            element.attributes["href"] = _png_link(element.bitmap)
    has_text = any(element.name == "text" for element in drawing.elements)
    try:
        return resvg_py.svg_to_bytes(
            svg_string=recoloured("".join(_written(drawing.root)), tint),
            width=width,
            height=height,
            style_sheet=f"svg{{color:{tint or _UNTINTED}}}",
            dpi=_DOTS_PER_INCH,
            skip_system_fonts=True,
            font_files=[FONT_FILES["bold"], str(liberation("bold").source)] if has_text else None,
            font_family="Lato",
            serif_family="Lato",
            sans_serif_family="Lato",
        )
    except ValueError as error:
        raise Unusable(f"it is not a valid SVG ({error}); export it again as a plain SVG") from error


def _declare_prefixes(drawing: Drawing) -> None:
    """An SVG that was cut from a web page uses prefixes, such as `xlink:`, that it never declares."""
    names = {name for element in drawing.elements for name in (element.tag, *element.attributes)}
    prefixes = {name.partition(":")[0] for name in names if ":" in name}
    for prefix in sorted(prefixes - {"xml", "xmlns"}):
        drawing.root.attributes.setdefault(f"xmlns:{prefix}", _NAMESPACES.get(prefix, "urn:undeclared"))


def _strike_pose(element: Element, words: Sequence[str]) -> None:
    """Shows or hides an element, at the end of its own style, as that outranks every other way of hiding it."""
    classes = element.attributes["class"].split()
    style = element.attributes.get("style", "").strip("; \t\n")
    is_clear = _NO_OPACITY.search(f"opacity:{element.attributes.get('opacity')};{style}")
    declarations = [style.replace("!important", "")] if style else []
    for word in words:
        if f"if-{word}" in classes:
            declarations += ["display:inline", "visibility:visible"]
            if is_clear:
                declarations.append("opacity:1")
        if f"unless-{word}" in classes:
            declarations.append("display:none")
    if any(f"if-{word}" in classes or f"unless-{word}" in classes for word in words):
        element.attributes["style"] = ";".join(declarations)


def _png_link(bitmap: bytes) -> str:
    """An embedded picture, decoded as it would be in a file of its own."""
    from engine.art.bitmaps import decoded

    file = io.BytesIO()
    decoded(bitmap).save(file, "PNG", compress_level=0, icc_profile=None)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"


def _written(element: Element) -> Iterator[str]:
    yield f"<{element.tag}"
    for name, value in element.attributes.items():
        quotable = escape(value, quote=False).replace('"', "&quot;")
        yield f' {name}="{quotable}"'
    yield ">"
    for child in element.children:
        if isinstance(child, str):
            yield escape(child, quote=False)
        else:
            yield from _written(child)
    yield f"</{element.tag}>"
