"""The translating call: placeholders, plurals, numbers, and phrases that are translated later."""

import pickle

import pytest

from engine.core.words import ENGLISH, Language, number_text, phrase, tr, translated, use_language

WORDS = {
    "Paused": "Pause",
    "Blank": "",
    "{name} has {count} moves": {"one": "{name} hat einen Zug", "other": "{name} hat {count} Züge"},
    "Lost: {reason}": "Verloren: {reason}",
    "Tricks {name}": "{name.__class__} {name!r} {0} {name:>99} %s {name}",
}


@pytest.fixture
def german():
    use_language(Language("de", "Deutsch", WORDS, decimal=",", thousands="."))
    yield
    use_language(ENGLISH)


def moves(count, name="Ann"):
    return tr("{name} has {count} moves", one="{name} has {count} move", name=name, count=count)


def test_english_has_plurals_and_commas():
    assert [moves(1), moves(1200)] == ["Ann has 1 move", "Ann has 1,200 moves"]


def test_a_translation_has_its_own_plurals_and_numbers(german):
    assert [moves(1), moves(1200)] == ["Ann hat einen Zug", "Ann hat 1.200 Züge"]
    assert number_text(12345.5) == "12.345,5"


def test_a_missing_or_blank_phrase_is_english(german):
    assert [tr("Menu"), tr("Blank"), translated("Menu")] == ["Menu", "Blank", "Menu"]


def test_text_stays_text(german):
    assert moves(2, name="{count} Paused") == "{count} Paused hat 2 Züge"
    assert tr("Tricks {name}", name="Ann") == "{name.__class__} {name!r} {0} {name:>99} %s Ann"


def test_a_phrase_is_english_until_it_is_drawn(german):
    error = ValueError(phrase("Lost: {reason}", reason=phrase("Paused")))
    assert str(error) == "Lost: Paused"
    assert translated(str(pickle.loads(pickle.dumps(error)))) == "Verloren: Pause"
