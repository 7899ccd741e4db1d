"""The rule language in Linx. The path runs along y = 200 from x = 0, so a ball's x is its place."""

import math
from itertools import islice, pairwise
from random import Random

import pytest

from engine.core.autoplay import prove
from engine.core.errors import IllegalMove
from engine.core.parts import THINKING
from engine.core.replay import read_replay, recording, sealed
from engine.core.storage import write_stored
from engine.core.streams import Stream
from engine.games.linx.bot.player import think
from engine.registry import GAMES
from schemas.linx import MOST_BALLS, MOST_PROPS
from schemas.linx_language import Triggers
from tests.content import case, catalog_of, faults, start, state, toml
from tests.games.linx.straight_path import COUNTER, FIVE, LINE, fired, level, n_of, on_yellow, places, string


@pytest.mark.parametrize(
    ("target", "left"),
    [
        ("beside", "blue yellow orange"),
        ({"within": 1}, "blue orange"),
        ({"offsets": [[0, 2], [0, -1], [1, 0]]}, "green yellow orange"),
        ({"area": "ahead", "direction": "onward"}, "yellow purple orange"),
        ({"area": "ahead", "direction": "homeward", "first": 1}, "blue green yellow orange"),
        ({"area": "row", "others": True}, "yellow"),
        ({"area": "connected", "where": "kind != 'purple'"}, "purple orange"),
        ({"area": "column"}, "blue green purple orange"),
        ({"sort": "along", "first": 1}, "blue green yellow purple"),
    ],
)
def test_selectors_count_along_the_string(target, left):
    assert string(on_yellow({"do": "remove", "target": target})) == left


def test_connected_stops_at_a_gap_and_within_counts_it():
    gap = {"do": "remove", "target": {"kind": "green"}}
    for target, left in [("connected", "blue"), ({"within": 2, "others": True}, "yellow")]:
        effect = {"do": "group", "effects": [gap, {"do": "remove", "target": target}]}
        assert string(on_yellow(effect)) == left


@pytest.mark.parametrize(
    ("effect", "kinds", "xs"),
    [
        ({"do": "spawn", "kind": "red"}, "blue green yellow red purple orange", [840, 800, 760, 720, 680, 640]),
        ({"do": "move", "direction": "onward"}, FIVE, [800, 760, 720, 680, 640]),
        ({"do": "move", "direction": "onward", "push": True, "steps": 2}, FIVE, [880, 840, 800, 680, 640]),
        ({"do": "move", "direction": "homeward", "push": True, "steps": 0.5}, FIVE, [800, 760, 700, 660, 620]),
        ({"do": "move", "by": [0, 5]}, "yellow blue green purple orange", [920, 800, 760, 680, 640]),
        ({"do": "exchange", "with": {"kind": "blue"}}, "yellow green blue purple orange", [800, 760, 720, 680, 640]),
        ({"do": "exchange", "with": {"kind": "held"}}, "blue green red purple orange", [800, 760, 720, 680, 640]),
        ({"do": "blast", "reach": 1}, "blue orange", [800, 640]),
    ],
)
def test_effects_on_the_string(effect, kinds, xs):
    session = on_yellow(effect)
    assert (string(session), places(session)) == (kinds, xs)


def test_later_finds_whatever_has_rolled_to_the_place():
    session = on_yellow({"do": "later", "seconds": 1, "effects": [{"do": "remove"}]}, speed=40)
    session.play("wait 1")
    assert string(session) == "blue green yellow orange"


def test_a_shots_triggers_come_in_order():
    names = ["on_fire", "on_strike", "on_hit", "on_land", "on_match", "on_clear", "on_move"]
    keys = {name: [{"do": "set", "counter": "n", "to": f"n * 10 + {number}"}] for number, name in enumerate(names, 1)}
    assert n_of(fired("red red", lead=740, **keys)) == 123456667


def test_a_move_is_counted_when_fired_and_ends_when_the_shot_is_gone():
    on_move = [{"do": "set", "counter": "n", "to": "moves", "if": "not landed and hits == 0"}]
    session = start(level(on_move=on_move), "shoot 0,600; shoot 1280,0; wait 0.1")
    assert n_of(session) == 0
    session.play("wait 2")
    assert n_of(session) == 2


def test_waves_and_lengths_of_a_chain_reaction():
    on_match = [{"do": "set", "counter": "n", "to": "n * 100 + wave * 10 + length"}]
    assert n_of(fired("blue blue red red blue blue green", lead=810, on_match=on_match, then="wait 2")) == 1324


def test_a_blast_with_an_if_takes_what_a_plain_one_does():
    extra = '[linx.special.b]\non_clear = [{ do = "blast", reach = 1, if = "length >= 3" }]'
    assert string(fired("green blue red red b yellow purple", lead=810, extra=extra)) == "green purple"


def test_a_stone_parts_runs_and_is_worn_down_by_its_neighbours_clears():
    extra = """[linx.counter.wear]
own = true
[linx.special.stone]
matches = false
counters = { wear = 2 }
on_hit = [{ do = "add", counter = "wear", amount = -1, if = "cause == 'clear'" }]"""
    session = fired("blue stone red red stone red", lead=810, extra=extra)
    assert string(session) == "blue stone stone red"
    assert [stone["value"] for stone in state(session)["own_counters"]["wear"]] == [1, 1]


def test_a_shot_passes_what_rules_let_it():
    assert string(fired("yellow", lead=720, on_hit=[{"do": "pass"}], then="wait 1")) == "yellow"


@pytest.mark.parametrize(("way", "hits", "balls"), [("stop", 1, 5), ("pass", 1, 6), ("ignore", 0, 6), ("bounce", 1, 5)])
def test_what_a_prop_does_to_a_shot(way, hits, balls):
    extra = f'[linx.prop.p]\nshots = "{way}"\non_hit = [{{ do = "add", counter = "n" }}]'
    session = fired(extra=extra, props=[{"kind": "p", "at": [720, 400]}], then="wait 0.35")
    assert (n_of(session), len(places(session))) == (hits, balls)
    assert [shot["y"] for shot in state(session)["shots"]] == ([440 + 260] if way == "bounce" else [])


def test_a_ball_at_the_end_can_be_saved():
    on_bottom = [{"do": "remove", "quietly": True, "if": "n < 2"}, {"do": "add", "counter": "n"}]
    session = start(level(lead=1270, speed=40, on_bottom=on_bottom), "wait 9")
    assert (session.status, string(session)) == ("lost", "yellow purple orange")


def test_goals_replace_the_games_own_and_a_fail_gives_its_reason():
    keys = {"goals": [{"if": "n > 0"}], "fails": [{"if": "seconds >= 2", "text": "Too slow"}]}
    session = fired("red red", lead=740, **keys)
    assert (session.status, string(session), state(session)["loaded"] is None) == ("playing", "", False)
    session.play("wait 2")
    assert (session.status, session.game.outcome(session.state).headline) == ("lost", "Too slow")


@pytest.mark.parametrize(("goal", "tick"), [("n == 0", 1), ("seconds >= 0.5", 30), ("to_go <= 11", 40)])
def test_a_goal_is_met_in_its_very_tick_though_the_string_only_rolls(goal, tick):
    session = start(level(speed=60, goals=[{"if": goal}]), "wait 2")
    assert (session.status, session.tick) == ("won", tick)


def test_a_rule_can_give_more_shots():
    more = [{"do": "change", "number": "shots", "by": 1}]
    assert [fired(shots=1, on_move=on_move).status for on_move in (None, more)] == ["lost", "playing"]


def test_a_shooter_that_turns_slides_by_a_move_of_its_own():
    session = start(level(rail={"points": [[100, 600], [900, 600]]}), "slide 300,0; shoot 0,600; wait 0.1")
    assert state(session)["shots"] == [{"kind": "red", "x": 180, "y": 600}]
    with pytest.raises(IllegalMove, match="no rail"):
        start(level(), "slide 300,0")


def test_spawning_without_end_loses_and_names_the_loop():
    session = on_yellow({"do": "spawn", "kind": "red"}, on_appear=[{"do": "spawn", "kind": "red", "if": "along > 0"}])
    assert session.status == "lost"
    assert "on_appear" in session.game.unproven(session.state)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"props": [{"kind": "p", "at": [-5, 5]}]}, "off the field"),
        ({"rail": {"points": [[5, 5], [5, 5]]}}, "no length"),
        ({"on_fire": [{"do": "pass"}]}, '"pass"'),
    ],
)
def test_faults(keys, words):
    [fault] = faults(level(extra="[linx.prop.p]", **keys))
    assert words in fault.message


def test_the_bot_slides_to_where_it_can_reach_a_prop():
    extra = '[linx.prop.coin]\non_hit = [{ do = "remove" }]'
    keys = {"props": [{"kind": "coin", "at": [1100, 100]}], "goals": [{"if": "count('coin') == 0"}]}
    rail = {"points": [[200, 600], [1200, 600]]}
    text = level(lead=1000, shooter=[200, 600], rail=rail, extra=extra, **keys)
    session = start(text)
    assert prove(session, GAMES["linx"])[0]
    assert session.state.fired == 1


def test_the_bot_makes_a_pair_of_a_lone_ball():
    session = start(level("red", speed=5, on_move=[{"do": "add", "counter": "n"}]))
    assert prove(session, GAMES["linx"])[0]
    assert n_of(session) == 2


def test_the_bot_does_not_peek():
    paths = [{"points": LINE, "balls": 60, "start": 500}]
    gamble = {"do": "one-of", "options": [{"effects": [{"do": "score", "points": points}]} for points in (0, 9000)]}
    text = case("linx", shooter=[300, 600], speed=90, paths=paths, on_land=[gamble])

    def first_moves(secret):
        session = start(text)
        home = session.state.tracks[0].sections[-1]
        home.balls[home.entered :] = Stream(secret).shuffled(home.balls[home.entered :])
        session.state.rules.chance = Stream(secret)
        session.state.ammo_stream = Stream(secret)
        session.state.special_stream = Stream(secret)
        return tuple(islice((move for move in think(session.game, session.state, 0) if move is not THINKING), 2))

    assert len({first_moves(secret) for secret in range(6)}) == 1


KINDS = ["red", "blue", "odd", "bomb", "wildcard", "post", "bell"]
DIRECTIONS = ["onward", "homeward", "north", "east"]
TRIGGERS = [name for name in Triggers.model_fields if name.startswith("on_")]


def random_selector(random):
    reach = random.choice(
        [
            {"area": random.choice(["self", "here", "beside", "around", "row", "column", "connected", "all"])},
            {"area": random.choice(["ahead", "line"]), "direction": random.choice(DIRECTIONS)},
            {random.choice(["within", "radius"]): random.randrange(5)},
            {"offsets": [[random.choice([0, 0, 1]), random.randrange(-4, 5)]]},
        ]
    )
    kind = random.choice(
        [{}, {}, {"empty": True}, {"kind": random.sample([*KINDS, "shot", "held", "prop", "ball"], 3)}]
    )
    return {**reach, **kind, random.choice(["random", "nearest", "first"]): random.choice([1, 2, 9])}


def random_effect(random, depth=0):
    def inner():
        return [random_effect(random, depth + 1)] if depth < 2 else []

    way = random.choice(
        [
            {"direction": random.choice(DIRECTIONS), "push": random.random() < 0.5, "steps": random.choice([0.3, 30])},
            {random.choice(["to", "toward", "away"]): random_selector(random)},
            {"by": [0, random.randrange(-5, 6)]},
        ]
    )
    number = random.choice(["speed", "shot_speed", "pull_speed", "run", "special_run", "bounces", "shots"])
    effect = random.choice(
        [
            {"do": "remove", "quietly": random.random() < 0.5},
            {"do": random.choice(["become", "spawn"]), "kind": random.sample(KINDS, 2)},
            {"do": "spawn", "like": random.choice(["kind", "loaded"])},
            {"do": "move", **way},
            {"do": "move", **way},
            {
                "do": "exchange",
                **random.choice([{"with": random_selector(random)}, {"target": random_selector(random)}]),
            },
            {"do": "add", "counter": random.choice(["n", "mine"]), "amount": "along + x + balls + lead + distance"},
            {"do": "later", "seconds": 0.2, "effects": inner()},
            {"do": "group", "times": 2, "effects": inner()},
            {"do": "change", "number": number, "times": random.choice([-3, 0, 4]), "seconds": 1},
            random.choice([{"do": "signal"}, {"do": "burst"}, {"do": "feed", "balls": 3}, {"do": "blind"}]),
            random.choice([{"do": "blast", "reach": 1}, {"do": "clear-colour"}, {"do": "recolour", "every": 2}]),
        ]
    )
    return {"target": random_selector(random), **effect} if random.random() < 0.6 else effect


def random_level(random):
    def rules(count):
        return "".join(f"{on} = {toml([random_effect(random)])}\n" for on in random.sample(TRIGGERS, count))

    def own_rules():
        timers = [{"every": 0.5, "effects": [random_effect(random)]}]
        more = {"timers": timers, "on_signal": [random_effect(random)], "on_move": [random_effect(random)]}
        return "counters = { mine = 2 }\n" + rules(2) + "".join(f"{on} = {toml(rule)}\n" for on, rule in more.items())

    extra = f"""{COUNTER}[linx.counter.mine]\nown = true
[linx.special.odd]\nmatches = {toml(random.random() < 0.5)}\n{own_rules()}
[linx.prop.post]\nshots = "bounce"\n{own_rules()}
[linx.prop.bell]\nshots = "{random.choice(["pass", "stop"])}"\n{rules(1)}
[linx.mechanic.any]\n{rules(4)}"""
    chain = " ".join(random.choices(KINDS[:5], weights=[5, 5, 1, 1, 1], k=14))
    paths = [
        {"points": LINE, "chain": chain, "balls": 24, "start": 800},
        {"points": [[900, 100], [640, 300], [300, 100]], "chain": chain, "start": 300},
    ]
    return case(
        "linx",
        extra=extra,
        shooter=[640, 600],
        colours="red blue",
        specials=["odd", "bomb"],
        ammo="odd red wildcard",
        mechanics=["any"],
        goals=[{"if": "seconds > 99"}],
        props=[{"kind": "post", "at": [500, 400]}, {"kind": "bell", "at": [720, 380]}],
        paths=paths,
    )


def check_invariants(game_state):
    ids = [ball.id for track in game_state.tracks for ball in track.balls()]
    ids += [shot.ball.id for shot in game_state.shots]
    assert len(ids) == len(set(ids)) <= MOST_BALLS + game_state.fired
    assert len(game_state.props) <= MOST_PROPS
    assert len(game_state.held) <= 2
    for track in game_state.tracks:
        along = [section.place(n) for section in track.sections for n in range(len(section.balls))]
        assert all(section.balls for section in track.sections)
        assert all(math.isfinite(ahead) and ahead - behind > 39.999 for ahead, behind in pairwise(along))
        assert sum(place < -1e-6 for place in along) == track.waiting


def play_at_random(session, random, turns):
    for _ in range(turns):
        if session.status == "playing" and len(session.state.held) == 2:
            session.play(random.choice(["swap", *3 * [f"shoot {random.randrange(200, 900)},200"]]))
        session.run_to(session.tick + random.randrange(25))
        check_invariants(session.state)


@pytest.mark.parametrize("seed", range(10))
def test_any_rules_keep_the_invariants_undo_and_saves(seed, tmp_path):
    random = Random(seed)
    session = start(catalog_of(random_level(random)).level("mod:case"), seed=seed)
    play_at_random(session, random, turns=8)
    write_stored(tmp_path / "save", sealed(recording(GAMES["linx"], session, with_state=True)))
    resumed = read_replay(tmp_path / "save", GAMES).resume()
    for run in (session, resumed):
        play_at_random(run, Random(seed), turns=6)
    assert resumed.state == session.state

    ending = session.game.copy(session.state)
    last_tick = session.tick
    if session.undo():
        session.redo()
        session.run_to(last_tick)
    assert session.state == ending
