"""One wave of matches in a level with rules of its own: what it scores, and the triggers that it sets off."""

from collections.abc import Collection, Sequence

from engine.games.monsters.rules.bit_grid import mask_of
from engine.games.monsters.rules.effects import MATCHED_CELLS
from engine.games.monsters.rules.events import Match
from engine.games.monsters.rules.shapes import Group, lie_of
from engine.games.monsters.rules.world import MonstersWorld
from engine.rules.cell_world import CellPiece
from schemas.monsters_language import CELL
from schemas.rules.language import NONE


class Wave:
    """All its monsters go together. Then come `on_clear`, `on_hit`, and last `on_match`, so what that leaves stays."""

    def __init__(self, world: MonstersWorld, groups: list[Group], moved: Collection[CellPiece]) -> None:
        self._world = world
        self._groups = groups
        self._moved = moved
        self._monsters = {index: monster for group in groups for index in group.cells if (monster := world.at(index))}
        self.counted = 0
        """How many matches it adds to the goal."""

    def clear(self) -> list[Match]:
        """Makes it happen, and gives what scored."""
        world = self._world
        matches = [match for group in self._groups for match in self._score(group)]
        monsters = list(self._monsters.values())
        for monster in monsters:
            world.take(monster)
        world.cleared += len(monsters)
        hits = world.hits_of(monsters)
        if world.book.listens("on_clear"):
            for group in self._groups:
                self._announce_clears(group)
        world.announce_hits(hits, cause="match")
        if world.book.listens("on_match"):
            for group in self._groups:
                self._announce_match(group)
        return matches

    def _score(self, group: Group) -> list[Match]:
        """Each run counts for the goal. Squares count as one, and only if no run is joined to them."""
        state = self._world.state
        kind = state.kinds[group.cells[0]]
        matches = [Match(kind, part, self._world.points_for(len(part))) for part in _parts_of(group)]
        counted = max(1, len(group.runs))
        self.counted += counted
        state.by_kind[kind] += counted
        state.score += sum(match.points for match in matches)
        return matches

    def _announce_clears(self, group: Group) -> None:
        world = self._world
        announced = set()
        for part in _parts_of(group):
            involved = [self._monsters[index] for index in part]
            is_a_match = isinstance(part, range) or not group.runs
            direction = lie_of(part) if isinstance(part, range) else NONE
            facts = {"cause": "match", "length": len(part), "direction": direction, "wave": world.wave}
            if is_a_match and world.board.kinds[world.board.number[involved[0].kind]].on_clear:
                whole = {**facts, MATCHED_CELLS: mask_of(part)}
                world.tell_kind("on_clear", self._lead(part), whole, other=None, involved=involved)
            for monster in involved:
                if monster not in announced:
                    announced.add(monster)
                    world.announce_clear(monster, facts, involved)

    def _announce_match(self, group: Group) -> None:
        world = self._world
        involved = [self._monsters[index] for index in group.cells]
        facts = {
            "length": group.length,
            "size": len(involved),
            "shape": group.shape(),
            "direction": group.direction(),
            "wave": world.wave,
            MATCHED_CELLS: mask_of(group.cells),
        }
        if "on_match" in world.book.of_kinds:
            for monster in involved:
                for piece in (world.special_of(monster), world.piece_at(monster.place, CELL)):
                    world.tell_kind("on_match", piece, facts, other=None, involved=involved)
        meeting = group.meeting()
        lead = self._lead(group.cells, usual=meeting[0] if meeting else None)
        world.fire("on_match", lead, facts, involved=involved)

    def _lead(self, cells: Sequence[int], usual: int | None = None) -> CellPiece:
        """The monster that stands for some: one that the player moved, and as near to their middle as may be."""
        middle = cells[len(cells) // 2] if usual is None else usual
        moved = [index for index in cells if self._monsters[index] in self._moved]
        return self._monsters[min(moved, key=lambda index: abs(index - middle), default=middle)]


def _parts_of(group: Group) -> list[Sequence[int]]:
    """Its runs, and then whatever is only in a square."""
    parts: list[Sequence[int]] = [*group.runs]
    if group.has_square and (rest := [index for index in group.cells if not any(index in run for run in group.runs)]):
        parts.append(rest)
    return parts
