"""What the view draws, with a painter that only takes notes."""

from unittest.mock import MagicMock

from engine.games.paddletail.view.game_view import PaddletailView
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.app import App
from engine.shell.screens.navigator import ScreenNavigator
from tests.content import case, faults, start


def view_of(text):
    assert faults(text) == []
    session = start(text)
    return PaddletailView(App(Library(GAMES), navigator=ScreenNavigator), session, session.play)


def test_pointing_at_a_tile_whose_click_turns_nothing_outlines_that_tile_alone():
    bell = "[paddletail.terrain.bell]\nturns_itself = false"
    view = view_of(case("paddletail", bell, tiles=[["rock", "bell", "rock"]], goals=[{"if": "moves >= 3"}]))
    painter = MagicMock()
    view._draw_preview(painter, 1)
    assert {call.args[1:3] for call in painter.put.call_args_list} == {view.on_stage((1, 0))}


def test_the_legend_is_painted_again_when_a_rule_changes_what_bad_fruit_is_worth():
    change = [{"do": "change", "number": "rotten_worth", "to": -9}]
    view = view_of(case("paddletail", rotten=0.2, on_move=change, terrains=["rock"]))
    painter = MagicMock()
    view._paint_resting(painter, [None] * len(view.shown))
    view.session.play("click 0,0")
    view.show([])
    view.update(1)
    view._paint_resting(painter, [None] * len(view.shown))
    before, after = (call.args[0] for call in painter.backdrop.call_args_list)
    assert before != after
