"""The selector and the shared effects, on the toy game. Rows of a board have / between them."""

import pytest

from engine.core.replay import read_replay, recording, sealed
from engine.core.storage import write_stored
from engine.rules.standing import marks_of, promise, standing_of
from engine.rules.tracing import tracing
from engine.rules.world import RUNAWAY
from tests.rules import toy
from tests.rules.toy import GAMES, board_of, n_of, play

FULL = "aaaaa/aaaaa/aaaaa"


def after(board, effects, at="0,0", **options):
    return board_of(play(board, f"on_tap = [{effects}]", f"tap {at}", **options))


@pytest.mark.parametrize(
    ("target", "left"),
    [
        ('"self"', "aaaaa/aa.aa/aaaaa"),
        ('"row"', "aaaaa/...../aaaaa"),
        ('{ area = ["row", "column"], others = true }', "aa.aa/..a../aa.aa"),
        ('"beside"', "aa.aa/a.a.a/aa.aa"),
        ('"around"', "a...a/a.a.a/a...a"),
        ('"ahead"', "aaaaa/aaa../aaaaa"),
        ('{ area = "ahead", direction = "left" }', "aa.aa/aaaaa/aaaaa"),
        ('{ area = "line", within = 1 }', "aaaaa/a...a/aaaaa"),
        ("{ within = 2 }", "a...a/...../a...a"),
        ("{ radius = 1.5 }", "a...a/a...a/a...a"),
        ("{ offsets = [[-1, 2], [1, -2], [5, 0]] }", "aaaa./aaaaa/.aaaa"),
        ('{ where = "col > my_col and row != 1" }', "aaa../aaaaa/aaa.."),
        ("{ others = true, nearest = 2 }", "aa.aa/a.aaa/aaaaa"),
        ('{ sort = "-col", first = 2 }', "aaaa./aaaa./aaaaa"),
        ('{ area = "beside", least = 5 }', FULL),
        ('{ area = "column", from = { area = "row", where = "distance == 2" } }', ".aaa./.aaa./.aaa."),
    ],
)
def test_a_selector_takes_what_it_says(target, left):
    assert after(FULL, f'{{ do = "remove", target = {target} }}', at="1,2") == left


def test_on_hexes_a_selector_reads_the_same():
    keys = 'hexes = true\non_tap = [{ do = "remove", target = "beside" }]'
    assert board_of(play(FULL, keys, "tap 1,2")) == "aa..a/a.a.a/aa..a"
    assert board_of(play(FULL, keys.replace('"beside"', "{ within = 1 }"), "tap 1,2")) == "aa..a/a...a/aa..a"


@pytest.mark.parametrize(
    ("board", "effects", "result"),
    [
        ("aab/bab/aba", '{ do = "remove", target = { area = "connected", where = "kind == my_kind" } }', "..b/b.b/aba"),
        ("abcb", '{ do = "become", kind = "d", target = { kind = "b" } }', "adcd"),
        ("abcb", '{ do = "become", like = "my_kind", target = { kind = ["b", "c"], first = 2 } }', "aaab"),
        ("a.b.", '{ do = "spawn", kind = "c", target = "row" }', "acbc"),
        ("a...b", '{ do = "move", steps = 9 }', "...ab"),
        ("abc.", '{ do = "move" }', "abc."),
        ("abc.", '{ do = "move", push = true, steps = 2 }', ".abc"),
        ("abc.", '{ do = "move", direction = "east", target = "row" }', ".abc"),
        ("ab..", '{ do = "move", by = [0, 2] }', ".ba."),
        ("ab..", '{ do = "move", to = { empty = true, sort = "-col" } }', ".b.a"),
        ("acb/...", '{ do = "move", toward = { kind = "b" }, steps = 3 }', ".cb/..a"),
        ("a../b..", '{ do = "move", away = { kind = "b" }, steps = 2 }', "..a/b.."),
        ("abc", '{ do = "exchange", with = { kind = "c" } }', "cba"),
        ("abc", '{ do = "exchange", target = "row" }', "cab"),
        ("abc", '{ do = "exchange", target = "row", backwards = true }', "bca"),
        ("ab", '{ do = "group", if = "moves > 1", else = [{ do = "remove" }] }', ".b"),
        ("a...", '{ do = "group", times = 2, effects = [{ do = "move" }] }', "..a."),
        ("ab", '{ do = "remove" }, { do = "become", kind = "c" }', "cb"),
    ],
)
def test_an_effect_does_what_it_says(board, effects, result):
    assert after(board, effects) == result


def test_chance_follows_the_seed_and_the_weights():
    options = '[{ weight = 3, effects = [{ do = "add", counter = "n" }] }, { weight = 1 }, { weight = 0, effects = [{ do = "lose" }] }]'  # noqa: E501
    keys = f'on_tap = [{{ do = "group", times = 2000, effects = [{{ do = "one-of", options = {options} }}] }}]'
    counts = [n_of(play("a", keys, seed=seed)) for seed in (1, 1, 2)]
    assert counts[0] == counts[1] != counts[2]
    assert all(1400 < count < 1600 for count in counts)
    assert after(FULL, '{ do = "remove", target = { random = 4 } }').count(".") == 4


def test_counters_round_down_and_stay_within_their_bounds():
    def value(amount):
        keys = f'on_tap = [{{ do = "add", counter = "n", amount = "{amount}" }}]'
        return n_of(play("a", keys, more="start = 3\nleast = -2\nmost = 9"))

    assert [value(amount) for amount in ("3 / 2", "-1 / 2", "100", "-100", "5 / 0")] == [4, 2, 9, -2, 3]


def test_mechanics_act_in_their_order_and_then_the_level():
    def appending(digit):
        return f'on_move = [{{ do = "set", counter = "n", to = "10 * n + {digit}" }}]'

    more = f"[toy.mechanic.one]\n{appending(1)}\n[toy.mechanic.two]\n{appending(2)}"
    assert n_of(play("a", f'mechanics = ["two", "one"]\n{appending(3)}', more=more)) == 213


BOMB = """[toy.counter.fuse]
own = true
[toy.stone.x]
counters = { fuse = 2 }
on_tap = [{ do = "add", counter = "fuse", amount = -1 }, { do = "move" }, { do = "remove", if = "fuse == 0" }]
"""


def test_a_pieces_own_counter_goes_with_it_and_sums_over_the_level():
    session = play("x...x", 'stones = "x"\non_move = [{ do = "set", counter = "n", to = "fuse" }]', more=BOMB)
    world = session.game.world(session.state)
    assert [marks_of(world.book, ("stone", "mod:x"), world.own(x)).numbers[0][0] for x in world.pieces("stone")] == [
        1,
        2,
    ]
    session = play("x...x", 'stones = "x"\ngoals = [{ if = "fuse == 2" }]', "tap 0,0; tap 0,1", more=BOMB)
    assert (board_of(session), session.status) == ("....x", "won")


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ('on_tap = [{ do = "win" }, { do = "lose" }]', "lost"),
        ('on_tap = [{ do = "win" }]\nfails = [{ if = "moves == 1" }]', "won"),
        ('goals = [{ if = "moves == 1" }]\nfails = [{ if = "moves == 1" }]', "won"),
        ('goals = [{ if = "moves == 1" }, { if = "done" }]\nfails = [{ if = "moves == 1" }]', "lost"),
        ('on_tap = [{ do = "remove" }]\ngoals = [{ if = "moves == 2" }]', "playing"),
        ('on_tap = [{ do = "remove" }]\nfails = [{ if = "moves == 1" }]', "won"),
    ],
)
def test_judging_goes_in_its_order(keys, status):
    assert play("a", keys).status == status


def test_timers_go_off_on_their_ticks():
    timers = '[{ every = 0.5, effects = [{ do = "add", counter = "n" }] }, { after = 1, effects = [{ do = "add", counter = "n", amount = 100 }] }]'  # noqa: E501
    waits = ("0.48", "0.5", "1", "3")
    assert [n_of(play("a", f"timers = {timers}", f"wait {wait}")) for wait in waits] == [0, 1, 102, 106]


@pytest.mark.parametrize(
    ("time", "during", "over"), [("moves = 2", "tap 0,0", "tap 0,0; tap 0,0"), ("seconds = 2", "wait 1.98", "wait 2")]
)
def test_a_change_lasts_its_time_and_a_later_effect_waits_for_it(time, during, over):
    keys = f"""on_tap = [{{ do = "group", if = "moves == 1", effects = [
        {{ do = "change", number = "pace", times = 50, {time} }},
        {{ do = "later", {time}, effects = [{{ do = "become", kind = "b" }}] }},
    ] }}]"""
    sessions = [play("a", keys, f"tap 0,0; {moves}") for moves in (during, over)]
    seen = [(session.game.world(session.state).level_fact("pace"), board_of(session)) for session in sessions]
    assert seen == [(100, "a"), (10, "b")]


def test_a_long_chain_needs_no_stack():
    keys = 'on_tap = [{ do = "remove" }]\non_clear = [{ do = "remove", target = "beside" }]'
    assert play("/".join(["a" * 64] * 64), keys).status == "won"


@pytest.mark.parametrize(
    "keys",
    [
        'on_tap = [{ do = "signal" }]\non_signal = [{ do = "signal" }, { do = "signal" }]',
        'on_tap = [{ do = "remove" }]\non_clear = [{ do = "spawn", kind = "a" }, { do = "remove", target = "here" }]',
        'on_tap = [{ do = "group", times = "99999 * 99999", effects = [{ do = "group", times = 99999 }] }]',
        'on_tap = [{ do = "group", times = 2000, effects = [{ do = "later", moves = 9, effects = [] }] }]',
    ],
)
def test_a_loop_ends_the_game_and_is_named(keys):
    session = play("a", keys)
    assert (session.status, session.state.rules.reason) == ("lost", RUNAWAY)
    assert "level mod:case on_" in session.game.unproven(session.state)


def test_a_save_holds_its_mechanics_and_what_is_running(tmp_path):
    more = """[toy.mechanic.slow]
    on_tap = [{ do = "later", seconds = 1, effects = [{ do = "add", counter = "n", amount = "pace + count('b')" }] }]
    on_start = [{ do = "change", number = "pace", by = 5, seconds = 9 }]"""
    session = play("abb", 'mechanics = ["slow"]', "tap 0,0; wait 0.5", more=more)
    write_stored(tmp_path / "save", sealed(recording(GAMES["toy"], session, with_state=True)))
    saved = read_replay(tmp_path / "save", GAMES)
    assert saved.level == session.game.level
    resumed = saved.resume()
    resumed.play("wait 1")
    assert n_of(resumed) == 17


def test_the_hud_and_the_bots_measure_goals_by_their_shape():
    keys = """on_tap = [{ do = "remove" }, { do = "add", counter = "n" }]
    goals = [{ if = "n >= 4", text = "Four" }, { if = "count('a') == 0" }]
    fails = [{ if = "moves > 3", text = "Too slow" }, { if = "moves > 30" }]"""
    sessions = [play("aaaaa", keys, moves) for moves in ("", "tap 0,0; tap 0,1")]
    before, now = (session.game.world(session.state) for session in sessions)
    goals = standing_of(now).goals
    assert [(goal.tally, goal.share) for goal in goals] == [("2/4", 0.5), ("3 left", 0.4)]
    assert [[fail.text for fail in standing_of(world).near_fails] for world in (before, now)] == [[], ["Too slow"]]
    assert promise(now) > promise(before)


def test_a_trace_says_what_ran_and_why_an_if_failed():
    lines = []
    with tracing(lines.append):
        play("ab", 'on_tap = [{ do = "win", if = "n > moves" }, { do = "remove", target = "ahead" }]')
    assert [(line.source.path, line.words) for line in lines] == [
        (("on_tap",), "on_tap for a stone at 0,0 (direction = 'east')"),
        (("on_tap", 0), 'win is skipped, as "n > moves" is false: n = 0, moves = 1'),
        (("on_tap", 1), "remove on b stone at 0,1"),
    ]


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ('{ do = "add", counter = "n", amount = 2 }', "n was 0, and is now 2"),
        ('{ do = "add", counter = "n", target = "row" }', "n was 0, and is now 2"),
        ('{ do = "set", counter = "n", to = 0 }', "n is still 0"),
        ('{ do = "move" }', "a stone was at 0,0, and is now at 0,1"),
        ('{ do = "move", by = [0, 2] }', "a stone is still at 0,0"),
    ],
)
def test_a_trace_says_what_an_effect_changed(effect, told):
    lines = []
    with tracing(lines.append):
        play("a.b", f"on_tap = [{effect}]")
    assert lines[-1].words == told


def test_a_game_can_carry_a_shared_effect_out_in_its_own_way():
    level = toy.catalog_of(toy.level_text("ab", 'on_tap = [{ do = "remove" }]')).level("mod:case")
    game = toy.Toy(level)
    makers = {"remove": lambda effect, compiler: lambda frame: frame.world.add_points(7)}
    game.book = toy.compile_level(level, types=toy.TYPES, own_effects={}, in_its_own_way=makers)
    state = game.start(0)
    game.apply(state, (0, 0))
    assert (game.describe(state)["board"], state.score) == ("ab", 7)


def test_a_game_is_told_of_a_remove_that_names_no_kind(monkeypatch):
    monkeypatch.setattr("tests.rules.toy.ToyWorld.sweep", lambda *_, **__: None)
    for target, left in (('"row"', "abc"), ('{ area = "row", kind = "b" }', "a.c"), ('"self"', ".bc")):
        assert board_of(play("abc", f'on_tap = [{{ do = "remove", target = {target} }}]')) == left
