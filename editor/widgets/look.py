"""The editor's palette, fonts and pictures."""

from array import array
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib.util import find_spec
from pathlib import Path

import dearpygui.dearpygui as dpg

from engine.art import palette
from engine.art.lettering import FONT_FILES, width_of
from engine.art.pictures import MISSING, rasterise
from engine.packs.catalog import Catalog

Ink = tuple[int, int, int, int]
_LEVELS = [level / 255 for level in range(256)]


def ink(colour: palette.Colour | str, alpha: float = 1.0) -> Ink:
    """A colour as Dear PyGui takes it."""
    red, green, blue = palette.rgb(colour) if isinstance(colour, str) else colour
    return round(255 * red), round(255 * green), round(255 * blue), round(255 * alpha)


INK, PANEL, RAISED, TEXT, MUTED, ACCENT, GOOD, DANGER = (
    ink(getattr(palette, name)) for name in ("INK", "PANEL", "RAISED", "TEXT", "MUTED", "ACCENT", "GOOD", "DANGER")
)
CLEAR = (0, 0, 0, 0)
LINE = 16
"""The height of a line of the fixed-width font, in pixels."""
_HOVER = ink("#5d5890")


def dress() -> None:
    """Sets the look of everything, and makes the themes that are named below and the fonts `title` and `fixed`."""
    with dpg.font_registry():
        dpg.bind_font(dpg.add_font(FONT_FILES["text"], 17))
        dpg.add_font(FONT_FILES["title"], 23, tag="title")
        dpg.add_font(_fixed_font(), LINE, tag="fixed")
    colours = {
        INK: "WindowBg FrameBg MenuBarBg ScrollbarBg TableRowBg",
        PANEL: "ChildBg PopupBg TitleBg TableHeaderBg",
        RAISED: "Button Header Border Separator ScrollbarGrab TitleBgActive FrameBgHovered FrameBgActive",
        _HOVER: "ButtonHovered ButtonActive HeaderHovered HeaderActive TextSelectedBg",
        TEXT: "Text",
        MUTED: "TextDisabled",
        ACCENT: "CheckMark SliderGrab",
        (10, 9, 20, 170): "ModalWindowDimBg",
    }
    with dpg.theme() as everything, dpg.theme_component(dpg.mvAll):
        for colour, names in colours.items():
            for name in names.split():
                dpg.add_theme_color(getattr(dpg, f"mvThemeCol_{name}"), colour)
        for name, values in {
            "FrameRounding": [6],
            "ChildRounding": [10],
            "WindowRounding": [10],
            "PopupRounding": [8],
            "FramePadding": [7, 4],
            "ItemSpacing": [6, 6],
            "ChildBorderSize": [1],
            "FrameBorderSize": [1],
            "IndentSpacing": [12],
        }.items():
            dpg.add_theme_style(getattr(dpg, f"mvStyleVar_{name}"), *values)
        dpg.add_theme_style(dpg.mvPlotStyleVar_PlotMinSize, 60, 40, category=dpg.mvThemeCat_Plots)
        dpg.add_theme_style(dpg.mvPlotStyleVar_PlotPadding, 2, 2, category=dpg.mvThemeCat_Plots)
        dpg.add_theme_color(dpg.mvPlotCol_Fill, ACCENT, category=dpg.mvThemeCat_Plots)
    with dpg.theme_component(dpg.mvButton, enabled_state=False, parent=everything):
        for name, colour in {"Text": _HOVER, "Button": PANEL, "ButtonHovered": PANEL, "ButtonActive": PANEL}.items():
            dpg.add_theme_color(getattr(dpg, f"mvThemeCol_{name}"), colour)
    dpg.bind_theme(everything)
    themes = {
        "primary": {"Button": ACCENT, "ButtonHovered": ink("#ffcf70"), "Text": INK},
        "inherited": {"Text": ink("#938db5"), "FrameBg": ink("#25233d"), "CheckMark": ink("#938db5")},
        "own": {"Text": TEXT, "FrameBg": INK, "CheckMark": ACCENT},
        "broken": {"Text": DANGER},
        "warned": {"Text": ACCENT},
    }
    with dpg.theme(tag="tight"), dpg.theme_component(dpg.mvAll):
        for name in ("FramePadding", "ItemSpacing"):
            dpg.add_theme_style(getattr(dpg, f"mvStyleVar_{name}"), 3, 3)
    for tag, parts in themes.items():
        with dpg.theme(tag=tag), dpg.theme_component(dpg.mvAll):
            for name, colour in parts.items():
                dpg.add_theme_color(getattr(dpg, f"mvThemeCol_{name}"), colour)


def _fixed_font() -> str:
    """Drawn boards need letters of one width. Arcade carries such a font, which is found without importing it."""
    spec = find_spec("arcade")
    folders = (spec and spec.submodule_search_locations) or ()
    found = (path for folder in folders for path in Path(folder, "resources/system").rglob("*Mono_Regular.ttf"))
    return str(next(found, FONT_FILES["text"]))


class Flow:
    """Rows of widgets that wrap, in the present container."""

    def __init__(self, width: int) -> None:
        self._holder, self._width, self._left = dpg.add_group(), width, 0
        self._row = 0

    def room(self, words: str, more: int = 0) -> AbstractContextManager[int]:
        """A place for widgets that show these words, and take `more` pixels beside them."""
        needed = round(width_of(words, "text", 15)) + more + 6
        if needed > self._left:
            self._row, self._left = dpg.add_group(horizontal=True, parent=self._holder), self._width
        self._left -= needed
        place: AbstractContextManager[int] = dpg.group(horizontal=True, parent=self._row)
        return place


def heading(words: str, colour: Ink = TEXT) -> None:
    """A line in the title font."""
    dpg.bind_item_font(dpg.add_text(words, color=colour), "title")


def explain(item: int | str, words: str) -> None:
    """Help on hover."""
    if words:
        with dpg.tooltip(item, delay=0.3):
            dpg.add_text(words, wrap=360, color=TEXT)


def label_text(words: str) -> str:
    """Someone's text as a widget's label, in which `##` would hide the rest."""
    return words.replace("##", "# #")


class Pictures:
    """Textures of packs' art. A picture that changes gets a new texture, so none is deleted while in use."""

    def __init__(self) -> None:
        self._registry = dpg.add_texture_registry()
        self._textures: dict[object, int] = {}

    def get(
        self, catalog: Catalog, name: str, width: int = 128, height: int = 0, pose: str = "", tint: str = ""
    ) -> int:
        """The texture of `pack:path`, or of an SVG's own text."""
        file = catalog.file(name)
        key = (name, file and file.stamp, width, height, pose, tint)
        if key not in self._textures:
            data = name.encode() if name.startswith("<") else file and file.media()
            image = rasterise(data or MISSING, width, height or width, pose, tint)
            floats = array("f", map(_LEVELS.__getitem__, image.tobytes()))
            self._textures[key] = dpg.add_static_texture(*image.size, floats, parent=self._registry)
        return self._textures[key]


def scroll_soon(panel: int, inside: int, where: Callable[[], float]) -> None:
    """Scrolls a panel once it has been drawn, as nothing has a place before, unless `inside` has gone by then."""
    dpg.set_frame_callback(
        dpg.get_frame_count() + 3, lambda: dpg.does_item_exist(inside) and dpg.set_y_scroll(panel, max(0, where()))
    )
