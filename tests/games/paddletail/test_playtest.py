from functools import cache
from itertools import islice
from statistics import mean

import pytest

from engine.core.autoplay import autoplay
from engine.core.jobs import Job
from engine.core.parts import moves_only
from engine.core.streams import Stream
from engine.games.paddletail import ENTRY
from engine.games.paddletail.bot.memory import Memory
from engine.games.paddletail.rules.state import NOTHING
from engine.playtest.rating import Playtest, rate
from engine.playtest.skills import three_skills
from engine.playtest.workers import Workers
from schemas.playtest import SKILLS
from tests.content import SHIPPED, case, faults, start
from tests.cookbook.recipes import recipe

TRAITS = three_skills(SHIPPED, ENTRY)
TESTER = ENTRY.parts.tester()
FRUITS = ["bananas", "mangos", "pineapples", "carambolas", "pomegranates"]
SMALL = {"rows": 5, "cols": 5, "basket": 20, "rares": [], "resources": FRUITS[:3], "grades": [0, 20, 30, 40]}


def small(extra="", **keys):
    return case("paddletail", extra, **(SMALL | keys))


@cache
def rating(text, seeds=4):
    playtest = Playtest.of(SHIPPED, ENTRY, start(text).game.level)
    return Job(rate([playtest], Workers(1), seeds=seeds)).finish()[0]


def played(session, skill):
    autoplay(session, TESTER.bot(skill))
    return session


def goal(condition, **keys):
    return small(bottomless=True, goals=[{"if": condition}], **keys)


def sets_of(size):
    return small("".join(f"[paddletail.resource.{fruit}]\nset = {size}\nvalue = 8\n" for fruit in FRUITS[:3]))


@pytest.mark.parametrize(
    ("easier", "harder"),
    [
        pytest.param(small(), small(resources=FRUITS), id="more kinds"),
        pytest.param(sets_of(4), sets_of(7), id="larger sets"),
        pytest.param(small(), small(basket=40), id="a larger basket"),
        pytest.param(small(), small(rotten=0.3), id="rotten fruit"),
        pytest.param(small(), small(grades=[40, 50, 60, 70]), id="stiffer grades"),
        pytest.param(goal("basket >= 10"), goal("basket >= 30"), id="a stiffer goal"),
        pytest.param(small(fails=[{"if": "moves >= 40"}]), small(fails=[{"if": "moves >= 5"}]), id="fewer clicks"),
    ],
)
def test_a_plainly_harder_level_rates_higher(easier, harder):
    assert rating(harder).difficulty > rating(easier).difficulty + 3


def test_a_plain_round_is_won_whatever_its_grade():
    booched = rating(small(grades=[400, 500, 600, 700]))
    assert [booched.summary_of(skill)["wins"] for skill in SKILLS] == [4, 4, 4]
    assert booched.difficulty > 80


def test_a_better_skill_never_scores_clearly_less():
    trials = rating(small(resources=FRUITS), seeds=60).trials  # One run strays by a quarter of its score.
    novice, average, expert = (mean(trial.score for trial in trials[skill]) for skill in SKILLS)
    assert novice < min(average, expert)
    assert expert > 0.95 * average  # Six remembered tiles are nearly enough for so small a board.


def test_memory_alone_saves_clicks():
    level = start(small(resources=FRUITS, empty=0.15)).game.level
    novice = TRAITS["novice"]
    mindful = novice.model_copy(update={"memory": 99, "glimpses": 1})
    clicks = [
        sum(played(start(level, seed=seed), skill).state.clicks for seed in range(12)) for skill in (mindful, novice)
    ]
    assert clicks[0] < 0.9 * clicks[1]


def test_the_tile_that_was_turned_down_first_is_forgotten_first():
    session = start(case("paddletail", tiles=[["rock limes up"] * 3 + ["rock limes"] * 5]))
    skill = TRAITS["average"].model_copy(update={"memory": 2, "muddles": 0})
    memory = Memory(session.game.board, skill, Stream(0))
    recalled = memory.recall(session.state)
    for column in (1, 0, 2):
        session.play(f"click 0,{column}")
        recalled = memory.recall(session.state)
    assert [tile.seen for tile in recalled.tiles[:4]] == [True, False, True, False]


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize(
    "text", [small(resources=FRUITS), goal("points >= 900", resources=FRUITS)], ids=["plain", "goal"]
)
def test_what_is_hidden_does_not_change_a_move(skill, text):
    level = start(text).game.level
    for seed in range(4):
        moves = []
        for scrambles in (False, True):
            session = start(level, seed=seed)
            choices = moves_only(TESTER.bot(TRAITS[skill])(session.game, session.state, seed))
            session.play_all(islice(choices, 1 + seed))
            if scrambles:
                scramble(session.state, kinds=len(FRUITS))
            moves.append(next(choices))
        assert moves[0] == moves[1]


def scramble(state, kinds):
    for cell, tile in enumerate(state.tiles):
        if not tile.seen and tile.resource != NOTHING:
            state.tiles[cell] = tile._replace(resource=(tile.resource + 1 + cell) % kinds)
    state.drop_stream = Stream(1)
    state.turn_stream = Stream(2)
    state.meter += 1000


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_takes_the_poorer_set_if_that_is_the_goal(skill):
    rows = [
        ["water gems up", "water gems up", "tree gems"],
        ["water coconuts up", "water coconuts up", "water coconuts up"],
        ["salt", "rock coconuts", "salt"],
    ]
    keys = {"on_match": [{"do": "win", "if": "kind == 'coconuts'"}, {"do": "lose", "if": "kind == 'gems'"}]}
    session = start(case("paddletail", tiles=rows, shape="square", **keys))
    session.state.tiles[:] = [tile._replace(seen=True) for tile in session.state.tiles]
    watchful = TRAITS[skill].model_copy(update={"memory": 9, "glimpses": 1})
    assert played(session, watchful).script() == ["click 2,1"]


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("name", ["crates", "machete", "whirl"])
def test_a_skill_uses_a_mechanic(skill, name):
    assert played(recipe(f"paddletail-{name}"), TRAITS[skill]).status == "won"


def test_a_skill_gives_up_on_a_goal_that_it_cannot_near():
    session = start(case("paddletail", tiles=[["rock"]], goals=[{"if": "points > 0"}]))
    assert "gave up" in autoplay(session, TESTER.bot(TRAITS["novice"]))


@pytest.mark.parametrize("skill", SKILLS)
def test_a_skill_plays_together(skill):
    assert played(start(small(players=3)), TRAITS[skill]).status == "won"


@pytest.mark.parametrize("keys", [{}, {"scoring": "harvest", "grades": [999, 30, 20, 10]}], ids=["points", "harvest"])
def test_suggested_grades_are_valid_and_leave_the_rating_alone(keys):
    before = rating(small(**keys))
    graded = small(**(keys | before.suggested))
    assert len(set(before.suggested["grades"])) == 4
    assert faults(graded) == []
    assert rating(graded).difficulty == before.difficulty
