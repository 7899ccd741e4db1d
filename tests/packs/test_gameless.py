"""Definitions that belong to no game, with campaigns as the example."""

import pytest

from engine.packs.definition_text import described, keys_called
from schemas.campaign import Campaign
from tests.content import catalog_of, faults, underlined

TOUR = """
[campaign.tour]
ending = "Done."
[[campaign.tour.chapters]]
levels = ["mine", "linx:serpent"]

[linx.level.mine]
extends = "serpent"
"""


def test_one_names_levels_of_any_game_and_is_extended_and_patched():
    more = '[campaign.again]\nextends = "tour"\n[[patch]]\ntarget = "campaign.tour"\nset = { ending = "Over." }'
    catalog = catalog_of(TOUR + more)
    again = catalog.gameless(Campaign)["mod:again"]
    assert again.chapters[0].levels == ("mod:mine", "linx:serpent")
    assert again.ending == "Over."
    assert catalog.diagnostics([catalog.packs["mod"]]) == []


def test_one_is_shown_under_its_own_header():
    catalog = catalog_of(TOUR)
    (key,) = keys_called(catalog, "campaign.tour")
    assert described(catalog, key).startswith("[campaign.tour]  # in the pack mod")


@pytest.mark.parametrize(
    ("text", "line", "word", "said"),
    [
        (TOUR.replace('["mine"', '["mien"'), 5, '"mien"', 'did you mean "mine"?'),
        (TOUR.replace("ending", "endnig"), 3, "endnig", 'did you mean "ending"?'),
        ('[campaign]\ntitle = "Tour"', 1, "campaign", "[campaign.NAME]"),
        ('[campaing.tour]\ntitle = "Tour"', 1, "campaing", 'did you mean "campaign"?'),
        ("[linx.campaign.tour]", 1, "campaign", "[campaign.NAME]"),
    ],
)
def test_a_fault_is_placed_at_its_line(text, line, word, said):
    (fault,) = faults(text)
    assert (fault.line, underlined(fault)) == (line, word)
    assert said in fault.hint


def test_finding_them_parses_no_other_file():
    pack = catalog_of('[linx.level.mine]\nextends = "serpent"').packs["mod"]
    assert pack.gameless("campaign") == {}
    assert pack.found == {}
