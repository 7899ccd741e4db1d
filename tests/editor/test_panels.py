"""Widgets can be built and read with no display."""

import dearpygui.dearpygui as dpg
import pytest

from editor.canvases.by_type import CANVASES
from editor.model.first_values import fresh
from editor.model.slots import Slot
from editor.panels.canvas_panel import CanvasPanel
from editor.panels.inspector import Inspector
from editor.widgets import look
from editor.widgets.forms import Form
from editor.widgets.pictures import Pictures
from schemas.shapes import Shape
from tests.editor.drafts import Draft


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
