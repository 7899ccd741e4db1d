"""One floor of a Falldown level: its walls, start, hole, tiles and things."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, ResizableBoard, around, check_size, drawing_text
from editor.model.boards.reading import NUMBER, WHOLE, TooFaulty, read_drawing, read_list, read_names
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from engine.core.grids import Cell
from engine.games.falldown.rules.furnishing import scattered
from engine.games.falldown.rules.mazes import Floor, arrival_cell, floor_number, place_in_drawing
from engine.packs.diagnostics import Diagnostic
from schemas import falldown
from schemas.base import fold
from schemas.falldown import HOLE, START, WALLS
from schemas.falldown_language import THING, TILE
from schemas.faults import quoted

Marks = list[list[str]]
"""A maze's characters. Cells are at odd places of odd lines, with the walls between them."""

MODELS: dict[str, type[falldown.Piece]] = {TILE: falldown.Tile, THING: falldown.Thing}
"""A level lists the kinds of each layer under the layer's name in the plural."""

EMPTY = " "
_CORNER = "+"
_LEVEL_WALL = "-"
_UPRIGHT_WALL = "|"


class Border(NamedTuple):
    """Where a wall may stand, as a line of the drawing and a place in it."""

    line: int
    place: int

    @property
    def upright(self) -> bool:
        """Whether it lies between two cells of a row."""
        return self.line % 2 == 1

    @property
    def wall(self) -> str:
        """The character of a wall here."""
        return _UPRIGHT_WALL if self.upright else _LEVEL_WALL

    @property
    def middle(self) -> Point:
        """Where it is on the board."""
        return self.place * CELL / 2, self.line * CELL / 2


def floor_of(subject: Subject, problem: Diagnostic) -> int | None:
    """The drawn floor that has a problem."""
    match problem.path[len(subject.table.path) :]:
        case ["mazes", int() as number, *_]:
            return number
    return None


def _walled(rows: int, columns: int, *, inside: bool) -> Marks:
    """A maze with walls all round, and with all or none of those inside."""
    closed = (_CORNER + _LEVEL_WALL) * columns + _CORNER
    between_rows = closed if inside else (_CORNER + EMPTY) * columns + _CORNER
    cells = _UPRIGHT_WALL + (_UPRIGHT_WALL if inside else EMPTY).join([EMPTY] * columns) + _UPRIGHT_WALL
    lines = [closed, *[cells, between_rows] * (rows - 1), cells, closed]
    return [list(line) for line in lines]


def _marks_of(floor: Floor) -> Marks:
    marks = _walled(floor.rows, floor.cols, inside=True)
    for (row, column), side, (next_row, next_column) in floor.borders():
        if floor.is_open((row, column), side):
            marks[row + next_row + 1][column + next_column + 1] = EMPTY
    row, column = floor.hole
    marks[2 * row + 1][2 * column + 1] = HOLE
    return marks


class FalldownBoard(ResizableBoard):
    """A random floor is as a seed deals it. Drawing on it makes it, and those above it, the level's own."""

    def __init__(self, subject: Subject, *, number: int = 0, seed: int = 0) -> None:
        super().__init__(subject)
        self.number = number
        self.seed = seed
        self._drawn = list(read_list(self.draft.get("mazes", []), "mazes"))
        self._random_above: list[Marks] = []
        self._scattered: dict[str, falldown.Piece] = {}
        if self.is_drawn:
            self._marks = self._read_maze()
        else:
            *self._random_above, self._marks = self._deal()

    def _read_maze(self) -> Marks:
        what = f"the maze of floor {self.number}"
        lines = [line.upper() for line in read_drawing(self._drawn[self.number], what)]
        width = max(map(len, lines))
        check_size(len(lines) // 2, width // 2, what)
        return [list(line.ljust(width)) for line in lines]

    def _deal(self) -> list[Marks]:
        """The random floors down to this one. Each depends on the hole above it."""
        spec = self.subject.definition
        if not isinstance(spec, falldown.Level):
            raise TooFaulty("a random floor is dealt only for a level with no problems")
        if spec.rows * spec.cols < 2:
            raise TooFaulty("a random floor needs at least two cells")
        dealt = []
        above = None
        for number in range(self.number + 1):
            floor = floor_number(spec, self.seed, number, above)
            if number >= len(self._drawn):
                dealt.append(_marks_of(floor))
                self._scatter(dealt[-1], spec, floor, number=number, start=arrival_cell(spec, floor, above))
            above = floor
        return dealt

    def _scatter(self, marks: Marks, spec: falldown.Level, floor: Floor, *, number: int, start: Cell) -> None:
        """Marks what the level scatters over a floor, as far as that has letters."""
        lookup = self.subject.lookup
        rule_sets = [*(lookup(falldown.Mechanic, ref) for ref in spec.mechanics), spec]
        scatters = [scatter for rules in rule_sets if rules for scatter in rules.scatter]
        if not scatters:
            return
        refs = {kind.split()[0] for scatter in scatters for kind in scatter.kind}
        solids = {ref for ref in refs if (thing := lookup(falldown.Thing, ref)) and thing.can_be_solid}
        for cell, (layer, ref) in scattered(scatters, floor, seed=self.seed, number=number, start=start, solids=solids):
            if (piece := lookup(MODELS[layer], ref)) and piece.letter:
                line, place = place_in_drawing(cell)
                marks[line][place] = piece.letter.upper()
                self._scattered[piece.letter.upper()] = piece

    @property
    def size(self) -> tuple[int, int]:
        return len(self._marks) // 2, len(self._marks[0]) // 2

    @property
    def is_drawn(self) -> bool:
        """Whether this floor is one of the level's own."""
        return self.number < len(self._drawn)

    @property
    def has_drawings(self) -> bool:
        """Whether any floor is."""
        return bool(self._drawn)

    def theme(self) -> falldown.Theme | None:
        """How this floor looks."""
        names = read_names(self.draft.get("themes", []), "themes")
        return self.subject.lookup(falldown.Theme, names[self.number % len(names)]) if names else None

    def panel_speed(self, seconds: float) -> float:
        """How fast the panel comes down after a time, in floors a second."""
        speed = NUMBER.read(dig(self.draft, ("panel", "speed")), "the panel's speed")
        acceleration = NUMBER.read(dig(self.draft, ("panel", "acceleration")), "the panel's acceleration")
        return speed + seconds * acceleration

    def cell_of(self, problem: Diagnostic) -> Cell | None:
        if problem.cell is None or floor_of(self.subject, problem) != self.number:
            return None
        line, place = problem.cell
        return line // 2, place // 2

    def mark_in(self, cell: Cell) -> str:
        """A cell's character."""
        row, column = cell
        return self._marks[2 * row + 1][2 * column + 1]

    def starts_in(self, cell: Cell) -> bool:
        """Whether a cell is marked as the start, or is the first of a first floor that marks none."""
        if self.mark_in(cell) == START:
            return True
        return cell == (0, 0) and self.number == 0 and not any(START in line for line in self._marks)

    def walls(self) -> Iterator[Border]:
        """Every border that has a wall."""
        for line, marks in enumerate(self._marks):
            for place, mark in enumerate(marks):
                if (line + place) % 2 and mark in WALLS:
                    yield Border(line, place)

    def border_near(self, at: Point, reach: float) -> Border | None:
        """The nearest border, if it is an inner one, and its middle is within reach."""
        x, y = at
        spots = around((round(2 * y / CELL), round(2 * x / CELL)))
        borders = (Border(line, place) for line, place in spots if (line + place) % 2)
        nearest = min(borders, key=lambda border: dist(border.middle, at))
        rows, columns = self.size
        inner = 0 < nearest.line < 2 * rows and 0 < nearest.place < 2 * columns
        return nearest if inner and dist(nearest.middle, at) <= reach else None

    def set_wall(self, border: Border, *, standing: bool) -> None:
        """Builds a wall, or opens one."""
        self._marks[border.line][border.place] = border.wall if standing else EMPTY
        self.painted = True

    def put_mark(self, cell: Cell, mark: str) -> None:
        """Replaces a cell's character."""
        row, column = cell
        self._marks[2 * row + 1][2 * column + 1] = mark
        self.painted = True

    def move_mark(self, cell: Cell, mark: str) -> None:
        """Moves the start or the hole, of which a floor has one."""
        self._marks = [[EMPTY if old == mark else old for old in line] for line in self._marks]
        self.put_mark(cell, mark)

    def pieces_by_letter(self) -> dict[str, falldown.Piece]:
        """What each letter means here. What the level lists outranks the rest, and a thing outranks a tile."""
        known = [piece for layer in MODELS for piece in self._pieces(layer, self.subject.names(layer))]
        listed = [piece for layer in MODELS for piece in self._pieces(layer, self._listed(layer))]
        pieces = (*known, *listed, *self._scattered.values())
        return {piece.letter.upper(): piece for piece in pieces if piece.letter}

    def lay_piece(self, cell: Cell, *, layer: str, name: str, letter: str) -> None:
        """Puts a tile or a thing in a cell, and lists it among those that the level uses."""
        piece = self.subject.lookup(MODELS[layer], name)
        for thing in self._pieces(THING, self._listed(THING)):
            if thing != piece and fold(thing.letter or "") == fold(letter):
                raise TooFaulty(f"in this level, the letter {quoted(letter)} already means {thing.title}")
        used = self._listed(layer)
        if fold(name) not in map(fold, used):
            self.draft[f"{layer}s"] = [*used, name]
        self.put_mark(cell, letter.upper())

    def _listed(self, layer: str) -> list[str]:
        return read_names(self.draft.get(f"{layer}s", []), f"{layer}s")

    def _pieces(self, layer: str, names: list[str]) -> list[falldown.Piece]:
        return [piece for name in names if (piece := self.subject.lookup(MODELS[layer], name))]

    def store_cells(self) -> None:
        mazes = [*self._drawn, *map(drawing_text, self._random_above)]
        mazes[self.number : self.number + 1] = [drawing_text(self._marks)]
        self.draft["mazes"] = mazes

    def resize(self, rows: int, columns: int) -> None:
        if not self.is_drawn:
            # Floors grow on the way down, so the first one changes by as much as this one is to.
            shown_rows, shown_columns = self.size
            self.draft["rows"] = max(1, WHOLE.read(self.draft["rows"], "rows") + rows - shown_rows)
            self.draft["cols"] = max(1, WHOLE.read(self.draft["cols"], "cols") + columns - shown_columns)
            return
        resized = _walled(rows, columns, inside=False)
        for old, new in zip(self._marks[1:-1], resized[1:-1], strict=False):
            last_wall = min(len(old), len(new)) - 1
            new[1:last_wall] = old[1:last_wall]
        self._marks = resized
        self.painted = True

    def forget_drawings(self) -> None:
        """Makes this floor, and those below it, random again."""
        self.draft["mazes"] = self._drawn[: self.number]
