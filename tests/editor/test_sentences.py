"""Rules as sentences, and selectors on a sample board."""

import re

import pytest

from editor.model.selector_sample import try_selector
from editor.model.sentences import sentences_of
from editor.model.subject import Subject
from editor.model.workspace import Workspace
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.packs.pack_places import cookbook_folder
from engine.registry import GAMES
from schemas.shapes import shape_of
from tests.editor.drafts import Draft

RULES = """
[brood.counter.fuel_left]
[brood.mechanic.rule]
on_land = [
  { do = "add", counter = "fuel_left", amount = -1, if = "moves >= 2" },
  { do = "group", target = "row", effects = [{ do = "remove", quietly = true }] },
  { do = "remove", target = { area = "around", kind = "egg", where = "turns == 1" } },
]
fails = [{ if = "fuel_left <= 0" }]
"""
EGGS = [{"kind": "simple", "at": [1, 1], "turns": 1}, {"kind": "simple", "at": [0, 1], "turns": 2}]


@pytest.fixture
def mechanic(tmp_path):
    draft = Draft(tmp_path, "brood", RULES, mechanics=["rule"], eggs=EGGS)
    return Subject(draft.work, Key("mine", Name("brood", "mechanic", "rule")))


def test_a_mechanic_reads_as_when_if_do_and_to_what(mechanic):
    fail, when, *effects = sentences_of(mechanic)
    assert str(fail) == "The game is lost if fuel left is at most 0"
    assert str(when) == "As any bird lands:"
    assert [(sentence.depth, str(sentence)) for sentence in effects] == [
        (1, "if moves is at least 2, add -1 to fuel left"),
        (1, "do this for each piece in its row"),
        (2, "remove it, quietly"),
        (1, "remove each egg around it where turns is 1"),
    ]


def test_a_selector_lights_its_area_or_what_passes_its_filters(mechanic):
    row = try_selector(mechanic, ("on_land", 1, "target"), near=(0, 0))
    assert (len(row.lit), {y for _, y in row.lit}) == (4, {row.origin[1]})
    around = try_selector(mechanic, ("on_land", 2, "target"), near=(0, 0))
    x, y = around.origin
    assert around.lit == [(x + 1, y + 1)]


@pytest.mark.parametrize("game", GAMES)
def test_every_effect_has_a_wording_of_its_own_keys(game):
    shapes = shape_of(GAMES[game].types["mechanic"]).within()
    effects = [table for shape in shapes if shape.kind == "effect" for table in shape.keys.values()]
    assert effects
    for table in effects:
        assert table.model.wording
        assert set(re.findall(r"{(.*?)}", table.model.wording)) <= table.keys.keys(), table.model


def test_every_selector_of_the_cookbook_can_be_tried():
    work = Workspace(Library(GAMES, [cookbook_folder()]))
    subjects = [Subject(work, Key("cookbook", name)) for name in work.catalog.packs["cookbook"].tables]
    samples = [
        try_selector(subject, phrase.selector)
        for subject in subjects
        for sentence in sentences_of(subject)
        for phrase in sentence.phrases
        if phrase.selector
    ]
    assert all(sample.places or sample.pieces for sample in samples)
    assert sum(bool(sample.lit) for sample in samples) > len(samples) / 2
