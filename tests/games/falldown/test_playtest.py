from itertools import takewhile
from statistics import median

import pytest

from engine.core.autoplay import autoplay, bot_run
from engine.core.jobs import Job
from engine.core.parts import THINKING
from engine.core.streams import Stream
from engine.games.falldown.bot.tester import ENDLESS_DEPTH
from engine.games.falldown.generator.pacing import NO_PANEL
from engine.playtest.figures import difficulty_of
from engine.playtest.rating import Playtest
from engine.playtest.skills import bot_called
from engine.playtest.workers import Workers
from engine.registry import GAMES
from schemas.playtest import SKILLS
from tests.content import SHIPPED, case, catalog_of, faults, start
from tests.cookbook.recipes import cooked, recipe
from tests.games.falldown.corridors import corridor_drawing

ENTRY = GAMES["falldown"]
TESTER = ENTRY.parts.tester()
SMALL = {"rows": 4, "cols": 4, "floors": 2, "panel": {"gap": 1.5, "speed": 0.15}}


def trials_of(seeds=3, **keys):
    level = catalog_of(case("falldown", **{**SMALL, **keys})).level("mod:case")
    playtest = Playtest.of(SHIPPED, ENTRY, level)
    Job(playtest.play(playtest.runs(seeds), Workers(1))).finish()
    return playtest.trials(seeds)


def played(session, skill):
    autoplay(session, bot_called(SHIPPED, ENTRY, skill))
    return session


def one_floor(drawing, extra="", **keys):
    return case("falldown", extra, **{"mazes": [drawing], "floors": 1, "panel": NO_PANEL, **keys})


@pytest.fixture(scope="module")
def small():
    return trials_of()


@pytest.mark.parametrize(
    "change",
    [
        {"panel": {"gap": 1.5, "speed": 0.3}},
        {"panel": {"gap": 0.7, "speed": 0.15}},
        {"rows": 7, "cols": 7},
        {"ball": {"top_speed": 2}},
        {"mechanics": ["gem-hunt"]},
        {"scatter": [{"kind": "anvil", "count": 2, "where": "route"}]},
        {"fails": [{"if": "seconds >= 7"}]},
    ],
    ids=["faster", "less time", "longer ways", "a slower ball", "gems to fetch", "anvils", "a time limit"],
)
def test_a_plainly_harder_level_rates_harder(small, change):
    assert difficulty_of(trials_of(**change)) > difficulty_of(small) + 2


def test_a_better_skill_is_quicker_and_less_strained(small):
    for measure in ("seconds", "strain"):
        novice, average, expert = (median(getattr(trial, measure) for trial in small[skill]) for skill in SKILLS)
        assert novice > average > expert


def test_the_expert_keeps_up_with_the_usual_bot_on_ice():
    level = SHIPPED.level("falldown:skating-lesson")
    expert = played(start(level), "expert")
    assert expert.status == "won"
    assert expert.tick <= played(start(level), None).tick


def test_a_novice_wins_the_first_level_and_loses_a_late_one():
    levels = [SHIPPED.level(f"falldown:{name}") for name in ("first-drop", "colossus")]
    assert [played(start(level), "novice").status for level in levels] == ["won", "lost"]


def test_short_sight_takes_wrong_turns():
    def cells_entered(sight):
        skill = SHIPPED.every("falldown", TESTER.skill_type)["falldown:expert"]
        bot = TESTER.bot(skill.model_copy(update={"sight": sight, "lateness": 0}))
        session = start(one_floor(trap))
        return {session.state.cell for _ in bot_run(session, bot)}

    # The way that sets out towards the hole ends at a wall.
    trap = "+-+-+-+-+-+\n|S      |O|\n+ +-+-+-+ +\n|         |\n+-+-+-+-+-+"
    assert (0, 2) in cells_entered(sight=2)
    assert (0, 2) not in cells_entered(sight=10)


def test_heed_goes_round_an_anvil():
    def panel_after(heed):
        skill = SHIPPED.every("falldown", TESTER.skill_type)["falldown:expert"]
        session = start(one_floor("+-+-+-+\n|S a O|\n+ +-+ +\n|     |\n+-+-+-+"))
        autoplay(session, TESTER.bot(skill.model_copy(update={"heed": heed})))
        return session.state.panel

    assert panel_after(heed=0) - panel_after(heed=1) == pytest.approx(0.5)


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("name", ["bumpers", "doors", "jump-pads", "moving-blocks", "sizes", "teleporters"])
def test_each_skill_works_a_mechanic_out(name, skill):
    assert played(recipe(f"falldown-{name}"), skill).status == "won"


@pytest.mark.parametrize("skill", SKILLS)
def test_each_skill_meets_its_goal_before_it_leaves_the_last_floor(skill):
    goals = [{"if": "done"}, {"if": 'count("gem") == 0'}]
    assert played(start(one_floor(corridor_drawing("g.g.S.O"), things=["gem"], goals=goals)), skill).status == "won"


@pytest.mark.parametrize("skill", SKILLS)
def test_a_goal_that_no_piece_serves_is_puzzled_out(skill):
    goals = [{"if": "ball_col == 0"}]
    assert played(start(one_floor(corridor_drawing("...SO"), goals=goals)), skill).status == "won"


def test_a_switch_that_must_be_pressed_twice_is_left_and_entered_again():
    kinds = """
    [falldown.counter.presses]
    [falldown.tile.button]
    letter = "n"
    on_enter = [{ do = "add", counter = "presses" }]
    [falldown.thing.door]
    letter = "r"
    solid = "presses < 2"
    """
    text = one_floor(corridor_drawing("n.Sr.O"), kinds, tiles=["button"], things=["door"])
    assert played(start(text), "novice").status == "won"


def test_a_bot_with_no_way_down_gives_up():
    session = start(one_floor(corridor_drawing("S.u.O"), things=["bumper"]))
    assert autoplay(session, bot_called(SHIPPED, ENTRY, "novice")) == "the bot found no way down from floor 1"


@pytest.mark.parametrize("skill", SKILLS)
def test_what_is_hidden_changes_no_move(skill):
    lottery = """
    [falldown.tile.lottery]
    letter = "l"
    [[falldown.tile.lottery.on_enter]]
    do = "one-of"
    options = [{ effects = [{ do = "lose" }] }, { effects = [{ do = "lift" }] }]
    """
    text = one_floor("+-+-+-+-+\n|S   l O|\n+ + +-+ +\n|       |\n+-+-+-+-+", lottery, tiles=["lottery"], floors=2)

    def moves_until_a_draw(hidden_seed):
        session = start(text, seed=hidden_seed)  # It deals the floors beneath, and the rules' chance.
        first_chance = Stream(session.state.rules.chance.state)
        bot = bot_called(SHIPPED, ENTRY, skill)
        for _ in bot_run(session, lambda game, state, _: bot(game, state, 0)):
            if session.state.depth or session.state.rules.chance != first_chance:
                break
        return session.log

    first, *others = (moves_until_a_draw(hidden_seed) for hidden_seed in range(4))
    assert first
    assert others == [first] * 3


def test_it_pauses_for_thought_in_a_large_maze():
    session = start(case("falldown", rows=40, cols=40, far=1))
    moves = bot_called(SHIPPED, ENTRY, "expert")(session.game, session.state, 0)
    session.play(next(moves))
    assert len(list(takewhile(lambda move: move is THINKING, moves))) >= 4


def test_par_is_suggested_for_a_level_with_a_bottom(small):
    suggested = TESTER.suggest(start(case("falldown", **SMALL)).game, small)
    second_star, third_star = suggested["par"]
    assert second_star > third_star >= min(trial.seconds for trial in small["expert"])
    assert faults(case("falldown", **SMALL, **suggested)) == []


def test_an_endless_level_gets_stars_which_do_not_change_its_difficulty():
    keys = {"rows": 3, "cols": 3, "grow_every": 0, "floors": None, "panel": {"speed": 0.3, "acceleration": 0.02}}
    trials = trials_of(seeds=1, **keys)
    suggested = TESTER.suggest(start(case("falldown", **keys)).game, trials)
    first, second, third = suggested["stars"]
    assert first < second < third <= trials["expert"][0].score
    assert [runs[0].won for runs in trials.values()] == [runs[0].score >= ENDLESS_DEPTH for runs in trials.values()]
    assert trials_of(seeds=1, **keys, **suggested) == trials


def test_a_lost_life_is_danger():
    session = cooked(one_floor(corridor_drawing("Sx.O"), mechanics=["three-lives"], tiles=["spike-pit"]))
    session.play_all(["hold right", "wait 0.25", "hold none", "wait 0.5"])
    assert TESTER.danger(session.game, session.state) == pytest.approx(1 / 3)
