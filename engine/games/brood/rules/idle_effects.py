"""Warnings about effects that a bird or an egg may have, but that cannot act where they stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.games.brood.rules.powers import OWN_CELL
from schemas import brood
from schemas.brood import Become, BreakEggs, ChangeEggs, Lay, Leave, Lose, PushEggs, TakeEggs, Turn
from schemas.faults import Fault, KeyPath
from schemas.rules.effect_lists import Effect

_ON_EGGS = (TakeEggs, PushEggs, BreakEggs, ChangeEggs)


class _Idle(NamedTuple):
    why: str
    remedy: str


def idle_effects(piece: brood.Piece) -> Iterator[Fault]:
    """A warning for each effect that does nothing, or less than it says."""
    triggers: dict[str, Sequence[Effect]] = {"on_brood": piece.on_brood, "on_hatch": piece.on_hatch}
    if isinstance(piece, brood.Bird):
        triggers |= {"on_leave": piece.on_leave, "on_land": piece.on_land}
    for trigger, effects in triggers.items():
        # What comes of two keys together is placed at the definition's head, as either may be inherited.
        if effects and (idle := _never_set_off(piece, trigger)):
            yield _warning(f"{trigger} does nothing here", idle, at=())
            continue
        if not all(effect.is_classic for effect in effects):
            continue  # What they do depends on the position.
        for index, effect in enumerate(effects):
            subject = f'"{effect.do}" does nothing under {trigger}'
            if idle := _idle_in_list(effects, index, trigger):
                yield _warning(subject, idle, at=(trigger, index))
            elif idle := _idle_for_its_bird(piece, effects, index, trigger):
                yield _warning(subject, idle, at=())
            elif idle := _idle_count(effect, trigger):
                yield _warning(f"count does nothing under {trigger}", idle, at=(trigger, index, "count"))


def _warning(subject: str, idle: _Idle, *, at: KeyPath) -> Fault:
    return Fault(f"{subject}: {idle.why}", idle.remedy, at=at, warning=True)


def _never_set_off(piece: brood.Piece, trigger: str) -> _Idle | None:
    never_flies = isinstance(piece, brood.Bird) and not (piece.directions or piece.leaps)
    if never_flies and trigger in ("on_leave", "on_land"):
        return _Idle("this bird has no directions, so it never flies", f"give it some, or write {trigger} = []")
    if trigger != "on_hatch":
        return None
    remedy = "put its effects under on_brood, and write on_hatch = []"
    if isinstance(piece, brood.Egg) and not piece.hatches:
        return _Idle("this egg has hatches = false", remedy)
    if _has(piece.on_brood, BreakEggs):
        return _Idle("on_brood breaks the egg before it can hatch", remedy)
    if _has(piece.on_brood, Leave):
        return _Idle("on_brood sends the bird away before the egg can hatch", remedy)
    return None


def _idle_in_list(effects: Sequence[Effect], index: int, trigger: str) -> _Idle | None:
    effect = effects[index]
    earlier = effects[:index]
    if isinstance(effect, _ON_EGGS):
        return _finds_no_egg(earlier, trigger)
    if isinstance(effect, Turn) and effect.quarters == 0:
        return _Idle("it turns by no quarters", "write quarters = 1 to turn clockwise, or -1 for the other way")
    if isinstance(effect, Lose) and _has(earlier, Lose):
        return _Idle('an earlier "lose" has lost the game, and gives the reason', "remove one of them")
    aims_a_push = isinstance(effect, Turn) and _has(effects[index:], PushEggs)
    if isinstance(effect, Turn | Become | Leave) and _has(earlier, Leave) and not aims_a_push:
        return _Idle('an earlier "leave" has taken the bird off the board', "remove one of them")
    return None


def _finds_no_egg(earlier: Sequence[Effect], trigger: str) -> _Idle | None:
    if trigger == "on_hatch":
        remedy = "put it under on_brood for the egg that is brooded, or under a bird's on_land for its cell's eggs"
        return _Idle("there it means the egg that has just hatched, which is gone", remedy)
    if trigger == "on_brood":
        is_gone = _has(earlier, BreakEggs)
        return _Idle('an earlier "break-eggs" has broken the egg', "remove one of them") if is_gone else None
    for effect in reversed(earlier):
        if _lays_in_own_cell(effect):
            return None
        if isinstance(effect, TakeEggs | BreakEggs) and effect.count is None:
            return _Idle(f'an earlier "{effect.do}" has emptied the cell', "give that one a count, or put this first")
    return None


def _idle_for_its_bird(piece: brood.Piece, effects: Sequence[Effect], index: int, trigger: str) -> _Idle | None:
    leaves_only_bare_cells = isinstance(piece, brood.Bird) and piece.stays_on_eggs and trigger == "on_leave"
    has_laid = any(_lays_in_own_cell(effect) for effect in effects[:index])
    if leaves_only_bare_cells and isinstance(effects[index], _ON_EGGS) and not has_laid:
        return _Idle("this bird never leaves a cell that holds eggs", "write stays_on_eggs = false, or remove it")
    return None


def _idle_count(effect: Effect, trigger: str) -> _Idle | None:
    if trigger == "on_brood" and isinstance(effect, _ON_EGGS) and effect.count not in (None, 1):
        remedy = "remove it, or put the effect under a bird's on_land, where it means the eggs of the cell"
        return _Idle("there the effect means the one egg that is being brooded", remedy)
    return None


def _has(effects: Sequence[Effect], kind: type[Effect]) -> bool:
    return any(isinstance(effect, kind) and effect.is_classic for effect in effects)


def _lays_in_own_cell(effect: Effect) -> bool:
    return isinstance(effect, Lay) and effect.at == OWN_CELL
