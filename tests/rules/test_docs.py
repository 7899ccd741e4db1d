"""The examples on the rule language's pages are sound, and the bot wins their levels."""

import re

import pytest

from engine.core.autoplay import prove
from engine.registry import GAMES
from tests.content import catalog_of, start
from tests.desk import ROOT

EXAMPLES = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "rules.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_can_be_won(text):
    catalog = catalog_of(text)
    assert [fault.render() for fault in catalog.diagnostics([catalog.packs["mod"]])] == []
    [listing] = [listing for listing in catalog.listings if listing.pack == "mod"]
    proven, story = prove(start(catalog.level(listing.id)), GAMES[listing.game])
    assert proven, story
