"""Every question to the other process gets an answer, even when that process fails."""

import os
import time

import psutil
import pytest

from editor.model import kept_verdicts, verdicts
from editor.model.ratings import Ratings
from editor.model.verdicts import Referee, judge
from engine.core.jobs import Job
from engine.packs.bundling import starter
from engine.playtest.rating import Playtest, rate
from engine.playtest.workers import Workers
from engine.registry import GAMES
from tests.content import SHIPPED, case, catalog_of
from tests.desk import until


def level(game="brood", **keys):
    return catalog_of(case(game, **{**starter(game), **keys})).level("mod:case")


def broken_bot(game, state, seed):
    yield None
    raise KeyError("no such ball")


def judge_as_titled(level, skills):
    """It runs in the other process, and goes wrong as the level's title says."""
    if level.spec.title == "raise":
        type(GAMES[level.game].parts).bot = lambda _: broken_bot
    elif level.spec.title == "exit":
        os._exit(7)
    elif level.spec.title == "hang":
        time.sleep(999)
    return judge(level, skills)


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
    assert won.detail == "It never uses the small bird."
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


def whole_verdict(level):
    *_, verdict = filter(None, judge(level, kept_verdicts.skills_for(SHIPPED, level)))
    return verdict


def test_the_figures_are_those_of_rate_and_a_kept_verdict_comes_back_the_same():
    small = level("paddletail", basket=5, grades=[1, 2, 3, 4])
    verdict = whole_verdict(small)
    with Workers() as workers:
        [rating] = Job(rate([Playtest.of(SHIPPED, GAMES["paddletail"], small)], workers)).finish()
    assert (verdict.difficulty, verdict.luck, verdict.suggested) == (rating.difficulty, rating.luck, rating.suggested)
    assert len(verdict.runs) == sum(map(len, rating.trials.values()))
    assert [limit.figure for limit in verdict.limits] == [1, 2, 3, 4]
    kept_verdicts.keep(b"label", verdict)
    assert kept_verdicts.recall(b"label") == verdict


def test_every_shortest_win_is_listed_and_fewest_is_suggested():
    """From one corner to the opposite one: along and then down, or down and then along."""
    corners = level()
    verdict = whole_verdict(corners)
    assert set(verdict.wins) == {("fly 0 east 3", "fly 0 south 2"), ("fly 0 south 2", "fly 0 east 3")}
    assert verdict.suggested == {"fewest": 2}


def test_only_rules_change_what_a_verdict_is_kept_under():
    rule = {"on_move": [{"do": "lose", "if": "moves > 5"}]}
    labels = [
        kept_verdicts.label_for(level(**keys), {})
        for keys in (rule, {**rule, "title": "Other"}, {"on_move": [{"do": "lose", "if": "moves > 6"}]})
    ]
    assert labels[0] == labels[1] != labels[2]


def test_a_campaign_is_rated_in_the_background_and_never_twice():
    levels = {"won": {}, "lost": {"max_moves": 1}, "broken": {"hatch": 0}}
    catalog = catalog_of(
        "".join(case("brood", **starter("brood"), **keys).replace("case", name) for name, keys in levels.items())
    )
    refs = [f"mod:{name}" for name in levels]
    first = Ratings()
    first.follow(catalog, refs)
    until(lambda: not first.carry_on() and not first.is_busy, "the ratings")
    first.close()
    assert [first.verdicts[ref].headline for ref in refs] == ["Won in 2 moves", "Cannot be won", "Has problems"]
    assert first.verdicts["mod:won"].difficulty is not None

    later = Ratings()
    later.follow(catalog, refs)
    while later.carry_on():
        pass
    assert (later.is_busy, later.verdicts) == (False, first.verdicts)
