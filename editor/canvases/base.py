"""What all canvases share: a draft that a gesture changes, tools, and drawing with zoom and pan."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from math import cos, dist, sin
from typing import Any, NamedTuple

import dearpygui.dearpygui as dpg

from editor.model.subject import Subject
from editor.model.toml_edits import dig
from editor.model.verdicts import Verdict
from editor.widgets import look
from engine.packs.diagnostics import Diagnostic
from schemas.grids import LARGEST_BOARD

Point = tuple[float, float]
Cell = tuple[int, int]
CELL = 100
"""A board's cell, in the canvas's own units."""


class Tool(NamedTuple):
    """Something in the palette."""

    kind: str
    name: str
    help: str
    art: str = ""
    tint: str = ""

    @property
    def id(self) -> str:
        """What tells it from the other tools."""
        return f"{self.kind} {self.name}".strip()


@dataclass
class Viewing:
    """What outlasts an edit: the zoom, the tool, and each canvas's own settings."""

    origin: Point = (0, 0)
    zoom: float = 0.0
    fitted: bool = True
    tool: str = ""
    scrolled: float = 0
    settings: dict[str, int] = field(default_factory=dict)


class Canvas:
    """A gesture changes `draft`, and its end makes the difference one edit."""

    def __init__(self, subject: Subject, pictures: look.Pictures, viewing: Viewing) -> None:
        self.subject, self.pictures, self.viewing = subject, pictures, viewing
        self.draft: dict[str, Any] = deepcopy(subject.data)
        self.verdict: Verdict | None = None
        self.layer: int | str = 0
        self.room: Point = (1, 1)
        self.stale = True
        """It must be painted again."""
        self.note = ""
        self.faults: Sequence[Diagnostic] = ()
        """The definition's own problems."""
        self.tools = list(self.palette())

    @property
    def tool(self) -> Tool:
        """The chosen tool."""
        return next(
            (tool for tool in self.tools if tool.id == self.viewing.tool),
            self.tools[0] if self.tools else Tool("", "", ""),
        )

    def palette(self) -> Iterable[Tool]:
        """Its tools."""
        return ()

    def controls(self, flow: look.Flow) -> None:
        """Builds its own buttons and settings. They keep their places, even when they cannot be used."""

    def seek(self, fault: Diagnostic) -> None:
        """Turns to the part that has a problem."""

    def extent(self) -> Point:
        """How large it is, in its own units."""
        return 400, 400

    def paint(self) -> None:
        """Draws everything. For a definition with no canvas of its own, that is its picture."""
        for name, shape in self.subject.shape.keys.items():
            if shape.options == ("picture",) and (picture := self.subject.picture(str(self.draft.get(name, "")))):
                self.image(
                    picture, (200, 200), (400, 400), tint=getattr(self.subject.definition, "tint", ""), pixels=384
                )
                return
        self.note = "Edit this definition in the inspector on the right."

    def press(self, at: Point, erase: bool) -> None:
        """A button went down. The right one erases."""

    def drag(self, at: Point, erase: bool) -> None:
        """The pointer moved with the button down."""

    def release(self) -> None:
        """The gesture is over."""
        self.commit()

    def commit(self) -> None:
        """Makes what has changed in the draft one edit."""
        old, self.stale = self.subject.data, True
        self.subject.put(
            {(key,): self.draft.get(key) for key in {**old, **self.draft} if self.draft.get(key) != old.get(key)}
        )

    def button(self, flow: look.Flow, label: str, words: str, action: Callable[[], object], able: bool = True) -> None:
        """A button that changes the draft, as one edit."""
        with flow.room(label, 16):
            self._button(label, words, action, able)

    def _button(self, label: str, words: str, action: Callable[[], object], able: bool) -> None:
        def pressed() -> None:
            action()
            self.commit()

        look.explain(dpg.add_button(label=label, callback=pressed, enabled=able), words)

    def setting(self, flow: look.Flow, label: str, low: int, high: int) -> None:
        """A number that changes only what is shown."""

        def changed(_: int, value: int) -> None:
            self.viewing.settings[label], self.stale = value, True

        value = self.viewing.settings.get(label, low)
        bounds = {"min_value": low, "max_value": high, "min_clamped": True, "max_clamped": True}
        with flow.room(label, 110):
            dpg.add_text(label, color=look.MUTED)
            dpg.add_input_int(default_value=value, width=104, callback=changed, **bounds)

    def fit(self) -> None:
        """Shows all of it."""
        (width, height), (wide, tall) = self.extent(), self.room
        zoom = self.viewing.zoom = max(0.01, min((wide - 24) / width, (tall - 24) / height, 1.3))
        self.viewing.origin = (wide - width * zoom) / 2, (tall - height * zoom) / 2

    def shown(self, at: Sequence[float]) -> Point:
        """Where a point is in the panel."""
        (x, y), zoom = self.viewing.origin, self.viewing.zoom
        return x + at[0] * zoom, y + at[1] * zoom

    def image(
        self,
        name: str,
        at: Point,
        size: Point,
        angle: float = 0,
        pose: str = "",
        tint: str = "",
        alpha: float = 1,
        pixels: int = 128,
    ) -> None:
        """Draws a picture by its middle. A negative width mirrors it."""
        texture = self.pictures.get(
            self.subject.catalog, name, pixels, round(pixels * size[1] / abs(size[0])), pose, tint
        )
        corners = ((x * size[0] / 2, y * size[1] / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        turned = (
            self.shown((at[0] + x * cos(angle) - y * sin(angle), at[1] + x * sin(angle) + y * cos(angle)))
            for x, y in corners
        )
        dpg.draw_image_quad(texture, *turned, color=(255, 255, 255, round(255 * alpha)), parent=self.layer)

    def line(self, points: Iterable[Sequence[float]], colour: look.Ink, width: float) -> None:
        """Draws a line through points."""
        dpg.draw_polyline(
            [self.shown(point) for point in points],
            color=colour,
            thickness=max(1, width * self.viewing.zoom),
            parent=self.layer,
        )

    def disc(self, at: Sequence[float], pixels: float, fill: look.Ink, edge: look.Ink = look.INK) -> None:
        """Draws a circle whose size is in pixels."""
        dpg.draw_circle(self.shown(at), pixels, fill=fill, color=edge, thickness=2, parent=self.layer)

    def box(self, at: Point, size: Point, fill: look.Ink, edge: look.Ink = look.CLEAR) -> None:
        """Draws a rectangle by its middle."""
        first, last = (self.shown((at[0] + way * size[0] / 2, at[1] + way * size[1] / 2)) for way in (-1, 1))
        dpg.draw_rectangle(first, last, fill=fill, color=edge, thickness=3, parent=self.layer)

    def words(self, at: Point, words: str, colour: look.Ink = look.TEXT) -> None:
        """Draws a few letters by their middle."""
        x, y = self.shown(at)
        dpg.draw_text((x - 4 * len(words), y - 9), words, size=17, color=colour, parent=self.layer)


class Board(Canvas):
    """A canvas of cells. A stroke paints again only the cells that it changes."""

    rows = columns = 1
    _last: Point = (0, 0)
    _stroked: set[Cell]

    @property
    def detailed(self) -> bool:
        """Whether cells are large enough for pictures."""
        return self.viewing.zoom * CELL >= 20

    def extent(self) -> Point:
        return self.columns * CELL, self.rows * CELL

    def middle(self, cell: Cell) -> Point:
        """Where a cell is."""
        return (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL

    def cell_at(self, at: Point) -> Cell | None:
        """The cell at a point."""
        column = int(at[0] // CELL)
        row = round((at[1] - self.middle((0, 0))[1]) / (self.middle((1, 0))[1] - self.middle((0, 0))[1]))
        near = min(
            ((row + r, column + c) for r in (-1, 0, 1) for c in (-1, 0, 1)),
            key=lambda cell: dist(self.middle(cell), at),
        )
        return near if 0 <= near[0] < self.rows and 0 <= near[1] < self.columns else None

    def paint(self) -> None:
        margin = CELL * self.viewing.zoom
        for cell in ((row, column) for row in range(self.rows) for column in range(self.columns)):
            x, y = self.shown(self.middle(cell))
            if -margin < x < self.room[0] + margin and -margin < y < self.room[1] + margin:
                self.paint_cell(cell)
        for faulty in filter(None, map(self.cell_of, self.faults)):
            self.box(self.middle(faulty), (CELL, CELL), look.CLEAR, look.DANGER)

    def cell_of(self, fault: Diagnostic) -> Cell | None:
        """The cell that has a problem: one of a drawing, a piece's `at`, or a place in a list of rows."""
        path = fault.path[len(self.subject.table.path) :]
        place: Any = dig(self.subject.data, path) if path[-1:] == ("at",) else fault.cell or path[1:]
        whole = isinstance(place, list | tuple) and len(place) == 2 and all(isinstance(n, int) for n in place)
        return (place[0], place[1]) if whole else None

    def paint_cell(self, cell: Cell) -> None:
        """Draws a cell, over whatever was there."""

    def touch(self, cell: Cell, erase: bool) -> None:
        """Uses the tool on a cell."""

    def store(self) -> None:
        """Writes what strokes have changed into the draft."""

    def press(self, at: Point, erase: bool) -> None:
        self._last, self._stroked = at, set()
        self.drag(at, erase)

    def drag(self, at: Point, erase: bool) -> None:
        (x, y), steps = self._last, int(dist(self._last, at) / 30) + 1
        for step in range(1, steps + 1):
            cell = self.cell_at((x + (at[0] - x) * step / steps, y + (at[1] - y) * step / steps))
            if cell and cell not in self._stroked:
                self._stroked.add(cell)
                self.touch(cell, erase)
                self.paint_cell(cell)
        self._last = at

    def release(self) -> None:
        if self._stroked:
            self.store()
        self.commit()

    def resize(self, rows: int, columns: int) -> None:
        """Changes the board's size in the draft."""

    def controls(self, flow: look.Flow) -> None:
        for label, size in (("Rows", self.rows), ("Columns", self.columns)):
            with flow.room(f"{label} 00", 58):
                dpg.add_text(f"{label} {size}", color=look.MUTED)
                for sign, words, by in (("–", "Fewer", -1), ("+", "More", 1)):
                    rows, columns = self.rows + by * (label == "Rows"), self.columns + by * (label != "Rows")
                    able = min(rows, columns) > 0 and max(rows, columns) <= LARGEST_BOARD + 2
                    self._button(sign, f"{words} {label.lower()}", partial(self.resize, rows, columns), able)
