"""What the shell and the HUDs show keeps off the play, and says only what is so."""

import pytest

from engine.games.falldown.view.hole_lock import HoleLock
from engine.games.linx.view.rule_rooms import rooms_of
from engine.games.paddletail.view.terrain_legend import groups_of, terrains_of
from engine.packs.campaigns import campaigns_in
from engine.shell.play.level_legend import legend_of
from engine.shell.widgets.star_targets import METER_WIDTH
from tests.content import SHIPPED, start
from tests.shell.playing import new_app

CAMPAIGNS = campaigns_in(SHIPPED)


def playing(ref):
    app = new_app()
    level = app.catalog.level(ref)
    app.profile.first_sight(f"guide {level.spec.guide}")
    app.go.to_level(level)
    return app


def test_a_note_ends_before_the_stars_and_a_greeting_gives_way_to_a_card(home):
    app = playing("monsters:top-shelf")
    leftmost_button = min(button.rect.left for button in app.screen.toolbar.buttons)
    assert app.screen.note_room.right < leftmost_button - METER_WIDTH
    assert app.notices.note
    app.screen.act("help")
    assert not app.notices.note
    app.notices.tell("The disk is full")
    app.screen.cards.pause()
    assert app.notices.note


def test_a_note_hides_no_shooter_and_no_pit_in_linx():
    for ref in CAMPAIGNS["linx:adventure"].levels:
        board = start(SHIPPED.level(ref)).game.board
        room = rooms_of(board).note.grown(40)
        pits = [curve.point(curve.length) for curve in board.curves]
        assert not any(map(room.holds, [board.spec.shooter, *pits])), ref


def test_the_pantry_closes_by_its_button(home):
    view = playing("paddletail:eruption").screen.view
    view.act("tool")
    assert view._tray.is_open
    view.press((view._tray.close_button.x, view._tray.close_button.y), "left")
    assert not view._tray.is_open
    assert not view.session.log


def test_only_tiles_that_turn_others_are_listed_as_what_a_click_turns():
    board = start(SHIPPED.level("paddletail:mangos-please")).game.board
    groups = groups_of(board, terrains_of(board, has_rules=True))
    titles = {heading: {board.terrains[kind].title for kind in kinds} for heading, kinds in groups.items()}
    assert titles == {"What a click turns": {"Rock", "Shrub", "Tree"}, "Other tiles": {"Parrot"}}


@pytest.mark.parametrize(
    ("ref", "needs"), [("falldown:the-bottom-of-the-world", []), (CAMPAIGNS["falldown:adventure"].levels[0], ["Coins"])]
)
def test_a_floor_lists_only_what_its_hole_needs(ref, needs):
    session = start(SHIPPED.level(ref))
    lock = HoleLock(session.game, session.state)
    assert [row.text for row in lock._standing(session.state).goals] == needs


def test_each_way_of_moving_in_monsters_has_a_picture_on_the_help_card():
    for ref in CAMPAIGNS["monsters:adventure"].levels:
        assert [entry.title for entry in legend_of(SHIPPED.level(ref)) if not entry.art] == [], ref
