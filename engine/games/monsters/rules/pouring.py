"""Filling the gaps on a board with holes, monsters that do not fall, and cells that feed one another."""

from itertools import pairwise

from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.events import Poured, Slide, Snapshot
from engine.games.monsters.rules.refilling import bring_in
from engine.games.monsters.rules.state import EMPTY
from engine.games.monsters.rules.world import MonstersWorld
from schemas.monsters_language import MONSTER

Line = list[int]
"""Cells that monsters pass along, from where new ones come in."""


def pour(world: MonstersWorld, side: str | None, *, calm: bool) -> None:
    """Monsters close the gaps and new ones come in, so that the board is full. Then their triggers act."""
    state = world.state
    slides: list[Slide] = []
    for line in refill_lines(world, side):
        slides += _slides_along(line, state.kinds)
    flows: list[Flow] = [(line[start], line[end]) for line, start, end in slides if start >= 0]
    new = sorted(line[end] for line, start, end in slides if start < 0)
    world.carry(flows, MONSTER)
    bring_in(world.board, state, new, calm=calm)
    world.last_kinds.clear()
    world.forget_changes()
    world.is_disturbed = True
    if world.events is not None:
        world.events.append(Poured(side, slides, Snapshot.of(state)))
    world.announce_travel(flows, cause="fall", new=new)


def _slides_along(line: Line, kinds: list[int]) -> list[Slide]:
    """The foremost first."""
    slides = []
    gaps = 0
    for place in reversed(range(len(line))):
        if kinds[line[place]] == EMPTY:
            gaps += 1
        elif gaps:
            slides.append(Slide(line, place, place + gaps))
    return slides + [Slide(line, place - gaps, place) for place in reversed(range(gaps))]


def refill_lines(world: MonstersWorld, side: str | None) -> list[Line]:
    """Each cell that can be refilled is in just one."""
    board = world.board
    staying = world.lacking("can_fall")
    lines = board.open_lines[side] if side else [[index] for index in board.open_cells]
    if staying:
        lines = [[index for index in line if index not in staying] for line in lines]
    if not board.feeders:
        return lines
    feeds = {index: feeder for index, feeder in world.feeds().items() if index not in staying}
    leads_to = {before: index for line in lines for before, index in pairwise(line) if index not in feeds}
    leads_to |= {feeder: index for index, feeder in feeds.items() if feeder is not None and feeder not in staying}
    return _followed([index for line in lines for index in line], leads_to)


def _followed(cells: list[int], leads_to: dict[int, int]) -> list[Line]:
    """A loop has no start, so it is opened at its first cell."""
    fed = set(leads_to.values())
    unseen = set(cells)
    lines = []
    for start in sorted(cells, key=fed.__contains__):
        line = []
        index: int | None = start
        while index is not None and index in unseen:
            unseen.remove(index)
            line.append(index)
            index = leads_to.get(index)
        if line:
            lines.append(line)
    return lines
