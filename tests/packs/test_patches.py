"""What a patch does to lists, and what it is told when it cannot."""

import pytest

from editor.model import operations
from editor.model.workspace import Workspace
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from schemas import linx
from tests.content import SHIPPED, case, catalog_of, faults, start, state, underlined, write

PATH = {"points": [[0, 0], [1000, 100]], "balls": 5}
OWN_RED = '[linx.colour.red]\ntint = "#123456"\n'


def patch(target, *lines):
    return "\n".join(["[[patch]]", f'target = "{target}"', *lines, ""])


def test_change_reaches_one_item_and_leaves_the_rest():
    catalog = catalog_of(
        patch("linx.level.twin-coils", "change = { paths.1.balls = 10, paths.1.points.0.1 = 77 }")
        + patch("linx.special.stop", "change = { on_clear.0.seconds = 9 }")
    )
    first, second = SHIPPED.level("linx:twin-coils").spec.paths
    (x, _), *rest = second.points
    changed = second.model_copy(update={"balls": 10, "points": ((x, 77), *rest)})
    assert catalog.level("linx:twin-coils").spec.paths == (first, changed)
    assert catalog.every("linx", linx.Special)["linx:stop"].on_clear[0].seconds == 9
    assert catalog.score_key("linx:twin-coils") == "linx:twin-coils+mod"


@pytest.mark.parametrize(
    ("target", "line", "marked", "said"),
    [
        (
            "linx.level.first-steps",
            "set = { paths = [{ balls = 10 }] }",
            "{ balls = 10 }",
            'the key "points" is missing; a list is replaced whole, so each item needs all its keys; '
            "to change just one item, write change = { paths.0.balls = 10 }",
        ),
        (
            "linx.level.first-steps",
            "set = { paths = { 0 = { balls = 10 } } }",
            "{ 0 = { balls = 10 } }",
            '"paths" must be a list in [ ], not a table; '
            "to change one item of a list by its number, use a [[patch]] with change, not set",
        ),
        (
            "linx.level.first-steps",
            "change = { paths.1.balls = 10 }",
            "1",
            "this list has no item 1; it has 1 item, numbered from 0",
        ),
        (
            "linx.level.first-steps",
            "change = { paths.0.bals = 10 }",
            "bals",
            'there is no key "bals" here; did you mean "balls"?',
        ),
        (
            "linx.level.first-steps",
            "change = { path.0.balls = 10 }",
            "path",
            'there is no key "path" here; did you mean "paths"?',
        ),
        (
            "linx.special.bomb",
            'change = { on_clear.0.do = "clear-colour" }',
            '{ on_clear.0.do = "clear-colour" }',
            'there is no key "reach" here; choose from do, if or target',
        ),
        (
            "linx.special.stop",
            'remove = { on_clear = [{ do = "speed" }] }',
            '{ do = "speed" }',
            '"on_clear" has no { do = "speed" } to remove; '
            'write the whole item: { do = "speed", factor = 0, seconds = 5 }',
        ),
        (
            "linx.level.first-steps",
            'remove = { colors = ["red"] }',
            "colors",
            'there is no key "colors" here; did you mean "colours"?',
        ),
        (
            "linx.level.first-steps",
            'append = { colours = ["purple", "bleu"] }',
            '"bleu"',
            'there is no colour called "bleu"; did you mean "blue"?',
        ),
        (
            "brood.bird.plain",
            'set = { extends = "thief" }',
            "extends",
            'there is no key "extends" here; a patch cannot give a definition another parent',
        ),
    ],
)
def test_a_faulty_patch_is_told_why_and_left_out(target, line, marked, said):
    catalog = catalog_of(patch(target, line))
    [fault] = catalog.diagnostics([catalog.packs["mod"]])
    assert (underlined(fault), fault.to_json()["message"]) == (marked, said)
    for ref in ("linx:first-steps", "linx:powder-keg", "brood:first-egg"):
        assert catalog.level(ref) == SHIPPED.level(ref)


def test_a_child_is_told_that_it_replaces_its_parents_list():
    [fault] = faults(case("linx", extends="first-steps", paths=[{"balls": 10}]))
    assert "a list is replaced whole" in fault.hint
    assert "change = { paths.0.balls = 10 }" in fault.hint


def test_all_of_a_patchs_faults_are_reported():
    text = patch("linx.level.first-steps", "set = { speed = -1 }", 'remove = { colours = ["rde", "bleu"] }')
    assert [underlined(fault) for fault in faults(text)] == ["-1", '"rde"', '"bleu"']
    stray = patch("linx.level.frist-steps", "set = { speed = -1 }")
    assert [underlined(fault) for fault in faults(stray)] == ['"linx.level.frist-steps"', "-1"]


def test_a_patch_is_not_blamed_for_an_item_that_was_there():
    edits = patch("linx.level.case", 'append = { colours = ["green"] }', 'remove = { colours = ["red"] }')
    [fault] = faults(case("linx", edits, colours=["red", "bleu"], paths=[PATH]))
    assert (fault.line, underlined(fault)) == (2, '"bleu"')


@pytest.mark.parametrize(
    ("unwanted", "left"),
    [("mod:red", "linx:red"), ("linx:red", "mod:red"), ("red", "linx:red")],
)
def test_remove_spares_another_packs_namesake(unwanted, left):
    twice = 2 * patch("linx.level.case", f'remove = {{ colours = ["{unwanted}"] }}')
    catalog = catalog_of(case("linx", OWN_RED + twice, colours=["mod:red", "linx:red", "blue"], paths=[PATH]))
    assert catalog.level("mod:case").spec.colours == (left, "linx:blue")
    assert catalog.diagnostics([catalog.packs["mod"]]) == []


def test_a_bare_name_removes_the_only_one_there_and_a_full_name_of_another_only_warns():
    def removing(name):
        return catalog_of(OWN_RED + patch("linx.level.first-steps", f'remove = {{ colours = ["{name}"] }}'))

    assert "linx:red" not in removing("red").level("linx:first-steps").spec.colours
    catalog = removing("mod:red")
    assert catalog.level("linx:first-steps") == SHIPPED.level("linx:first-steps")
    found = catalog.diagnostics([catalog.packs["mod"]])
    assert {fault.severity for fault in found} == {"warning"}
    assert found[-1].hint == 'it has "linx:red", which is another pack\'s, and stays'


def test_remove_knows_an_item_however_its_names_are_spelt():
    birds = [{"kind": "plain", "at": [0, 0]}, {"kind": "big", "at": [0, 1]}]
    edit = patch("brood.level.case", 'remove = { birds = [{ kind = "brood:big", at = [0, 1] }] }')
    text = case("brood", edit, grid="...", birds=birds, eggs=[{"kind": "simple", "at": [0, 2]}])
    assert [bird.kind for bird in catalog_of(text).level("mod:case").spec.birds] == ["brood:plain"]


def test_remove_starts_from_a_list_that_is_there_by_default():
    level = catalog_of(patch("brood.bird.plain", 'remove = { directions = ["north"] }')).level("brood:first-egg")
    [bird] = [used for (_, ref), used in level.uses.items() if ref == "brood:plain" and hasattr(used, "reach")]
    assert bird.directions == ("east", "south", "west")


@pytest.mark.parametrize("letter", ["z", "j"])
def test_a_board_may_use_a_patched_letter_or_the_one_it_replaced(letter):
    ghost = '[monsters.kind.ghost]\nletter = "j"\nextends = "i"\n'
    edit = patch("monsters.kind.ghost", 'set = { letter = "z" }')
    text = case("monsters", ghost + edit, board="zbcz\nczab\nabzc".replace("z", letter))
    assert faults(text) == []
    assert state(start(text))["board"] == ["zbcz", "czab", "abzc"]


def test_two_packs_that_change_one_item_are_named(tmp_path):
    text = patch("linx.level.first-steps", "change = { paths.0.balls = 30 }")
    catalog = Library(GAMES, [write(tmp_path, {"a.toml": text, "b.toml": text})]).catalog
    [warning] = catalog.diagnostics([catalog.packs["b"]])
    assert warning.message == 'the packs "a" and "b" both set linx.level.first-steps.paths.0.balls'


def test_renaming_follows_a_name_into_a_change(tmp_path):
    text = (
        '[brood.bird.jay]\n[brood.bird.odd]\non_land = [{ do = "become", bird = "big" }]\n'
        + patch("brood.level.first-egg", 'change = { birds.0.kind = "jay" }')
        + patch("brood.bird.odd", 'change = { on_land.0.bird = "jay" }')
    )
    work = Workspace(Library(GAMES, [write(tmp_path, {"mod.toml": text})]))
    operations.rename(work, Key("mod", Name("brood", "bird", "jay")), "rook")
    assert work.text_of(str(tmp_path / "mod.toml")) == text.replace("jay", "rook")
