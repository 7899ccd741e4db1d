"""Languages as packs give them: layers, plurals, numbers, faults and fonts."""

from pathlib import Path

import pytest

from engine.art.fonts import FONT_FILES, liberation
from engine.art.letter_coverage import missing_letters
from engine.art.lettering import fitted_line, fitted_lines, letter, width_of, wrapped
from engine.core.errors import UserError
from engine.core.words import number_text, tr, translated
from engine.languages.assembling import languages_on_offer, offered_code
from engine.languages.choice import LanguageChoice
from engine.packs.library import Library
from engine.packs.media_warnings import media_warnings
from engine.registry import GAMES
from tests.content import SHIPPED, catalog_of, faults, underlined, write

MONO = Path(liberation("text").source).with_name("Liberation_Mono_Regular.ttf").read_bytes()
BROKEN = """[language.xx.words]
"Paused" = "Pausa"
"Level {number}" = "Nivel {numero}"
"""


def speak(text, code):
    LanguageChoice().follow(catalog_of(text), code)


def test_russian_has_its_three_plurals_and_its_numbers_unasked():
    forms = '{ one = "{count} ход", few = "{count} хода", many = "{count} ходов", other = "{count} хода!" }'
    speak(f'[language.ru.words]\n"{{count}} moves" = {forms}', "ru")
    said = [tr("{count} moves", count=count) for count in (1, 2, 5, 11, 12, 21, 104, 1111, 1.5)]
    assert said == [
        *("1 ход", "2 хода", "5 ходов", "11 ходов", "12 ходов", "21 ход", "104 хода"),
        *("1\xa0111 ходов", "1,5 хода!"),
    ]


def test_a_pack_gives_its_own_plurals_and_numbers():
    speak(
        """[language.xx]
        decimal = "·"
        thousands = ""
        plurals = { zero = "n = 0", two = "n % 100 = 2, 22 or n = 7..8 @integer 2, 7" }
        words = { "{count} eggs" = { zero = "none", two = "pair", other = "{count}" } }""",
        "xx",
    )
    assert [tr("{count} eggs", count=count) for count in (0, 1, 102, 8, 7.5)] == ["none", "1", "pair", "pair", "7·5"]
    assert number_text(12345) == "12345"


def test_several_packs_add_to_one_language_and_a_blank_hides_nothing(tmp_path):
    files = {
        "a.toml": '[language.xx]\ntitle = "Exish"\nwords = { A = "a", B = "a", C = "a" }',
        "b.toml": '[language.xx]\nwords = { B = "b", C = "", D = "b" }\n[language.xx-yy]\nwords = { D = "y" }',
    }
    catalog = Library(GAMES, [write(tmp_path, files)]).catalog
    LanguageChoice().follow(catalog, "xx")
    assert "".join(map(translated, "ABCDE")) == "ababE"
    LanguageChoice().follow(catalog, "xx_YY")
    assert "".join(map(translated, "ABCDE")) == "abayE"
    assert ("xx", "Exish", "") in languages_on_offer(catalog)


def test_a_language_follows_its_file_and_is_english_while_that_is_gone(tmp_path):
    file = write(tmp_path, {"xx.toml": '[language.xx]\nwords = { Paused = "one" }'}) / "xx.toml"
    library = Library(GAMES, [tmp_path])
    choice = LanguageChoice()
    choice.follow(library.catalog, "xx")
    assert not choice.follow(library.refresh(), "xx")
    file.write_text('[language.xx]\nwords = { Paused = "two" }')
    assert choice.follow(library.refresh({str(file)}), "xx")
    assert tr("Paused") == "two"
    file.unlink()
    assert choice.follow(library.refresh({str(file)}), "xx")
    assert tr("Paused") == "Paused"


def test_a_wrong_placeholder_is_placed_and_costs_only_its_own_phrase():
    [fault] = faults(BROKEN)
    assert (fault.severity, fault.line, underlined(fault)) == ("error", 3, "{numero}")
    assert '"{number}"' in fault.hint
    speak(BROKEN, "xx")
    assert [tr("Paused"), tr("Level {number}", number=2)] == ["Pausa", "Level 2"]


@pytest.mark.parametrize(
    ("line", "severity", "marked", "said"),
    [
        ('words = { "Hi {name}" = "Hi {name.__class__}" }', "error", "{name.__class__}", "no placeholder"),
        ('words = { "Hi {name}" = "Hi {name" }', "error", "{", "no partner"),
        ('words = { "Hi {name}" = "Hi" }', "warning", '"Hi"', "leaves out {name}"),
        ('words = { "Hi" = 3 }', "error", "3", "must be text"),
        ('words = { "{count} a" = { uno = "b" } }', "error", "uno", "not a plural form"),
        ('words = { "{count} a" = { one = "b" } }', "warning", '{ one = "b" }', 'no "other"'),
        ('plurals = { one = "n is one" }', "error", '"n is one"', "not a test of a plural rule"),
        ('plurals = { one = "n % 0 = 1" }', "error", '"n % 0 = 1"', "not a test of a plural rule"),
        ('font = "none.ttf"', "error", '"none.ttf"', "there is no font"),
    ],
)
def test_a_fault_is_named_at_its_place(line, severity, marked, said):
    [fault] = faults(f"[language.xx]\n{line}")
    assert (fault.severity, fault.line, underlined(fault)) == (severity, 2, marked)
    assert said in fault.message


def test_an_unknown_language_names_the_known_ones():
    with pytest.raises(UserError, match=r'no language "tlh"; choose from .*en'):
        offered_code(SHIPPED, "tlh")


def test_cyrillic_greek_and_central_european_letters_draw():
    assert missing_letters("Съешь ещё, ґїє. Ξεσκεπάζω ψυχή. Příliš žluťoučký, łąka, ığş") == ""
    assert letter("Ж", "title", 20) != letter("Ю", "title", 20)


def test_a_packs_font_comes_first_for_the_letters_that_the_games_own_lack(tmp_path):
    write(tmp_path, {"p/pack.toml": '[language.xx]\nfont = "mono.ttf"', "p/mono.ttf": MONO})
    english = width_of("Will", "title", 20)
    assert width_of("ЖЖЖ", "title", 20) > width_of("ггг", "title", 20)
    drawn = letter("ггг", "title", 20)
    LanguageChoice().follow(Library(GAMES, [tmp_path]).catalog, "xx")
    assert width_of("ЖЖЖ", "title", 20) == width_of("ггг", "title", 20)
    assert letter("ггг", "title", 20) != drawn
    assert width_of("Will", "title", 20) == english


def test_a_damaged_font_is_refused_and_missing_letters_are_named_once(tmp_path):
    files = {
        "p/pack.toml": '[language.xx]\nfont = "cut.ttf"\n[language.ja.words]\nA = "b"\nB = "夜"\nC = "庭"',
        "p/cut.ttf": Path(FONT_FILES["text"]).read_bytes()[:200],
    }
    catalog = Library(GAMES, [write(tmp_path, files)]).catalog
    [fault] = catalog.diagnostics([catalog.packs["p"]])
    assert (fault.line, "damaged" in fault.message) == (2, True)
    [warning] = media_warnings(catalog, [catalog.packs["p"]])
    assert (warning.line, "夜" in warning.message) == (5, True)


def test_text_is_set_smaller_before_it_is_cut():
    room = width_of("Continue", "title", 21)
    assert fitted_line("Continue", "title", 21, room) == ("Continue", 21)
    assert fitted_line("Continue", "title", 21, room * 0.72) == ("Continue", 15)
    assert fitted_line("Continue", "title", 21, room / 3)[0].endswith("…")
    fitted = fitted_lines("many words " * 8, "text", 17, 200, 66)
    assert " ".join(fitted.lines) == ("many words " * 8).strip()
    assert fitted.height <= 66


def test_japanese_breaks_between_any_letters_but_not_before_a_full_stop():
    assert wrapped("夜夜夜。夜", "text", 20, width_of("夜夜夜", "text", 20), 3) == ("夜夜", "夜。夜")
