"""The editor is green exactly where `check --play` passes."""

import pytest

from editor.model.judging import judge
from editor.model.kept_verdicts import skills_for
from engine.packs.bundling import starter
from tests.content import case, catalog_of, write

COIN_TOSS = {
    "do": "one-of",
    "options": [{"effects": [{"do": "win"}], "weight": 2}, {"effects": [{"do": "lose", "reason": "Tails"}]}],
}


def editors_colour(text, *, after):
    catalog = catalog_of(text)
    level = catalog.level("mod:case")
    colours = (verdict.good for verdict in judge(level, skills_for(catalog, level)) if verdict)
    decided = (colour for colour in colours if colour is not None)
    return {colour for colour, _ in zip(decided, range(after), strict=False)}


@pytest.mark.parametrize(("fewest", "passes"), [(2, True), (3, False)])
def test_a_wrong_fewest_fails_in_both(tumblebox, tmp_path, fewest, passes):
    text = case("brood", **starter("brood"), fewest=fewest)
    tumblebox("check", "--play", write(tmp_path, {"mod.toml": text}) / "mod.toml", status=0 if passes else 1)
    assert editors_colour(text, after=1) == {passes}


def test_a_level_that_is_mostly_won_fails_in_both_if_its_own_seed_is_lost(tumblebox, tmp_path):
    levels = {
        f"seed-{seed}": case("paddletail", **starter("paddletail"), on_move=[COIN_TOSS], seed=seed)
        for seed in range(12, 20)
    }
    pack = "".join(text.replace("case", name) for name, text in levels.items())
    said = tumblebox("check", "--play", write(tmp_path, {"mod.toml": pack}) / "mod.toml", status=1).stderr
    passed = {name: f"mod:{name}: the bot won" in said for name in levels}
    assert set(passed.values()) == {True, False}
    assert {name: editors_colour(text, after=2) for name, text in levels.items()} == {
        name: {passes} for name, passes in passed.items()
    }
