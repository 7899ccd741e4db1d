"""Words, art and sound are no part of a level's rules: not for reloading it, and not for its scores."""

from dataclasses import replace
from random import Random

import pytest
from pydantic import BaseModel

from engine.core.level import Level
from engine.registry import GAMES
from schemas.base import CosmeticDefinition
from schemas.cosmetics import rule_fields
from tests.content import SHIPPED, catalog_of, start
from tests.released.frozen import shipped_runs

RECORDED = shipped_runs()
MOST_MOVES = 120


def restyled(value):
    """With None in every cosmetic field, so that a rule which read one would fail or differ."""
    if isinstance(value, BaseModel):
        rules = rule_fields(type(value))
        changed = {name: restyled(old) if name in rules else None for name, old in value}
        return value.model_copy(update=changed | ({"title": "Changed"} if "title" in changed else {}))
    return tuple(restyled(item) for item in value) if isinstance(value, tuple) else value


def stripped(level):
    kept = {key: restyled(used) for key, used in level.uses.items() if not isinstance(used, CosmeticDefinition)}
    return Level("other:name", level.game, restyled(level.spec), kept)


@pytest.mark.parametrize("game", GAMES)
def test_levels_that_play_alike_give_the_same_digests(game):
    refs = [ref for ref in RECORDED if ref.startswith(f"{game}:")]
    for ref in Random(game).sample(refs, 3):
        seed, _, script = RECORDED[ref]
        level = SHIPPED.level(ref)
        twin = stripped(level)
        assert twin.plays_like(level)
        assert level.plays_like(twin)
        first = start(level, seed=seed)
        second = start(twin, seed=seed)
        for move in script.split(";")[:MOST_MOVES]:
            first.play(move)
            second.play(move)
        assert first.report() == second.report(), ref


def patch(target, change):
    return f'[[patch]]\ntarget = "{target}"\n{change}\n'


@pytest.mark.parametrize(
    ("ref", "text", "changes_rules"),
    [
        ("brood:first-egg", patch("brood.level.first-egg", 'set = { title = "Ei", order = 9, theme = "dusk" }'), False),
        ("brood:first-egg", patch("brood.bird.plain", 'set = { tint = "#123", art = "art/birds/big.svg" }'), False),
        ("brood:first-egg", patch("brood.theme.morning", 'set = { sounds = { fly = "land" } }'), False),
        ("brood:first-egg", patch("brood.sound.fly", "set = { tones = [{ pitch = 100 }] }"), False),
        ("brood:first-egg", patch("brood.defaults.level", 'set = { about = "Hatch them." }'), False),
        ("brood:first-egg", patch("brood.bird.plain", "set = { blocks = false }"), False),
        ("falldown:first-drop", patch("falldown.defaults.level", 'append = { themes = ["ice"] }'), False),
        ("brood:first-egg", patch("brood.bird.plain", 'set = { title = "Vogel", reach = 9 }'), True),
        ("brood:first-egg", patch("brood.defaults.level", "set = { allow_wait = true }"), True),
        ("brood:first-egg", patch("brood.bird.plain", 'append = { on_land = [{ do = "turn" }] }'), True),
        ("linx:first-steps", patch("linx.level.first-steps", "set = { seed = 77 }"), True),
        ("linx:first-steps", patch("linx.level.first-steps", "set = { stars = [1, 2] }"), True),
    ],
)
def test_only_a_patch_that_changes_rules_keeps_scores_apart(ref, text, changes_rules):
    catalog = catalog_of(text)
    assert catalog.diagnostics([catalog.packs["mod"]]) == []
    assert catalog.level(ref).plays_like(SHIPPED.level(ref)) != changes_rules
    assert catalog.score_key(ref) == (f"{ref}+mod" if changes_rules else ref)
    assert catalog.former_score_key(ref) == f"{ref}+mod"


def test_the_order_of_a_table_of_weights_is_a_rule():
    level = SHIPPED.level("linx:first-steps")
    forward, backward = (
        replace(level, spec=level.spec.model_copy(update={"specials": dict.fromkeys(names, 1)}))
        for names in (["linx:bomb", "linx:slow"], ["linx:slow", "linx:bomb"])
    )
    assert not forward.plays_like(backward)


@pytest.mark.parametrize(
    ("ref", "text"),
    [
        ("paddletail:first-fruits", patch("paddletail.rules.standard", f"set = {{ grade_names = {list('ABCDE')} }}")),
        ("monsters:first-turn", patch("monsters.kind.a", 'set = { letter = "z" }')),
    ],
)
def test_words_that_a_state_prints_count_as_rules(ref, text):
    assert not catalog_of(text).level(ref).plays_like(SHIPPED.level(ref))
