"""What the view draws, with a painter that only takes notes."""

from unittest.mock import MagicMock

from engine.games.monsters.view import game_view, hud
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.app import App
from engine.shell.screens.navigator import ScreenNavigator
from tests.content import case, start

TIMED = '[monsters.rules.timed]\nextends = "swap"\ntimer = "gauge"'


def test_the_gauge_is_measured_against_its_length_as_a_rule_has_changed_it(monkeypatch):
    change = [{"do": "change", "number": "full_gauge", "to": 80}]
    session = start(case("monsters", TIMED, rules="timed", gauge=[20, 40], on_start=change))
    view = game_view.MonstersView(App(Library(GAMES), navigator=ScreenNavigator), session, session.play)
    gauge = MagicMock()
    monkeypatch.setattr(hud, "gauge", gauge)
    monkeypatch.setattr(hud, "stat", MagicMock())
    view.draw(MagicMock())
    _, _, share, _ = gauge.call_args_list[0].args
    assert share == 20 / 80
