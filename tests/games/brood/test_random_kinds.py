"""`FUZZ_ROUNDS=5000` tries more kinds."""

import os
from dataclasses import replace
from random import Random

import pytest

from engine.games.brood.rules.board import NOWHERE
from engine.games.brood.rules.flights import legal
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.solver import solve
from engine.games.brood.rules.turn import take_turn
from tests.content import catalog_of, start
from tests.games.brood.plain import fewest_by_tuples
from tests.games.brood.random_kinds import level_of_random_kinds

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 200))


@pytest.fixture(scope="module")
def levels():
    """Each sound level, by its text."""
    texts = (level_of_random_kinds(Random(seed)) for seed in range(ROUNDS))
    catalogs = ((text, catalog_of(text)) for text in texts)
    sound = {text: catalog.level("mod:case") for text, catalog in catalogs if not catalog.problem("mod:case")}
    assert len(sound) > ROUNDS / 2
    return sound


def test_the_solver_agrees_with_a_plain_search(levels):
    lengths = set()
    for text, level in levels.items():
        session = start(level)
        found = solve(session.game.board, 60)
        fewest, _ = fewest_by_tuples(session.game.board)
        assert (found.verdict, len(found.moves)) == (("solved", fewest) if fewest else ("unsolvable", 0)), text
        session.play_all(found.moves)
        assert (session.status == "won") == (found.verdict == "solved"), text
        lengths.add(fewest)
    assert lengths == {None, 1, 2, 3, 4}


def without_each_idle_effect(level):
    for key, definition in level.uses.items():
        for fault in Brood.doubts_about(definition):
            if len(fault.at) == 2:
                trigger, index = fault.at
                effects = getattr(definition, trigger)
                trimmed = definition.model_copy(update={trigger: effects[:index] + effects[index + 1 :]})
                yield replace(level, uses={**level.uses, key: trimmed})


def turn_as_seen(board, position, flight):
    after, lost = take_turn(board, position, flight)
    return [bird for bird in after.birds if bird.cell != NOWHERE], after.nests, after.hatched, lost


def test_an_effect_that_is_called_idle_can_be_removed_with_no_change(levels):
    removed = 0
    for text, level in levels.items():
        board = Brood(level).board
        for trimmed in without_each_idle_effect(level):
            removed += 1
            trimmed_board = Brood(trimmed).board
            second_positions = [take_turn(board, board.start, flight)[0] for flight in legal(board, board.start)]
            for position in (board.start, *second_positions):
                for flight in legal(board, position):
                    assert turn_as_seen(trimmed_board, position, flight) == turn_as_seen(board, position, flight), text
    assert removed > ROUNDS / 10
