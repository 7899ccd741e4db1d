"""The editor's icons, and buttons that show one."""

from collections.abc import Callable

import dearpygui.dearpygui as dpg

from editor.scale import px
from editor.widgets import look
from editor.widgets.pictures import Pictures
from engine.art.pictures import rasterise

SIDE = px(20)
PITCH = SIDE + 8
"""How wide a button is."""
_PIXELS = 2 * SIDE
_FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#fff" stroke-width="2.1" '
    'stroke-linecap="round" stroke-linejoin="round"><path d="{lines}"/><path d="{solid}" fill="#fff"/></svg>'
)
_DRAWINGS = {
    "pencil": ("M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4", "M4 20l.6-3 2.4 2.4z"),
    "eraser": ("M9 20l-6-6L13 4l8 8-8 8zM9 20h12", "M13 4l8 8-4 4-8-8z"),
    "line": ("M5 19L19 5", "M3 18h3v3H3zM18 3h3v3h-3z"),
    "rectangle": ("M3 5h18v14H3z", "M7 9h10v6H7z"),
    "fill": ("M10 4l8 8-7.5 7.5L3 12zM7 2l3 2", "M3 12h15l-7.5 7.5zM20.5 16l1.3 3a1.4 1.4 0 1 1-2.6 0z"),
    "eyedropper": ("M14 7L5 16l-1 4 4-1 9-9M12 5l7 7", "M15 7l3-3a1.5 1.5 0 0 1 2 2l-3 3z"),
    "select": ("M3 7V4h3M10.5 4h3M18 4h3v3M21 11v2M21 17v3h-3M13.5 20h-3M6 20H3v-3M3 13v-2", ""),
    "symmetry-across": ("M12 2v3M12 10.5v3M12 19v3", "M2 9h5v6H2zM17 9h5v6h-5z"),
    "symmetry-down": ("M2 12h3M10.5 12h3M19 12h3", "M9 2h6v5H9zM9 17h6v5H9z"),
    "snap": ("M5 4v9a7 7 0 0 0 14 0V4h-4v9a3 3 0 0 1-6 0V4z", "M5 4h4v3H5zM15 4h4v3h-4z"),
    "mirror-across": ("M15 5v14h7z", "M9 5v14H2z"),
    "mirror-down": ("M5 15h14v7z", "M5 9h14V2z"),
    "turn": ("M19 15a7.5 7.5 0 1 1-1.5-8", "M21 4v6h-6z"),
    "fit": ("M3 9V4h5M16 4h5v5M21 15v5h-5M8 20H3v-5", "M9 10h6v4H9z"),
    "play": ("", "M7 4l13 8-13 8z"),
    "pause": ("", "M6 5h3v14H6zM15 5h3v14h-3z"),
    "step-back": ("M5 5v14", "M19 5v14l-10-7z"),
    "step-on": ("M19 5v14", "M5 5v14l10-7z"),
    "folder": ("", "M3 6h6l2 3h10v10H3z"),
    "file": ("M6 3h8l5 5v13H6zM13 3v6h6", ""),
}
"""Each has lines, and parts that are filled."""


def icon(pictures: Pictures, name: str) -> int:
    """An icon's texture, which is white."""
    lines, solid = _DRAWINGS[name]
    svg = _FRAME.format(lines=lines, solid=solid)
    return pictures.known(svg) or pictures.add(svg, rasterise(svg.encode(), _PIXELS, _PIXELS))


def add_icon_button(pictures: Pictures, name: str, action: Callable[[], object], *, help: str, id: str = "") -> int:
    """Builds one. A script knows it by its id, or else by its icon's name."""
    button: int = dpg.add_image_button(
        icon(pictures, name), width=SIDE, height=SIDE, callback=lambda: action(), user_data=id or name
    )
    look.explain(button, help)
    light(button, is_on=False)
    return button


def light(button: int, *, is_on: bool) -> None:
    """Shows whether what a button stands for is chosen."""
    dpg.bind_item_theme(button, "lit icon" if is_on else "icon")
    dpg.configure_item(button, tint_color=look.INK if is_on else look.TEXT)
