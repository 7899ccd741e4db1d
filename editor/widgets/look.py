"""The editor's palette, fonts and themes."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import lru_cache

import dearpygui.dearpygui as dpg

from editor.scale import px, scale
from editor.widgets import start_files
from engine.art import palette
from engine.art.lettering import width_of

Ink = tuple[int, int, int, int]


def ink(colour: palette.Colour | str, alpha: float = 1.0) -> Ink:
    """A colour as Dear PyGui takes it."""
    red, green, blue = palette.rgb(colour) if isinstance(colour, str) else colour
    return round(255 * red), round(255 * green), round(255 * blue), round(255 * alpha)


INK = ink(palette.INK)
PANEL = ink(palette.PANEL)
RAISED = ink(palette.RAISED)
TEXT = ink(palette.TEXT)
MUTED = ink(palette.MUTED)
ACCENT = ink(palette.ACCENT)
GOOD = ink(palette.GOOD)
DANGER = ink(palette.DANGER)
CLEAR = (0, 0, 0, 0)
_HOVER = ink("#5d5890")
_INHERITED = ink("#938db5")
_BEHIND_DIALOGS = (10, 9, 20, 170)

TEXT_SIZE = px(17)
SMALL_TEXT_SIZE = px(15)
"""That of the labels on plots."""
_MEASURED_SIZE = 15
"""Lettering of this size is as wide as Dear PyGui draws the editor's text."""
_TITLE_SIZE = px(23)
LINE = px(16)
"""The height of a line of the fixed-width font, in pixels."""
_SPACING = 6
SPACING = px(_SPACING)
"""The pixels between two widgets."""
_SCROLLBAR = 14
SCROLLBAR = px(_SCROLLBAR)
_HELP_DELAY = 0.3
_HELP_WIDTH = px(360)
_FRAMES_TO_SETTLE = 3

NO_THEME = 0
_USES = {
    INK: ("WindowBg", "FrameBg", "MenuBarBg", "ScrollbarBg", "TableRowBg"),
    PANEL: ("ChildBg", "PopupBg", "TitleBg", "TableHeaderBg"),
    RAISED: (
        *("Button", "Header", "Border", "Separator", "ScrollbarGrab"),
        *("TitleBgActive", "FrameBgHovered", "FrameBgActive"),
    ),
    _HOVER: ("ButtonHovered", "ButtonActive", "HeaderHovered", "HeaderActive", "TextSelectedBg"),
    TEXT: ("Text",),
    MUTED: ("TextDisabled",),
    ACCENT: ("CheckMark", "SliderGrab"),
    _BEHIND_DIALOGS: ("ModalWindowDimBg",),
}
_STYLES = {
    "FrameRounding": (6,),
    "ChildRounding": (10,),
    "WindowRounding": (10,),
    "PopupRounding": (8,),
    "FramePadding": (7, 4),
    "ItemSpacing": (_SPACING, _SPACING),
    "WindowPadding": (8, 8),
    "ItemInnerSpacing": (4, 4),
    "CellPadding": (4, 2),
    "ScrollbarSize": (_SCROLLBAR,),
    "ChildBorderSize": (1,),
    "FrameBorderSize": (1,),
    "IndentSpacing": (12,),
}
_DISABLED_BUTTON = {"Text": _HOVER, "Button": PANEL, "ButtonHovered": PANEL, "ButtonActive": PANEL}
_THEMES = {
    "primary": {"Button": ACCENT, "ButtonHovered": ink("#ffcf70"), "Text": INK},
    "lit icon": {"Button": ACCENT, "ButtonHovered": ink("#ffcf70")},
    "popup": {"WindowBg": INK, "PopupBg": INK, "ChildBg": INK, "Border": _HOVER, "FrameBg": PANEL},
    "picker": {"Button": INK},
    "slot": {"Button": PANEL, "Text": MUTED},
    "unseen": dict.fromkeys(("Button", "ButtonHovered", "ButtonActive", "Border", "BorderShadow"), PANEL),
    "tabs": {"ChildBg": INK},
    "columns": {"ChildBg": INK},
    "panel": {"ChildBg": PANEL},
    "open tab": {"Button": RAISED, "Border": RAISED},
    "tab": {"Button": INK, "Border": INK, "Text": MUTED},
    "splitter": {"Button": INK, "Border": INK, "ButtonActive": ACCENT},
    "inherited": {"Text": _INHERITED, "FrameBg": ink("#25233d"), "CheckMark": _INHERITED},
    "own": {"Text": TEXT, "FrameBg": INK, "CheckMark": ACCENT},
    "broken": {"Text": DANGER},
    "menu": {"WindowBg": INK, "PopupBg": INK, "ChildBg": INK, "Border": _HOVER},
    "card": {"TableBorderStrong": _HOVER},
    "quiet": {"Button": PANEL, "Border": PANEL},
    "joined": {"FrameBgHovered": RAISED, "FrameBg": RAISED},
}
_THEME_STYLES: dict[str, Mapping[str, tuple[float, ...]]] = {
    "picker": {"ButtonTextAlign": (0, 0.5)},
    "tabs": {"ItemSpacing": (2, 0)},
    "icon": {"FramePadding": (4, 3)},
    "lit icon": {"FramePadding": (4, 3)},
    "tight": {"FramePadding": (3, 3), "ItemSpacing": (3, 3)},
    "menu": {"FramePadding": (0, 0)},
    "card": {"CellPadding": (5, 3), "ItemSpacing": (_SPACING, 4)},
    "quiet": {"FramePadding": (4, 2), "ItemSpacing": (2, 2)},
    "columns": {"ItemSpacing": (0, 0)},
    "panel": {"ItemSpacing": (_SPACING, _SPACING)},
    "solid": {"FramePadding": (0, 0), "ItemSpacing": (0, 0)},
    "expression": {"FramePadding": (7, 4.5)},
    "joined": {"FramePadding": (0, 4.5), "FrameRounding": (0,), "FrameBorderSize": (0,)},
}


def dress() -> None:
    """Sets the look of everything. It makes the fonts `title` and `fixed`, and the themes above."""
    with start_files.at_hand(), dpg.font_registry():
        dpg.bind_font(dpg.add_font(start_files.TEXT_FONT, TEXT_SIZE))
        dpg.add_font(start_files.TITLE_FONT, _TITLE_SIZE, tag="title")
        dpg.add_font(start_files.FIXED_FONT, LINE, tag="fixed")
    dpg.bind_theme(_theme_of_everything())
    for tag in _THEMES | _THEME_STYLES:
        with dpg.theme(tag=tag), dpg.theme_component(dpg.mvAll):
            _add_colours(_THEMES.get(tag, {}))
            _add_styles(_THEME_STYLES.get(tag, {}))


def _theme_of_everything() -> int:
    theme: int = dpg.add_theme()
    with dpg.theme_component(dpg.mvAll, parent=theme):
        _add_colours({use: colour for colour, uses in _USES.items() for use in uses})
        _add_styles(_STYLES)
    with dpg.theme_component(dpg.mvButton, enabled_state=False, parent=theme):
        _add_colours(_DISABLED_BUTTON)
    return theme


def _add_colours(colours: Mapping[str, Ink]) -> None:
    for name, colour in colours.items():
        dpg.add_theme_color(getattr(dpg, f"mvThemeCol_{name}"), colour)


def _add_styles(styles: Mapping[str, tuple[float, ...]]) -> None:
    for name, values in styles.items():
        factor = 1 if name.endswith("Align") else scale()
        dpg.add_theme_style(getattr(dpg, f"mvStyleVar_{name}"), *(value * factor for value in values))


def heading(words: str, colour: Ink = TEXT) -> None:
    """A line in the title font."""
    dpg.bind_item_font(dpg.add_text(words, color=colour), "title")


def explain(item: int | str, words: str) -> None:
    """Help on hover."""
    if words:
        with dpg.tooltip(item, delay=_HELP_DELAY):
            dpg.add_text(words.replace("`", ""), wrap=_HELP_WIDTH, color=TEXT)


@lru_cache(maxsize=4096)
def text_width(words: str) -> int:
    """How wide a line will be, in pixels. It is known before anything has been drawn."""
    return px(width_of(words, "text", _MEASURED_SIZE))


def cut_to(words: str, width: int) -> str:
    """As many whole words of a line as fit."""
    kept = words.replace("`", "").split()
    if text_width(" ".join(kept)) <= width:
        return " ".join(kept)
    while kept and text_width(" ".join(kept) + "…") > width:
        kept.pop()
    return " ".join(kept).rstrip(".,:") + "…"


def cut_short(words: str, width: int) -> str:
    """As many letters of a line as fit."""
    kept = " ".join(words.split())[: max(1, width)]
    if text_width(kept) <= width:
        return kept
    fitting = bisect_right(range(len(kept)), width, key=lambda count: text_width(kept[:count] + "…"))
    return kept[: max(0, fitting - 1)] + "…"


def label_text(words: str) -> str:
    """Someone's text as a widget's label, in which `##` would hide the rest."""
    return words.replace("##", "# #")


def scroll_soon(panel: int, inside: int, where: Callable[[], float]) -> None:
    """Scrolls a panel once it has been drawn, as nothing has a place before, unless `inside` has gone by then."""

    def scroll() -> None:
        if dpg.does_item_exist(inside):
            dpg.set_y_scroll(panel, max(0, where()))

    dpg.set_frame_callback(dpg.get_frame_count() + _FRAMES_TO_SETTLE, scroll)
