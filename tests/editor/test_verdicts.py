"""Every question to the other process gets an answer, even when that process fails."""

import os
import time

import psutil
import pytest

from editor.model import verdicts
from editor.model.verdicts import Referee, judge
from engine.packs.bundling import starter
from engine.registry import GAMES
from tests.content import case, catalog_of
from tests.desk import until


def level(game="brood", **keys):
    return catalog_of(case(game, **{**starter(game), **keys})).level("mod:case")


def broken_bot(game, state, seed):
    yield None
    raise KeyError("no such ball")


def judge_as_titled(level):
    """It runs in the other process, and goes wrong as the level's title says."""
    if level.spec.title == "raise":
        type(GAMES[level.game].parts).bot = lambda _: broken_bot
    elif level.spec.title == "exit":
        os._exit(7)
    elif level.spec.title == "hang":
        time.sleep(999)
    return judge(level)


@pytest.fixture
def referee():
    referee = Referee(judge_as_titled)
    yield referee
    referee.close()


def verdict_on(referee, question):
    referee.ask(question)
    return until(lambda: (verdict := referee.answer()) and verdict.good is not None and verdict, "a verdict")


def test_a_solver_gives_a_shortest_win_and_what_it_never_uses():
    *_, won = judge(level(birds=[{"kind": "plain", "at": [0, 0]}, {"kind": "small", "at": [1, 0]}]))
    assert (won.headline, won.unused) == ("Won in 2 moves", [(1, 0)])
    assert won.detail == "It never uses the small bird at 1,0."
    *_, lost = judge(level(max_moves=1))
    assert lost.detail == "No line of play wins within max moves."


def test_a_new_question_drops_the_last(referee):
    assert verdict_on(referee, level("monsters")).headline.startswith("The bot wins")
    referee.ask(level("linx"))
    time.sleep(0.1)
    referee.ask(level(max_moves=1))
    assert until(referee.answer, "a verdict").headline == "Cannot be won"


def test_each_failure_is_told_with_its_cause_and_the_next_question_gets_a_new_process(referee, monkeypatch):
    processes = [referee.process_id]
    raised = verdict_on(referee, level("linx", title="raise"))
    assert (raised.headline, raised.good) == ("No verdict", False)
    assert "KeyError: 'no such ball'" in raised.detail

    assert "ended with status 7" in verdict_on(referee, level(title="exit")).detail
    processes.append(referee.process_id)

    referee.ask(level(title="hang"))
    processes.append(referee.process_id)
    psutil.Process(referee.process_id).kill()
    assert "The process that judges levels" in until(referee.answer, "a verdict").detail

    with monkeypatch.context() as patched:
        patched.setattr(verdicts, "_STUCK_SECONDS", 0.1)
        assert "was stuck" in verdict_on(referee, level(title="hang")).detail
    processes.append(referee.process_id)

    assert verdict_on(referee, level()).headline == "Won in 2 moves"
    assert len({*processes, referee.process_id}) == 5
