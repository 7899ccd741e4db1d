"""Reading the drawings of a Monsters level, in which each letter stands for a definition."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, cast

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from schemas.base import Choice, Words, link, speaker
from schemas.faults import MOST_ALIKE, Fault, Faulty, quoted
from schemas.grids import LARGEST_BOARD, cell_rows, refuse_faulty_grid
from schemas.rules.scope import NameFinder

BLANK = "."
"""In a board, a monster that is dealt at random. In the other drawings, nothing."""
HOLE = "#"

_LARGEST_WITH_RING = LARGEST_BOARD + 2


@dataclass(frozen=True)
class _Alphabet:
    """What the letters of one sort of drawing can stand for."""

    type: str
    noun: str
    marks: tuple[str, ...] = ()
    """These stand for themselves, unless a definition has one as its letter."""

    def meaning(self, name: str, info: ValidationInfo, pack: str | None) -> str:
        """A definition's `pack:name`, or a mark; or raises Faulty."""
        finder = cast(NameFinder | None, info.context)
        if name in self.marks and (finder is None or finder.find((self.type,), name, pack) is None):
            return name
        return link(info, (self.type,), name, pack)

    def read(self, value: object, info: ValidationInfo) -> list[list[str]]:
        """What is in each cell of a drawing, or of rows of names."""
        if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
            return self._read_names(value, info)
        rows = cell_rows(value)
        reader = _LetterReader(self, rows, info, pack=speaker(value[0] if isinstance(value, list) else value))
        largest = _LARGEST_WITH_RING if info.field_name == "full_board" else LARGEST_BOARD
        refuse_faulty_grid(rows, cell_faults=reader.faults, largest=largest)
        kinds = reader.kinds()
        refuse_faulty_grid(kinds, cell_faults=list, largest=largest)  # Without its spaces, it may be ragged.
        return kinds

    def _read_names(self, rows: list[list[object]], info: ValidationInfo) -> list[list[str]]:
        kinds: list[list[str]] = [[] for _ in rows]

        def look_up() -> Iterator[Fault]:
            for row, names in enumerate(rows):
                for column, name in enumerate(names):
                    try:
                        kinds[row].append(self.meaning(str(name), info, speaker(name)))
                    except Faulty as error:
                        yield replace(error.faults[0], at=(row, column))

        # Released packs may have rows of names this long in any drawing, and not only in `full_board`.
        refuse_faulty_grid(rows, cell_faults=look_up, largest=_LARGEST_WITH_RING)
        return kinds


_KINDS = _Alphabet("kind", "monster")
_BOARD = replace(_KINDS, marks=(BLANK, HOLE))
_SPECIALS = _Alphabet("special", "special", marks=(BLANK,))
_CELLS = _Alphabet("cell", "cell", marks=(BLANK,))


class _LetterReader:
    """Finds what letters stand for."""

    def __init__(self, alphabet: _Alphabet, rows: list[str], info: ValidationInfo, pack: str | None) -> None:
        self._alphabet = alphabet
        self._rows = rows
        self._info = info
        self._pack = pack
        self._kinds: dict[str, str] = {}

    def faults(self) -> Iterator[Fault]:
        """Looks each letter up, and gives a fault at the first place of each that nothing has."""
        for row, letters in enumerate(self._rows):
            for column, letter in enumerate(letters):
                if letter in self._kinds or letter.isspace():
                    continue
                try:
                    self._kinds[letter] = self._alphabet.meaning(letter, self._info, self._pack)
                except Faulty as error:
                    self._kinds[letter] = ""
                    message = f"no {self._alphabet.noun} has the letter {quoted(letter)}"
                    yield replace(error.faults[0], message=message, cell=(row, column))

    def kinds(self) -> list[list[str]]:
        """The kinds in each row, once `faults` has found none. Spaces are no cells."""
        return [[self._kinds[letter] for letter in letters if not letter.isspace()] for letters in self._rows]


class Letters(Words):
    """Marks a list of kinds that may be written as a string of their letters."""

    most = 100_000

    def _resolve(self, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str) or len(value) > self.most:
            return super()._resolve(value, info)
        rows = [row.strip() for row in value.replace(",", " ").splitlines() if row.strip()]
        reader = _LetterReader(_KINDS, rows, info, pack=speaker(value))
        if faults := list(islice(reader.faults(), MOST_ALIKE)):
            raise Faulty(*faults)
        return [kind for row in reader.kinds() for kind in row]


def _check_letter(letter: str) -> str:
    if len(letter) > 1:
        raise Faulty(Fault(f'"letter" cannot be the text {quoted(letter)}', "give just one character"))
    return letter


Letter = Annotated[str, AfterValidator(_check_letter), Choice]
Rows = tuple[tuple[str, ...], ...]
Drawing = Annotated[Rows, BeforeValidator(_BOARD.read), "drawing"]
SpecialsDrawing = Annotated[Rows, BeforeValidator(_SPECIALS.read), "drawing"]
CellsDrawing = Annotated[Rows, BeforeValidator(_CELLS.read), "drawing"]
