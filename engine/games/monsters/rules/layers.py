"""The kinds of one layer of a level: their numbers and letters, and where the level lays them."""

from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import Generic, TypeVar

from engine.core.level import bare
from engine.games.monsters.rules.bit_grid import BitGrid
from engine.games.monsters.rules.state import Token
from schemas.monsters import Piece
from schemas.monsters_drawings import BLANK, Rows

P = TypeVar("P", bound=Piece, covariant=True)


class Layer(Generic[P]):
    """Kinds are numbered in order of name."""

    def __init__(self, definitions: Mapping[str, P], drawing: Rows | None = None) -> None:
        self.refs = sorted(definitions)
        self.kinds = [definitions[ref] for ref in self.refs]
        self.number = {ref: number for number, ref in enumerate(self.refs)}
        self.letters = self._letters()
        self._drawing = drawing or ()

    def drawn(self, grid: BitGrid) -> dict[int, Token]:
        """What the level's drawing puts in each cell."""
        return {
            grid.index(row, column): Token(self.number[ref])
            for row, refs in enumerate(self._drawing)
            for column, ref in enumerate(refs)
            if ref != BLANK
        }

    def laid(self, grid: BitGrid) -> list[Token | None]:
        """The same for every cell."""
        drawn = self.drawn(grid)
        return [drawn.get(index) for index in range(grid.size)]

    def _letters(self) -> list[str]:
        """Each kind's letter. One that has none, or whose letter is taken, gets a spare."""
        wished = [kind.letter or bare(ref) for ref, kind in zip(self.refs, self.kinds, strict=True)]
        spares = (letter for letter in ascii_lowercase[::-1] + digits if letter not in wished)
        letters: list[str] = []
        for wish in wished:
            granted = len(wish) == 1 and wish not in wished[: len(letters)]
            letters.append(wish if granted else next(spares, "?"))
        return letters
