from itertools import islice
from random import Random
from statistics import median

import pytest

from engine.core.autoplay import autoplay
from engine.core.errors import IllegalMove
from engine.core.parts import THINKING
from engine.core.profile import Profile
from engine.core.units import id_from_words
from engine.games.paddletail.bot import player as bot
from engine.games.paddletail.rules.dealing import is_stuck
from engine.games.paddletail.rules.events import Clicked, Gathered
from engine.games.paddletail.rules.results import CLICKS, POINTS_A_CLICK
from engine.packs.campaigns import campaigns_in
from tests.content import SHIPPED, case, faults, start, state, underlined

MOD = """
[paddletail.resource.figs]
extends = "bananas"
set = 3
value = 12

[paddletail.terrain.vine]
turns = [[1, 0.5], [2, 1]]
"""
SPARE = ["shrub limes"] * 8


def level(*rows, **keys):
    return case("paddletail", MOD, tiles=list(rows) or None, **keys)


def face_up(session):
    return [
        (r, c) for r, row in enumerate(state(session)["tiles"]) for c, text in enumerate(row) if text.endswith("up")
    ]


def turned(terrain, cell, seed=0, **keys):
    session = start(level(*[[f"{terrain} limes"] * 4] * 4, **keys), "click {},{}".format(*cell), seed)
    return [other for other in face_up(session) if other != cell]


@pytest.mark.parametrize(
    ("terrain", "cell", "hexes", "squares"),
    [
        ("rock", (0, 1), [(1, 0), (1, 1)], [(1, 1)]),
        ("rock", (1, 1), [(2, 1), (2, 2)], [(2, 1)]),
        ("rock", (3, 1), [], []),
        ("tree", (2, 0), [(1, 0)], [(1, 0)]),
        ("tree", (1, 3), [(0, 3)], [(0, 3)]),
        ("shrub", (1, 1), [(1, 0), (1, 2)], [(1, 0), (1, 2)]),
        ("vine", (0, 1), [(1, 1), (2, 2)], [(1, 1), (2, 2)]),
    ],
)
def test_patterns(terrain, cell, hexes, squares):
    assert (turned(terrain, cell), turned(terrain, cell, shape="square")) == (hexes, squares)


def test_dirt_draws_one_of_three_ways():
    ways = {tuple(turned("dirt", (1, 1), seed)) for seed in range(20)}
    assert ways == {((0, 1), (0, 2)), ((1, 0), (1, 2)), ((2, 1), (2, 2))}


def test_turning_toggles_and_only_neighbours_turn_water():
    text = level(["salt", "shrub limes", "water limes up", "sand"] + ["rock"] * 4, SPARE)
    assert state(start(text, "click 0,1"))["tiles"][0][:3] == ["salt", "shrub limes up", "water limes"]
    for column in (0, 2, 3):
        with pytest.raises(IllegalMove, match="cannot be clicked"):
            start(text, f"click 0,{column}")


@pytest.mark.parametrize(
    ("pieces", "points"),
    [
        (["pomegranates"] * 7, 90),
        (["gems"] * 4, 250),
        (["gold-ore"] * 4, 450),
        (["figs", "figs spoiled", "figs rotten"], 0),
        (["figs"] + ["figs spoiled"] * 4, 24),
        (["figs rotten"] * 4, -48),
    ],
)
def test_the_worth_of_a_clear(pieces, points):
    row = [f"tree {pieces[0]}"] + [f"rock {piece} up" for piece in pieces[1:]]
    result = state(start(level(row), "click 0,0"))
    assert (result["points"], result["basket"]) == (points, len(pieces))


def test_a_tile_turns_once_for_each_row_that_it_falls_and_passes_salt():
    rows = [
        ["rock mangos", "rock durians up", "rock limes"],
        ["salt", "tree limes", "rock limes"],
        ["rock figs", "rock figs up", "rock figs up"],
    ]
    assert state(start(level(*rows, drops=["tree figs up", "dirt figs", "shrub figs"]), "click 2,0"))["tiles"] == [
        ["tree figs", "dirt figs", "shrub figs"],
        ["salt", "rock durians", "rock limes up"],
        ["rock mangos", "tree limes up", "rock limes up"],
    ]


def test_a_combo_fills_the_meter_and_a_rare_tile_drops():
    session = start(
        level(
            ["rock gems"] * 3 + ["tree figs"] * 2,
            ["rock figs", "rock figs up", "rock figs up", "tree figs", "tree figs"],
            drops=["rock"] * 3,
            resources=["figs"],
            rares=["gold-ore"],
        ),
        "click 1,0",
    )
    assert (state(session)["points"], state(session)["basket"]) == (36 + 150, 6)
    assert str(state(session)["tiles"]).count("gold-ore") == 1


def test_a_hole_collects_its_row_with_no_overfill():
    rows = [["rock limes"] * 8, ["salt", "hole", "sand"] + ["water gems"] * 4 + ["rock gems rotten up"]]
    result = state(start(level(*rows), "click 1,1"))
    assert (result["points"], result["basket"], result["tiles"][1][:2]) == (150, 5, ["salt", "rock limes up"])


def test_the_end_and_the_grades():
    session = start(level(["tree mangos"] + ["rock mangos up"] * 4, basket=3), "click 0,0")
    assert (session.status, state(session)["basket"], state(session)["grade"]) == ("won", 5, "Incredible!")
    for points, clicks, score, grade in [
        (224, 20, 11.2, "Fine"),
        (870, 25, 34.8, "Excellent"),
        (199, 20, 9.95, "Booched"),
        (400, 20, 20, "Good"),
    ]:
        session.state.points = points
        session.state.clicks = clicks
        assert (session.report()["score"], state(session)["grade"]) == (score, grade)


def test_a_harvest_is_graded_by_clicks_and_kept(home):
    row = ["tree figs", "rock figs up", "rock figs rotten up"]
    session = start(level(row, basket=3, scoring="harvest", grades=[3, 1, 0, 0]), "click 0,0")
    assert (session.report()["score"], state(session)["grade"]) == (1, "Good")
    for _ in range(2):
        Profile(home / "p.json").finish("mod:case", won=True, outcome=session.game.outcome(session.state))
    assert Profile(home / "p.json").progress.stores == {"mod:figs": 4}


def test_a_stuck_board_is_dealt_again_unless_drops_remain():
    row = ["tree figs", "rock figs up", "rock figs up"]
    assert start(level(row, drops=["rock"] * 4), "click 0,0").status == "lost"
    session = start(level(row, drops=["rock"] * 3), "click 0,0")
    assert (session.status, str(state(session)["tiles"]).count("figs"), state(session)["clicks"]) == ("playing", 3, 1)


def test_together():
    rows = [["shrub figs"] * 5, ["shrub limes"] * 5, ["shrub limes"] * 5]
    text = level(*rows, shape="square", players=2)
    with pytest.raises(IllegalMove, match="wedge"):
        start(text, "click 1,1")
    assert state(start(text, "click 1,2"))["player"] == 0
    assert state(start(text, "pass; click 1,2; click 1,0"))["player"] == 1
    result = state(start(text, "click 0,2"))
    assert (result["player"], result["gathered"][0]) == (1, {"pieces": 3, "points": 36})


@pytest.mark.parametrize(
    ("text", "words", "marked"),
    [
        (level(["rock figs"] * 3, ["rock", "salt", "rock"], ["rock"] * 3), "inland", '"salt"'),
        (level(["rock figs"] * 3, drops=["salt"]), "among the drops", '"salt"'),
        (level(["rock figs"] * 3, ["rock"], ["rock"] * 3), "ragged", '["rock"]'),
        (level(["rock figs", "rock fgis", "rock"]), 'did you mean "figs"?', "fgis"),
        (level(["rock figs", "rock figs roten", "rock"]), 'did you mean "rotten"?', "roten"),
        (level(["rock figs", "hole figs", "rock"]), "holds nothing", "figs"),
        (level(resources={"figs": 0}), "all zero", '{ "figs" = 0 }'),
        (level(terrains=["water"]), "nothing to click", '["water"]'),
        (level(["water figs"] * 3), "nothing to click", '[["water figs", "water figs", "water figs"]]'),
        (level(rows=1, cols=3), "too small", "1"),
        (level(rows=2, cols=2, players=6), "no room for 6 players", "6"),
    ],
)
def test_faults(text, words, marked):
    [fault] = faults(text)
    assert words in fault.to_json()["message"] and underlined(fault) == marked


def test_random_boards_are_never_left_stuck_and_sets_of_one_end():
    for seed in range(60):
        random = Random(seed)
        terrains = {"rock": 1, "vine": 1} | {name: random.randint(0, 9) for name in ("water", "sand", "salt", "hole")}
        extra = "[paddletail.resource.one]\nset = 1\nvalue = 1"
        text = level(
            rows=random.randint(2, 6), cols=4, terrains=terrains, resources=random.sample(["one", "limes", "figs"], 2)
        )
        session = start(text + extra, seed=seed)
        salt = [tile for tile in session.state.tiles if session.game.board.fixed[tile.terrain]]
        moves = bot.at_random(session.game, session.state, seed)
        while session.status == "playing" and len(session.log) < 60:
            assert not is_stuck(session.game.board, session.state.tiles)
            session.play(next(moves))
        assert session.status != "lost" and str(state(session)["tiles"]).count("salt") == len(salt)


def test_the_remembering_bot_never_peeks():
    session = start(SHIPPED.level("paddletail:full-larder"))
    random = Random(0)
    while session.status == "playing":
        other = session.game.copy(session.state)
        other.drop_stream = None
        other.turn_stream = None
        other.tiles = [
            tile if tile.seen else tile._replace(resource=random.randrange(12), quality=1) for tile in other.tiles
        ]
        move = next(bot.play(session.game, session.state, 0))
        assert next(bot.play(session.game, other, 0)) == move
        session.play(
            move if len(session.log) % 3 else next(bot.at_random(session.game, session.state, len(session.log)))
        )


@pytest.mark.parametrize("ref", campaigns_in(SHIPPED)["paddletail:originals"].levels)
def test_every_original_level_is_balanced(ref):
    def typical(player):
        sessions = [start(SHIPPED.level(ref), seed=seed) for seed in range(100, 121)]
        for session in sessions:
            autoplay(session, player)
        return median(session.game.rank(session.state) for session in sessions)

    assert typical(bot.at_random) <= 1 and typical(bot.play) >= 2


@pytest.mark.parametrize("numbers", ["", "overfill = 5\nspoiled = 2\nrotten = -7"])
def test_events_carry_the_points_and_the_pieces(numbers):
    terrains = {"rock": 3, "shrub": 3, "dirt": 3, "sand": 1, "hole": 1}
    text = level(rules="mine", terrains=terrains, resources=["figs", "limes"], spoiled=0.2, rotten=0.2, basket=200)
    session = start(f"{text}\n[paddletail.rules.mine]\n{numbers}")
    moves = bot.at_random(session.game, session.state, 0)
    points = 0
    pieces = []
    while session.status == "playing":
        for event in session.play(next(moves)):
            if isinstance(event, Gathered):
                points += event.points
                pieces += event.pieces.values()
            if isinstance(event, Clicked | Gathered):
                tally = event.tally
                assert (tally.points, tally.score) == (points, points / len(session.log))
    assert (points, pieces) == (session.state.points, session.state.basket)
    assert (tally.score, tally.rank) == (session.report()["score"], session.game.rank(session.state))


def test_a_rare_set_that_one_drop_begins_is_added_to_by_the_next():
    row = ["tree figs"] + ["rock figs up"] * 7
    text = level(row, rares=["gems", "gold-ore"], meter=1)
    for seed in range(8):
        [tiles] = state(start(text, "click 0,0", seed))["tiles"]
        rares = [tile.split()[1] for tile in tiles if "figs" not in tile]
        assert len(rares) > 1
        assert len(set(rares)) == 1


def test_the_bot_pauses_for_thought_on_a_large_board():
    session = start(level(rows=64, cols=64))
    assert list(islice(bot.think(session.game, session.state, 0), 10)) == [THINKING] * 10


@pytest.mark.parametrize(("unit", "released"), [(CLICKS, "clicks"), (POINTS_A_CLICK, "points a click")])
def test_a_unit_keeps_the_id_of_its_released_words(unit, released):
    assert unit.id == id_from_words(released)


def test_the_released_name_of_the_board_remains():
    game = start(level()).game
    assert game.island is game.board
