"""A level of Monsters: the board and its ring, and the level's own rule set."""

from typing import Any, NamedTuple

from editor.model import operations
from editor.model.boards.grid import ResizableBoard, check_size, drawing_text
from editor.model.boards.reading import TooFaulty, read_drawing
from editor.model.subject import Subject
from engine.core.grids import Cell
from engine.core.level import bare
from engine.games.monsters.rules.dealing import matching_moves
from engine.games.monsters.rules.game import Monsters
from schemas import monsters
from schemas.base import speaker

_VISIBLE = "board"
_WITH_RING = "full_board"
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


def _read_kinds(value: Any) -> list[list[str]]:
    """A board is rows of names, or a drawing of letters in which spaces are no cells."""
    if _is_rows_of_names(value):
        return [[name if isinstance(name, str) else str(name) for name in row] for row in value]
    return [list("".join(row.lower().split())) for row in read_drawing(value, "the board")]


class MonstersBoard(ResizableBoard):
    """A random board shows its first deal, and painting on it makes that the level's own."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.rules = subject.lookup(monsters.Rules, self.draft.get("rules"))
        self._key = _WITH_RING if _WITH_RING in self.draft else _VISIBLE
        self._as_names = _is_rows_of_names(self.draft.get(self._key))
        self._game = Monsters(subject.level) if subject.level else None
        if self._game:
            self._start = self._game.start(self._game.level.spec.seed or 0)
        rows = self._first_rows()
        width = max(map(len, rows))
        check_size(len(rows), width, "the board")
        self._kinds = [row + [_FILLER] * (width - len(row)) for row in rows]

    def _first_rows(self) -> list[list[str]]:
        if self.is_drawn:
            return _read_kinds(self.draft[self._key])
        if self._game:
            return self._dealt(self._game, _VISIBLE)
        rows, columns = self.random_size()
        return [[_UNKNOWN] * columns] * rows

    def _dealt(self, game: Monsters, key: str) -> list[list[str]]:
        """The first deal. A game lends a letter to a kind that has none of its own, and a file cannot use that."""
        names = {}
        for letter, ref, kind in zip(game.board.letters, game.board.refs, game.board.kinds, strict=True):
            is_its_own = letter == (kind.letter or bare(ref))
            names[letter] = letter if is_its_own else ref.removeprefix(f"{self.subject.key.pack}:")
        return [[names[letter] for letter in row] for row in game.describe(self._start)[key]]

    @property
    def size(self) -> tuple[int, int]:
        return len(self._kinds), len(self._kinds[0])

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

    def in_ring(self, cell: Cell) -> bool:
        """Whether the player cannot see a cell."""
        row, column = cell
        rows, columns = self.size
        return self.shows_ring and (row in (0, rows - 1) or column in (0, columns - 1))

    def kind_in(self, cell: Cell) -> str:
        """The letter or the name of a cell's monster."""
        row, column = cell
        return self._kinds[row][column]

    def matching_moves(self) -> list[MatchingMove] | None:
        """The first moves that make a match, if the level can be played."""
        if self._game is None:
            return None
        inset = 1 if self.shows_ring else 0
        return [
            MatchingMove((row + inset, column + inset), way.out or way.side)
            for way, (row, column) in matching_moves(self._game.board, self._start)
        ]

    def paint(self, cell: Cell, letter: str) -> None:
        """Puts a monster in a cell."""
        row, column = cell
        self._kinds[row][column] = letter
        self.painted = True

    def store_cells(self) -> None:
        kinds = [[_FILLER if kind == _UNKNOWN else kind for kind in row] for row in self._kinds]
        needs_names = self._as_names or any(len(kind) != 1 for row in kinds for kind in row)
        self.draft[self._key] = kinds if needs_names else drawing_text(kinds)

    def resize(self, rows: int, columns: int) -> None:
        if not self.is_drawn:
            self.draft.update(rows=rows, cols=columns)
            return
        used = sorted({kind for row in self._kinds for kind in row})
        # New cells take the kinds in turn, with each row set off from the last, so that they make few runs.
        grown = [[used[(2 * row + column) % len(used)] for column in range(columns)] for row in range(rows)]
        for old, new in zip(self._kinds, grown, strict=False):
            new[: len(old)] = old[:columns]
        self._kinds = grown
        self.painted = True

    def forget_drawing(self) -> None:
        """Has a board of the same size dealt each time."""
        rows, columns = self.size
        ring = 2 if self.shows_ring else 0
        del self.draft[self._key]
        self.draft.update(rows=rows - ring, cols=columns - ring)

    def toggle_ring(self) -> None:
        """Makes the ring a part of the drawing, or leaves it to chance again."""
        if self.shows_ring:
            rows, columns = self.size
            check_size(rows - 2, columns - 2, "the board inside the ring")
            kinds = [row[1:-1] for row in self._kinds[1:-1]]
        elif self._game:
            kinds = self._dealt(self._game, _WITH_RING)
        else:
            raise TooFaulty("a ring is dealt only for a level with no problems")
        self.draft.pop(self._key, None)
        self._key = _VISIBLE if self.shows_ring else _WITH_RING
        self._kinds = kinds
        self.painted = True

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
