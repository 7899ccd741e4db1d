"""Widgets can be built and read with no display."""

import dearpygui.dearpygui as dpg
import pytest

from editor.canvases.by_type import CANVASES
from editor.model import operations, rule_menus
from editor.model.first_values import fresh, fresh_effect
from editor.model.rule_edits import RuleEdits
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.model.workspace import Workspace
from editor.panels.canvas_panel import CanvasPanel
from editor.panels.inspector import Inspector
from editor.widgets import look
from editor.widgets.forms import Form
from editor.widgets.pictures import Pictures
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from schemas.shapes import Shape
from tests.content import write
from tests.desk import ROOT
from tests.editor.drafts import Draft
from tests.editor.toy_packs import ToyPacks


@pytest.fixture
def window():
    dpg.create_context()
    look.dress()
    with dpg.window() as window:
        yield window
    dpg.destroy_context()


def test_a_shape_that_nests_itself_is_built_one_fold_at_a_time(window, tmp_path):
    keys = {}
    keys["inner"] = Shape("table", default={}, keys=keys)
    form = Form(Draft(tmp_path, "brood").subject, Pictures())
    form.add_row("Inner", keys["inner"], ("inner",), {})
    assert list(form.labels) == [("inner",)]
    dpg.set_value(form.labels["inner",], value=True)
    form.poll()
    assert list(form.labels) == [("inner",), ("inner", "inner")]


def test_an_effect_that_needs_an_effect_starts_with_one_that_does_not(tmp_path):
    effects = {}
    effect = Shape("effect", keys=effects)
    effects["twice"] = Shape("table", keys={"do": Shape("choice", options=("twice",)), "what": effect})
    effects["stop"] = Shape("table", keys={"do": Shape("choice", options=("stop",))})
    assert fresh(Slot(effects["twice"]), Draft(tmp_path, "brood").subject) == {"do": "twice", "what": {"do": "stop"}}


def test_a_game_with_no_canvas_opens_with_forms_only(window, tmp_path, monkeypatch):
    monkeypatch.delitem(CANVASES, ("brood", "level"))
    subject = Draft(tmp_path, "brood").subject
    pictures = Pictures()
    panel = CanvasPanel(pictures)
    panel.build(subject, 700, [], None)
    assert panel.canvas.tools == []
    assert "inspector" in panel.canvas.paint()
    assert ("grid",) in Inspector(window, pictures, print).build(subject, [], None).labels


def test_rows_and_columns_follow_the_floor(window, tmp_path):
    mazes = ["+-+-+\n|S O|\n+-+-+\n", "+-+-+-+\n|    O|\n+ + + +\n|     |\n+-+-+-+\n"]
    panel = CanvasPanel(Pictures())
    panel.build(Draft(tmp_path, "falldown", mazes=mazes).subject, 700, [], None)
    panel.viewing.settings["floor"] = 1
    panel._paint_whole(panel.canvas)
    texts = [dpg.get_value(item) for item in dpg.get_all_items() if dpg.get_item_type(item).endswith("mvText")]
    assert {"Rows 2", "Columns 3"} <= set(texts)


def names_of_widgets():
    return {dpg.get_item_user_data(item) for item in dpg.get_all_items()}


@pytest.mark.parametrize("game", [game for game, entry in GAMES.items() if "mechanic" in entry.types])
def test_every_effect_of_every_trigger_starts_valid_and_has_a_form(window, tmp_path, game):
    work = Draft(tmp_path, game, extra=f"[{game}.counter.n]\n[{game}.mechanic.all]\n").work
    [key] = [key for key in operations.keys_of(work.catalog, game, "mechanic") if key.pack == "mine"]
    subject = Subject(work, key)
    table = Slot(subject.shape).table({})
    triggers = {name: table.key(name).item() for name, key in table.shape.keys.items() if rule_menus.holds_effects(key)}
    effects = {name: [fresh_effect(slot, do, subject) for do in slot.effects] for name, slot in triggers.items()}
    work.put(key, (), effects)
    for name in rule_menus.rule_keys(table):
        if name not in effects:
            RuleEdits(subject).add_key((), name)
    assert [found.message for found in work.catalog.diagnostics([work.catalog.packs["mine"]])] == []
    labels = Inspector(window, Pictures(), print).build(Subject(work, key), [], None).labels
    assert all((name, len(listed) - 1) in labels for name, listed in effects.items())


def test_a_form_of_rules_shows_only_what_is_set(window, tmp_path):
    rule = 'on_tap = [{ do = "move", steps = 2, target = { area = "row", kind = ["a", "b"] } }]'
    subject = ToyPacks(tmp_path, f"[toy.stone.x]\n{rule}").subject("stone.x")
    labels = Inspector(window, Pictures(), print).build(subject, [], None).labels
    assert {".".join(map(str, path)) for path in labels} == {
        *("extends", "title", "about", "on_tap", "on_tap.0"),
        *("on_tap.0.steps", "on_tap.0.target", "on_tap.0.target.kind"),
    }
    assert {"more", "more on_tap.0", "more on_tap.0.target", "on_tap.0.target.kind.1"} <= names_of_widgets()


@pytest.mark.parametrize("value", ["3", "true", '"?"', "[]", "[3]", "[[]]", "{}", "{ x = 1 }", "[{}]", "[{ do = 3 }]"])
def test_rules_of_the_wrong_type_have_a_form_and_a_way_out(window, tmp_path, value):
    keys = ", ".join(f"{name} = {value}" for name in ("area", "kind", "where", "from", "offsets"))
    effect = f'{{ do = "group", if = {value}, effects = {value}, times = {value}, target = {{ {keys} }} }}'
    text = f"[toy.stone.x]\non_tap = [{effect}]\non_move = {value}\ntimers = {value}\ncounters = {value}\n"
    packs = ToyPacks(tmp_path, text + "[toy.counter.n]\n")
    Inspector(window, Pictures(), print).build(packs.subject("stone.x"), [], None)
    assert {"remove on_move", "remove timers", "remove on_tap.0.if", "remove on_tap.0.target"} <= names_of_widgets()
    assert operations.users_of(packs.work, packs.key("counter.n")) == []


def test_pickers_list_every_format_of_picture_and_of_sound(tmp_path):
    pictures = ["a.jpeg", "b.JPG", "c.png", "d.svg", "e.svgz", "f.webp"]
    sounds = ["g.flac", "h.mp3", "i.oga", "j.ogg", "k.wav"]
    write(tmp_path, {"pack.toml": "[pack]\nid = 'mine'\n[brood.bird.x]", **dict.fromkeys(pictures + sounds, "")})
    subject = Subject(Workspace(Library(GAMES, [tmp_path])), Key("mine", Name("brood", "bird", "x")))
    assert sorted(subject.files("picture")[: len(pictures)]) == pictures
    assert sorted(subject.files("sound")[: len(sounds)]) == sounds


def test_every_definition_of_the_cookbook_has_a_form_that_finds_no_fault(window):
    work = Workspace(Library(GAMES, [ROOT / "examples/cookbook"]))
    inspector = Inspector(window, Pictures(), print)
    names = work.catalog.packs["cookbook"].tables
    for name in names:
        inspector.clear()
        subject = Subject(work, Key("cookbook", name))
        labels = inspector.build(subject, [], None).labels
        assert {(key,) for key in subject.table.data} <= labels.keys()
        assert not [widget for widget in names_of_widgets() if str(widget).startswith("faulty")]
    assert names
