"""`pack words`: what it finds, and what it keeps."""

import pytest
import tomli

from engine.core.errors import UserError
from engine.languages.code_phrases import Wanted, phrases_in_source
from engine.languages.word_list import phrases_of, word_list
from tests.content import SHIPPED, catalog_of

PACK = """
[pack]
about = "About it"

[linx.level.first-snow]
extends = "linx:serpent"
about = "Cold"
goals = [{ if = "score >= 5", text = "Score five" }, { if = "score >= 9" }]
on_start = [{ do = "say", text = "Go" }]

[linx.guide.g]
title = "Guide"
steps = [{ title = "Step", text = "Press {confirm}" }]

[campaign.winter]
ending = "The end"
chapters = [{ title = "One", levels = ["first-snow"] }]

[[patch]]
target = "linx.level.serpent"
set = { title = "Snake" }
"""
WANTED = [Wanted("Play", "menu"), Wanted("{count} moves", "menu", one="{count} move")]


def rewritten(tmp_path, text, code="ru"):
    path = tmp_path / "words.toml"
    path.write_text(text, encoding="utf-8")
    return word_list(SHIPPED, WANTED, code=code, path=path)


def test_a_packs_phrases_are_all_that_players_read_of_it():
    catalog = catalog_of(PACK)
    assert catalog.diagnostics([catalog.packs["mod"]]) == []
    found = {wanted.english for wanted in phrases_of(catalog, catalog.packs["mod"])}
    assert found == {
        *("Mod", "About it", "Snake", "Cold", "Score five", "score >= 9", "Go"),
        *("Guide", "Step", "Press {confirm}", "Winter", "The end", "One"),
    }


def test_the_source_gives_each_literal_phrase_with_its_singular():
    source = 'tr("A"); phrase("{count} b", one="a b", count=1); tr(name); tr("{x}/{y}"); print("C")'
    assert list(phrases_in_source(source, where="")) == [Wanted("A", ""), Wanted("{count} b", "", "a b")]


def test_a_new_file_has_a_blank_for_each_plural_form_of_its_language(tmp_path):
    language = tomli.loads(rewritten(tmp_path, "").text)["language"]["ru"]
    blank_forms = {"one": "", "few": "", "many": "", "other": ""}
    assert language == {"title": "Русский", "words": {"Play": "", "{count} moves": blank_forms}}


@pytest.mark.parametrize(
    "words",
    [
        '[language.ru.words]\nPlay = "Играть"  # mine\nOld = "Старое"\nGone = ""\n[pack]\nid = "x"\n',
        'words = { Play = "Играть", Old = "Старое", Gone = "" }\n[pack]\nid = "x"  # mine\n',
        'words.Play = "Играть"  # mine\nwords.Old = "Старое"\n[pack]\nid = "x"\n',
        '[pack]\nid = "x"\n[language.ru.words]\nPlay = "Играть"  # mine\nOld = "Старое"',
    ],
)
def test_writing_again_keeps_what_is_there(tmp_path, words):
    written = rewritten(tmp_path, f'[language.ru]\ntitle = "Мой"\n{words}')
    data = tomli.loads(written.text)
    assert (data["pack"], data["language"]["ru"]["title"], "# mine" in written.text) == ({"id": "x"}, "Мой", True)
    assert data["language"]["ru"]["words"].keys() == {"Play", "Old", "{count} moves"}
    assert (written.blank, written.unused) == (["{count} moves"], ["Old"])
    assert rewritten(tmp_path, written.text).text == written.text


def test_a_second_language_joins_the_first(tmp_path):
    written = rewritten(tmp_path, '[language.de]\nwords = { Play = "Los" }')
    assert tomli.loads(written.text)["language"].keys() == {"de", "ru"}


@pytest.mark.parametrize("text", ["[language.ru\n", "language = 3", "[language.ru]\nwords = 3", "language.ru = {}"])
def test_a_file_that_cannot_be_added_to_is_refused(tmp_path, text):
    with pytest.raises(UserError, match=r"words\.toml"):
        rewritten(tmp_path, text)
