from random import Random

import pytest

from engine.core.autoplay import prove
from engine.core.jobs import Job
from engine.games.falldown.bot.planning import plan
from engine.registry import GAMES
from tests.content import case, faults, start, state, toml
from tests.games.falldown.corridors import corridor_drawing

KINDS = """
[falldown.counter.n]
[falldown.counter.hits]
own = true
[falldown.thing.rock]
letter = "r"
solid = true
counters = { hits = 2 }
"""
ADD = [{"do": "add", "counter": "n"}]
BALL = {"kind": "ball"}
ROOM = "+-+-+-+-+\n|S r   w|\n+ + +-+ +\n|t   w r|\n+ +-+ + +\n|r t   O|\n+-+-+-+-+"


def table(name, **keys):
    return "\n".join([f"[falldown.{name}]", *(f"{key} = {toml(value)}" for key, value in keys.items()), ""])


def corridor(cells, extra="", **keys):
    keys = {"floors": 1, "panel": {"gap": 1000}, "things": ["rock"], **keys}
    return case("falldown", KINDS + extra, mazes=[corridor_drawing(cells)], **keys)


def n_of(session):
    return state(session)["counters"]["n"]


def things(session):
    return [thing["at"] for thing in state(session)["things"]]


def test_a_move_is_rolling_into_another_cell():
    assert n_of(start(corridor("OS...", on_move=ADD), "hold right; wait 3")) == 3


def test_leaning_on_a_thing_hits_it_once_and_a_wall_is_only_knocked():
    text = corridor("OS.r", on_hit=ADD, ball={"rebound": 0})
    assert n_of(start(text, "hold right; wait 3")) == 1
    assert n_of(start(corridor("OS.r", on_knock=ADD), "hold right; wait 3")) == 0
    assert n_of(start(corridor("OS..", on_knock=ADD, ball={"rebound": 0}), "hold right; wait 3")) == 1


@pytest.mark.parametrize(("cells", "rock", "ball"), [("rS.O", 1, 2), ("OrS", 1, 2)])
def test_a_solid_shoves_the_ball_or_stays_where_it_is(cells, rock, ball):
    session = start(corridor(cells, on_start=[{"do": "move", "target": {"kind": "rock"}, "direction": "east"}]))
    assert (things(session), session.state.cell) == ([[0, rock]], (0, ball))


def test_a_pushed_thing_keeps_its_counters_and_presses_a_tile():
    plate = table(
        "tile.plate", letter="p", on_enter=[{**ADD[0], "amount": "other_hits", "if": 'other_layer == "thing"'}]
    )
    push = [{"do": "add", "counter": "hits"}, {"do": "move", "direction": "forward"}]
    session = start(corridor("OSrp", plate, tiles=["plate"], on_hit=push), "hold right; wait 2")
    assert (things(session), n_of(session)) == ([[0, 3]], 3)


def test_a_tile_that_its_lift_uses_up_is_cleared():
    session = start(
        corridor("OSb.", on_clear=[*ADD, {"do": "lift", "floors": 2}], panel={"speed": 0, "acceleration": 0})
    )
    session.play_all(["hold right", "wait 2"])
    assert (n_of(session), state(session)["panel"]["gap"]) == (1, 3 + 1 + 2)


def test_a_jump_lasts_as_long_as_it_says():
    session = start(
        corridor("OS", on_start=[{"do": "impulse", "jump": 1}], ball={"bounce": 0}, on_land=ADD), "wait 0.9"
    )
    assert (session.state.height > 0, n_of(session)) == (True, 0)
    session.play("wait 0.1")
    assert (session.state.height, n_of(session)) == (0, 1)


def test_the_panel_can_be_stopped_and_the_keys_turned_round():
    changes = [
        {"do": "change", "number": "panel_speed", "to": 0, "seconds": 2},
        {"do": "change", "number": "acceleration", "times": -1},
    ]
    session = start(corridor("..S.O", on_start=changes, panel={"gap": 3}), "hold right; wait 2")
    assert (state(session)["panel"]["gap"], session.state.cell) == (3, (0, 0))


def test_the_hole_can_be_moved_under_the_ball():
    text = corridor("S..O", on_start=[{"do": "move", "target": {"kind": "hole"}, "to": BALL}])
    assert start(text, "wait 1").status == "won"


@pytest.mark.parametrize(
    ("keys", "status", "headline"),
    [
        ({"goals": [{"if": "n > 0"}]}, "lost", "That was the last floor"),
        ({"goals": [{"if": "done"}], "fails": [{"if": "done"}]}, "won", "You made it!"),
        ({"goals": [{"if": "depth >= 1"}], "floors": None}, "won", "You made it!"),
        ({"on_bottom": [{"do": "remove"}]}, "lost", "The ball is gone"),
        ({"on_bottom": [{"do": "win"}, {"do": "lift", "floors": -100}], "panel": {"gap": 5}}, "lost", "Squashed!"),
    ],
)
def test_judging(keys, status, headline):
    session = start(corridor("SO", **keys), "hold right; wait 3")
    assert (session.status, session.game.outcome(session.state).headline) == (status, headline)


@pytest.mark.parametrize("seed", range(5))
def test_scattering_leaves_the_mazes_as_they_were_and_the_way_clear(seed):
    keys = {"rows": 6, "cols": 6, "floors": 2}
    session = start(case("falldown", KINDS, scatter=[{"kind": "rock", "share": 1, "from_floor": 2}], **keys), seed=seed)
    assert state(session)["floors"] == state(start(case("falldown", **keys), seed=seed))["floors"]
    first, second, *_ = session.state.floors
    assert not first.things
    steps = second.distances(first.hole, stop_at=second.hole)
    assert len(second.things) == len(steps) - 1 - steps[second.hole]
    assert prove(session, GAMES["falldown"])[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (corridor("SO", table("thing.twin", letter="R"), things=["rock", "twin"]), "both have the letter"),
        (corridor("SO", on_start=[{"do": "impulse", "speed": 3}]), "goes nowhere"),
        (corridor("SO", on_start=[{"do": "impulse"}]), "does nothing"),
        (corridor("SO", scatter=[{"kind": "rock"}]), "scatters nothing"),
        (corridor("SO", scatter=[{"kind": "ball", "count": 1}]), "just one ball"),
        (corridor("SrO", things=[]), "is not in this level's things"),
    ],
)
def test_faults(text, words):
    [fault] = faults(text)
    assert words in fault.message


def test_the_bot_gathers_what_a_goal_needs_before_it_leaves_a_floor():
    gem = table("thing.gem", on_enter=[*ADD, {"do": "remove"}])
    keys = {"scatter": [{"kind": "gem", "count": 3}], "goals": [{"if": "done and n >= 6"}], "floors": 2}
    assert prove(start(case("falldown", KINDS + gem, panel={"gap": 20}, **keys)), GAMES["falldown"])[0]


def test_the_bot_creeps_onto_ice_to_turn_on_it():
    maze = "+-+-+-+-+-+\n|S   e    |\n+-+-+ +-+-+\n|O        |\n+-+-+-+-+-+"
    glass = table("tile.glass", letter="e", grip=0.1)
    assert prove(
        start(case("falldown", KINDS + glass, mazes=[maze], tiles=["glass"], floors=1, on_move=ADD)), GAMES["falldown"]
    )[0]


def test_the_bot_does_not_know_what_will_be_drawn():
    toss = {"do": "one-of", "options": [{"effects": ADD}, {}]}
    first = start(corridor("S........O", on_move=[toss]))
    second = start(corridor("S........O", on_move=[toss]), seed=1)
    foreseen = []
    for session in (first, second):
        legs = Job(plan(session.game, session.state, 0)).finish()
        foreseen.append([leg.state.rules.counters for leg in legs])
    assert foreseen[0] == foreseen[1] != []


def random_effect(random, depth=0):
    kinds = ["rock", "wisp", "trap"]
    anything = {"kind": random.choice([*kinds, "ball", "hole", "tile", "thing"])}
    near_the_ball = {"from": BALL, "area": random.choice(["here", "beside", "around", "row"])}
    target = random.choice([anything, anything, near_the_ball, {"kind": ["thing", "ball"]}, {"random": 2}])
    way = random.choice(["north", "east", "south", "west"])
    number = random.choice(["size", "top_speed", "acceleration", "friction", "gravity", "bounce", "rebound"])
    inner = [random_effect(random, depth + 1)] if depth < 2 else []
    effect = random.choice(
        [
            {"do": "remove", "target": {"kind": random.choice(kinds), "random": 1}},
            {"do": "become", "kind": random.choice(kinds)},
            {"do": "spawn", "kind": kinds},
            {"do": "move", "direction": way, "steps": 2, "push": random.random() < 0.5},
            {"do": "move", random.choice(["toward", "away", "to"]): random.choice([BALL, anything])},
            {"do": "exchange"},
            {"do": "exchange", "with": anything},
            {"do": "signal"},
            {"do": "add", "counter": random.choice(["n", "hits"])},
            {"do": "impulse", "direction": way, "speed": random.choice([3, 60]), "jump": random.choice([0, 0.4])},
            {"do": "impulse", "away": anything, "speed": "n"},
            {"do": "lift", "floors": "1 - n % 3"},
            {"do": "change", "number": number, "times": random.choice([-1, 0.2, 9]), "seconds": 0.5},
            {"do": "later", "seconds": 0.2, "effects": inner},
        ]
    )
    return {"target": target, **effect}


def random_level(random):
    def rules(*triggers):
        chosen = random.sample(["on_enter", "on_leave", "on_clear", "on_move", "on_start", *triggers], 3)
        timers = [{"every": random.choice([0.1, 0.35]), "effects": [random_effect(random)]}]
        return {"timers": timers, **{trigger: [random_effect(random)] for trigger in chosen}}

    extra = table("thing.wisp", letter="w", solid="(n + hits) % 2 == 1", stands_on="trap", **rules("on_hit"))
    extra += table("tile.trap", letter="t", **rules("on_appear"))
    extra += table("mechanic.whim", **rules("on_hit", "on_floor", "on_land", "on_knock", "on_bottom"))
    keys = {"things": ["rock", "wisp"], "tiles": ["trap"], "mechanics": ["whim"], "panel": {"gap": 1000}}
    return case("falldown", KINDS + extra, mazes=[ROOM], scatter=[{"kind": ["rock", "wisp"], "count": 4}], **keys)


@pytest.mark.parametrize("seed", range(20))
def test_random_rules_keep_the_ball_on_the_board_and_out_of_solids(seed, monkeypatch):
    monkeypatch.setattr("engine.rules.world.MOST_STEPS", 2000)  # Many of these loop, and need not do it for long.
    random = Random(seed)
    session = start(random_level(random), seed=seed)
    game = session.game
    for _ in range(12):
        if session.status != "playing":
            break
        before = session.report()
        session.play("hold " + "+".join(random.sample(["up", "down", "left", "right"], 2)))
        session.undo()
        assert session.report() == before
        session.redo()
        resumed = game.codec().decode(game.codec().encode(session.state), stored_as=game.codec().format)
        for _ in range(20):
            if session.status == "playing":
                session.step()
                game.tick(resumed)
            now = session.state
            floor = now.floors[0]
            assert 0 < now.row < floor.rows
            assert 0 < now.col < floor.cols
            assert floor.number_of(now.cell) not in floor.solid
            assert floor.solid | set(floor.thing_counters) <= set(floor.things)
            assert set(floor.tile_counters) <= set(floor.tiles)
        assert resumed == session.state
