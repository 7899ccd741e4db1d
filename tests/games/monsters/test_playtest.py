"""The skills of Monsters, and the ratings that they give."""

from itertools import islice, product

import pytest

from engine.core.autoplay import autoplay
from engine.core.jobs import Job
from engine.core.parts import moves_only
from engine.core.streams import Stream
from engine.playtest.rating import Playtest, rate
from engine.playtest.skills import three_skills
from engine.playtest.workers import Workers
from engine.registry import GAMES
from schemas.playtest import SKILLS
from tests.content import SHIPPED, case, catalog_of, faults, start

ENTRY = GAMES["monsters"]
TESTER = ENTRY.parts.tester()
TRAITS = three_skills(SHIPPED, ENTRY)
MOVES = ("swap", "push-edge", "push-any", "shift-line", "shift-bend", "rotate")
SMALL = {"rows": 5, "cols": 5, "kinds": "abcde", "matches": 10, "gauge": [25, 25], "bonus": 0.5}
SHAPED = "#...#\n.....\n.....\n.....\n#...#"


def text_of(more="", *, move="swap", timer="gauge", no_match="revert", refill="fall", **keys):
    rules = f'[monsters.rules.mine]\nmove = "{move}"\ntimer = "{timer}"\nno_match = "{no_match}"\nrefill = "{refill}"'
    return case("monsters", f"{rules}\n{more}", rules="mine", **(SMALL | keys))


def rating_of(seeds=4, **keys):
    level = catalog_of(text_of(**keys)).level("mod:case")
    [rating] = Job(rate([Playtest.of(SHIPPED, ENTRY, level)], Workers(), seeds=seeds)).finish()
    return rating


def bot_of(skill, **traits):
    return TESTER.bot(TRAITS[skill].model_copy(update=traits))


def first_move(session, bot, seed=0):
    """The waits before it are not played."""
    return next(move for move in moves_only(bot(session.game, session.state, seed)) if not move.startswith("wait"))


def move_limit(moves):
    return {"timer": "none", "fails": [{"if": f"moves >= {moves}"}]}


@pytest.mark.parametrize(
    ("easier", "harder"),
    [
        ({"gauge": [60, 60]}, {"gauge": [14, 14]}),
        ({"timer": "lifetimes", "life": [60, 90]}, {"timer": "lifetimes", "life": [12, 18]}),
        ({"kinds": "abcd"}, {"kinds": "abcdefgh"}),
        ({"timer": "none", "matches": 3}, {"timer": "none", "matches": 24}),
        (move_limit(20), move_limit(5)),
    ],
    ids=["less time", "shorter lives", "more kinds", "a longer goal", "fewer moves"],
)
def test_a_harder_level_rates_higher(easier, harder):
    assert rating_of(**easier).difficulty + 3 < rating_of(**harder).difficulty


@pytest.mark.parametrize("move", MOVES)
def test_a_better_skill_is_under_less_strain(move):
    trials = rating_of(move=move, kinds="abcdef", matches=14).trials
    novice, average, expert = (sum(trial.strain for trial in trials[skill]) / 4 for skill in SKILLS)
    assert novice > expert
    assert novice + 0.1 > average > expert - 0.1


@pytest.mark.parametrize(("move", "board"), list(product(MOVES, (None, SHAPED))))
def test_each_skill_wins_under_any_mix_of_rules(move, board):
    stream = Stream.named(0, f"{move} {board}")
    for skill in SKILLS:
        mix = {
            "timer": stream.choice(("gauge", "lifetimes", "none")),
            "no_match": stream.choice(("revert", "allowance", "keep")),
            "refill": stream.choice(("fall", "slide", "east", "in-place")),
        }
        session = start(text_of(move=move, board=board, matches=4, gauge=[200, 200], **mix))
        autoplay(session, bot_of(skill))
        assert session.status == "won", (skill, mix)


def test_a_novice_makes_more_false_moves_than_an_expert():
    def false_moves(skill):
        session = start(text_of(timer="none", endless=True))
        moves = (move for move in moves_only(bot_of(skill)(session.game, session.state, 0)) if "wait" not in move)
        for move in islice(moves, 60):
            session.play(move)
        return 60 - session.state.moves

    assert false_moves("novice") >= false_moves("expert") + 5


# The a at the top and the b at the foot can each be matched, and nothing else.
TWO_MATCHES = "aacad\ncdefg\nefgcd\nbbdbe"


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize(("wanted", "row"), [("a", 0), ("b", 3)])
def test_a_skill_that_sees_both_matches_makes_the_one_that_counts(skill, wanted, row):
    keen = bot_of(skill, sight=1, slips=0)
    scoring = {"on_match": [{"do": "add", "counter": "n", "if": f"kind == '{wanted}'"}], "goals": [{"if": "n >= 3"}]}
    for keys in ({"matches": {wanted: 3}}, scoring):
        session = start(text_of("[monsters.counter.n]", board=TWO_MATCHES, kinds="abcdefg", **keys))
        assert first_move(session, keen) == f"swap {row},2 {row},3"


@pytest.mark.parametrize("row", [0, 3])
def test_an_expert_saves_a_monster_that_is_near_its_end(row):
    session = start(text_of(board=TWO_MATCHES, timer="lifetimes"))
    session.state.deadline = session.state.lives[session.game.board.grid.index(row, 0)] = 300
    assert first_move(session, bot_of("expert", sight=1, slips=0)) == f"swap {row},2 {row},3"


def test_an_expert_sets_a_match_up_with_a_false_move():
    session = start(text_of(board="aabca", no_match="keep", timer="none", matches=1))
    autoplay(session, bot_of("expert", sight=1, slips=0))
    assert (session.status, session.state.moves) == ("won", 2)


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("move", ["rotate", "swap", "shift-line"])
@pytest.mark.parametrize("keys", [{}, {"board": SHAPED, "goals": [{"if": "score >= 900"}]}], ids=["plain", "ruled"])
def test_what_is_hidden_changes_no_move(skill, move, keys):
    level = catalog_of(text_of(move=move, kinds="abcdefg", **keys)).level("mod:case")
    for seed in range(4):
        session = start(level, seed=seed)
        meant = first_move(session, bot_of(skill), seed)
        state = session.state
        state.drop_stream = Stream(99)
        state.life_stream = Stream(98)
        state.rules.hide_chance(97)
        for index in session.game.board.grid.ring:
            state.kinds[index] = state.drop_stream.below(7)
        if move != "shift-line":
            state.next = (state.next + 1) % 7
        assert first_move(session, bot_of(skill), seed) == meant


def test_a_skill_gives_up_on_a_goal_that_comes_no_nearer():
    session = start(text_of(timer="none", goals=[{"if": "rows > 9"}]))
    assert "gave up after 5 moves" in autoplay(session, bot_of("novice", stamina=5))


def test_suggested_stars_are_valid_and_leave_the_difficulty_alone():
    rating = rating_of(timer="none")
    second, third = rating.suggested["stars"]
    assert second > third >= min(trial.figure for trial in rating.trials["expert"])
    assert faults(text_of(timer="none", **rating.suggested)) == []
    assert rating_of(timer="none", stars=[2, 1]).difficulty == rating.difficulty


def test_an_endless_level_is_won_at_its_goal_and_gets_no_stars():
    rating = rating_of(seeds=1, endless=True, matches=1)
    assert [rating.summary_of(skill)["wins"] for skill in SKILLS] == [1, 1, 1]
    assert rating.suggested == {}
