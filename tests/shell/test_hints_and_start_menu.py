"""A hint goes when it is out of date, and Escape never starts a run."""

import pytest

from engine.shell.play.play_screen import Play
from tests.shell.playing import new_app, pass_time

FRAME = 1 / 20


@pytest.fixture
def app():
    return new_app()


def test_escape_on_the_start_menu_leaves_the_level(app):
    app.go.to_level(app.catalog.level("falldown:pocket-money"))
    app.screen.cards.pause()
    assert app.screen.card.buttons[0].id == "start"
    app.screen.act("pause")
    pass_time(app, 1, frame=FRAME)
    assert not isinstance(app.screen, Play)


def test_the_words_of_a_hint_go_with_the_next_move(app):
    app.go.to_level(app.catalog.level("brood:round-the-corner"))
    app.screen.resume()
    app.screen.act("hint")
    pass_time(app, 0.2, frame=FRAME)
    assert app.notices.note
    app.screen.playback.move("fly 0 east 1")
    pass_time(app, 0.2, frame=FRAME)
    assert not app.notices.note


def test_a_hint_on_the_board_fades(app):
    app.settings.automatic_hints = False
    app.go.to_level(app.catalog.level(next(each.id for each in app.catalog.listings if each.game == "monsters")))
    app.screen.resume()
    pass_time(app, 3, frame=FRAME)
    app.screen.act("hint")
    hints = app.screen.view.hints
    pass_time(app, 1, frame=FRAME)
    assert hints.move is not None
    pass_time(app, 6, frame=FRAME)
    assert hints.move is None
