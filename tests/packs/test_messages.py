"""One run reports all of a definition's faults, and none names a false cause."""

from random import Random

import pytest

from engine.packs.bundling import starter
from engine.packs.raw_values import with_value
from engine.registry import GAMES
from schemas.shapes import shape_of
from tests.content import SHIPPED, case, catalog_of, faults, underlined

BIRD = {"kind": "plain", "at": [0, 0]}
EGG = {"kind": "simple", "at": [0, 2]}
LOST_EGG = {"kind": "simple", "at": [5, 9]}
OFF_THE_BOARD = "this egg at 5,9 is off the board"
MAZE = "+-+-+-+\n|S g O|\n+-+-+-+"


def brood(extra="", **keys):
    return case("brood", extra, **{"grid": "...", "birds": [BIRD], "eggs": [EGG], **keys})


def messages(text):
    return [fault.message for fault in faults(text)]


@pytest.mark.parametrize(
    ("text", "marked", "said"),
    [
        (
            '[brood.egg.belt]\non_brood = [{ do = "push-eggs" }]',
            '"push-eggs"',
            'there is no effect "push-eggs" for "on_brood"; in an egg, it can stand only under '
            "on_move, on_appear, on_clear, on_pass, on_enter, on_leave, on_arrive, on_hit or on_fall",
        ),
        (
            '[brood.egg.belt]\non_brood = [{ do = "take-eggs" }]',
            '"take-eggs"',
            'there is no effect "take-eggs" for "on_brood"; it can stand only under a bird\'s on_leave',
        ),
        (
            '[monsters.kind.x]\non_clear = [{ do = ["time"] }]',
            '["time"]',
            '"do" must be text in quotes, not a list; try add, set, score, win, lose, remove, become, spawn, move, '
            "exchange, signal, group, …",
        ),
        (
            "[brood.egg.x]\non_land = []",
            "on_land",
            'there is no key "on_land" here; it is a key of a level, a bird, a mechanic or an achievement',
        ),
        ('[brood.bird.a]\nextend = "thief"', "extend", 'there is no key "extend" here; did you mean "extends"?'),
        ('[linx.level.a]\nextend = "serpent"', "extend", 'there is no key "extend" here; did you mean "extends"?'),
        (
            '[brood.bird.e]\nextends = "simple"',
            '"simple"',
            'there is no bird called "simple"; "simple" is an egg, not a bird',
        ),
        (
            '[brood.egg.e]\nchick = "smelly"',
            '"smelly"',
            'there is no bird called "smelly"; "smelly" is an egg, not a bird',
        ),
        (
            brood(theme="glade"),
            '"glade"',
            'there is no theme called "glade"; "glade" belongs to linx, and brood cannot use it',
        ),
        (
            '[falldown.tile.trampoline]\nletter = "s"',
            '"s"',
            '"letter" cannot be the text "s"; in a maze, S marks the start: choose another letter',
        ),
        (
            '[falldown.tile.x]\nletter = "+"',
            '"+"',
            '"letter" cannot be the text "+"; in a maze, + marks a wall: choose another letter',
        ),
        (
            '[falldown.tile.x]\nletter = "ab"',
            '"ab"',
            '"letter" cannot be the text "ab"; give exactly one character, and not a space',
        ),
        ('[monsters.kind.x]\nletter = "ab"', '"ab"', '"letter" cannot be the text "ab"; give just one character'),
        (
            f'[falldown.tile.gale]\nletter = "g"\n[falldown.level.a]\ntiles = ["ice"]\nmazes = ["""\n{MAZE}"""]',
            "g",
            'the tile "gale" has the letter "g", but is not in this level\'s tiles; add it: tiles = ["gale", "ice"]',
        ),
        (
            "[brood.bird.thief]\nreach = 1",
            "thief",
            'this bird has the same name as "brood:thief", but overrides nothing; '
            'to change "thief" for everyone, write a [[patch]] with target = "brood.bird.brood:thief"',
        ),
    ],
)
def test_a_slip_is_named_for_what_it_is(text, marked, said):
    [fault] = faults(text)
    assert fault.to_json()["message"] == said
    assert marked in underlined(fault)


def test_a_namesake_is_only_a_warning_and_none_if_it_is_used():
    thief = "[brood.bird.thief]\nreach = 1\n"
    assert [fault.severity for fault in faults(thief)] == ["warning"]
    assert faults(brood(thief, birds=[{"kind": "thief", "at": [0, 0]}])) == []
    assert faults(thief + '[brood.bird.jay]\nextends = "thief"') == []
    assert faults(thief + '[[patch]]\ntarget = "brood.egg.simple"\nset = { chick = "thief" }') == []
    assert faults(brood().replace("level.case", "level.first-egg")) == []
    assert "overrides nothing" in " ".join(messages("[linx.level.serpent]\nspeed = 10"))


def test_a_bad_name_hides_no_position():
    text = brood(
        theme="mornin", grid="..#", birds=[{"kind": "plian", "at": [0, 2]}], eggs=[LOST_EGG, {**EGG, "at": [6, 9]}]
    )
    assert messages(text) == [
        'there is no bird called "plian"',
        "this bird at 0,2 is on a gap",
        OFF_THE_BOARD,
        "this egg at 6,9 is off the board",
        'there is no theme called "mornin"',
    ]


def test_a_broken_extends_hides_no_key():
    assert messages('[brood.bird.a]\nextends = "theif"\nreech = 2\ntint = "red"') == [
        'there is no bird called "theif"',
        'there is no key "reech" here',
        '"red" is not a colour',
    ]


@pytest.mark.parametrize("parent", ['extends = "nothing"', "extends = 3", 'extends = "child"'])
def test_the_child_of_a_broken_parent_has_its_own_faults_and_misses_no_key(parent):
    found = messages(f'[linx.level.a]\n{parent}\n[linx.level.child]\nextends = "a"\nspeed = -1')
    assert '"speed" must be at least 0, not -1' in found
    assert not any("missing" in message for message in found)


@pytest.mark.parametrize(
    "keys",
    [
        {"extends": "frist-egg"},
        {"max_moves": 0},
        {"max_moves": "many"},
        {"allow_wait": "yes"},
        {"title": 7},
        {"birds": [{**BIRD, "facing": "up"}]},
        {"birds": [{"kind": "plain"}]},
        {"birds": [{"knid": "plain", "at": [0, 0]}]},
        {"birds": [{"kind": "plain", "at": [0]}]},
        {"birds": [{**BIRD, "kind": "odd"}], "extra": "[brood.bird.odd]\nreach = 0"},
        {"birds": [{**BIRD, "kind": "odd"}], "extra": '[brood.bird.odd]\nart = "none.svg"'},
        {"birds": [{**BIRD, "kind": "odd"}], "extra": '[brood.bird.odd]\nextends = "theif"'},
        {"birds": [{**BIRD, "kind": "odd"}], "extra": '[brood.bird.odd]\non_land = [{ do = "trun" }]'},
        {"theme": "odd", "extra": "[brood.theme.odd]\nturf = 1"},
    ],
    ids=str,
)
def test_one_fault_neither_hides_nor_invents_another(keys):
    assert len(messages(brood(**keys))) == 1
    found = messages(brood(**keys, eggs=[EGG, LOST_EGG]))
    assert len(found) == 2
    assert OFF_THE_BOARD in found


@pytest.mark.parametrize(
    "text",
    [
        brood(eggs=None, egs=[EGG]),
        brood(eggs=[{**EGG, "kind": "wrogn"}]),
        brood(grid="...\n..", eggs=[LOST_EGG]),
        case("brood", extends="frist-egg", eggs=[{**EGG, "at": [4, 4]}]),
        case("monsters", rules="rotaton", full_board="abcd\ncdab\nabcd\ncdab"),
        case("linx", **{**starter("linx"), "speed": -5}),
    ],
)
def test_what_follows_only_from_a_fault_is_not_reported(text):
    assert len(messages(text)) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (brood(grid="..x\n.."), ["not a cell", "ragged"]),
        (case("monsters", board="abz\nbc\ncab"), ['letter "z"', "ragged"]),
        (case("monsters", rules="trading", board="aaab\nbcbc\ncbcz"), ["no rules", "starts with a match", '"z"']),
        (case("monsters", board=[["a", "nix"], ["nay", "b"]]), ['"nix"', '"nay"']),
        (case("paddletail", tiles=[["rokc limse", "rock"], ["rock"]]), ['"rokc"', '"limse"', "ragged"]),
        (case("falldown", mazes=["+-+-+\n|S S|\n+-+"]), ["ragged", "second start", "no hole"]),
    ],
)
def test_a_drawing_shows_all_its_faults(text, words):
    found = " ".join(messages(text))
    assert [word for word in words if word not in found] == []


def slips(value, shape, path=()):
    """The path of each name and number in a level's keys, with a wrong one to put there."""
    if shape.kind == "ref":
        yield path, value + "x"
    elif shape.kind == "number":
        yield path, "some"
    elif shape.kind == "table":
        for key, item in value.items():
            yield from slips(item, shape.keys[key], (*path, key))
    elif shape.kind in ("list", "tuple"):
        for index, item in enumerate(value):
            yield from slips(item, shape.items[index if shape.kind == "tuple" else 0], (*path, index))


@pytest.mark.parametrize("game", GAMES)
def test_one_slip_in_a_shipped_level_gives_one_fault(game):
    random = Random(game)
    refs = [listing.id for listing in SHIPPED.listings if listing.game == game]
    for ref in random.choices(refs, k=20):
        layered, spec = SHIPPED.resolve(SHIPPED.level_key(ref))
        path, wrong = random.choice(list(slips(layered.data, shape_of(type(spec)))))
        catalog = catalog_of(case(game, **with_value(layered.data, path, wrong)))
        [fault] = catalog.diagnostics([catalog.packs["mod"]])
        assert underlined(fault) == f'"{wrong}"', (ref, path)
