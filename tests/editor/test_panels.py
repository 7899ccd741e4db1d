"""Widgets can be built and read with no display."""

import dearpygui.dearpygui as dpg
import pytest

from editor.canvases.by_type import CANVASES
from editor.model import operations, rule_menus
from editor.model.first_values import fresh, fresh_effect
from editor.model.rule_edits import RuleEdits
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.model.workspace import DETAILS, Workspace
from editor.panels.curve_panel import headline_for
from editor.panels.inspector import Inspector
from editor.panels.pages import Pages
from editor.panels.trace_panel import TracePanel
from editor.state.problems import Problems
from editor.widgets import look
from editor.widgets.form_aids import FormAids
from editor.widgets.form_values import unwrapped, wrapped
from editor.widgets.forms import Form
from editor.widgets.late_pictures import LatePictures
from editor.widgets.pictures import Pictures
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from schemas.shapes import Shape
from tests.content import write
from tests.desk import ROOT
from tests.editor.bench import Bench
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
    form = Form(Draft(tmp_path, "brood").subject)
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


def aids():
    return FormAids(late=LatePictures(Pictures()), import_file=print, listen_to=print, suggestion={"fewest": 7}.get)


def pages_of(bench):
    return Pages(bench.context, bench.actions.commands, aids(), TracePanel())


def show(pages, bench):
    pages.clear()
    pages.build(bench.selection.subject(), Problems([], []), (700, 500))


def texts():
    return {dpg.get_value(item) for item in dpg.get_all_items() if dpg.get_item_type(item).endswith("mvText")}


def test_a_game_with_no_canvas_opens_with_forms_only(window, tmp_path, monkeypatch):
    monkeypatch.delitem(CANVASES, ("brood", "level"))
    bench = Bench(tmp_path)
    show(pages_of(bench), bench)
    assert bench.context.drawing.toolbox is None
    assert ("grid",) in Inspector(window, aids(), print).build(bench.draft.subject, [], None).labels


def test_floors_count_from_1_and_stop_at_the_last(window, tmp_path):
    mazes = ["+-+-+\n|S O|\n+-+-+\n", "+-+-+-+\n|    O|\n+ + + +\n|     |\n+-+-+-+\n"]
    bench = Bench(tmp_path, "falldown", mazes=mazes, floors=2)
    pages = pages_of(bench)
    pages.canvas_panel.viewing.settings["floor"] = 9
    show(pages, bench)
    assert pages.canvas_panel.viewing.settings["floor"] == 2
    assert {"Rows 2", "Columns 3"} <= texts()


def test_set_writes_what_playtesting_has_found(window, tmp_path):
    draft = Draft(tmp_path, "brood")
    Inspector(window, aids(), print).build(draft.subject, [], None)
    [button] = [item for item in dpg.get_all_items() if dpg.get_item_user_data(item) == "set Fewest"]
    dpg.get_item_callback(button)()
    assert draft["fewest"] == 7


def test_one_definition_of_every_shipped_type_has_a_page_and_a_form(window):
    bench = Bench()
    pages = pages_of(bench)
    inspector = Inspector(dpg.add_child_window(), aids(), print)
    packs = bench.work.catalog.packs.values()
    keys = {name[:2]: Key(pack.id, name) for pack in packs for name in [*pack.all_tables, DETAILS]}
    for key in keys.values():
        bench.selection.choose(key)
        show(pages, bench)
        inspector.clear()
        assert inspector.build(bench.selection.subject(), [], None).labels, key
        assert "page.canvas" in names_of_widgets()


@pytest.mark.parametrize("text", ["", "one", "a few  words that go on and on ", "two\nlines of its own, kept"])
def test_a_long_text_is_the_same_after_it_has_been_wrapped(text):
    assert unwrapped(wrapped(text, 8, len), original=text) == text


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
    labels = Inspector(window, aids(), print).build(Subject(work, key), [], None).labels
    assert all((name, len(listed) - 1) in labels for name, listed in effects.items())


def test_a_form_of_rules_shows_only_what_is_set(window, tmp_path):
    rule = 'on_tap = [{ do = "move", steps = 2, target = { area = "row", kind = ["a", "b"] } }]'
    subject = ToyPacks(tmp_path, f"[toy.stone.x]\n{rule}").subject("stone.x")
    labels = Inspector(window, aids(), print).build(subject, [], None).labels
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
    Inspector(window, aids(), print).build(packs.subject("stone.x"), [], None)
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
    inspector = Inspector(window, aids(), print)
    names = work.catalog.packs["cookbook"].tables
    for name in names:
        inspector.clear()
        subject = Subject(work, Key("cookbook", name))
        labels = inspector.build(subject, [], None).labels
        assert {(key,) for key in subject.table.data} <= labels.keys()
        assert not [widget for widget in names_of_widgets() if str(widget).startswith("faulty")]
    assert names


@pytest.mark.parametrize(
    ("judged", "won", "words", "colour"),
    [
        (0, 0, "0 of 30 levels judged", look.MUTED),
        (12, 12, "12 of 30 levels judged", look.MUTED),
        (12, 11, "12 of 30 levels judged, 1 not won", look.DANGER),
        (30, 29, "29 of 30 levels can be won", look.DANGER),
        (30, 30, "30 of 30 levels can be won", look.GOOD),
    ],
)
def test_a_campaign_has_no_verdict_until_every_level_is_judged(judged, won, words, colour):
    assert headline_for(levels=30, judged=judged, won=won) == (words, colour)


def test_a_name_that_is_picked_joins_those_that_were_just_typed(window, tmp_path, monkeypatch):
    draft = Draft(tmp_path, "linx", colours=["red"])
    form = Form(draft.subject, aids=aids())
    form.add_rows(draft.subject.shape, (), ["colours"])
    [box] = [item for item in dpg.get_all_items() if dpg.get_item_type(item).endswith("mvInputText")]
    [adder] = [item for item in dpg.get_all_items() if dpg.get_item_user_data(item) == "add colour"]
    monkeypatch.setattr(dpg, "is_item_active", lambda item: item == box)
    monkeypatch.setattr("editor.widgets.pickers.open_gallery", lambda *_, pick, further: pick("green"))
    dpg.set_value(box, "red blue")

    form.widgets.finish_typing()
    dpg.get_item_callback(adder)()

    assert draft["colours"] == ["red", "blue", "green"]
