"""What a run is worth to an achievement, and that watching it changes nothing."""

from datetime import date, timedelta

import pytest

from engine.achievements.listing import achievements_of, all_achievements
from engine.achievements.watching import Candidate, FinishedRun, worth_of
from engine.core.autoplay import autoplay
from engine.core.daily_record import longest_streak, streak_on
from engine.core.jobs import Job
from engine.registry import GAMES
from schemas.rules.definitions import Counter
from tests.content import SHIPPED, case, catalog_of, faults, start, underlined

ROW = {"grid": ".....", "birds": [{"kind": "plain", "at": [0, 0]}], "eggs": [{"kind": "simple", "at": [0, 4]}]}
FACTS = {"won": True, "stars": 2, "assisted": False, "daily": False, "streak": 0}
FACTS |= {"levels_won": 1, "stars_won": 2, "games_won": 1}


def worth(catalog, session, *, of="mod:"):
    level = session.game.level
    run = FinishedRun(GAMES[level.game], level, session.seed, log=tuple(session.log), tick=session.tick)
    listed = [listed for listed in achievements_of(catalog, level.game) if of in listed.key]
    candidates = {one.key.rpartition(":")[2]: Candidate(one.achievement, FACTS) for one in listed}
    return Job(worth_of(run, candidates, catalog.every(level.game, Counter))).finish()


def test_each_has_its_own_counters_and_cannot_touch_the_levels():
    text = """
[brood.counter.fuel]
start = 9
[brood.achievement.far]
on_move = [{ do = "add", counter = "feat", amount = "length" }]
amount = "feat"
[brood.achievement.often]
on_move = [{ do = "group", effects = [{ do = "add", counter = "feat" }] }]
amount = "10 * feat + moves"
[brood.achievement.thief]
on_move = [{ do = "set", counter = "fuel", to = 0 }]
if = "fuel == 0"
[brood.achievement.thrifty]
amount = "fuel"
[brood.achievement.perfect]
if = "stars == 3"
"""
    burn = [{"do": "add", "counter": "fuel", "amount": -1}]
    catalog = catalog_of(case("brood", text, **ROW, on_move=burn, fails=[{"if": "fuel == 0"}]))
    session = start(catalog.level("mod:case"), "fly 0 east 2; fly 0 west 1")
    session.undo()
    session.play("fly 0 east 2")
    assert worth(catalog, session) == {"far": 4, "often": 22, "thief": 1, "thrifty": 7}


@pytest.mark.parametrize(
    "ref", ["linx:keystone", "monsters:first-turn", "falldown:balloon-fair", "paddletail:burrows", "brood:swag-bag"]
)
def test_a_released_level_plays_the_same_when_it_is_watched(ref):
    game = ref.partition(":")[0]
    catalog = catalog_of(f'[{game}.achievement.same]\nif = "done"\namount = "score"')
    session = start(catalog.level(ref))
    autoplay(session, GAMES[game].bot)
    assert session.status == "won"
    assert worth(catalog, session, of="")["same"] == pytest.approx(session.report()["score"], abs=0.01)


@pytest.mark.parametrize(
    ("text", "marked", "said"),
    [
        ('[brood.achievement.x]\non_hatch = [{ do = "remove" }]', '"remove"', "only watches"),
        ('[linx.achievement.x]\non_move = [{ do = "group", else = [{ do = "win" }] }]', '"win"', "only watches"),
        ('[linx.achievement.x]\nif = "stras > 1"', "stras", 'did you mean "stars"'),
        ('[linx.achievement.x]\nlevels = ["serpant"]', '"serpant"', 'did you mean "serpent"'),
        ('[achievement.x]\nif = "hatched > 1"', "hatched", "hatched"),
        ("[achievement.x]\ngoals = []", "goals", "no key"),
    ],
)
def test_a_fault_is_named_at_its_place(text, marked, said):
    [fault] = faults(text)
    assert underlined(fault) == marked
    assert said in fault.to_json()["message"]


def test_at_least_25_are_shipped_and_each_says_what_it_asks():
    shipped = all_achievements(SHIPPED)
    assert len(shipped) >= 25
    assert all(listed.achievement.about for listed in shipped)


def test_a_streak_lasts_until_a_whole_day_is_missed():
    today = date(2027, 3, 2)
    days = {today - timedelta(days=ago) for ago in (1, 2, 4, 5, 6)}
    assert [streak_on(today + timedelta(days=later), days) for later in (-1, 0, 1)] == [2, 2, 0]
    assert (longest_streak(days), longest_streak(set())) == (3, 0)
