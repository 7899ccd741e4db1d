"""A level of Monsters: the board and its ring, its specials and cells, and the level's own rule set."""

from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from editor.model import operations
from editor.model.boards.grid import ResizableBoard, check_size, drawing_text
from editor.model.boards.reading import TooFaulty, read_drawing
from editor.model.subject import Subject
from engine.core.grids import Cell
from engine.core.level import bare
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.state import State
from schemas import monsters
from schemas.base import speaker
from schemas.monsters_drawings import BLANK, HOLE

_VISIBLE = "board"
_WITH_RING = "full_board"
SPECIALS = "specials"
CELLS = "cells"
MONSTERS = "monsters"
_UNKNOWN = " "
"""A cell of a random board that cannot be dealt."""
_FILLER = "a"
"""What is written for a cell that the designer has not painted."""


class MatchingMove(NamedTuple):
    """A move that makes a match."""

    cell: Cell
    way: str
    """A side, or `cw` or `ccw`."""


def _is_rows_of_names(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def _read_kinds(value: Any, what: str = "the board") -> list[list[str]]:
    """A board is rows of names, or a drawing of letters in which spaces are no cells."""
    if _is_rows_of_names(value):
        return [[name if isinstance(name, str) else str(name) for name in row] for row in value]
    return [list("".join(row.lower().split())) for row in read_drawing(value, what)]


def _fitted(names: list[list[str]], rows: int, columns: int) -> list[list[str]]:
    """A layer cut down or filled out, at the bottom and the right."""
    return [(row + [BLANK] * columns)[:columns] for row in (names + [[]] * rows)[:rows]]


def _written(names: list[list[str]], *, as_names: bool) -> list[list[str]] | str:
    needs_names = as_names or any(len(name) != 1 for row in names for name in row)
    return names if needs_names else drawing_text(names)


class MonstersBoard(ResizableBoard):
    """A random board shows its first deal, and painting on it makes that the level's own."""

    layers: ClassVar = {CELLS: "Cells", MONSTERS: "Monsters", SPECIALS: "Specials"}

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.rules = subject.lookup(monsters.Rules, self.draft.get("rules"))
        self._key = _WITH_RING if _WITH_RING in self.draft else _VISIBLE
        self._as_names = _is_rows_of_names(self.draft.get(self._key))
        self._game = Monsters(subject.level) if subject.level else None
        drawn_layers = {key: _read_kinds(self.draft[key], key) for key in (SPECIALS, CELLS) if key in self.draft}
        rows = self._first_rows()
        width = max(map(len, rows))
        check_size(len(rows), width, "the board")
        self._kinds = [row + [_FILLER] * (width - len(row)) for row in rows]
        self._layers = {key: _fitted(drawn_layers.get(key, []), *self._visible_size) for key in (SPECIALS, CELLS)}
        self._to_store: set[str] = set()
        """The drawings that have been changed."""

    @cached_property
    def _start(self) -> State:
        assert self._game is not None
        return self._game.start(self._game.level.spec.seed or 0)

    def _first_rows(self) -> list[list[str]]:
        if self.is_drawn:
            return _read_kinds(self.draft[self._key])
        if self._game:
            return self._dealt(self._game, _VISIBLE)
        rows, columns = self.random_size()
        return [[_UNKNOWN] * columns] * rows

    def _dealt(self, game: Monsters, key: str) -> list[list[str]]:
        """The first deal. A game lends a letter to a kind that has none of its own, and a file cannot use that."""
        names = {HOLE: HOLE}
        for letter, ref, kind in zip(game.board.letters, game.board.refs, game.board.kinds, strict=True):
            is_its_own = letter == (kind.letter or bare(ref))
            names[letter] = letter if is_its_own else ref.removeprefix(f"{self.subject.key.pack}:")
        return [[names[letter] for letter in row] for row in game.describe(self._start)[key]]

    @property
    def size(self) -> tuple[int, int]:
        return len(self._kinds), len(self._kinds[0])

    @property
    def _inset(self) -> int:
        return 1 if self.shows_ring else 0

    @property
    def _visible_size(self) -> tuple[int, int]:
        rows, columns = self.size
        return max(0, rows - 2 * self._inset), max(0, columns - 2 * self._inset)

    @property
    def is_drawn(self) -> bool:
        """Whether the level has a board of its own."""
        return self._key in self.draft

    @property
    def shows_ring(self) -> bool:
        """Whether the outer cells are rotation's hidden ring."""
        return self._key == _WITH_RING

    @property
    def can_toggle_ring(self) -> bool:
        """Whether there is a ring to show or to hide."""
        return self.shows_ring or bool(self.rules and self.rules.move == "rotate" and self._game)

    def content(self, cell: Cell, layer: str) -> str | None:
        name = self.kind_in(cell) if layer == MONSTERS else self.laid_in(cell, layer)
        return None if name in (BLANK, _UNKNOWN) else name

    def set_content(self, cell: Cell, layer: str, content: str | None) -> None:
        if layer != MONSTERS:
            self.lay(cell, layer, content or BLANK)
            return
        if content != HOLE:
            self._touch(_VISIBLE)  # The deal that is shown is kept, even round a cell that is left to chance.
        self.paint(cell, content or BLANK)

    def has_room(self, cell: Cell, layer: str) -> bool:
        return layer == MONSTERS or not (self.in_ring(cell) or self.kind_in(cell) == HOLE)

    def in_ring(self, cell: Cell) -> bool:
        """Whether the player cannot see a cell."""
        row, column = cell
        rows, columns = self.size
        return self.shows_ring and (row in (0, rows - 1) or column in (0, columns - 1))

    def kind_in(self, cell: Cell) -> str:
        """The letter or the name of a cell's monster."""
        row, column = cell
        return self._kinds[row][column]

    def dealt_in(self, cell: Cell) -> str | None:
        """The kind that the first deal puts in a cell, if the level can be played."""
        if self._game is None:
            return None
        row, column = cell
        board = self._game.board
        kind = self._start.kinds[board.grid.index(row - self._inset, column - self._inset)]
        return board.refs[kind] if kind >= 0 else None

    def laid_in(self, cell: Cell, layer: str) -> str:
        """The letter or the name of a cell's special, or of its kind of cell."""
        row, column = cell
        return BLANK if self.in_ring(cell) else self._layers[layer][row - self._inset][column - self._inset]

    def lay(self, cell: Cell, layer: str, name: str) -> None:
        """Puts a special or a kind of cell there, or takes it away. The ring and holes can have neither."""
        row, column = cell
        has_room = name == BLANK or self.kind_in(cell) != HOLE
        if has_room and not self.in_ring(cell) and self.laid_in(cell, layer) != name:
            self._layers[layer][row - self._inset][column - self._inset] = name
            self._touch(layer)

    def _touch(self, *drawings: str) -> None:
        self._to_store.update(drawings)
        self.painted = True

    def matching_moves(self) -> list[MatchingMove] | None:
        """The first moves that make a match, if the level can be played."""
        if self._game is None:
            return None
        inset = self._inset
        return [
            MatchingMove((row + inset, column + inset), way.out or way.side)
            for way, (row, column) in self._game.standing_moves(self._start)
        ]

    def paint(self, cell: Cell, letter: str) -> None:
        """Puts a monster or a hole in a cell, or leaves it to chance. A hole leaves a random board random."""
        row, column = cell
        if letter == HOLE and self.in_ring(cell):
            return
        if letter in (HOLE, BLANK) and not self.is_drawn and _VISIBLE not in self._to_store:
            self._kinds = _fitted([], *self.size)
        if letter == HOLE:
            for layer in self._layers:
                self.lay(cell, layer, BLANK)
        self._kinds[row][column] = letter
        self._touch(_VISIBLE)

    def store_cells(self) -> None:
        if _VISIBLE in self._to_store:
            kinds = [[_FILLER if kind == _UNKNOWN else kind for kind in row] for row in self._kinds]
            self.draft[self._key] = _written(kinds, as_names=self._as_names)
        for key, names in self._layers.items():
            if key not in self._to_store:
                continue
            if any(name != BLANK for row in names for name in row):
                self.draft[key] = _written(names, as_names=_is_rows_of_names(self.draft.get(key)))
            else:
                self._drop_layer(key)

    def _drop_layer(self, key: str) -> None:
        """A random board may have had its size from that drawing."""
        if self.draft.pop(key, None) is not None and not self.is_drawn:
            rows, columns = self._visible_size
            self.draft.update(rows=rows, cols=columns)

    def resize(self, rows: int, columns: int) -> None:
        ring = 2 * self._inset
        for key, names in self._layers.items():
            self._layers[key] = _fitted(names, max(0, rows - ring), max(0, columns - ring))
            if key in self.draft:
                self._touch(key)
        if not self.is_drawn:
            self._kinds = _fitted(self._kinds, rows, columns)
            self.draft.update(rows=rows, cols=columns)
            return
        used = sorted({kind for row in self._kinds for kind in row} - {HOLE})
        if BLANK in used or not used:
            used = [BLANK]
        # New cells take the kinds in turn, with each row set off from the last, so that they make few runs.
        grown = [[used[(2 * row + column) % len(used)] for column in range(columns)] for row in range(rows)]
        for old, new in zip(self._kinds, grown, strict=False):
            new[: len(old)] = old[:columns]
        self._kinds = grown
        self._touch(_VISIBLE)

    def forget_drawing(self) -> None:
        """Has a board of the same size dealt each time. Its holes stay."""
        if any(HOLE in row for row in self._kinds):
            self._kinds = [[HOLE if kind == HOLE else BLANK for kind in row] for row in self._kinds]
            self._touch(_VISIBLE)
            return
        rows, columns = self._visible_size
        del self.draft[self._key]
        self.draft.update(rows=rows, cols=columns)

    def toggle_ring(self) -> None:
        """Makes the ring a part of the drawing, or leaves it to chance again."""
        if self.shows_ring:
            rows, columns = self.size
            check_size(rows - 2, columns - 2, "the board inside the ring")
            kinds = [row[1:-1] for row in self._kinds[1:-1]]
        elif self._game:
            kinds = self._dealt(self._game, _WITH_RING)
            for drawn, with_ring in zip(self._kinds, kinds[1:], strict=False):
                with_ring[1:-1] = drawn
        else:
            raise TooFaulty("a ring is dealt only for a level with no problems")
        self.draft.pop(self._key, None)
        self._key = _VISIBLE if self.shows_ring else _WITH_RING
        self._kinds = kinds
        self._touch(_VISIBLE)

    def choose_rule(self, choice: str, value: str) -> None:
        """Changes the level's own rule set, making one first if it uses a shared one. This is an edit at once."""
        level = self.subject.key
        work = self.subject.work
        name = self.draft["rules"]
        rules = work.catalog.names.definition(speaker(name) or level.pack, level.name.game, ("rules",), name)
        if rules.pack == level.pack and rules.name.name.startswith(level.name.name):
            work.put(rules, (choice,), value)
            return
        mix = {"extends": str(name), "title": "A mix", choice: value}
        with work.step():
            own = operations.add(work, level.pack, level.name.game, "rules", f"{level.name.name} rules", data=mix)
            self.subject.put({("rules",): own.name.name})
