"""`FUZZ_ROUNDS=5000` tries more rules, from the seed `FUZZ_FROM`. With `-s`, the verdicts are counted."""

import gc
import json
import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine.core.errors import IllegalMove
from engine.core.grids import STEPS
from engine.core.jobs import Job
from engine.core.level import Level
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.positions import NOWHERE
from engine.games.brood.rules.solver import search
from engine.rules import world
from schemas import brood
from tests.content import catalog_of, start, state
from tests.games.brood.random_rules import level_of_random_rules

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 45))
FIRST_SEED = int(os.environ.get("FUZZ_FROM", 0))
MOST_STATES = 250
MOST_POSITIONS = 1000


@pytest.fixture(autouse=True)
def short_loops(monkeypatch):
    """Random rules often loop, and each loop would take the whole limit."""
    for module in ("engine.games.brood.rules.meadow", "engine.games.brood.rules.ruled_solver", world.__name__):
        monkeypatch.setattr(f"{module}.MOST_STEPS", 400)


def games(rounds, **how):
    """Every one can be won for all that `check` can tell, so it must refuse none."""
    for seed in range(FIRST_SEED, FIRST_SEED + rounds):
        text = level_of_random_rules(Random(seed), **how)
        catalog = catalog_of(text)
        assert catalog.problem("mod:case") is None, text
        yield Brood(catalog.level("mod:case")), f"seed {seed}\n{text}"


def plain_search(game, first):
    """Breadth first, by the texts of moves and over whole states. Gives a verdict, and how many moves deep it got."""
    layer = [first]
    seen = set()
    depth = 0
    while layer:
        following = []
        for before in layer:
            if len(seen) > MOST_STATES:
                return "cut short", depth
            for move in game.describe(before)["legal"]:
                after = game.copy(before)
                game.apply(after, game.parse(move))
                if after.status == "won":
                    return "solved", depth + 1
                if after.status == "playing" and (after.position, after.moves) not in seen:
                    seen.add((after.position, after.moves))
                    following.append(after)
        layer = following
        depth += 1
    return "unsolvable", depth


def compare(game, first, text):
    found = Job(search(game.board, first.position, game.moves_left(first), MOST_POSITIONS)).finish()
    played = game.copy(first)
    for move in found.moves:
        game.apply(played, game.parse(move))
    assert (played.status == "won") == (found.verdict == "solved"), text
    verdict, depth = ("solved", 0) if first.status == "won" else plain_search(game, first)
    if verdict == "cut short":
        assert found.verdict != "solved" or len(found.moves) > depth, text
    elif found.verdict != "timeout":  # Rules that loop can use up the small allowance.
        assert (found.verdict, len(found.moves)) == (verdict, depth if verdict == "solved" else 0), text
    return verdict, found.verdict


def test_the_solver_agrees_with_a_plain_search():
    verdicts = Counter()
    for number, (game, text) in enumerate(games(ROUNDS)):
        first = game.start(0)
        verdicts[compare(game, first, text)] += 1
        if number % 4 == 0 and (moves := game.describe(first)["legal"]):  # As a hint does, from a later position.
            game.apply(first, game.parse(moves[-1]))
            compare(game, first, text)
    print("plain search, solver:", dict(verdicts))
    assert verdicts["solved", "solved"] > ROUNDS / 5 and verdicts["unsolvable", "unsolvable"] > ROUNDS / 5
    assert verdicts["solved", "timeout"] + verdicts["unsolvable", "timeout"] <= ROUNDS / 200


def assert_sound(game, now, text):
    held = game.world(now)
    position = now.position
    perches = [bird.cell for bird in position.birds if bird.cell != NOWHERE]
    assert len(set(perches)) == len(perches), text
    assert all(held.is_turf(cell) for cell in [*perches, *dict(position.nests), *dict(position.things)]), text
    assert all(stack and all(0 <= turns <= 99 for _, turns in stack) for _, stack in position.nests), text
    assert dict(position.bird_counters).keys() <= set(perches), text
    assert all(len(owns) == len(dict(position.nests)[cell]) for cell, owns in position.egg_counters), text


def accepted_moves(game, now):
    """Those that `apply` takes, of all that could be asked for, each as where its bird would land."""
    board = game.board
    landings = set()
    for number, bird in enumerate(now.position.birds):
        asked = {f"fly {number} {way} {far}": (way, far) for way in STEPS for far in range(1, 5)}
        for move, (way, far) in asked.items():
            with suppress(IllegalMove):
                game.apply(game.copy(now), game.parse(move))
                landings.add((number, board.along(bird.cell, STEPS[way], far)))
    return landings


def test_play_keeps_the_board_sound_and_can_be_undone_and_stored():
    codec = Brood.codec()
    for number, (game, text) in enumerate(games(ROUNDS // 3, chances=[0.15, 0.35])):
        random = Random(number)
        stored = Brood(Level.from_json(json.loads(json.dumps(game.level.to_json(brood.TYPES))), brood.TYPES))
        session = start(game.level)
        assert_sound(game, session.state, text)
        if session.status == "playing" and not game.board.has_leaps:
            assert len(accepted_moves(game, session.state)) == len(set(state(session)["legal"]) - {"wait"}), text
        while session.status == "playing" and len(session.log) < 5:
            before = game.copy(session.state)
            resumed = codec.decode(json.loads(json.dumps(codec.encode(before))), stored_as=codec.format)
            move = random.choice(state(session)["legal"])
            session.play(move)
            assert_sound(game, session.state, text)
            stored.apply(resumed, stored.parse(move))
            assert resumed == session.state, text
            assert session.undo() and session.state == before, text
            session.play(move)


def test_a_search_leaves_no_cycles_since_nothing_collects_them():
    boards = [game.board for game, _ in games(15, chances=[0.3])]
    starts = [board.start for board in boards]
    gc.collect()
    gc.disable()
    try:
        for board, position in zip(boards, starts, strict=True):
            list(search(board, position, 2))
        assert gc.collect() == 0
    finally:
        gc.enable()
