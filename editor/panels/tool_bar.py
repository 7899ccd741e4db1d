"""The row of icons above the canvas: the tools, symmetry and snapping, and the layer that is worked on."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.boards.reorienting import Reorientation
from editor.scale import px
from editor.state.menus import MenuItem
from editor.tools.kit import TOOLS, Kit, Tool
from editor.tools.toolbox import Toolbox
from editor.widgets import icons, look
from editor.widgets.flow import Flow
from editor.widgets.pictures import Pictures

_ALL_LAYERS = "All layers"
_LAYER_WIDTH = px(112)
_GAP = px(8)
_SYMMETRIES = {
    Reorientation.MIRROR_ACROSS: "Symmetry: draws in the left and the right half at once.",
    Reorientation.MIRROR_DOWN: "Symmetry: draws in the top and the bottom half at once.",
}
_SELECTION_ITEMS = ("mirror-across", "mirror-down", "turn")


class ToolBar:
    """Its lights follow the kit, whatever has changed that."""

    def __init__(self, pictures: Pictures, kit: Kit, items: Mapping[str, MenuItem]) -> None:
        self._pictures = pictures
        self._kit = kit
        self._items = items
        self._switches: dict[int, Callable[[], bool]] = {}
        self._lit: dict[int, bool] = {}

    def build(self, flow: Flow, toolbox: Toolbox[Any], *, fit: Callable[[], object]) -> None:
        """Fills some of a row."""
        self._switches = {}
        self._lit = {}
        for tool in TOOLS:
            self._add_item(flow, tool.id, is_on=partial(self._is_in_hand, tool))
        self._add_gap(flow)
        for how, words in _SYMMETRIES.items():
            is_on = partial(self._kit.mirrors.__contains__, how)
            self._add(flow, f"symmetry-{how.value}", partial(self._switch_mirror, how), words=words, is_on=is_on)
        if toolbox.can_snap:
            self._add(flow, "snap", self._switch_snapping, words="Snaps to a grid.", is_on=lambda: self._kit.snaps)
        self._add_gap(flow)
        for item_id in _SELECTION_ITEMS:
            self._add_item(flow, item_id)
        self._add_gap(flow)
        self._add(
            flow, "fit", fit, words="Shows everything. The wheel zooms. To pan, drag with Space or the middle button."
        )
        if len(toolbox.board.layers) > 1:
            self._add_layers(flow, toolbox.board.layers)

    def follow_kit(self) -> None:
        """Lights what is chosen."""
        for button, is_on in self._switches.items():
            if self._lit.get(button, False) != is_on():
                self._lit[button] = is_on()
                icons.light(button, is_on=is_on())

    def _add_item(self, flow: Flow, item_id: str, *, is_on: Callable[[], bool] | None = None) -> None:
        item = self._items[item_id]
        self._add(flow, item_id, item.run, words=f"{item.label} ({item.keys}). {item.help}", is_on=is_on)

    def _add(
        self,
        flow: Flow,
        name: str,
        action: Callable[[], object],
        *,
        words: str,
        is_on: Callable[[], bool] | None = None,
    ) -> None:
        with flow.room("", icons.PITCH):
            button = icons.add_icon_button(self._pictures, name, action, help=words, id=f"tool.{name}")
        if is_on:
            self._switches[button] = is_on

    def _add_gap(self, flow: Flow) -> None:
        with flow.room("", _GAP):
            dpg.add_spacer(width=_GAP)

    def _add_layers(self, flow: Flow, layers: Mapping[str, str]) -> None:
        ids = {_ALL_LAYERS: ""} | {label: layer for layer, label in reversed(list(layers.items()))}

        def choose(_: int, label: str) -> None:
            self._kit.layer = ids[label]

        with flow.room("", _LAYER_WIDTH):
            chosen = layers.get(self._kit.layer, _ALL_LAYERS)
            combo = dpg.add_combo(
                list(ids), default_value=chosen, width=_LAYER_WIDTH, callback=choose, user_data="layer"
            )
            look.explain(
                combo, "With one layer chosen, those over it fade, and only it is erased, picked and selected."
            )

    def _is_in_hand(self, tool: Tool) -> bool:
        return self._kit.tool is tool

    def _switch_mirror(self, how: Reorientation) -> None:
        self._kit.mirrors ^= {how}

    def _switch_snapping(self) -> None:
        self._kit.snaps = not self._kit.snaps
