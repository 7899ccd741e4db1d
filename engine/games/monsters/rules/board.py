"""What a level of Monsters fixes, arranged for the rules to use."""

from string import ascii_lowercase, digits

from engine.core.game import TICKS
from engine.core.level import Level, bare
from engine.games.monsters.rules.bit_grid import KIND_BITS, BitGrid, grid_for
from engine.games.monsters.rules.match_finder import finder_for
from schemas import monsters


class Board:
    """A level's grid, kinds and goal. Kinds are numbered in order of name."""

    def __init__(self, level: Level) -> None:
        spec = level.spec_as(monsters.Level)
        self.spec = spec
        self.rules = level.get(monsters.Rules, spec.rules)
        self.verb = self.rules.move.partition("-")[0]
        """The first word of its moves."""
        self.bonus = round(spec.bonus * TICKS)
        """The ticks that a match adds."""
        self.drawing = spec.full_board or spec.board or ()
        """The kinds as the level draws them; nothing for a random board."""
        self.drawn_ring = 1 if spec.full_board else 0
        """How many cells of the drawing are hidden on each side."""

        written = {ref for row in self.drawing for ref in row} | set(spec.drops)
        random_refs = set(spec.kinds or written or self.rules.kinds)
        self.refs = sorted(random_refs | written)
        self.kinds = [level.get(monsters.Kind, ref) for ref in self.refs]
        self.number = {ref: number for number, ref in enumerate(self.refs)}
        self.letters = self._letters()
        self.pool = [self.number[ref] for ref in sorted(random_refs)]
        """The kinds of random monsters."""
        self.drops = [self.number[ref] for ref in spec.drops]

        self.grid = self._grid()
        self.finder = finder_for(self.grid)

        self.total: int | None = None
        """The matches wanted in all, unless some are wanted of each kind."""
        self.wanted: dict[int, int] = {}
        """The matches wanted of each kind, unless they are wanted in `total`."""
        if isinstance(spec.matches, dict):
            asked = sorted(spec.matches.items())
            self.wanted = {self.number[ref]: count for ref, count in asked if count and ref in self.number}
        elif self.rules.goal == "total":
            self.total = spec.matches
        else:
            self.wanted = dict.fromkeys(self.pool, spec.matches)

    def goal_met(self, by_kind: list[int]) -> bool:
        """Whether enough matches have been made."""
        if self.total is not None:
            return sum(by_kind) >= self.total
        return all(by_kind[kind] >= count for kind, count in self.wanted.items())

    def drawn_kinds(self) -> dict[int, int]:
        """The kind in each cell that the level draws."""
        return {
            self.grid.index(row - self.drawn_ring, column - self.drawn_ring): self.number[ref]
            for row, refs in enumerate(self.drawing)
            for column, ref in enumerate(refs)
        }

    def _grid(self) -> BitGrid:
        rows = self.spec.rows
        columns = self.spec.cols
        if self.drawing:
            rows = max(1, len(self.drawing) - 2 * self.drawn_ring)
            columns = max(1, len(self.drawing[0]) - 2 * self.drawn_ring)
        kind_bits = min(KIND_BITS, len(self.refs).bit_length())
        return grid_for(self.rules.move, rows=rows, columns=columns, run=self.rules.run, kind_bits=kind_bits)

    def _letters(self) -> list[str]:
        """Each kind's letter. One that has none, or whose letter is taken, gets a spare."""
        wished = [kind.letter or bare(ref) for ref, kind in zip(self.refs, self.kinds, strict=True)]
        spares = (letter for letter in ascii_lowercase[::-1] + digits if letter not in wished)
        letters: list[str] = []
        for wish in wished:
            granted = len(wish) == 1 and wish not in wished[: len(letters)]
            letters.append(wish if granted else next(spares, "?"))
        return letters
