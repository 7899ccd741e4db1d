"""Brood's skills, what `rate` finds out about a puzzle, and puzzles that are made to a difficulty."""

import os
from random import Random

import pytest

from engine.core.jobs import Job
from engine.core.parts import Order
from engine.games.brood.bot.shortest_wins import count_shortest_wins
from engine.games.brood.bot.study import study
from engine.games.brood.rules.solver import solve
from engine.registry import GAMES
from tests.content import SHIPPED, case, catalog_of, faults, start
from tests.games.brood.plain import fewest_by_moves, random_level
from tests.playtest.rated import few_runs, rating_of, strains

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
GENERATOR = GAMES["brood"].parts.generator()


def puzzle(grid, *, birds, eggs, extra="", **keys):
    """Each piece is `kind row column`."""

    def placed(pieces):
        return [{"kind": kind, "at": [int(row), int(column)]} for kind, row, column in map(str.split, pieces)]

    return case("brood", extra, grid=grid, birds=placed(birds), eggs=placed(eggs), **keys)


def row_of_eggs(count, **keys):
    eggs = [f"simple 0 {column + 1}" for column in range(count)]
    return puzzle("." * (count + 1), birds=["plain 0 0"], eggs=eggs, **keys)


def found_in(text):
    return Job(study(start(text).game)).finish().figures


def wins_by_trying_everything(game, state, moves):
    if state.status != "playing" or moves == 0:
        return int(state.status == "won")
    wins = 0
    for move in game.describe(state)["legal"]:
        after = game.copy(state)
        game.apply(after, game.parse(move))
        wins += wins_by_trying_everything(game, after, moves - 1)
    return wins


@pytest.mark.parametrize(("eggs", "orders"), [(1, 1), (3, 6), (6, 720), (7, 1000)])
def test_eggs_in_a_row_can_be_hatched_in_any_order_and_the_count_stops_at_a_thousand(eggs, orders):
    found = found_in(row_of_eggs(eggs))
    assert (found["fewest"], found["solutions"]) == (eggs, orders)


@pytest.mark.parametrize("rules", [{}, {"fails": [{"if": "moves > 9"}]}], ids=["classic", "with rules"])
def test_the_count_agrees_with_trying_every_list_of_moves(rules):
    counted = 0
    for seed in range(ROUNDS):
        text = random_level(Random(seed), (2, 3), birds=2, eggs=3, hatch=2, moves=4, allow_wait=seed % 2 == 0, **rules)
        if faults(text):
            continue
        game = start(text).game
        if fewest := fewest_by_moves(game):
            wins = Job(count_shortest_wins(game.board, fewest, turns=10**6)).finish()
            assert wins == wins_by_trying_everything(game, game.start(0), fewest), text
            counted += 1
    assert counted > ROUNDS / 4


def test_the_solver_agrees_with_plain_search_where_birds_lay():
    birds = ["pregnant", "pregnant", "plain", "pusher", "thief", "clumsy"]
    eggs = ["pregnant", "pregnant", "simple", "plain", "tough", "dancer", "thief"]
    for seed in range(ROUNDS):
        random = Random(seed)
        keys = {"bird_kinds": birds, "egg_kinds": eggs, "stacked": seed % 2 == 0}
        text = random_level(random, (2, 3), birds=2, eggs=3, hatch=random.randint(2, 5), moves=5, **keys)
        if not faults(text):
            game = start(text).game
            assert (len(solve(game.board, 60).moves) or None) == fewest_by_moves(game), text


def test_an_unsolvable_level_has_no_shortest_win():
    assert found_in(row_of_eggs(3, max_moves=2)) == {"fewest": None, "solutions": 0}


def test_the_first_trap_is_where_a_move_first_throws_the_level_away():
    chocolate = puzzle("...", birds=["plain 0 0"], eggs=["simple 0 1", "chocolate 0 2"])
    assert found_in(chocolate)["trap"] == {"move": 1, "choices": 2, "fatal": 1, "at_once": 1}
    # Either egg will do first. After that, going back to the start wastes the last move.
    assert found_in(row_of_eggs(2, max_moves=2))["trap"] == {"move": 2, "choices": 2, "fatal": 1, "at_once": 1}
    # Only the far egg's cell leads on to the egg below it, so the near one must come first.
    corner = puzzle("...\n##.", birds=["plain 0 0"], eggs=["simple 0 1", "simple 0 2", "simple 1 2"], max_moves=3)
    assert found_in(corner)["trap"] == {"move": 1, "choices": 2, "fatal": 1, "at_once": 0}
    assert found_in(row_of_eggs(2))["trap"] is None


def test_it_names_the_pieces_and_mechanics_that_a_win_does_not_need():
    mechanic = '[brood.mechanic.patience]\nfails = [{ if = "moves > 50" }]'
    birds = ["plain 0 0", "plain 2 2"]
    text = puzzle("..#\n###\n#..", birds=birds, eggs=["simple 0 1"], mechanics=["patience"], extra=mechanic)
    assert found_in(text)["unneeded"] == ["the mechanic patience", "the plain bird at 2,2"]


def shipped(name, **changes):
    keys = SHIPPED.level(f"brood:{name}").spec.model_dump(include={"birds", "eggs", "hatch"}, exclude_defaults=True)
    return case("brood", grid="\n".join(SHIPPED.level(f"brood:{name}").spec.grid), **keys, **changes)


def test_a_longer_solution_rates_higher():
    easy, middling, hard = (rating_of(row_of_eggs(n, max_moves=n + 1), seeds=3).difficulty for n in (1, 4, 9))
    assert easy < middling < hard


def test_fewer_moves_rate_higher_and_a_better_skill_is_under_less_strain():
    roomy = rating_of(shipped("little-legs", max_moves=20), seeds=4)
    tight = rating_of(shipped("little-legs", max_moves=7), seeds=4)
    assert roomy.difficulty + 10 < tight.difficulty
    for novice, average, expert in map(strains, (roomy, tight)):
        assert novice + 0.1 > average > expert - 0.1
    assert tight.luck == 0


def test_every_skill_pursues_a_levels_own_goal():
    text = row_of_eggs(4, goals=[{"if": "score >= 2"}], max_moves=2)
    assert all(trial.won for runs in rating_of(text, seeds=2).trials.values() for trial in runs)


def written(extra="", **order):
    made = Job(GENERATOR.generate(catalog_of(few_runs("brood") + extra), Order(**order))).finish()
    return GENERATOR.as_toml(made, name="case", title="Case")


def test_a_puzzle_is_made_to_a_difficulty_with_few_solutions_and_is_the_same_each_time():
    text = written(seed=1, difficulty=20)
    rating = rating_of(text, seeds=2)
    assert abs(rating.difficulty - 20) <= 10
    assert rating.findings.figures["solutions"] <= 4
    assert written(seed=1, difficulty=20) == text


def test_a_modders_recipe_brings_its_mechanic():
    mechanic = '[brood.mechanic.haste]\nfails = [{ if = "moves > 3" }]\n'
    recipe = '[brood.recipe.hasty]\nmechanics = ["haste"]\ndraw = 0\nsize = [3, 3]\nlength = 3\n'
    text = written(mechanic + recipe, seed=0, recipe="hasty")
    session = start(mechanic + text)
    assert session.game.level.spec.mechanics == ("mod:haste",)
    assert fewest_by_moves(session.game) == 3
