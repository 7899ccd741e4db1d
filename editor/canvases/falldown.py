"""Falldown's canvas: a floor's walls, start and hole, and a plot of the panel's speed."""

from collections.abc import Iterable
from math import dist

from editor.canvases.base import CELL, Board, Cell, Point, Tool, Viewing
from editor.model.subject import Subject
from editor.widgets import look
from engine.games.falldown.rules.mazes import Floor, floor_number
from engine.packs.diagnostics import Diagnostic
from schemas import falldown
from schemas.falldown import HOLE, START, WALLS
from schemas.grids import rows_in


def _drawing(floor: Floor) -> list[list[str]]:
    rows = [list(("| " if line % 2 else "+-") * floor.cols + "+|"[line % 2]) for line in range(2 * floor.rows + 1)]
    for (row, column), side, (to_row, to_column) in floor.borders():
        if floor.is_open((row, column), side):
            rows[row + to_row + 1][column + to_column + 1] = " "
    rows[2 * floor.hole[0] + 1][2 * floor.hole[1] + 1] = HOLE
    return rows


class FalldownCanvas(Board):
    """A random floor shows as a seed deals it. Drawing on it makes it, and those above it, the level's own."""

    def __init__(self, subject: Subject, pictures: look.Pictures, viewing: Viewing) -> None:
        super().__init__(subject, pictures, viewing)
        self.grid: list[list[str]] = []
        self._showing: tuple[int, int] | None = None
        self._load()

    def palette(self) -> Iterable[Tool]:
        yield Tool(
            "Walls", "", "Drag between cells to build walls. With the right button, drag through walls to open them."
        )
        yield Tool("Start", "", "Click the cell where the ball starts, on the first floor.")
        yield Tool("Hole", "", "Click the cell that has the hole.")
        found = ((name, self.subject.lookup(falldown.Tile, name)) for name in self.subject.names("tile"))
        self._named = {name: tile for name, tile in found if tile}
        self._tiles = {tile.letter.upper(): tile for tile in self._named.values()}
        yield from (
            Tool("tile", name, f"Paint {tile.title}. Right-click erases.", tile.art)
            for name, tile in self._named.items()
        )

    def controls(self, flow: look.Flow) -> None:
        super().controls(flow)
        self.setting(flow, "Floor", 0, 199)
        self.setting(flow, "Seed", 0, 10**6)
        words, mazes = "Forgets the drawings from this floor down.", self.draft["mazes"]
        self.button(flow, "Random", words, lambda: self.draft.update(mazes=mazes[: self.number]), bool(mazes))

    def seek(self, fault: Diagnostic) -> None:
        if (floor := self._floor_of(fault)) is not None:
            self.viewing.settings["Floor"] = floor

    def cell_of(self, fault: Diagnostic) -> Cell | None:
        return (fault.cell[0] // 2, fault.cell[1] // 2) if fault.cell and self._floor_of(fault) == self.number else None

    def _floor_of(self, fault: Diagnostic) -> int | None:
        key, index, *_ = (*fault.path[len(self.subject.table.path) :], "", "")
        return index if key == "mazes" and isinstance(index, int) else None

    @property
    def _plotted(self) -> bool:
        """Whether there is room for the plot beside the maze."""
        return self.room[0] >= 460

    def extent(self) -> Point:
        width, height = super().extent()
        return width + 0.9 * max(width, height) * self._plotted, height

    def resize(self, rows: int, columns: int) -> None:
        if self.number >= len(self.draft["mazes"]):
            self.draft.update(
                rows=max(1, self.draft["rows"] + rows - self.rows),
                cols=max(1, self.draft["cols"] + columns - self.columns),
            )
            return
        old, self.grid = self.grid, _drawing(Floor(rows, columns, [15] * (rows * columns)))
        self.grid[1][1] = " "
        for line in range(1, min(len(old), len(self.grid)) - 1):
            width = min(len(old[line]), len(self.grid[line])) - 1
            self.grid[line][1:width] = old[line][1:width]
        self.store()

    def store(self) -> None:
        mazes = [*self.draft["mazes"], *map(self._text, self._above[len(self.draft["mazes"]) :])]
        mazes[self.number : self.number + 1] = [self._text(self.grid)]
        self.draft["mazes"] = mazes

    def press(self, at: Point, erase: bool) -> None:
        if self.tool.kind == "Walls":
            self._last, self._stroked = at, set()
            self._wall(at, erase, 1)
        else:
            super().press(at, erase)

    def drag(self, at: Point, erase: bool) -> None:
        if self.tool.kind != "Walls":
            super().drag(at, erase)
            return
        (x, y), steps = self._last, int(dist(self._last, at) / 10) + 1
        for step in range(1, steps + 1):
            self._wall((x + (at[0] - x) * step / steps, y + (at[1] - y) * step / steps), erase, 0.5)
        self._last = at

    def touch(self, cell: Cell, erase: bool) -> None:
        if name := self.tool.name:
            self.grid[2 * cell[0] + 1][2 * cell[1] + 1], self.stale = (
                " " if erase else self._named[name].letter.upper(),
                True,
            )
            used = self.draft["tiles"].split() if isinstance(self.draft["tiles"], str) else self.draft["tiles"]
            self.draft["tiles"] = list(dict.fromkeys([*used, name]))
            return
        mark = START if self.tool.kind == "Start" else HOLE
        self.grid = [[" " if old == mark else old for old in row] for row in self.grid]
        self.grid[2 * cell[0] + 1][2 * cell[1] + 1], self.stale = mark, True

    def paint(self) -> None:
        self._load()
        self.note = f"Floor {self.number} is " + (
            "drawn." if self.number < len(self.draft["mazes"]) else "random, and shown for this seed."
        )
        self.box((self.columns * CELL / 2, self.rows * CELL / 2), (self.columns * CELL, self.rows * CELL), look.INK)
        super().paint()
        for line, row in enumerate(self.grid):
            for place in (place for place, mark in enumerate(row) if (line + place) % 2 and mark in WALLS):
                self._paint_wall(line, place, look.TEXT)
        if self._plotted:
            self._plot()

    def paint_cell(self, cell: Cell) -> None:
        at, mark, theme = self.middle(cell), self.grid[2 * cell[0] + 1][2 * cell[1] + 1], self.theme
        if theme and self.detailed:
            self.image(theme.floor, at, (CELL - 1, CELL - 1))
        if tile := self._tiles.get(mark):
            self.image(tile.art, at, (CELL, CELL))
        elif mark == HOLE:
            self.disc(at, 36 * self.viewing.zoom, look.INK, look.ink(theme.glow) if theme else look.GOOD)
        elif mark == START or (cell == (0, 0) and not self.number and not any(START in row for row in self.grid)):
            self.disc(at, 27 * self.viewing.zoom, look.ACCENT)

    def _load(self) -> None:
        wanted = self.viewing.settings.get("Floor", 0), self.viewing.settings.get("Seed", 0)
        if wanted == self._showing:
            return
        self._showing, self.number, spec, mazes = wanted, wanted[0], self.subject.definition, self.draft["mazes"]
        floors: list[Floor] = []
        while (
            isinstance(spec, falldown.Level) and spec.rows * spec.cols > 1 and len(mazes) <= self.number >= len(floors)
        ):
            floors.append(floor_number(spec, wanted[1], len(floors), floors[-1] if floors else None))
        self._above = list(map(_drawing, floors))
        rows = [row.upper() for row in rows_in(mazes[self.number])] if self.number < len(mazes) else None
        self.grid = [list(row.ljust(max(map(len, rows)))) for row in rows] if rows else self._above.pop()
        self.rows, self.columns = len(self.grid) // 2, len(self.grid[0]) // 2
        themes = self.draft["themes"].split() if isinstance(self.draft["themes"], str) else self.draft["themes"]
        self.theme = self.subject.lookup(falldown.Theme, themes[self.number % len(themes)])
        if self.viewing.fitted:
            self.fit()

    def _text(self, grid: list[list[str]]) -> str:
        return "".join("".join(row) + "\n" for row in grid)

    def _wall(self, at: Point, erase: bool, reach: float) -> None:
        x, y = 2 * at[0] / CELL, 2 * at[1] / CELL
        near = ((round(y) + r, round(x) + c) for r in (-1, 0, 1) for c in (-1, 0, 1))
        line, place = min((spot for spot in near if sum(spot) % 2), key=lambda spot: dist(spot, (y, x)))
        inner = 0 < line < 2 * self.rows and 0 < place < 2 * self.columns
        if inner and dist((line, place), (y, x)) <= reach and (line, place) not in self._stroked:
            self._stroked.add((line, place))
            self.grid[line][place] = " " if erase else "-|"[line % 2]
            self._paint_wall(line, place, look.DANGER if erase else look.TEXT)

    def _paint_wall(self, line: int, place: int, colour: look.Ink) -> None:
        self.box((place * CELL / 2, line * CELL / 2), (14, CELL + 14) if line % 2 else (CELL + 14, 14), colour)

    def _plot(self) -> None:
        panel, side = self.draft["panel"], max(self.rows, self.columns) * CELL
        left, width, bottom, height = (
            self.columns * CELL + 0.2 * side,
            0.68 * side,
            self.rows * CELL * 0.8,
            self.rows * CELL * 0.55,
        )
        first, last = panel["speed"], panel["speed"] + 180 * panel["acceleration"]
        self.line([(left, bottom - height), (left, bottom), (left + width, bottom)], look.MUTED, 0)
        self.line(
            [(left, bottom - height * first / (last or 1)), (left + width, bottom - height * bool(last))],
            look.DANGER,
            3 / self.viewing.zoom,
        )
        pixel = 1 / self.viewing.zoom
        self.words((left + width / 2, bottom - height - 40 * pixel), "Panel speed, floors a second", look.MUTED)
        self.words((left - 22 * pixel, bottom - height * first / (last or 1)), f"{first:.2f}")
        self.words((left + width - 16 * pixel, bottom - height - 14 * pixel), f"{last:.2f}")
        for minute in range(4):
            self.words((left + width * minute / 3, bottom + 14 * pixel), f"{minute}:00", look.MUTED)
