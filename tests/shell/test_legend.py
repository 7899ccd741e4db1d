"""The help key explains everything that is in the present level."""

from engine.shell.play.level_legend import legend_of
from engine.shell.widgets.guide_card import GuideCard
from tests.content import SHIPPED, case, catalog_of, write
from tests.shell.playing import at_the_launcher, choose, new_app

PIECES = """
[brood.bird.quiet]
[brood.counter.fuel]
title = "Fuel"
about = "What is left."
[brood.mechanic.thirsty]
about = "Each flight burns one fuel."
on_move = [{ do = "add", counter = "fuel", amount = -1 }]
[brood.egg.unused]
about = "It is in no level."
"""


def level_with(eggs):
    kinds = "".join(f'[brood.egg.e{number}]\nabout = "Egg {number}."\n' for number in range(eggs))
    laid = [{"kind": f"e{number}", "at": [0, 1 + number]} for number in range(eggs)]
    birds = [{"kind": "quiet", "at": [0, 0]}]
    return case("brood", PIECES + kinds, grid="." * (eggs + 1), birds=birds, eggs=laid, mechanics=["thirsty"])


def test_the_legend_has_kinds_then_mechanics_then_counters_and_nothing_that_the_level_lacks():
    entries = legend_of(catalog_of(level_with(eggs=1)).level("mod:case"))
    assert [entry.about for entry in entries] == ["Egg 0.", "Each flight burns one fuel.", "What is left."]


def test_the_help_key_pages_through_all_of_it_and_leads_to_the_guide(home):
    write(home, {"content/mod.toml": level_with(eggs=9)})
    app = new_app()
    app.go.to_level(app.catalog.level("mod:case"))
    app.screen.resume()
    app.screen.act("help")
    card = app.screen.card
    assert [len(page) for page in card.pages] == [8, 3]
    choose(app, "more")
    assert card.page == 1
    choose(app, "guide")
    assert isinstance(app.screen.card, GuideCard)


def test_a_kind_that_other_kinds_only_ask_about_is_left_out():
    titles = [entry.title for entry in legend_of(SHIPPED.level("monsters:lift-off"))]
    assert "Row rocket" in titles and "Bomb" not in titles


def test_a_generated_level_shows_its_games_first_card_before_its_own_and_each_once():
    app = at_the_launcher()
    level = app.catalog.draft("paddletail", "daily", {"guide": "holes"})
    shown = []
    for _ in range(2):
        app.go.to_level(level)
        while isinstance(card := app.screen.card, GuideCard):
            shown.append(card.title)
            card.dismiss()
    assert shown == ["How to play Paddletail", "Holes"]
