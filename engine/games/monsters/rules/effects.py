"""Monsters' own effects."""

from typing import Protocol, cast

from engine.core.game import TICKS
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.world import Frame, Piece, Step
from schemas.monsters_language import AddTime, Blast

MATCHED_CELLS = "_matched"
"""Among a trigger's facts: a mask of the cells of its match."""
MATCHES_AT_ONCE = "_matches"
"""Among a trigger's facts: how many matches it stands for."""


class _World(Protocol):
    """What these effects need of the World."""

    def mask_at(self, piece: Piece) -> int: ...
    def blast(self, mask: int, *, rows: int, columns: int) -> None: ...
    def add_time(self, ticks: int, *, to: Piece | None) -> None: ...


def _blast(effect: Blast, compiler: Compiler) -> Action:
    def blast(frame: Frame) -> None:
        world = cast(_World, frame.world)
        is_the_triggers_own = frame.piece is frame.mine
        mask = frame.facts.get(MATCHED_CELLS, 0) if frame.facts and is_the_triggers_own else 0
        if not mask and frame.piece is not None:
            mask = world.mask_at(frame.piece)
        world.blast(mask, rows=effect.rows, columns=effect.cols)

    return Action(each=blast, on_places=True)


def _add_time(effect: AddTime, compiler: Compiler) -> Step:
    ticks = round(effect.seconds * TICKS)

    def add_time(frame: Frame) -> None:
        times = frame.facts.get(MATCHES_AT_ONCE, 1) if frame.facts else 1
        cast(_World, frame.world).add_time(ticks * times, to=frame.piece if effect.target else None)

    return add_time


OWN_EFFECTS: Makers = {Blast: _blast, AddTime: _add_time}
