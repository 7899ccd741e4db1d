"""What makes no sense in a Monsters level."""

from collections.abc import Iterator

from engine.core.level import Level, bare
from engine.games.monsters.rules.board import Cabinet
from schemas.faults import Fault, counted, quoted
from schemas.monsters import MOST_KINDS


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    cabinet = Cabinet(level)
    spec, frame = cabinet.spec, cabinet.frame
    drawn = "full_board" if spec.full_board else "board" if spec.board else ""
    kinds_at = ("kinds",) if spec.kinds else (drawn or "drops",)
    if len(cabinet.refs) > MOST_KINDS:
        yield Fault(f"this level has more than the limit of {MOST_KINDS} kinds", at=kinds_at)
        return
    if spec.board and spec.full_board:
        yield Fault("this level has both a board and a full_board", "keep one of them", ("board",))
    if spec.full_board and not frame.has_ring:
        yield Fault("only rotation has a hidden ring", "call it board, without the ring", ("full_board",))
    if len(cabinet.pool) < (least := 2 if drawn else 3):
        message = f"{counted(len(cabinet.pool), 'kind')} of monster is too few to deal a board with no match"
        yield Fault(message, f"give at least {least} kinds", kinds_at)
    inner = min(len(cabinet.drawing), len(cabinet.drawing[0])) - 2 if spec.full_board else 1
    roomy = min(frame.rows, frame.columns) > frame.run  # Working the terms out is slow, and here there are some.
    if inner < 1 or not (roomy or any(frame.terms.values())):
        message = f"this board is too small for {cabinet.rules.move}: no move on it could ever make a match"
        yield Fault(message, "make it larger", (drawn or ("cols" if spec.cols <= spec.rows else "rows"),))
    elif drawn:
        ring, kinds = int(drawn == "full_board"), [0] * frame.size
        for index in frame.visible:
            row, column = frame.place(index)
            kinds[index] = cabinet.number[cabinet.drawing[row + ring][column + ring]]
        for run in frame.runs(kinds)[:10]:
            row, column = frame.place(run[0])
            message = f"this board starts with a match, from {row},{column}"
            yield Fault(message, "change one of those monsters", (drawn,), cell=(row + ring, column + ring))
    if isinstance(spec.matches, dict):
        yield from _goal_faults(cabinet, spec.matches)
    for key, (low, high) in (("life", spec.life), ("gauge", spec.gauge)):
        if low > high:
            yield Fault(f"the first number of {quoted(key)} is more than the second", "swap them", (key,))


def _goal_faults(cabinet: Cabinet, matches: dict[str, int]) -> Iterator[Fault]:
    if not any(matches.values()):
        yield Fault("this goal asks for no match at all", "ask for at least one", ("matches",))
    for ref, count in matches.items():
        supply = sum(row.count(ref) for row in (*cabinet.drawing, cabinet.spec.drops))
        # A monster can serve two runs at once, one across and one down.
        if count and cabinet.number.get(ref) not in cabinet.pool and 2 * supply < count * cabinet.rules.run:
            how = "appears too seldom" if supply else "never appears"
            message = f"this goal is for the kind {quoted(bare(ref))}, which {how} in the level"
            yield Fault(message, "add it to kinds, or take it out of the goal", ("matches", bare(ref)), on_key=True)
