"""A level's numbers, as the `change` effects that are running leave them."""

from copy import copy
from math import floor
from typing import TypeVar

from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import ROTTEN, SOUND, SPOILED
from engine.rules.state import RuleState
from engine.rules.world import Book
from schemas.base import Model

M = TypeVar("M", bound=Model)

# For each number that can be changed, its key.
_OF_THE_LEVEL = {name: name for name in ("basket", "meter", "empty", "spoiled", "rotten", "see_through")}
_OF_A_RESOURCE = {name: name for name in ("set", "value")}
_OF_THE_RULES = {name: name for name in ("overfill", "combo_meter", "overfill_meter")} | {
    "spoiled_worth": "spoiled",
    "rotten_worth": "rotten",
}
_SHARES = ("empty", "spoiled", "rotten")
"""All the others are whole numbers."""


def tuned(board: Board, book: Book, rules: RuleState) -> Board:
    """A board like this one, with the changed numbers."""
    if not rules.changes:
        return board
    changed = {change.number for change in rules.changes}

    def retuned(model: M, keys: dict[str, str]) -> M:
        update = {}
        for name in changed & keys.keys():
            number = book.number(rules, name, getattr(model, keys[name]))
            update[keys[name]] = number if name in _SHARES else floor(number)
        return model.model_copy(update=update) if update else model

    twin = copy(board)
    twin.spec = retuned(board.spec, _OF_THE_LEVEL)
    twin.rules = retuned(board.rules, _OF_THE_RULES)
    twin.resources = [retuned(resource, _OF_A_RESOURCE) for resource in board.resources]
    twin.sets = [resource.set for resource in twin.resources]
    twin.times_value = {SOUND: 1, SPOILED: twin.rules.spoiled, ROTTEN: twin.rules.rotten}
    return twin
