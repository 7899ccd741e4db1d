"""Rows of a board are written with / between them."""

from itertools import islice, product
from random import Random
from typing import get_args

import pytest

from engine.core.errors import IllegalMove
from engine.core.parts import THINKING
from engine.games.monsters.bot.player import think
from engine.games.monsters.rules.dealing import matching_moves
from engine.games.monsters.rules.events import Cleared
from schemas import monsters
from tests.content import SHIPPED, case, faults, start, state, toml, underlined
from tests.games.monsters.heavy import blasting_level

CHOICES = {
    key: get_args(monsters.Rules.model_fields[key].annotation)
    for key in ("move", "timer", "no_match", "refill", "goal")
}


def level(board=None, extra="", **keys):
    mix = {"no_match": "keep", "refill": "in-place"} | {key: keys.pop(key) for key in CHOICES if key in keys}
    table = "[monsters.rules.mine]\n" + "".join(f"{key} = {toml(value)}\n" for key, value in mix.items())
    return case("monsters", table + extra, rules="mine", board=board and board.replace("/", "\n"), **keys)


def after(board, moves, **keys):
    return "/".join(state(start(level(board, **keys), moves))["board"])


def matches(rows):
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    return any(line[n] == line[n + 1] == line[n + 2] for line in lines for n in range(len(line) - 2))


@pytest.mark.parametrize(
    ("move", "text", "expected"),
    [
        ("swap", "swap 1,1 0,1", "aec/dbf/ghi"),
        ("push-edge", "push 0,0 east", "bca/def/ghi"),
        ("push-edge", "push 1,0 north", "dbc/aef/ghi"),
        ("push-any", "push 1,1 south", "abc/dhf/gei"),
        ("shift-line", "shift west 1 east 1", "abc/ide/ghi"),
        ("shift-line", "shift south 0 north 0", "dbc/gef/ihi"),
        ("shift-bend", "shift south 1 west 0", "bec/dhf/gii"),
        ("shift-bend", "shift east 1 north 0", "dbc/efi/ghi"),
        ("rotate", "rotate 1,1 cw", "dab/gec/hif"),
        ("rotate", "rotate 1,1 ccw", "bcf/aei/dgh"),
    ],
)
def test_moves(move, text, expected):
    assert after("abc/def/ghi", text, move=move, drops="iiii") == expected


def test_pushing_from_the_east_closes_the_hole():
    assert after("aebee", "push 0,2 east", move="push-any", drops="cdc") == "acdcb"


@pytest.mark.parametrize(
    ("move", "text", "rule"),
    [
        ("swap", "swap 0,0 1,1", "share a side"),
        ("swap", "swap 0,0 0,-1", "off the board"),
        ("swap", "rotate 1,1 cw", "no move"),
        ("push-edge", "push 1,1 east", "on the edge"),
        ("push-any", "push 0,1 north", "already stands"),
        ("shift-line", "shift south 1 west 0", "opposite"),
        ("shift-bend", "shift south 1 north 0", "opposite"),
        ("shift-bend", "shift south 3 west 0", "no arrow 3"),
        ("rotate", "rotate -1,0 cw", "off the board"),
    ],
)
def test_illegal_moves(move, text, rule):
    with pytest.raises(IllegalMove, match=rule):
        after("abc/def/ghi", text, move=move)


def can_match(board, move, **keys):
    session = start(level(board, move=move, **keys))
    return any(matching_moves(session.game.board, session.state))


def test_the_designs_own_comparisons():
    board = "abcdf/gehee/bcdfa"
    assert [can_match(board, move) for move in ("swap", "push-any", "push-edge")] == [True, True, False]
    text = level(move="rotate", full_board="bcdef\ndeabc\nfaghi\nbaicd\ncdefg")
    for row, column, way in product(range(3), range(3), ("cw", "ccw")):
        assert state(start(text, f"rotate {row},{column} {way}"))["by_kind"]["a"] == 0


@pytest.mark.parametrize(
    ("refill", "expected"),
    [
        ("in-place", "bcde/fghc/debi"),
        ("fall", "fghe/bcdc/debi"),
        ("slide", "bcde/cfgh/debi"),
        ("south", "bcde/debc/fghi"),
        ("west", "bcde/fghc/debi"),
    ],
)
def test_refills(refill, expected):
    move = "push 1,2 east"
    assert after("bcde/aaca/debi", move, move="push-any", refill=refill, drops="fghfgh") == expected


def test_an_l_is_two_matches_and_a_cascade_earns_a_false_move():
    assert state(start(level("abc/acd/baa/acd", drops="efgefg"), "swap 3,0 2,0"))["matches"] == 2
    session = start(level("aaba", drops="cccdddefe", no_match="allowance"), "swap 0,2 0,3")
    assert (state(session)["by_kind"]["d"], state(session)["allowance"], session.state.score) == (1, 4, 30 + 60 + 90)
    assert state(start(level("aabaa/cdacd", drops="efefe", no_match="allowance"), "swap 0,2 1,2"))["allowance"] == 4


def test_false_moves():
    text = level("aaba/cdef", no_match="allowance", allowance=1)
    assert state(start(text, "swap 1,0 1,1; swap 1,2 1,3"))["board"] == ["aaba", "dcef"]
    session = start(level("aab/cde", move="shift-line", no_match="revert", drops="ab"))
    before = state(session)
    session.play("shift west 1 east 1")
    assert state(session) == before


def test_a_stuck_board_is_dealt_again_unless_drops_remain():
    assert start(level("aaba", no_match="revert", drops="cdef"), "swap 0,2 0,3").status == "lost"
    session = start(level("aaba", no_match="revert", drops="cde"), "swap 0,2 0,3")
    assert session.status == "playing" and any(matching_moves(session.game.board, session.state))


def test_clocks():
    gauge = level("aaba", timer="gauge", gauge=[10, 11], bonus=3, drops="cde")
    assert state(start(gauge, "wait 4; swap 0,2 0,3"))["time_left"] == 9
    assert state(start(gauge, "swap 0,2 0,3"))["time_left"] == 11
    assert start(gauge, "wait 99").report()["seconds"] == 10
    lives = level("aaba", timer="lifetimes", life=[10, 10], bonus=3, drops="cde")
    assert state(start(lives, "wait 4; swap 0,2 0,3"))["time_left"] == 9


def test_a_hidden_monsters_clock_stands_still_and_it_never_matches():
    text = level(move="rotate", timer="lifetimes", life=[10, 10], full_board="aaaaa\nabcda\naaaaa")
    session = start(text, "wait 8; rotate 0,1 cw; wait 1; rotate 0,1 ccw")
    assert (state(session)["matches"], state(session)["board"]) == (0, ["bcd"])
    assert [life - session.state.clock for life in session.state.lives[6:9]] == [120, 60, 120]


def test_goals():
    assert start(level("aaba", matches=1, drops="cde"), "swap 0,2 0,3").status == "won"
    assert start(level("aaba", matches=1, drops="cde", goal="per-kind"), "swap 0,2 0,3").status == "playing"
    assert start(level("aaba", matches={"a": 1}, drops="cde", goal="per-kind"), "swap 0,2 0,3").status == "won"


def test_a_modders_kind_goes_by_its_letter():
    assert after("jjaj", "swap 0,0 0,1", extra='[monsters.kind.ghost]\nletter = "j"') == "jjaj"


@pytest.mark.parametrize(
    ("text", "words", "marked"),
    [
        (level(kinds="ab"), "too few", '"ab"'),
        (level(rows=2, cols=2), "too small", "2"),
        (level("aba"), "too small", '"aba"'),
        (level("abc/dzf"), 'letter "z"', "z"),
        (level("abc/de/abc"), "ragged", "e"),
        (level("abcd/de a/ghib"), "ragged", "a"),
        (level("abc/ddd"), "starts with a match", "d"),
        (level(matches={"i": 2}), "never appears", '"i"'),
        (level(matches=0), "at least 1", "0"),
        (level(matches={"z": 2}), 'no kind called "z"', '"z"'),
        (level(move="spin"), "cannot be", '"spin"'),
    ],
)
def test_faults(text, words, marked):
    [fault] = faults(text)
    assert words in fault.message and underlined(fault) == marked


@pytest.mark.parametrize("move", CHOICES["move"])
def test_every_mix_plays(move):
    for seed, mix in enumerate(product(*list(CHOICES.values())[1:])):
        random = Random(seed)
        keys = dict(zip(list(CHOICES)[1:], mix, strict=True))
        size = {
            "rows": random.randint(2, 5),
            "cols": random.randint(3, 6),
            "kinds": "abcdefghi"[: random.randint(3, 9)],
        }
        session = start(level(move=move, matches=999, **size, **keys), seed=seed)
        game = session.game
        assert any(matching_moves(game.board, session.state))
        for _ in range(4):
            assert not matches(state(session)["board"])
            found = set(matching_moves(game.board, session.state))
            moves = game.board.grid.moves()
            assert found or keys["no_match"] != "revert"
            chosen = random.choice([*sorted(found), *random.sample(moves, max(1, len(found)))])
            before = state(session)["matches"]
            session.play_all([str(chosen), "wait 0.5"])
            assert (state(session)["matches"] > before) == (chosen in found)


def makes_a_match(session, move):
    game = session.game
    grid = game.board.grid
    kinds = game.kinds_after(session.state, grid.flows(game.parse(str(move))))
    return matches(["".join(str(kinds[index]) for index in row) for row in grid.lines["west"]])


@pytest.mark.parametrize("move", CHOICES["move"])
def test_the_matching_moves_are_just_those_that_match(move):
    for seed in range(6):
        session = start(level(move=move, rows=3 + seed % 3, cols=7 - seed % 4, kinds="abcd"), seed=seed)
        board = session.game.board
        expected = [chosen for chosen in board.grid.moves() if makes_a_match(session, chosen)]
        assert sorted(matching_moves(board, session.state)) == sorted(expected)


def test_no_cascade_runs_for_ever():
    chequers = "/".join(("ab" * 16, "ba" * 16) * 16)
    for text in (level(chequers, refill="fall", matches=10**6), level(chequers, drops="a" * 50_000, matches=10**6)):
        assert not matches(state(start(text, "swap 5,5 5,6"))["board"])


def test_the_campaign():
    specs = [SHIPPED.level(listing.id).spec for listing in SHIPPED.listings if listing.game == "monsters"]
    used = [spec.rules for spec in specs]
    assert used.count("monsters:rotation") >= 15 and all(spec.guide for spec in specs)
    assert all(used.count(f"monsters:{name}") >= 3 for name in ["swap", *(f"pick-and-push-{n}" for n in range(1, 5))])


def test_a_kinds_effects():
    extra = '[monsters.kind.j]\non_clear = [{ do = "blast", rows = 1, cols = 0 }, { do = "time", seconds = -4 }]'
    text = level("jjbj/abcd/bcda", extra, drops="efgfge", timer="gauge", gauge=[10, 20], bonus=1)
    result = state(start(text, "swap 0,2 0,3"))
    assert (result["board"], result["matches"], result["time_left"]) == (["efgb", "fged", "bcda"], 1, 7)


def waves_of(session, moves):
    """The waves that the bot's next moves set off."""
    texts = (text for text in think(session.game, session.state, 0) if text is not THINKING)
    for text in islice(texts, 2 * moves):  # It waits before each.
        yield from (event for event in session.play(text) if isinstance(event, Cleared))


@pytest.mark.parametrize("points", [10, 7, 0])
def test_events_carry_the_points_and_the_counts(points):
    session = start(level(extra=f"points = {points}", refill="fall", kinds="abcd", endless=True))
    score = 0
    by_kind = [0] * 4
    for wave in waves_of(session, moves=15):
        for match in wave.matches:
            assert match.points == points * len(match.cells) * wave.wave
            score += match.points
            by_kind[match.kind] += 1
        assert wave.tally == (score, tuple(by_kind))
    assert sum(by_kind) > 15
    assert (session.state.score, session.state.by_kind) == (score, by_kind)


@pytest.mark.parametrize("seed", range(12))
def test_blasts_clear_all_within_their_reach_and_no_more(seed):
    random = Random(seed)
    reaches = [0, 1, 2, 3, 6, 64]
    blasts = [{"do": "blast", "rows": random.choice(reaches), "cols": random.choice(reaches)} for _ in range(2)]
    extra = f"calm_after = 3\n[monsters.kind.k]\non_clear = {toml(blasts)}"
    session = start(level(extra=extra, rows=9, cols=13, kinds="abk", endless=True), seed=seed)
    board = session.game.board
    grid = board.grid
    blasting = board.number["mod:k"]

    def near(centre):
        row, column = grid.place(centre)
        return {
            grid.index(other_row, other_column)
            for blast, other_row, other_column in product(blasts, range(grid.rows), range(grid.columns))
            if abs(other_row - row) <= blast["rows"] and abs(other_column - column) <= blast["cols"]
        }

    waves = list(waves_of(session, moves=4))
    for wave in waves:
        matched = {index for match in wave.matches for index in match.cells}
        centres = [index for match in wave.matches if match.kind == blasting for index in match.cells]
        assert wave.cells == matched.union(*map(near, centres))
    assert session.state.by_kind[blasting] > 0


def test_a_time_effect_acts_for_each_match_of_a_wave():
    extra = '[monsters.kind.j]\non_clear = [{ do = "time", seconds = 2 }]'
    text = level("jbc/jcd/bjj/jcd", extra, drops="efgefg", timer="gauge", gauge=[10, 99], bonus=0)
    assert state(start(text, "swap 3,0 2,0"))["time_left"] == 14


def test_a_board_that_blasts_itself_wave_after_wave_ends_as_it_did_in_the_release():
    session = start(blasting_level(), "swap 37,35 37,36")
    assert session.state.longest_cascade == 50
    assert session.report()["digest"] == "300057e6d5b34d7ef2d8400c93dff8689a132a4152dcc8db010f1e9302ff6233"


def test_the_bot_pauses_for_thought_on_a_large_board():
    session = start(level(rows=64, cols=64))
    wait, *thoughts = islice(think(session.game, session.state, 0), 11)
    assert wait.startswith("wait")
    assert thoughts == [THINKING] * 10


def test_the_released_names_of_the_board_remain():
    game = start(level()).game
    assert (game.cabinet, game.frame) == (game.board, game.board.grid)


@pytest.mark.parametrize(("width", "is_taken"), [(66, True), (67, False)])
def test_rows_of_names_may_be_as_long_as_in_the_release(width, is_taken):
    rows = [["abcd"[(2 * row + column) % 4] for column in range(width)] for row in range(4)]
    messages = [fault.message for fault in faults(case("monsters", board=rows))]
    assert messages == ([] if is_taken else ["this board is larger than the limit of 64 × 64"])
