"""What a level's rules can do is known without compiling them."""

import pytest

from engine.registry import GAMES
from engine.rules.outline import outline_level
from schemas.rules.definitions import triggers_of
from schemas.rules.effect_lists import Effect
from tests.rules import toy

WIN = '{ do = "win" }'


@pytest.mark.parametrize(
    ("effect", "can_win"),
    [
        (WIN, True),
        (f'{{ do = "group", effects = [{WIN}] }}', True),
        (f'{{ do = "group", if = "moves > 3", else = [{WIN}] }}', True),
        (f'{{ do = "one-of", options = [{{ weight = 2 }}, {{ effects = [{WIN}] }}] }}', True),
        (f'{{ do = "later", moves = 2, effects = [{{ do = "group", effects = [{WIN}] }}] }}', True),
        ('{ do = "group", effects = [{ do = "remove" }] }', False),
    ],
)
def test_an_outline_finds_an_effect_however_deep(effect, can_win):
    level = toy.play("a", f"on_tap = [{effect}]").game.level
    assert ("verdict" in outline_level(level, types=toy.TYPES).writes) == can_win


@pytest.mark.parametrize("game", GAMES)
def test_each_effect_that_holds_others_says_so(game):
    level = GAMES[game].types["level"]
    effects = {model for trigger in triggers_of(level).values() for model in level.language.effects_from_last(trigger)}
    holders = [model for model in effects if {"effects", "options"} & model.model_fields.keys()]
    assert holders
    assert [model for model in holders if model.inner_effects is Effect.inner_effects] == []
