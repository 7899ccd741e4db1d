"""Brood's canvas: cells and gaps, birds and stacks of eggs, and the solution step by step."""

from collections.abc import Iterable
from math import pi
from typing import Any

import dearpygui.dearpygui as dpg

from editor.canvases.base import CELL, Board, Cell, Point, Tool, Viewing
from editor.model.subject import Subject
from editor.widgets import look
from editor.widgets.forms import on
from engine.core.session import Session
from engine.games.brood.rules.board import FACINGS, STEPS
from engine.games.brood.rules.game import Brood
from schemas import brood
from schemas.grids import rows_in


class BroodCanvas(Board):
    """While a step of the solution is shown, a click goes back to the start."""

    def __init__(self, subject: Subject, pictures: look.Pictures, viewing: Viewing) -> None:
        super().__init__(subject, pictures, viewing)
        rows = [row.strip() for row in rows_in(self.draft.get("grid", "."))]
        self.rows, self.columns = len(rows), max(map(len, rows))
        self.grid = [list(row.ljust(self.columns, brood.GAP)) for row in rows]
        self.theme = subject.lookup(brood.Theme, self.draft.get("theme"))
        self.draft.setdefault("birds", [])
        self.step = 0
        self._held: dict[str, Any] | None = None
        self._moved = False
        self._pieces: dict[Cell, list[tuple[str, dict[str, Any]]]] = {}

    def palette(self) -> Iterable[Tool]:
        yield Tool(
            "Move",
            "",
            "Drag a piece to move it. Click a bird to turn it, or an egg to raise its count. Right-click removes.",
        )
        yield Tool("Turf", "", "Paint active cells.")
        yield Tool("Gap", "", "Paint gaps.")
        for kind, model in (("bird", brood.Bird), ("egg", brood.Egg)):
            for name in self.subject.names(kind):
                if piece := self.subject.lookup(model, name):
                    yield Tool(kind, name, f"{piece.title} {kind}: {piece.about}", piece.art, piece.tint)

    def controls(self, flow: look.Flow) -> None:
        super().controls(flow)
        with flow.room("Solution", 66):
            dpg.add_text("Solution", color=look.MUTED)
            for name, arrow, by in (("step back", dpg.mvDir_Left, -1), ("step on", dpg.mvDir_Right, 1)):
                button = dpg.add_button(arrow=True, direction=arrow, callback=on(self._go, by), user_data=name)
                look.explain(button, "Steps through the shortest win.")

    def resize(self, rows: int, columns: int) -> None:
        self.grid = [(row + [brood.ACTIVE] * columns)[:columns] for row in (self.grid + [[]] * rows)[:rows]]
        for key in ("birds", "eggs"):
            self.draft[key] = [piece for piece in self.draft[key] if piece["at"][0] < rows and piece["at"][1] < columns]
        self.store()

    def store(self) -> None:
        rows = ["".join(row) for row in self.grid]
        if rows != [row.strip() for row in rows_in(self.subject.data.get("grid", "."))]:
            self.draft["grid"] = "\n".join(rows) + "\n"

    def paint(self) -> None:
        shown, moves = self.draft, self.verdict.moves if self.verdict else ()
        self.note = ""
        if self.step and self.subject.level:
            session = Session(Brood(self.subject.level), 0)
            session.play_all(moves[: self.step])
            shown, self.note = (
                session.report()["state"],
                f"After move {self.step} of {len(moves)}: {moves[self.step - 1]}. Click the board to edit again.",
            )
        self._index(shown)
        super().paint()
        for cell in self.verdict.unused if self.verdict and not self.step else ():
            self.note = "The solution never uses what is outlined in yellow."
            self.box(self.middle(cell), (CELL - 8, CELL - 8), look.CLEAR, look.ACCENT)

    def paint_cell(self, cell: Cell) -> None:
        (x, y), theme, active = self.middle(cell), self.theme, self.grid[cell[0]][cell[1]] == brood.ACTIVE
        if active and theme and self.detailed:
            self.image(theme.turf[sum(cell) % 2], (x, y + 9), (CELL, CELL * 152 / 128))
        else:
            self.box((x, y), (CELL - 4, CELL - 4), look.ink("#7cc45a") if active else look.INK)
        pieces = self._pieces.get(cell, [])
        eggs = [piece for key, piece in pieces if key == "eggs"]
        for piece in (piece for key, piece in pieces if key == "birds"):
            facing = str(piece.get("facing", "east")).strip().lower()
            if bird := self.subject.lookup(brood.Bird, piece.get("kind")):
                self.image(bird.art, (x, y - 8), (-84 if facing == "west" else 84, 84), pose=facing, tint=bird.tint)
            if theme and facing in FACINGS:
                down, across = STEPS[facing]
                self.image(
                    theme.facing, (x + 42 * across, y + 42 * down), (24, 24), (FACINGS.index(facing) - 1) * pi / 2
                )
        scale = min(0.6 if len(eggs) < len(pieces) else 1, 1.9 / (len(eggs) + 0.6))
        for place, piece in enumerate(eggs):
            at = x + (place - (len(eggs) - 1) / 2) * 46 * scale, y + 30 * (1 - scale)
            if egg := self.subject.lookup(brood.Egg, piece.get("kind")):
                self.image(egg.art, at, (58 * scale, 70 * scale), tint=egg.tint)
            if self.detailed:
                self.disc((at[0] + 18 * scale, at[1] + 26 * scale), 11, look.INK, look.TEXT)
                self.words((at[0] + 18 * scale, at[1] + 26 * scale), str(piece.get("turns", 1)))

    def press(self, at: Point, erase: bool) -> None:
        cell, self._held, self._moved, self._stroked = self.cell_at(at), None, False, set()
        if self.step:
            self._go(-self.step)
        elif self.tool.kind == "Move" and not erase:
            self._held = self._under(cell, at) if cell else None
        else:
            super().press(at, erase)

    def drag(self, at: Point, erase: bool) -> None:
        if self._held and (cell := self.cell_at(at)) and list(cell) != self._held["at"]:
            self._held["at"], self._moved, self.stale = list(cell), True, True
        elif self.tool.kind in ("Turf", "Gap") or erase or not (self._stroked or self.tool.kind == "Move"):
            super().drag(at, erase)

    def release(self) -> None:
        if (piece := self._held) and not self._moved:
            if any(piece is bird for bird in self.draft["birds"]):
                piece["facing"] = FACINGS[(FACINGS.index(piece.get("facing", "east")) + 1) % 4]
            else:
                piece["turns"] = piece.get("turns", 1) % 5 + 1
        super().release()

    def touch(self, cell: Cell, erase: bool) -> None:
        tool, here = self.tool, self._pieces.get(cell, [])
        gone = (
            here
            if tool.kind == "Gap" and not erase
            else here[-1:]
            if erase
            else [p for p in here if p[0] == "birds" == f"{tool.kind}s"]
        )
        for key, piece in gone:
            self.draft[key] = [other for other in self.draft[key] if other is not piece]
        if not erase:
            self.grid[cell[0]][cell[1]] = brood.GAP if tool.kind == "Gap" else brood.ACTIVE
        if tool.name and not erase:
            more = {"facing": "east"} if tool.kind == "bird" else {"turns": 1}
            self.draft[f"{tool.kind}s"].append({"kind": tool.name, "at": list(cell), **more})
        if gone or tool.name:
            self._index(self.draft)

    def _index(self, shown: dict[str, Any]) -> None:
        self._pieces = {}
        for key in ("birds", "eggs"):
            for piece in (piece for piece in shown[key] if piece.get("at")):
                self._pieces.setdefault((piece["at"][0], piece["at"][1]), []).append((key, piece))

    def _under(self, cell: Cell, at: Point) -> dict[str, Any] | None:
        """A bird is taken by its upper part, and an egg of a stack by its place in the row."""
        birds, eggs = (
            [piece for key, piece in self._pieces.get(cell, []) if key == wanted] for wanted in ("birds", "eggs")
        )
        if birds and (not eggs or at[1] < self.middle(cell)[1]):
            return birds[0]
        return eggs[int(at[0] % CELL / CELL * len(eggs))] if eggs else None

    def _go(self, by: int) -> None:
        self.step, self.stale = max(0, min(len(self.verdict.moves) if self.verdict else 0, self.step + by)), True
