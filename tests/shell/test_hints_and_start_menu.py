"""A hint goes when it is out of date, and Escape never starts a run."""

import pytest

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.app import App
from engine.shell.play.play_screen import Play
from engine.shell.screens.navigator import ScreenNavigator


@pytest.fixture
def app():
    return App(Library(GAMES), navigator=ScreenNavigator)


def let_pass(app, *, seconds):
    for _ in range(round(seconds * 20)):
        app.update(1 / 20)


def test_escape_on_the_start_menu_leaves_the_level(app):
    app.go.to_level(app.catalog.level("falldown:pocket-money"))
    app.screen.cards.pause()
    assert app.screen.card.buttons[0].id == "start"
    app.screen.act("pause")
    let_pass(app, seconds=1)
    assert not isinstance(app.screen, Play)


def test_the_words_of_a_hint_go_with_the_next_move(app):
    app.go.to_level(app.catalog.level("brood:round-the-corner"))
    app.screen.resume()
    app.screen.act("hint")
    let_pass(app, seconds=0.2)
    assert app.notices.note
    app.screen.playback.move("fly 0 east 1")
    let_pass(app, seconds=0.2)
    assert not app.notices.note


def test_a_hint_on_the_board_fades(app):
    app.settings.automatic_hints = False
    app.go.to_level(app.catalog.level(next(each.id for each in app.catalog.listings if each.game == "monsters")))
    app.screen.resume()
    let_pass(app, seconds=3)
    app.screen.act("hint")
    hints = app.screen.view.hints
    let_pass(app, seconds=1)
    assert hints.move is not None
    let_pass(app, seconds=6)
    assert hints.move is None
