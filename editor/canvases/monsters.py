"""The canvas of Monsters: the board and its ring, the five choices, and the matching moves."""

from collections.abc import Iterable
from functools import partial
from math import atan2

import dearpygui.dearpygui as dpg

from editor.canvases.base import CELL, Board, Cell, Tool, Viewing
from editor.model import operations
from editor.model.subject import Subject
from editor.widgets import look
from engine.core.grids import SIDES
from engine.core.level import bare
from engine.games.monsters.rules.dealing import matching_moves
from engine.games.monsters.rules.game import Monsters
from engine.packs.pack import title_from
from schemas import monsters
from schemas.grids import rows_in
from schemas.shapes import shape_of


class MonstersCanvas(Board):
    """A random board shows its first deal, and painting on it makes that the level's own."""

    def __init__(self, subject: Subject, pictures: look.Pictures, viewing: Viewing) -> None:
        super().__init__(subject, pictures, viewing)
        self.key = "full_board" if "full_board" in self.draft else "board"
        self.game = Monsters(subject.level) if subject.level else None
        self.state = self.game.start(self.draft.get("seed", 0)) if self.game else None
        self.rules = subject.lookup(monsters.Rules, self.draft.get("rules"))
        self.theme = subject.lookup(monsters.Theme, self.draft.get("theme"))
        self.dealt = self.game.describe(self.state) if self.game and self.state else {}
        blank = [" " * min(64, self.draft["cols"])] * min(64, self.draft["rows"])
        rows = (
            [row.strip().lower() for row in rows_in(self.draft[self.key])]
            if self.key in self.draft
            else self.dealt.get("board", blank)
        )
        self.rows, self.columns = len(rows), max(map(len, rows))
        self.grid = [list(row.ljust(self.columns, "a")) for row in rows]

    def palette(self) -> Iterable[Tool]:
        for name in self.subject.names("kind"):
            if (kind := self.subject.lookup(monsters.Kind, name)) and len(letter := kind.letter or bare(name)) == 1:
                yield Tool("kind", letter, f"Paint {kind.title}.", kind.art, kind.tint)

    def controls(self, flow: look.Flow) -> None:
        super().controls(flow)
        ringed = self.key == "full_board" or bool(self.rules and self.rules.move == "rotate" and self.dealt)
        self.button(
            flow, "Ring", "Shows or hides rotation's hidden ring, so that it can be painted.", self._ring, ringed
        )
        words = "Forgets the painted board, and deals one each time."
        self.button(flow, "Random", words, self._forget, self.key in self.draft)
        for name, shape in shape_of(monsters.Rules).keys.items():
            if shape.kind == "choice" and self.rules:
                with flow.room(title_from(name), 112):
                    dpg.add_text(title_from(name), color=look.MUTED)
                    self._chooser(name, list(shape.options), shape.help)

    def resize(self, rows: int, columns: int) -> None:
        if self.key not in self.draft:
            self.draft.update(rows=rows, cols=columns)
            return
        letters = sorted({letter for row in self.grid for letter in row})
        grown = [[letters[(2 * r + c) % len(letters)] for c in range(columns)] for r in range(rows)]
        self.grid = [
            (old + new[len(old) :])[:columns] for old, new in zip(self.grid + grown[self.rows :], grown, strict=False)
        ]
        self.store()

    def store(self) -> None:
        self.draft[self.key] = "".join("".join(row).replace(" ", "a") + "\n" for row in self.grid)

    def touch(self, cell: Cell, erase: bool) -> None:
        self.grid[cell[0]][cell[1]] = self.tool.name

    def paint(self) -> None:
        super().paint()
        self.note = "" if self.key in self.draft else "A random board, as first dealt. "
        if self.game and self.state and self.theme:
            moves, ring = list(matching_moves(self.game.board, self.state)), self.key == "full_board"
            self.note += f"{len(moves):,} matching moves, marked by arrows."
            for (_, side, out), (row, column) in moves[:150] if self.detailed else ():
                x, y = self.middle((row + ring, column + ring))
                down, across = SIDES.get(out or side, (0, 0))
                if side in SIDES:
                    self.image(self.theme.arrow, (x + 45 * across, y + 45 * down), (34, 34), atan2(down, across))
                else:
                    way = 1 if side == "cw" else -1
                    self.image(self.theme.turn, (x + 24 * way, y + 26), (38 * way, 38))

    def paint_cell(self, cell: Cell) -> None:
        at, kind = self.middle(cell), self.subject.lookup(monsters.Kind, self.grid[cell[0]][cell[1]])
        hidden = self.key == "full_board" and (cell[0] in (0, self.rows - 1) or cell[1] in (0, self.columns - 1))
        plain = look.ink(kind.tint) if kind and not self.detailed else look.RAISED if hidden else look.INK
        self.box(at, (CELL - 3, CELL - 3), plain)
        if kind and self.detailed:
            self.image(kind.art, at, (92, 92), tint=kind.tint, alpha=0.5 if hidden else 1)

    def _forget(self) -> None:
        ring = 2 * (self.key == "full_board")
        del self.draft[self.key]
        self.draft.update(rows=self.rows - ring, cols=self.columns - ring)

    def _ring(self) -> None:
        self.draft.pop(self.key, None)
        if self.key == "board":
            self.key, self.grid = "full_board", [list(row) for row in self.dealt["full_board"]]
        else:
            self.key, self.grid = "board", [row[1:-1] for row in self.grid[1:-1]]
        self.store()

    def _chooser(self, name: str, options: list[str], words: str) -> None:
        mix = partial(self._mix, name)
        box = dpg.add_combo(
            options, default_value=getattr(self.rules, name), width=106, user_data=name, callback=lambda _, to: mix(to)
        )
        look.explain(box, f"{words} Changing it gives the level a rule set of its own.")

    def _mix(self, choice: str, value: str) -> None:
        """Changes the level's own rule set, making one first if it uses another pack's."""
        subject, work, name = self.subject, self.subject.work, self.draft["rules"]
        key = subject.catalog.names.definition(subject.key.pack, "monsters", ("rules",), name)
        with work.step():
            if key.pack == subject.key.pack and key.name.name.startswith(subject.key.name.name):
                work.put(key, (choice,), value)
            else:
                data = {"extends": str(name), "title": "A mix", choice: value}
                key = operations.add(
                    work, subject.key.pack, "monsters", "rules", f"{subject.key.name.name} rules", data
                )
                subject.put({("rules",): key.name.name})
