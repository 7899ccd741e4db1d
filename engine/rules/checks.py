"""What makes no sense in a level's rules, in any game."""

from collections.abc import Iterator

from engine.core.level import Level, bare
from schemas.base import Definition
from schemas.faults import Fault, quoted
from schemas.rules.definitions import Counter, PieceRules


def rule_faults(level: Level) -> Iterator[Fault]:
    """Faults that only show when definitions are put together."""
    counters = level.every(Counter)
    if not counters:
        return
    for (_, ref), definition in level.uses.items():
        if not isinstance(definition, PieceRules):
            continue
        for counter in definition.counters:
            if not counters[counter].own:
                message = f"{quoted(bare(ref))} lists {quoted(bare(counter))}, which is a counter of the whole level"
                yield Fault(message, f"give [{level.game}.counter.{bare(counter)}] the key own = true")


def rule_doubts(definition: Definition) -> Iterator[Fault]:
    """Warnings about one definition."""
    if isinstance(definition, Counter) and not definition.least <= definition.start <= definition.most:
        held = max(definition.least, min(definition.most, definition.start))
        message = f"start is {definition.start:,}, which is not between least and most, so it starts at {held:,}"
        yield Fault(message, f"write start = {held}", at=("start",), warning=True)
