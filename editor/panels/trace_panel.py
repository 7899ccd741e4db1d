"""Below a run: its moves, and what its rules did."""

from bisect import bisect_left, bisect_right

import dearpygui.dearpygui as dpg

from editor.widgets import look
from engine.core.level import bare
from engine.playtest.recorded_run import Traced

_MOST_LINES = 60
_INDENT = "   "


class TracePanel:
    """What has happened so far. The newest lines are bright."""

    def __init__(self) -> None:
        with dpg.child_window(show=False) as self.panel:
            self._earlier = dpg.add_text("", wrap=0, color=look.MUTED)
            self._latest = dpg.add_text("", wrap=0)

    def show(self, trace: list[Traced], moment: int) -> None:
        """Scrolls to the lines of a moment, or to the last before it."""
        end = bisect_right(trace, moment, key=lambda line: line.moment)
        latest = bisect_left(trace, trace[end - 1].moment, key=lambda line: line.moment) if end else 0
        earlier = trace[max(0, latest - _MOST_LINES) : latest]
        dpg.set_value(self._earlier, _lines(earlier) or "The trace of moves and rules:")
        more = end - latest - _MOST_LINES
        ending = f"\nand {more} more" if more > 0 else ""
        dpg.set_value(self._latest, _lines(trace[latest:end][:_MOST_LINES]) + ending)
        look.scroll_soon(self.panel, self._latest, lambda: dpg.get_item_pos(self._latest)[1] - 2 * look.TEXT_SIZE)


def _lines(lines: list[Traced]) -> str:
    shown = []
    last_source = ""
    for line in lines:
        source = f"{bare(line.source)}: " if line.source not in ("", last_source) else ""
        last_source = line.source
        shown.append(f"{_INDENT * (line.depth + bool(line.source))}{source}{line.words}")
    return "\n".join(shown)
