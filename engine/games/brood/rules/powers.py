"""What some kinds of bird and egg can do, with all the kinds that can come of them."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.games.brood.rules.board import Board
from schemas import brood
from schemas.brood import Become, ChangeEggs, Lay, Leave, Lose, PushEggs, TakeEggs, Turn
from schemas.rules.effect_lists import Effect

OWN_CELL = (0, 0)
"""As an offset from a bird or an egg."""


class Powers(NamedTuple):
    """What the birds and eggs of a position, and all that can come of them, are able to do."""

    moves_eggs: bool
    changes_eggs: bool
    turns: bool
    leaves: bool
    lays: bool
    lays_freely: bool
    """False if each laid egg costs a further arrival, because its layer neither broods nor moves it."""
    can_hatch: bool


def powers_of(board: Board, birds: Iterable[int], eggs: Iterable[int]) -> Powers:
    """The powers of these kinds of bird and egg."""
    birds, eggs = _with_offspring(board, set(birds), set(eggs))
    effects = _effects_of(board, birds, eggs)
    present = {type(effect) for effect in effects}
    lays = sum(type(effect) is Lay for effect in effects)
    gentle_lays = sum(lays_gently(board.birds[kind]) for kind in birds)
    kinds_change = Become in present or ChangeEggs in present
    return Powers(
        moves_eggs=TakeEggs in present or PushEggs in present,
        changes_eggs=ChangeEggs in present,
        turns=Turn in present,
        leaves=Leave in present,
        lays=lays > 0,
        lays_freely=lays > gentle_lays or (lays > 0 and kinds_change),
        can_hatch=any(hatches_safely(board.birds[kind]) for kind in birds),
    )


def _with_offspring(board: Board, birds: set[int], eggs: set[int]) -> tuple[set[int], set[int]]:
    """Adds every kind that these can hatch, lay or turn into, however indirectly."""
    known = 0
    while known < len(birds) + len(eggs):
        known = len(birds) + len(eggs)
        birds.update(chick for kind in eggs if (chick := board.chicks[kind]) is not None)
        for effect in _effects_of(board, birds, eggs):
            match effect:
                case Become(bird=str(bird)):
                    birds.add(board.bird_number[bird])
                case Lay():
                    eggs.add(board.egg_number[effect.egg])
                case ChangeEggs():
                    eggs.add(board.egg_number[effect.into])
    return birds, eggs


def _effects_of(board: Board, birds: Iterable[int], eggs: Iterable[int]) -> list[Effect]:
    effects: list[Effect] = []
    for kind in birds:
        bird = board.birds[kind]
        effects += (*bird.on_leave, *bird.on_land, *bird.on_brood, *bird.on_hatch)
    for kind in eggs:
        egg = board.eggs[kind]
        effects += (*egg.on_brood, *egg.on_hatch)
    return effects


def lays_gently(bird: brood.Bird) -> bool:
    """Whether all that it does is to lay, where it lands, an egg that it never broods."""
    if bird.on_leave or bird.on_brood or bird.on_hatch or len(bird.on_land) != 1:
        return False
    [effect] = bird.on_land
    return isinstance(effect, Lay) and effect.at == OWN_CELL and effect.egg in bird.ignores


def hatches_safely(bird: brood.Bird) -> bool:
    """Whether it can hatch an egg without losing the game."""
    return not any(isinstance(effect, Lose) for effect in (*bird.on_brood, *bird.on_hatch))
