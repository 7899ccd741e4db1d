"""A thumbnail marks the levels that are ranked by depth."""

from unittest.mock import MagicMock

import pytest

from engine.games.falldown.view import thumbnail
from engine.shell.render.layout import Rect
from tests.content import case, catalog_of


@pytest.mark.parametrize(
    ("keys", "signs"),
    [({}, ["∞"]), ({"floors": 3}, []), ({"goals": [{"if": "depth >= 3"}]}, [])],
    ids=["endless", "a bottom", "a goal"],
)
def test_only_a_level_with_no_end_has_the_endless_sign(keys, signs, monkeypatch):
    written = []
    monkeypatch.setattr(thumbnail, "text", lambda painter, words, *place, **style: written.append(words))
    monkeypatch.setattr(thumbnail, "rounded", MagicMock())
    level = catalog_of(case("falldown", **keys)).level("mod:case")
    thumbnail.draw_thumbnail(MagicMock(), level, Rect(left=0, top=0, width=160, height=90))
    assert written == signs
