"""One floor of a Falldown level: its walls, start, hole, tiles and things."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from typing import Any, ClassVar, NamedTuple

from editor.model.boards.board import Point
from editor.model.boards.grid import CELL, ResizableBoard, around, check_size, drawing_text
from editor.model.boards.maze_marks import EMPTY, Border, Marks, marks_of, walled
from editor.model.boards.reading import NUMBER, WHOLE, TooFaulty, read_drawing, read_list, read_names
from editor.model.boards.reorienting import Reorientation
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from engine.core.autoplay import bot_run
from engine.core.errors import UserError
from engine.core.grids import SIDES, Cell
from engine.core.jobs import Work
from engine.core.session import Session
from engine.games.falldown.rules.furnishing import scattered
from engine.games.falldown.rules.mazes import Floor, arrival_cell, floor_number, place_in_drawing
from engine.packs.diagnostics import Diagnostic
from schemas import falldown
from schemas.base import fold
from schemas.falldown import HOLE, START, WALLS
from schemas.falldown_language import THING, TILE
from schemas.faults import quoted

MODELS: dict[str, type[falldown.Piece]] = {TILE: falldown.Tile, THING: falldown.Thing}
"""A level lists the kinds of each layer under the layer's name in the plural."""

CONTENTS = "contents"
WALL_LAYER = "walls"

_MOST_DRAWN = 200


def floor_count(subject: Subject) -> int:
    """How many floors can be shown: those that win the level, as far as a level may draw them."""
    floors = subject.data.get("floors")
    mazes = subject.data.get("mazes")
    if not isinstance(floors, int | float) or not 1 <= floors < _MOST_DRAWN:
        return _MOST_DRAWN
    return max(int(floors), len(mazes) if isinstance(mazes, list) else 0)


class Laid(NamedTuple):
    """What a cell holds: the start, the hole, a tile or a thing."""

    mark: str
    layer: str = ""
    name: str = ""


def floor_of(subject: Subject, problem: Diagnostic) -> int | None:
    """The drawn floor that has a problem."""
    match problem.path[len(subject.table.path) :]:
        case ["mazes", int() as number, *_]:
            return number
    return None


class FalldownBoard(ResizableBoard):
    """A random floor is as a seed deals it. Drawing on it makes it, and those above it, the level's own."""

    layers: ClassVar = {CONTENTS: "Floor", WALL_LAYER: "Walls"}
    part = "floor"

    def __init__(self, subject: Subject, *, number: int = 0, seed: int = 0) -> None:
        super().__init__(subject)
        self.number = number
        self.seed = seed
        self._drawn = list(read_list(self.draft.get("mazes", []), "mazes"))
        self._random_above: list[Marks] = []
        self._scattered: dict[str, Laid] = {}
        if self.is_drawn:
            self._marks = self._read_maze()
        else:
            *self._random_above, self._marks = self._deal()

    def _read_maze(self) -> Marks:
        what = f"the maze of floor {self.number + 1}"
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
                dealt.append(marks_of(floor))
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
                self._scattered[piece.letter.upper()] = Laid(piece.letter.upper(), layer, self.subject.spelt(ref))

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

    def landing(self) -> Cell | None:
        """Where the ball comes down from the floor above, if there is one and the level is sound."""
        spec = self.subject.definition
        if not self.number or not isinstance(spec, falldown.Level) or spec.rows * spec.cols < 2:
            return None
        above = floor_number(spec, self.seed, 0, None)
        for number in range(1, self.number):
            above = floor_number(spec, self.seed, number, above)
        return arrival_cell(spec, floor_number(spec, self.seed, self.number, above), above)

    def way_here(self) -> Work[object, Session[Any]]:
        """The bot plays the floors above, so the ball, the counters and the panel are as a good run has them."""
        if (level := self.subject.level) is None:
            raise UserError("choose a level with no problems to play it")
        entry = self.subject.catalog.games[level.game]
        session = Session(entry.rules(level), self.seed)
        run = bot_run(session, entry.parts.bot())
        while session.state.depth < self.number:
            if (tick := next(run, None)) is None:
                reached = session.state.depth + 1
                raise UserError(f"the bot plays the floors above first, and it got no further than floor {reached}")
            yield tick
        return session

    def content(self, cell: Cell, layer: str) -> Any:
        if layer == WALL_LAYER:
            borders = {side: Border.beside(cell, side) for side in SIDES}
            walled_sides = (side for side, border in borders.items() if self.is_inner(border) and self.has_wall(border))
            return frozenset(walled_sides) or None
        mark = self.mark_in(cell)
        return None if mark == EMPTY else self._meanings.get(mark, Laid(mark))

    def set_content(self, cell: Cell, layer: str, content: Any) -> None:
        if layer == WALL_LAYER:
            for side in SIDES:
                if self.is_inner(border := Border.beside(cell, side)):
                    self.set_wall(border, standing=side in (content or ()))
        elif content is None:
            self.put_mark(cell, EMPTY)
        elif content.mark in (START, HOLE):
            self.move_mark(cell, content.mark)
        elif content.name:
            self.lay_piece(cell, content)
        else:
            self.put_mark(cell, content.mark)

    def reoriented(self, content: Any, layer: str, how: Reorientation) -> Any:
        return frozenset(map(how.of_side, content)) if layer == WALL_LAYER and content else content

    def neighbours(self, cell: Cell) -> list[Cell]:
        """A fill stops at walls."""
        beside = zip(SIDES, super().neighbours(cell), strict=True)
        return [other for side, other in beside if self.holds(other) and not self.has_wall(Border.beside(cell, side))]

    def has_wall(self, border: Border) -> bool:
        """Whether one stands there."""
        return self._marks[border.line][border.place] in WALLS

    def is_inner(self, border: Border) -> bool:
        """Whether it lies between two cells."""
        rows, columns = self.size
        return 0 < border.line < 2 * rows and 0 < border.place < 2 * columns

    def mirrored_border(self, border: Border, how: Reorientation) -> Border:
        """The border at the same place in the other half of the floor."""
        rows, columns = self.size
        if how is Reorientation.MIRROR_ACROSS:
            return Border(border.line, 2 * columns - border.place)
        return Border(2 * rows - border.line, border.place)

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
        line, place = place_in_drawing(cell)
        return self._marks[line][place]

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
        return nearest if self.is_inner(nearest) and dist(nearest.middle, at) <= reach else None

    def set_wall(self, border: Border, *, standing: bool) -> None:
        """Builds a wall, or opens one."""
        self._marks[border.line][border.place] = border.wall if standing else EMPTY
        self.painted = True

    def put_mark(self, cell: Cell, mark: str) -> None:
        """Replaces a cell's character."""
        line, place = place_in_drawing(cell)
        self._marks[line][place] = mark
        self.painted = True

    def move_mark(self, cell: Cell, mark: str) -> None:
        """Moves the start or the hole, of which a floor has one."""
        self._marks = [[EMPTY if old == mark else old for old in line] for line in self._marks]
        self.put_mark(cell, mark)

    def piece_in(self, cell: Cell) -> falldown.Piece | None:
        """A cell's tile or thing."""
        laid = self._meanings.get(self.mark_in(cell))
        return self.subject.lookup(MODELS[laid.layer], laid.name) if laid else None

    @cached_property
    def _meanings(self) -> dict[str, Laid]:
        """What each letter means here. What the level lists outranks the rest, and a thing outranks a tile."""
        known = [(layer, name) for layer in MODELS for name in self.subject.names(layer)]
        listed = [(layer, name) for layer in MODELS for name in self._listed(layer)]
        meanings = {}
        for layer, name in (*known, *listed):
            if (piece := self.subject.lookup(MODELS[layer], name)) and piece.letter:
                meanings[piece.letter.upper()] = Laid(piece.letter.upper(), layer, name)
        return meanings | self._scattered

    def lay_piece(self, cell: Cell, laid: Laid) -> None:
        """Puts a tile or a thing in a cell, and lists it among those that the level uses."""
        piece = self.subject.lookup(MODELS[laid.layer], laid.name)
        for thing in self._pieces(THING, self._listed(THING)):
            if thing is not piece and fold(thing.letter or "") == fold(laid.mark):
                raise TooFaulty(f"in this level, the letter {quoted(laid.mark)} already means {thing.title}")
        used = self._listed(laid.layer)
        if fold(laid.name) not in map(fold, used):
            self.draft[f"{laid.layer}s"] = [*used, laid.name]
        self._meanings[laid.mark] = laid
        self.put_mark(cell, laid.mark)

    def _listed(self, layer: str) -> list[str]:
        return read_names(self.draft.get(f"{layer}s", []), f"{layer}s")

    def _pieces(self, layer: str, names: list[str]) -> list[falldown.Piece]:
        return [piece for name in names if (piece := self.subject.lookup(MODELS[layer], name))]

    def store_cells(self) -> None:
        mazes = [*self._drawn, *map(drawing_text, self._random_above)]
        mazes[self.number : self.number + 1] = [drawing_text(self._marks)]
        self.draft["mazes"] = mazes

    def resize(self, rows: int, columns: int) -> None:
        if not self.is_drawn and not self.painted:
            # Floors grow on the way down, so the first one changes by as much as this one is to.
            shown_rows, shown_columns = self.size
            self.draft["rows"] = max(1, WHOLE.read(self.draft["rows"], "rows") + rows - shown_rows)
            self.draft["cols"] = max(1, WHOLE.read(self.draft["cols"], "cols") + columns - shown_columns)
            return
        resized = walled(rows, columns, inside=False)
        for old, new in zip(self._marks[1:-1], resized[1:-1], strict=False):
            last_wall = min(len(old), len(new)) - 1
            new[1:last_wall] = old[1:last_wall]
        self._marks = resized
        self.painted = True

    def forget_drawings(self) -> None:
        """Makes this floor, and those below it, random again."""
        self.draft["mazes"] = self._drawn[: self.number]
