"""What keys and menus do on the canvas: taking up tools, and changing what is selected."""

from collections.abc import Callable
from functools import partial
from typing import Any

from editor.model.boards.reorienting import Reorientation
from editor.state.context import Context
from editor.state.menus import MenuItem, Shortcut
from editor.tools.gestures import Press
from editor.tools.kit import SELECT, TOOLS
from editor.tools.toolbox import Toolbox
from engine.core.errors import UserError
from engine.core.grids import ARROWS, Step

_REORIENTATIONS = (
    ("mirror-across", "Mirror left to right", "X", Reorientation.MIRROR_ACROSS),
    ("mirror-down", "Mirror top to bottom", "Y", Reorientation.MIRROR_DOWN),
    ("turn", "Turn clockwise", "Z", Reorientation.TURN),
)


class DrawingActions:
    """Each change to the board is one step that can be undone."""

    def __init__(self, context: Context) -> None:
        self._drawing = context.drawing
        self._kit = context.drawing.kit
        self._status = context.status

    def items(self) -> list[MenuItem]:
        """The Draw menu."""
        item = partial(MenuItem, can_run=lambda: self._drawing.toolbox is not None)
        items = [
            item(tool.id, tool.label, partial(self._kit.take_tool, tool), [Shortcut(tool.key)], help=tool.help)
            for tool in TOOLS
        ]
        items.append(item("select-all", "Select all", self.select_all, [Shortcut("A", ctrl=True)]))
        items.append(item("select-none", "Select nothing", self._kit.let_go, [Shortcut("Escape")]))
        for item_id, label, key, how in _REORIENTATIONS:
            words = "It acts on what is selected or pasted, or else on the whole board."
            items.append(item(item_id, label, partial(self.reorient, how), [Shortcut(key)], help=words))
        for arrow, step in ARROWS.items():
            for far in (False, True):
                keys = [Shortcut(arrow.title(), shift=far)]
                items.append(
                    item(f"nudge-{keys[0]}", "Nudge", partial(self.nudge, step, far=far), keys, is_listed=False)
                )
        return items

    def select_all(self) -> None:
        """Selects the whole board."""
        self._kit.take_tool(SELECT)
        self._change(lambda toolbox: toolbox.select_all())

    def reorient(self, how: Reorientation) -> None:
        """Mirrors or turns what is pasted, or what is selected, or else everything."""
        kit = self._kit
        if kit.stamp:
            kit.stamp = kit.stamp.reoriented(how)
            return
        if kit.selected:
            self._change(lambda toolbox: toolbox.reorient(how))
        elif whole := self._drawing.toolbox:
            whole.select_all()
            try:
                self._change(lambda toolbox: toolbox.reorient(how))
            finally:
                kit.let_go()

    def nudge(self, step: Step, *, far: bool) -> None:
        """Moves what is selected."""
        if self._drawing.has_selection:
            self._change(lambda toolbox: toolbox.nudge(step, far=far))

    def copy(self) -> bool:
        """Copies what is selected, and says whether there was anything."""
        drawing = self._drawing
        drawing.clip = drawing.toolbox.copy() if drawing.toolbox and drawing.has_selection else None
        if drawing.clip:
            self._status.tell("Copied the selection")
        return drawing.clip is not None

    def cut(self) -> None:
        """Copies what is selected, and takes it away."""
        if self._drawing.has_selection and self.copy():
            self.delete()

    def paste(self) -> bool:
        """Has what was copied follow the pointer, and says whether that was a part of a board."""
        drawing = self._drawing
        if drawing.clip is None:
            return False
        if drawing.toolbox is None or not drawing.toolbox.takes(drawing.clip):
            raise UserError(
                "what was copied goes on the canvas of a level of the same game, with cells of the same shape"
            )
        self._kit.let_go()
        self._kit.stamp = drawing.clip
        self._status.tell("Click to put it down. X and Y mirror it, Z turns it, and Esc drops it.")
        return True

    def delete(self) -> bool:
        """Takes away what is selected, or else what is under the pointer. Says whether the key was the canvas's."""
        drawing = self._drawing
        if drawing.has_selection:
            self._change(lambda toolbox: toolbox.delete())
        elif drawing.toolbox and (pointer := drawing.pointer):
            self._change(lambda toolbox: toolbox.erase(Press(pointer, pixel=drawing.pixel)).start())
        else:
            return False
        return True

    def _change(self, change: Callable[[Toolbox[Any]], object]) -> None:
        if toolbox := self._drawing.toolbox:
            change(toolbox)
            toolbox.board.commit()
