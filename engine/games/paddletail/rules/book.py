"""A level's rules, compiled. Most levels have none, and start sooner for never importing the compiler."""

from engine.core.level import Level
from engine.games.paddletail.rules.board import Board
from engine.rules.rulebook import Rulebook
from engine.rules.world import Book
from schemas import paddletail
from schemas.paddletail_language import LANGUAGE, Triggers
from schemas.rules.definitions import LevelRules, PieceRules

_RULE_KEYS = {*Triggers.model_fields, *PieceRules.model_fields, *LevelRules.model_fields}


def book_of(level: Level, board: Board) -> Book:
    """It is active if the level has any rule, or any key that the first release lacked."""
    definitions = (board.spec, *board.terrains, *board.resources)
    if board.is_classic and not any(vars(definition).get(key) for definition in definitions for key in _RULE_KEYS):
        return Rulebook(language=LANGUAGE)
    from engine.games.paddletail.rules.own_effects import OWN_EFFECTS
    from engine.rules.compile_level import compile_level

    book = compile_level(level, types=paddletail.TYPES, own_effects=OWN_EFFECTS)
    book.active = True
    return book
