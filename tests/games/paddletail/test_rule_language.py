from itertools import islice
from random import Random

import pytest

from engine.core.autoplay import autoplay
from engine.core.errors import IllegalMove
from engine.games.paddletail.bot import player as bot
from engine.games.paddletail.rules.events import Changed, Dealt, Fell, Gathered, Marked, Shifted, Turned
from engine.games.paddletail.rules.state import GAP, NOTHING
from engine.games.paddletail.view.beats import Cues, beats_of
from engine.games.paddletail.view.preview import ways_of
from engine.rules.world import RUNAWAY
from schemas.paddletail import Level
from schemas.paddletail_language import LANGUAGE
from schemas.rules.definitions import triggers_of
from tests.content import case, faults, start, state, toml

KINDS = """
[paddletail.counter.n]
[paddletail.counter.hits]
own = true
[paddletail.terrain.box]
holds = 0
one_sided = true
special = true
joins = true
[paddletail.terrain.post]
anchored = true
counters = { hits = 2 }
[paddletail.terrain.lever]
turns_itself = false
turns = [[0, 1]]
[paddletail.resource.figs]
set = 2
value = 10
counters = { hits = 3 }
"""
NEVER = [{"if": "moves > 99"}]
GEMS = ["water gems", "shrub gems", "water gems"]
COUNT = {"do": "add", "counter": "n"}


def level(rows, more="", **keys):
    usual = {"refills": False, "shape": "square", "goals": NEVER}
    return case("paddletail", KINDS + more, tiles=rows, **usual | keys)


def tiles(rows, moves, **keys):
    return state(start(level(rows, **keys), moves))["tiles"]


def n_after(rows, moves, **keys):
    return state(start(level(rows, **keys), moves))["counters"]["n"]


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ({"do": "turn", "target": "row"}, ["salt", "rock", "sand limes up", "sand gems", "sand up"]),
        ({"do": "turn", "to": "down", "target": "row"}, ["salt", "rock", "sand limes", "sand gems", "sand"]),
        ({"do": "remove", "target": "row"}, ["salt", ".", ".", ".", "."]),
        ({"do": "remove", "target": {"kind": "gems"}}, ["salt", "rock up", "sand limes", "sand up", "sand"]),
        ({"do": "gather", "target": {"kind": "limes"}}, ["salt", "rock up", "sand", "sand gems up", "sand"]),
        ({"do": "exchange", "target": "row"}, ["salt", "sand", "rock up", "sand limes", "sand gems up"]),
        ({"do": "exchange", "target": {"kind": "resource"}}, ["salt", "rock up", "sand gems", "sand limes up", "sand"]),
        (
            {"do": "move", "direction": "east", "target": {"kind": "resource"}},
            ["salt", "rock up", "sand", "sand limes up", "sand gems"],
        ),
        (
            {"do": "spawn", "kind": "figs", "target": {"where": "col != 1"}},
            ["salt", "rock up", "sand limes", "sand gems up", "sand figs"],
        ),
        ({"do": "become", "kind": "box", "target": {"kind": "sand"}}, ["salt", "rock up", "box", "box", "box"]),
        (
            {"do": "spoil", "to": "rotten", "target": {"where": "up"}},
            ["salt", "rock up", "sand limes", "sand gems rotten up", "sand"],
        ),
    ],
)
def test_effects_on_both_layers(effect, after):
    assert tiles([["salt", "rock", "sand limes", "sand gems up", "sand"]], "click 0,1", on_click=[effect]) == [after]


@pytest.mark.parametrize(
    ("trigger", "condition", "times"),
    [
        ("on_click", "kind == 'shrub' and up and showing == 3", 1),
        ("on_turn", "cause == 'click'", 3),
        ("on_turn", "cause == 'fall'", 3),
        ("on_match", "length == 3 and overfill == 0 and gain == 150 and wave == 1 and kind == 'gems'", 1),
        ("on_gather", "worth == 50 and other_kind == 'water' and cause == 'set'", 2),
        ("on_clear", "layer == 'tile' and other_kind == 'gems' and up", 3),
        ("on_hit", "direction == 'north'", 3),
        ("on_hit", "direction == 'east' and other_kind == 'water'", 1),
        ("on_fall", "length == 1 and kind == 'rock'", 3),
        ("on_bottom", "row == 1", 3),
        ("on_appear", "cause == 'drop' and row == 0", 3),
        ("on_move", "sets == 1 and gathered == 3 and combo == 1 and points == 150 and face_up == 3", 1),
    ],
)
def test_each_trigger_knows_its_facts(trigger, condition, times):
    keys = {trigger: [COUNT | {"if": condition}], "refills": True, "drops": ["tree gems"] * 9}
    assert n_after([["rock"] * 4, [*GEMS, "sand"]], "click 1,1", **keys) == times


def test_a_resource_hears_of_what_happens_to_its_tile():
    nuts = f'[paddletail.resource.nuts]\nextends = "limes"\non_turn = {toml([COUNT])}\non_hit = {toml([COUNT])}'
    assert n_after([["sand nuts", "sand", "sand"], GEMS], "click 1,1", more=nuts) == 2


def test_what_on_move_removes_falls_and_may_combo():
    rows = [["sand gems", "sand gems up", "sand gems up", "rock"], ["water", "sand", "sand", "sand"]]
    after = start(level(rows, on_move=[{"do": "remove", "target": {"kind": "water"}}]), "click 0,3")
    assert state(after)["basket"] == 3


def test_own_counters_fall_with_their_pieces():
    hit = [{"do": "add", "counter": "hits", "amount": -1, "target": {"area": "here", "kind": "figs"}}]
    after = start(level([["sand figs", "rock", "rock"], GEMS], on_hit=hit), "click 1,1")
    assert state(after)["own_counters"]["hits"] == [{"at": [1, 0], "value": 2}]


def test_tiles_fall_past_an_anchor_but_a_block_does_not():
    rows = [["box", "box", "rock"], ["post", "sand", "post"], GEMS]
    assert tiles(rows, "click 2,1") == [["box", "box", "."], ["post", ".", "post"], [".", "sand up", "rock"]]


def test_new_tiles_land_on_a_block_and_leave_the_gap_under_it():
    rows = [["box", "box", "sand", "rock"], ["sand", *GEMS]]
    after = tiles(rows, "click 1,2", refills=True, drops=["tree gems"] * 9)
    assert after == [["box", "box", "tree gems", "tree gems"], ["sand", ".", "sand up", "rock up"]]


def test_rules_join_tiles_and_take_them_apart():
    rows = [["rock", "rock", "sand", "sand"], ["sand", *GEMS]]
    join = [{"do": "join", "target": {"kind": "rock"}}]
    assert state(start(level(rows, on_start=join), "click 1,2"))["blocks"] == [[[0, 0], [0, 1]]]
    assert tiles(rows, "click 1,2", on_start=join, on_move=[join[0] | {"apart": True}])[1][1] == "rock up"


def test_without_falling_new_tiles_appear_in_the_gaps():
    after = tiles([["rock"] * 3, GEMS], "click 1,1", falls=False, refills=True, drops=["tree gems"] * 9)
    assert after == [["rock"] * 3, ["tree gems"] * 3]


def test_a_terrain_need_not_turn_itself():
    assert tiles([["lever", "sand"]], "click 0,0") == [["lever", "sand up"]]


def test_a_gap_cannot_be_clicked():
    with pytest.raises(IllegalMove, match="no tile there"):
        start(level([[*GEMS, "rock figs", "rock figs"]]), "click 0,1; click 0,1")


def test_numbers_can_be_changed():
    changes = [{"do": "change", "number": "set", "by": -1}, {"do": "change", "number": "value", "times": 2}]
    after = start(level([["shrub gems", "water gems", "sand gems"]], on_start=changes), "click 0,0")
    assert state(after)["points"] == 2 * 100


@pytest.mark.parametrize(
    ("keys", "status", "headline"),
    [
        ({"basket": 3}, "lost", "The basket is full"),
        ({"basket": 3, "goals": [{"if": "done and points == 150"}]}, "won", "Incredible!"),
        ({"basket": 3, "goals": None, "fails": [{"if": "moves > 0"}]}, "won", "Incredible!"),
        ({"fails": [{"if": "basket > 0", "text": "Greedy"}]}, "lost", "Greedy"),
        ({"basket": 3, "bottomless": True}, "lost", "No set is left"),
    ],
)
def test_judging(keys, status, headline):
    after = start(level([[*GEMS, "rock"]], **keys), "click 0,1")
    assert (after.status, after.game.outcome(after.state).headline) == (status, headline)


def test_a_new_deal_leaves_special_tiles():
    text = level([["box", "rock limes", "rock", "rock"]], refills=True, resources=["gems"], terrains=["shrub"])
    assert state(start(text, "click 0,1"))["tiles"] == [["box", *["shrub gems"] * 3]]


def test_a_level_with_goals_needs_no_resource_and_one_without_needs_an_end():
    assert faults(case("paddletail", tiles=[["rock"]], goals=[{"if": "face_up == 1"}])) == []
    [fault] = faults(case("paddletail", bottomless=True))
    assert "cannot be won" in fault.render()


def test_rules_that_never_let_the_board_settle_are_a_loop():
    remove = [{"do": "remove"}]
    after = start(case("paddletail", on_click=remove, on_appear=remove), "click 0,0")
    assert (after.status, after.state.rules.reason) == ("lost", RUNAWAY)


@pytest.mark.parametrize("seed", range(4))
def test_a_rule_that_does_nothing_changes_nothing(seed):
    keys = {"rows": 5, "cols": 5, "terrains": ["rock", "shrub", "dirt", "hole", "salt", "sand"], "rotten": 0.1}
    plain = start(case("paddletail", **keys), seed=seed)
    autoplay(plain, bot.play)
    idle = {trigger: [{"do": "say", "text": "!"}] for trigger in triggers_of(Level)}
    ruled = start(case("paddletail", **keys, **idle), ";".join(plain.script()), seed)
    assert (ruled.status, state(ruled)) == (plain.status, state(plain))


def test_the_bot_and_the_preview_do_not_peek():
    def first_thoughts(hidden, drop):
        rows = [["shrub gems up", "rock gems up", "tree"], [f"shrub {name}" for name in hidden]]
        turn = [{"do": "turn", "target": {"kind": "gems", "where": "not up"}, "if": "col == 2"}]
        keys = {"resources": ["gems", "limes", "figs"], "goals": [{"if": "basket >= 3"}], "on_click": turn}
        session = start(level(rows, refills=True, drops=[f"rock {drop}"] * 5, **keys))
        return next(bot.play(session.game, session.state, 0)), ways_of(session.game, session.state, 2)

    assert first_thoughts(["gems", "limes", "figs"], "gems") == first_thoughts(["figs", "limes", "gems"], "figs")


def test_the_bot_fills_an_order_before_richer_sets_fill_the_basket():
    keys = {"on_gather": [COUNT | {"if": "kind == 'coconuts'"}], "goals": [{"if": "n >= 4"}], "basket": 4}
    rows = [["shrub gems up", "sand", "shrub gems up", "sand", "shrub gems"], ["rock coconuts"] * 4 + ["salt"]]
    session = start(level(rows, **keys))
    autoplay(session, bot.play)
    assert session.status == "won"


TARGETS = [
    *("self", "beside", "row", "column", "all"),
    {"kind": "resource", "random": 2},
    {"kind": ["box", "post", "figs"]},
    {"area": "connected", "where": "up or block > 0"},
    {"area": "here", "kind": "resource"},
    {"empty": True},
    {"within": 2, "sort": "worth + showing + block_size", "first": 3},
]
MADE = ["box", "post", "rock", "salt", "hole", "figs", "gems"]


def random_effect(chance, depth=0):
    def inner():
        return [random_effect(chance, depth + 1)] if depth < 2 else [COUNT]

    makers = [
        lambda: {"do": chance.choice(["remove", "gather", "deal", "spoil", "turn", "join", "exchange", "signal"])},
        lambda: {"do": chance.choice(["remove", "turn", "exchange"])},
        lambda: {"do": "join", "apart": True},
        lambda: {"do": chance.choice(["become", "spawn"]), "kind": chance.choice(MADE)},
        lambda: {"do": "move", "direction": chance.choice(LANGUAGE.directions), "push": True, "steps": 2},
        lambda: {"do": "move", "to": {"empty": True}},
        lambda: {"do": "add", "counter": chance.choice(["n", "hits"]), "amount": "face_up - set_size"},
        lambda: {"do": "change", "number": chance.choice(list(LANGUAGE.numbers)), "by": -1, "moves": 2},
        lambda: {"do": "later", "moves": 1, "effects": inner()},
        lambda: {"do": "score", "points": "points + 1"},
    ]
    effect = chance.choice(makers)() | {"target": chance.choice(TARGETS)}
    return effect | {"if": "moves % 2 == 1 and n < 9"} if chance.random() < 0.3 else effect


def random_level(chance):
    texts = ["rock figs", "shrub gems", "tree figs up", "dirt gems", "lever figs", "box", "box", "post gems", "hole"]
    rows = [[chance.choice(texts) for _ in range(4)] for _ in range(3)] + [["salt", "rock figs", "tree", "sand"]]
    keys = {key: chance.random() < 0.7 for key in ("falls", "refills", "gathers_sets")}
    for trigger in chance.sample(list(triggers_of(Level)), 3):
        effects = [random_effect(chance) for _ in range(2)]
        keys[trigger] = (
            [{"do": "group", "target": {"random": 1}, "effects": effects}] if trigger == "on_start" else effects
        )
    return level(rows, shape=chance.choice(["hex", "square"]), **keys)


def as_shown(tiles, events):
    """The board as a view leaves it, which knows only the events."""
    for beat in beats_of(events):
        for event in beat.events if isinstance(beat, Cues) else [beat]:
            changes = {}
            if isinstance(event, Turned | Changed | Shifted | Marked):
                changes = event.tiles
            elif isinstance(event, Gathered):
                changes = {cell: tile.holding(NOTHING) for cell, tile in event.pieces.items()}
                changes |= dict.fromkeys(event.cells, GAP)
            elif isinstance(event, Fell | Dealt):
                changes = dict(enumerate(event.after))
            tiles = [changes.get(cell, tile) for cell, tile in enumerate(tiles)]
    return tiles


def check_the_board(board, tiles):
    assert len(tiles) == len(board.cells)
    assert all(tile.resource == NOTHING or board.can_hold[tile.terrain] for tile in tiles)
    for cell in (cell for cell, tile in enumerate(tiles) if tile == GAP):
        column = tiles[cell % board.tiling.columns : cell : board.tiling.columns]
        above = [tile for tile in column if tile != GAP and not board.anchored[tile.terrain]]
        if board.spec.falls and above:
            assert above[-1].block, "only a block hangs over a gap"
        else:
            assert not board.spec.refills


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_keep_the_board_whole_and_survive_saves_and_undo(seed):
    session = start(random_level(Random(seed)), seed=seed)
    game = session.game
    codec = game.codec()
    for move in islice(bot.at_random(game, session.state, seed), 8 if session.status == "playing" else 0):
        before = game.copy(session.state)
        resumed = codec.decode(codec.encode(before), stored_as=codec.format)
        events = session.play(move)
        game.apply(resumed, game.parse(move))
        assert resumed == session.state
        assert as_shown(before.tiles, events) == session.state.tiles
        check_the_board(game.board, session.state.tiles)
        if session.status != "playing":
            break
    if session.log:
        assert session.undo()
        assert session.state == before
