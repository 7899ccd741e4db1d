"""What a level of Monsters fixes, arranged for the rules to use."""

from string import ascii_lowercase, digits

from engine.core.game import TICKS
from engine.core.level import Level, bare
from engine.games.monsters.rules.bit_grid import frame_for
from schemas import monsters


class Cabinet:
    """A level's frame, kinds and goal. Kinds are numbered in order of name."""

    def __init__(self, level: Level) -> None:
        self.spec = spec = level.spec_as(monsters.Level)
        self.rules = level.get(monsters.Rules, spec.rules)
        self.drawing = spec.full_board or spec.board or ()
        written = {ref for row in self.drawing for ref in row} | set(spec.drops)
        pool = set(spec.kinds or written or self.rules.kinds)
        self.refs = sorted(pool | written)
        self.kinds = [level.get(monsters.Kind, ref) for ref in self.refs]
        self.number = {ref: number for number, ref in enumerate(self.refs)}
        self.pool = [self.number[ref] for ref in sorted(pool)]
        self.drops = [self.number[ref] for ref in spec.drops]
        self.bonus = round(spec.bonus * TICKS)
        ring = 2 * bool(spec.full_board)
        size = (len(self.drawing) - ring, len(self.drawing[0]) - ring) if self.drawing else (spec.rows, spec.cols)
        bits = min(8, len(self.refs).bit_length())
        self.frame = frame_for(self.rules.move, max(1, size[0]), max(1, size[1]), self.rules.run, bits)

        self.total: int | None = None
        self.wanted: dict[int, int] = {}
        """The matches wanted of each kind, unless they are wanted in `total`."""
        if isinstance(spec.matches, dict):
            self.wanted = {self.number[ref]: n for ref, n in sorted(spec.matches.items()) if n and ref in self.number}
        elif self.rules.goal == "total":
            self.total = spec.matches
        else:
            self.wanted = dict.fromkeys(self.pool, spec.matches)

        own = [kind.letter or bare(ref) for ref, kind in zip(self.refs, self.kinds, strict=True)]
        spare = (letter for letter in ascii_lowercase[::-1] + digits if letter not in own)
        self.letters = [x if len(x) == 1 and x not in own[:n] else next(spare, "?") for n, x in enumerate(own)]

    def goal_met(self, by_kind: list[int]) -> bool:
        """Whether enough matches have been made."""
        if self.total is not None:
            return sum(by_kind) >= self.total
        return all(by_kind[kind] >= count for kind, count in self.wanted.items())
