"""The rule language in Monsters. Rows of a drawing are written with / between them."""

from itertools import islice, product
from random import Random

import pytest

from engine.core.errors import IllegalMove
from engine.core.parts import moves_only
from engine.core.replay import read_replay, recording, sealed
from engine.core.storage import write_stored
from engine.games.monsters.bot.player import think
from engine.games.monsters.rules.events import Changed, Moved, Poured, Snapshot
from engine.registry import GAMES
from engine.rules.events import RuleEvent
from engine.rules.world import RUNAWAY
from tests.content import faults, start, state, toml
from tests.games.monsters.test_rules import CHOICES, level

PIECES = """
[monsters.counter.n]
[monsters.kind.x]
can_match = false
can_move = false
can_fall = false
[monsters.kind.y]
can_match = false
sturdy = true
[monsters.special.s]
[monsters.special.l]
can_move = false
can_match = false
[monsters.cell.j]
"""


def play(board, moves="", more="", seed=0, **keys):
    drawings = {key: keys.pop(key).replace("/", "\n") for key in ("specials", "cells") if key in keys}
    return start(level(board, PIECES + more, **drawings, **keys), moves, seed)


def drawn(session, key="board"):
    return "/".join(state(session)[key])


def count(amount=1, **keys):
    return [{"do": "add", "counter": "n", "amount": amount, **keys}]


def n_of(session):
    return state(session)["counters"]["n"]


@pytest.mark.parametrize("stays", "#x")
@pytest.mark.parametrize(
    ("move", "text", "expected"),
    [
        ("push-any", "push 0,0 east", "c?a/def/ghi"),
        ("push-edge", "push 2,1 north", "a?c/dhf/gei"),
        ("shift-line", "shift west 0 east 0", "i?a/def/ghi"),
        ("shift-bend", "shift south 1 west 0", "e?c/dhf/gii"),
        ("rotate", "rotate 1,1 cw", "d?a/gec/hif"),
    ],
)
def test_moves_pass_over_what_stays(stays, move, text, expected):
    assert drawn(play(f"a{stays}c/def/ghi", text, move=move, drops="iii")) == expected.replace("?", stays)


@pytest.mark.parametrize(
    ("move", "text", "rule"),
    [
        ("swap", "swap 0,0 0,1", "no monster there"),
        ("swap", "swap 0,2 1,2", "cannot be moved"),
        ("swap", "swap 2,0 2,1", "cannot be moved"),
        ("push-any", "push 0,2 south", "cannot be moved"),
        ("push-any", "push 1,1 north", "nothing there can be moved"),
    ],
)
def test_what_stays_cannot_be_picked(move, text, rule):
    with pytest.raises(IllegalMove, match=rule):
        play("a#x/def/ghi", text, move=move, specials=".../.../l..")


@pytest.mark.parametrize(
    ("refill", "expected"), [("fall", "efgd/#xce/bcdb"), ("in-place", "bccd/#xde/efgb"), ("east", "bccd/#xde/befg")]
)
def test_monsters_fall_past_what_stays(refill, expected):
    session = play("bccd/#xde/aaba", "swap 2,2 2,3", refill=refill, drops="efg")
    assert drawn(session) == expected


def test_what_cannot_match_makes_no_run_and_has_no_life():
    assert state(play("yyby/cdef", "swap 0,2 0,3"))["matches"] == 0
    assert state(play("aaba/cdef", "swap 0,2 0,3", specials="l.../...."))["matches"] == 0
    session = play("aabay", "wait 5; swap 0,2 0,3", timer="lifetimes", life=[10, 10], bonus=0, drops="cde")
    session.play("wait 4")
    assert state(session)["time_left"] == 1


def test_a_special_and_own_counters_go_with_their_monster():
    more = '[monsters.counter.age]\nown = true\n[monsters.special.t]\ncounters = { age = 4 }\non_move = [{ do = "add", '
    more += 'counter = "age" }]'
    session = play("cdec/aaba", "swap 0,0 0,1; swap 1,2 1,3", more, specials="t.../....", refill="fall", drops="fgh")
    assert drawn(session, "specials") == "..../.t.."
    assert state(session)["own_counters"] == {"age": [{"at": [1, 1], "value": 6}]}


@pytest.mark.parametrize(
    ("board", "move", "facts"),
    [
        ("aaba/cdac", "swap 0,2 1,2", "shape == 'line' and length == 4 and direction == 'east' and col == 2"),
        ("abc/acd/baa/acd", "swap 3,0 2,0", "shape == 'L' and size == 5 and row == 2 and col == 0"),
        ("bac/cad/aba/dac", "swap 3,1 2,1", "shape == 'T' and length == 3 and row == 2 and col == 1"),
        ("aab/aca", "swap 1,1 1,2", "shape == 'square' and size == 4 and direction == 'none' and row == 1"),
    ],
)
def test_a_match_is_told_once_of_the_monster_that_was_moved(board, move, facts):
    on_match = count() + count(10, **{"if": f"{facts} and wave == 1 and kind == 'a'"})
    assert n_of(play(board, move, squares=True, on_match=on_match, drops="efghie")) == 11


def test_a_kinds_on_clear_is_for_each_run_and_a_levels_for_each_monster():
    more = f"[monsters.kind.k]\non_clear = {toml(count(100))}"
    assert n_of(play("kbc/kcd/bkk/kcd", "swap 3,0 2,0", more, on_clear=count(), drops="efgef")) == 205


def test_a_sturdy_monster_is_only_hit_unless_it_is_named():
    def after_removing(target):
        on_move = [{"do": "remove", "target": target}]
        return play("ayb", "swap 0,0 0,1", on_move=on_move, on_hit=count(**{"if": "direct"}), drops="cde")

    swept = after_removing("all")
    assert (drawn(swept), n_of(swept)) == ("ycd", 1)
    assert drawn(after_removing({"kind": "y"})) == "cab"


def test_what_a_rule_removes_is_refilled_and_cascades_before_on_move():
    on_swap = [{"do": "remove", "if": "kind == 'c'"}]
    session = play("aabc", "swap 0,2 0,3", on_swap=on_swap, on_move=count("waves * 10 + cleared"), drops="adef")
    assert (drawn(session), n_of(session), session.state.score) == ("defb", 14, 10 + 30)


def test_a_rule_can_let_a_move_stand_and_the_search_knows():
    session = play("ybcd", no_match="revert", stands_if="kind == 'y'", on_move=count())
    assert [str(move) for move in session.game.standing_moves(session.state)] == ["swap 0,0 0,1"]
    session.play_all(["swap 0,2 0,3", "swap 0,0 0,1"])
    assert (drawn(session), n_of(session)) == ("bycd", 1)


def test_entering_leaving_and_the_bottom():
    more = f"[monsters.cell.k]\non_enter = {toml(count())}\non_leave = {toml(count(10))}"
    on_bottom = count(100, **{"if": "cause == 'move' and direction == 'south' and kind == 'a'"})
    assert n_of(play("ab/cd/#e", "swap 0,0 1,0", more, cells="k./../..", on_bottom=on_bottom)) == 111


def test_judging():
    out_of_moves = [{"if": "moves >= 1", "text": "Out of moves"}]
    lost = play("aaba", "swap 0,0 0,1", fails=out_of_moves)
    assert (lost.status, lost.game.outcome(lost.state).headline) == ("lost", "Out of moves")
    assert play("aaba", "swap 0,2 0,3", fails=out_of_moves, matches=1, drops="cde").status == "won"
    assert play("aaba", "swap 0,2 0,3", goals=[{"if": "moves > 1"}], matches=1, drops="cde").status == "playing"
    assert play("aaba", "wait 9", goals=[{"if": "seconds >= 2"}], endless=True).report()["seconds"] == 2
    late = play("aaba", "wait 9", goals=[{"if": "seconds >= 2"}], timer="gauge", gauge=[2, 2])
    assert (late.status, late.game.outcome(late.state).headline) == ("lost", "Out of time")


def test_numbers_can_be_changed():
    changes = [{"do": "change", "number": "points", "times": 2}, {"do": "change", "number": "clock_speed", "to": 0.5}]
    session = play("aaba", "wait 4; swap 0,2 0,3", on_start=changes, timer="gauge", gauge=[9, 9], bonus=0, drops="cde")
    assert (session.state.score, state(session)["time_left"]) == (60, 7)


def test_a_new_deal_leaves_all_but_ordinary_monsters():
    session = play("abcx/#yde/fghi", no_match="revert", specials="s.../..../...l")
    rows = state(session)["board"]
    assert (rows[0][3], rows[1][:2], rows[2][3], drawn(session, "specials")) == ("x", "#y", "i", "s.../..../...l")
    assert any(session.game.standing_moves(session.state))


def test_rules_that_empty_the_board_for_ever_lose():
    session = play("aaba", "swap 0,2 0,3", on_appear=[{"do": "remove"}])
    assert (session.status, session.state.rules.reason, len(drawn(session))) == ("lost", RUNAWAY, 4)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"board": "abc/def", "cells": "j."}, "is 1 by 2, and the board is 2 by 3"),
        ({"board": "a#c/def", "cells": ".j.\n..."}, "a hole at 0,1"),
        ({"board": "###/###"}, "nothing but holes"),
        ({"board": "abc/def", "specials": "..q\n..."}, 'no special has the letter "q"'),
        ({"board": "aab/aac", "squares": True}, "starts with a match"),
        ({"kinds": "abxy"}, "that can match, move and fall"),
        ({"board": "aby/def", "matches": {"y": 1}}, "cannot match"),
        ({"stands_if": []}, "cannot be a list"),
    ],
)
def test_faults(keys, words):
    [fault] = faults(level(extra=PIECES, **keys))
    assert words in fault.render()


@pytest.mark.parametrize("move", CHOICES["move"])
def test_a_rule_that_does_nothing_changes_nothing(move):
    blaster = '[monsters.kind.k]\non_clear = [{ do = "blast", cols = 0 }, { do = "time", seconds = 1 }]'
    for seed, (timer, refill) in enumerate(product(["gauge", "lifetimes"], ["slide", "in-place"])):
        keys = {"move": move, "timer": timer, "refill": refill, "no_match": "allowance", "kinds": "abcdk", "rows": 4}
        plain = start(level(extra=blaster, cols=5, **keys), seed=seed)
        ruled = start(level(extra=blaster, cols=5, fails=[{"if": "false"}], **keys), seed=seed)
        for text in islice(moves_only(think(plain.game, plain.state, seed)), 16):
            if plain.status == "playing":
                plain.play(text)
                ruled.play(text)
                assert ruled.report() == plain.report()


def test_the_bot_sees_neither_the_ring_nor_what_is_to_come():
    def first_move(ring, drops, seed):
        board = "\n".join([ring * 6, *(ring + row + ring for row in ("abac", "badb", "cdac")), ring * 6])
        text = level(move="rotate", full_board=board, drops=drops, kinds="abcd", goals=[{"if": "score > 900"}])
        session = start(text, seed=seed)
        return list(islice(moves_only(think(session.game, session.state, 0)), 2))

    assert first_move("a", "aaaaaa", 1) == first_move("b", "cccccc", 2) == first_move("d", "", 3)


TRIGGERS = ["match", "clear", "hit", "swap", "enter", "leave", "bottom", "appear", "signal", "move"]
MADE = ["a", "b", "x", "y", "s", "l", "j", "feeder"]


def random_effect(random):
    around = random.choice(["self", "here", "beside", "around", "row", "column", "connected", "all"])
    target = {"area": around} | random.choice([{}, {}, {"random": 2}, {"empty": True}, {"kind": "special"}])
    target |= random.choice([{}, {}, {}, {"kind": "cell"}, {"where": "can_move and life >= 0 and matched < 9"}])
    effect = random.choice(
        [
            {"do": "remove", "quietly": random.random() < 0.3},
            {"do": random.choice(["become", "spawn"]), "kind": random.sample(MADE, 2)},
            {"do": "spawn", "like": random.choice(["special", "monster", "cell"])},
            {"do": "move", "direction": random.choice(["north", "east"]), "steps": 2, "push": True},
            {"do": "move", "to": {"area": "all", "random": 3}},
            {"do": "exchange", "with": {"area": "around", "random": 1}},
            {"do": "exchange"},
            {"do": "blast"},
            {"do": "time", "seconds": -1},
            {"do": "signal"},
            {"do": "add", "counter": "age"},
            {"do": "later", "moves": 1, "effects": [{"do": "remove"}]},
        ]
    )
    return effect | {"target": target, "if": f"(row + col + moves) % {random.randint(2, 6)} == 0"}


def random_level(random):
    def rules():
        return "".join(f"on_{name} = {toml([random_effect(random)])}\n" for name in random.sample(TRIGGERS, 2))

    more = f"""
[monsters.counter.age]
own = true
[monsters.kind.k]
counters = {{ age = 1 }}
{rules()}
[monsters.special.t]
counters = {{ age = 2 }}
stands_if = "other_special != 'none'"
timers = [{{ every = 1, effects = {toml([random_effect(random)])} }}]
{rules()}
[monsters.cell.feeder]
letter = "f"
fed_by = {{ area = "around", random = 1 }}
{rules()}
[monsters.mechanic.m]
{rules()}
"""
    spots = [random.choice(["#..", "x.j", "y.f", ".t.", ".lj", ".sf", *["..."] * 8]) for _ in range(25)]
    board, specials, cells = (
        "\n".join("".join(spot[layer] for spot in spots[first : first + 5]) for first in range(0, 25, 5))
        for layer in range(3)
    )
    mix = {key: random.choice(choices) for key, choices in CHOICES.items()}
    keys = {"specials": specials, "cells": cells, "squares": random.random() < 0.3, "mechanics": ["m"]}
    return level(board, PIECES + more, kinds="abcdk", matches=999, **keys, **mix)


def follow(shown, events, cells):
    """Holds each event to the one before it: whatever it does not move, make or take stays as it was."""
    for event in events:
        if isinstance(event, RuleEvent) or event.after is None:
            continue
        if isinstance(event, Changed):
            origins = event.traffic["monster"].origins if "monster" in event.traffic else {}
        elif isinstance(event, Poured):
            origins = {line[end]: line[start] if start >= 0 else None for line, start, end in event.slides}
        else:
            origins = dict.fromkeys(cells)
        if isinstance(event, Moved):
            assert event.before.kinds == shown.kinds
        for cell in cells:
            if event.after.kinds[cell] >= 0 and (origin := origins.get(cell, cell)) is not None:
                assert event.after.kinds[cell] == shown.kinds[origin]
        shown = event.after
    return shown


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_keep_the_board_sound(seed, tmp_path):
    random = Random(seed)
    session = start(random_level(random), seed=seed)
    game = session.game
    board = game.board
    for _ in range(5):
        now = session.state
        legal = [move for move in board.grid.moves() if game.flows(now, move)]
        if session.status != "playing" or not legal:
            break
        standing = set(game.standing_moves(now))
        move = random.choice(sorted(standing) if standing and random.random() < 0.7 else legal)
        before = game.copy(now)
        events = session.play(str(move))
        if board.rules.no_match == "revert":
            assert (now.moves > before.moves) == (move in standing)
        assert follow(Snapshot.of(before), events, board.open_cells).kinds == tuple(now.kinds)
        assert all((now.kinds[index] >= 0) != (index in board.holes) for index in board.grid.visible)
        assert not any(now.specials[index] or now.cells[index] for index in board.holes)
        session.play("wait 0.6")
    write_stored(tmp_path / "save", sealed(recording(GAMES["monsters"], session, with_state=True)))
    assert read_replay(tmp_path / "save", GAMES).resume().state == session.state
    if session.undo():
        assert session.state == before
