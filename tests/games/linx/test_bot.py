"""The bot pauses while it thinks, and balls that are far from entering cost it nothing."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from engine.core.parts import THINKING
from engine.games.linx.bot import aiming
from engine.games.linx.bot.player import think
from engine.games.linx.bot.trials import near_future
from engine.games.linx.rules.game import Linx
from tests.content import SHIPPED, case, start

LINE = [[0, 200], [1280, 200], [1280, 20_000]]
MODDED = """
[linx.special.mine]
on_enter = [{ do = "blast", reach = 1 }, { do = "score", points = 7 }]
[linx.special.dash]
on_enter = [{ do = "speed", factor = 9, seconds = 9 }]
"""


def long_string(balls, chain="", **keys):
    path = {"points": LINE, "balls": balls, "chain": chain, "start": 600}
    return case("linx", shooter=[400, 600], paths=[path], **keys)


def seen_by_a_player(game, state):
    return {**game.describe(state), "waiting": None, "score": state.score, "status": state.status}


@pytest.mark.parametrize("seed", range(12))
def test_the_near_future_plays_as_the_whole_game_does(seed):
    random = Random(seed)
    kinds = ["red", "red", "red", "blue", "blue", "mine", "dash", "reverse", "colour-bomb", "wildcard", "randomball"]
    chain = " ".join([*random.choices(kinds, k=200), "purple"])
    session = start(long_string(201, chain, speed=60, colours="red blue", extra=MODDED), seed=seed)
    game = session.game
    for _ in range(4):
        short = game.copy(near_future(game.board, session.state, ticks=180))
        assert short.ball_count < session.state.ball_count
        move = f"shoot {random.randrange(20, 600)},200"
        game.apply(short, game.parse(move))
        for _ in range(180):
            game.tick(short)
        session.play_all([move, "wait 3"])
        assert seen_by_a_player(game, short) == seen_by_a_player(game, session.state)


def test_a_trial_copies_no_more_balls_for_a_longer_string(monkeypatch):
    sessions = [start(long_string(balls)) for balls in (500, 5000)]
    copied = []
    copy = Linx.copy
    monkeypatch.setattr(Linx, "copy", lambda game, state: copied.append(state.ball_count) or copy(game, state))
    for session in sessions:
        next(move for move in think(session.game, session.state, 0) if move is not THINKING)
    assert len(set(copied)) == 1
    assert copied[0] < 50


@pytest.mark.parametrize("ref", ["linx:serpent", "linx:keystone", "linx:hall-of-mirrors"])
def test_the_bot_does_little_between_two_pauses_and_leaves_the_state_alone(ref, monkeypatch):
    session = start(SHIPPED.level(ref), "wait 3")
    before = session.game.copy(session.state)
    work = Counter()

    def counted(function):
        def call(*arguments, **keywords):
            work["steps"] += 1
            return function(*arguments, **keywords)

        return call

    monkeypatch.setattr(Linx, "tick", counted(Linx.tick))
    monkeypatch.setattr(aiming, "foresee", counted(aiming.foresee))
    steps_between_pauses = []
    for move in islice(think(session.game, session.state, 0), 600):
        steps_between_pauses.append(work.pop("steps", 0))
        if move is not THINKING:
            break
    assert sum(steps_between_pauses) > 32
    assert max(steps_between_pauses) <= 16
    assert session.state == before
