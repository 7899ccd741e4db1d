"""What a level of Monsters fixes, arranged for the rules to use."""

from functools import cached_property

from engine.core.grids import SIDES, Cell
from engine.core.level import Level
from engine.games.monsters.rules.bit_grid import KIND_BITS, BitGrid, grid_for
from engine.games.monsters.rules.effects import OWN_EFFECTS
from engine.games.monsters.rules.geometry import HoledGeometry
from engine.games.monsters.rules.layers import Layer
from engine.games.monsters.rules.match_finder import finder_for
from engine.games.monsters.rules.move_conditions import MoveConditions
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.state import EMPTY, HOLE, State
from engine.rules.compile_level import compile_level
from engine.rules.selecting import Select, compile_selector
from engine.rules.world import Book
from schemas import monsters, monsters_drawings
from schemas.monsters_language import CELL, MONSTER, SPECIAL

_MARKS = {monsters_drawings.BLANK: EMPTY, monsters_drawings.HOLE: HOLE}


class Board:
    """A level's grid, kinds, rules and goal."""

    def __init__(self, level: Level, *, outline: Book | None = None) -> None:
        """With an outline of its rules, it can be checked but not played."""
        spec = level.spec_as(monsters.Level)
        self.spec = spec
        self.rules = level.get(monsters.Rules, spec.rules)
        self.verb = self.rules.move.partition("-")[0]
        """The first word of its moves."""
        self.drawing = spec.full_board or spec.board or ()
        """The kinds as the level draws them; nothing for a random board."""
        self.drawn_ring = 1 if spec.full_board else 0
        """How many cells of the drawing are hidden on each side."""
        self.book = outline or compile_level(level, types=monsters.TYPES, own_effects=OWN_EFFECTS)
        """It is active if anything at all goes beyond a plain, full board of monsters."""
        general: list[monsters.Mechanic | monsters.Level] = [*level.every(monsters.Mechanic).values(), spec]
        self.allows_squares = any(rules.squares for rules in general)
        self._usual_numbers = self._numbers()

        drawn = {ref for row in self.drawing for ref in row}
        self.has_blanks = monsters_drawings.BLANK in drawn
        self._choose_kinds(level, written=(drawn - _MARKS.keys()) | set(spec.drops))
        self.specials = Layer(level.every(monsters.Special), spec.specials)
        self.cells = Layer(level.every(monsters.Cell), spec.cells)
        self.layers: dict[str, Layer[monsters.Piece]] = {
            MONSTER: self.monsters,
            SPECIAL: self.specials,
            CELL: self.cells,
        }

        self.grid = self._grid()
        self.finder = finder_for(self.grid)
        self.holes = frozenset(self._drawn_holes() if monsters_drawings.HOLE in drawn else ())
        self.open_cells = [index for index in self.grid.visible if index not in self.holes]

        self.stands_if = MoveConditions("stands_if", self.book, general=general)
        self.clicks_if = MoveConditions("clicks_if", self.book, general=general)
        self.has_clicks = bool(self.clicks_if)
        self.feeders: dict[str, Select] = {
            ref: compile_selector(cell.fed_by, self.book, places=True)
            for ref, cell in zip(self.cells.refs, self.cells.kinds, strict=True)
            if cell.fed_by
        }
        self.book.active |= self._goes_beyond_a_plain_board()
        self._set_goal()

    def tuned(self, state: State, name: str) -> float:
        """One of the numbers that the effect `change` can alter, as it is now."""
        usual = self._usual_numbers[name]
        return self.book.number(state.rules, name, usual) if state.rules.changes else usual

    def goal_met(self, by_kind: list[int]) -> bool:
        """Whether enough matches have been made."""
        if self.total is not None:
            return sum(by_kind) >= self.total
        return all(by_kind[kind] >= count for kind, count in self.wanted.items())

    def drawn_kinds(self) -> dict[int, int]:
        """The kind in each cell that the level draws. One that is to be dealt is EMPTY."""
        numbers = self.number | _MARKS
        return {
            self.grid.index(row - self.drawn_ring, column - self.drawn_ring): numbers[ref]
            for row, refs in enumerate(self.drawing)
            for column, ref in enumerate(refs)
        }

    @cached_property
    def places(self) -> list[Cell]:
        """Each cell's row and column."""
        return [self.grid.place(index) for index in range(self.grid.size)]

    @cached_property
    def moves(self) -> list[Move]:
        """Every move of its way of moving, even one that would move only holes."""
        return self.grid.moves()

    @cached_property
    def geometry(self) -> HoledGeometry:
        """The board as selectors see it."""
        return HoledGeometry(self.grid.rows, self.grid.columns, map(self.grid.place, self.holes))

    @cached_property
    def open_lines(self) -> dict[str, list[list[int]]]:
        """For each side, the lines that start there, without their holes."""
        return {
            side: [cells for line in lines if (cells := [index for index in line if index not in self.holes])]
            for side, lines in self.grid.lines.items()
        }

    @property
    def falls_from(self) -> str:
        """The side that is opposite the bottom. Where refills have no one side, it is north."""
        return self.rules.refill if self.rules.refill in SIDES else "north"

    @cached_property
    def bottom(self) -> frozenset[int]:
        """The last cell of each line that monsters fall along."""
        return frozenset(line[-1] for line in self.open_lines[self.falls_from])

    @property
    def no_match(self) -> int:
        """Stands for the kind of whatever cannot match."""
        return len(self.refs)

    @cached_property
    def match_keys(self) -> dict[int, int]:
        """What each kind matches as."""
        keys = {number: number if kind.can_match else self.no_match for number, kind in enumerate(self.kinds)}
        return keys | {EMPTY: self.no_match, HOLE: self.no_match}

    def _choose_kinds(self, level: Level, written: set[str]) -> None:
        known = level.every(monsters.Kind)
        ordinary = {ref for ref in written if _is_ordinary(known[ref])}
        if self.has_blanks or not ordinary:
            ordinary.update(self.rules.kinds)
        random_refs = set(self.spec.kinds or ordinary)
        may_be_made = known if "pieces" in self.book.writes else ()
        self.monsters = Layer({ref: known[ref] for ref in (*random_refs, *written, *may_be_made)})
        self.refs = self.monsters.refs
        self.kinds = self.monsters.kinds
        self.number = self.monsters.number
        self.letters = self.monsters.letters
        self.pool = [self.number[ref] for ref in sorted(random_refs)]
        """The kinds of random monsters."""
        self.dealt_kinds = [kind for kind in self.pool if _is_ordinary(self.kinds[kind])]
        """Those that a deal gives out, and takes back. The others only drop in."""
        self.drops = [self.number[ref] for ref in self.spec.drops]

    def _set_goal(self) -> None:
        matches = self.spec.matches
        self.total: int | None = None
        """The matches wanted in all, unless some are wanted of each kind."""
        self.wanted: dict[int, int] = {}
        """The matches wanted of each kind, unless they are wanted in `total`."""
        if isinstance(matches, dict):
            asked = sorted(matches.items())
            self.wanted = {self.number[ref]: count for ref, count in asked if count and ref in self.number}
        elif self.rules.goal == "total":
            self.total = matches
        else:
            self.wanted = {kind: matches for kind in self.pool if self.kinds[kind].can_match}

    def _numbers(self) -> dict[str, float]:
        shortest_life, longest_life = self.spec.life
        _, full_gauge = self.spec.gauge
        return {
            "points": self.rules.points,
            "bonus": self.spec.bonus,
            "clock_speed": 1,
            "full_gauge": full_gauge,
            "shortest_life": shortest_life,
            "longest_life": longest_life,
            "long_run": self.rules.long_run,
            "long_cascade": self.rules.long_cascade,
            "calm_after": self.rules.calm_after,
        }

    def _drawn_holes(self) -> list[int]:
        return [index for index, kind in self.drawn_kinds().items() if kind == HOLE]

    def _goes_beyond_a_plain_board(self) -> bool:
        has_odd_kinds = any(kind.sturdy or not _is_ordinary(kind) for kind in self.kinds)
        has_layers = self.specials.refs or self.cells.refs or self.holes or self.has_blanks
        has_odd_moves = self.allows_squares or self.stands_if or self.has_clicks
        return bool(has_odd_kinds or has_layers or has_odd_moves)

    def _grid(self) -> BitGrid:
        rows = self.spec.rows
        columns = self.spec.cols
        if drawing := self.drawing or self.spec.cells or self.spec.specials:
            rows = max(1, len(drawing) - 2 * self.drawn_ring)
            columns = max(1, len(drawing[0]) - 2 * self.drawn_ring)
        kind_bits = min(KIND_BITS, len(self.refs).bit_length())
        return grid_for(self.rules.move, rows=rows, columns=columns, run=self.rules.run, kind_bits=kind_bits)


def _is_ordinary(kind: monsters.Kind) -> bool:
    return kind.can_match and kind.can_move and kind.can_fall
