import io
import zipfile

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import UserError
from engine.packs.diagnostics import ContentError
from engine.packs.library import Library
from engine.packs.toml_positions import places_in
from engine.packs.watching import Watcher
from engine.registry import GAMES
from schemas import linx
from tests.content import BUILT_IN, catalog_of, faults, underlined, write
from tests.desk import until

LEVEL = '[linx.level.case]\ntitle = "Café"\npaths = [{ points = [[0, 200], [1280, 200]], balls = 30 }]\n'
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


def library(folder, files):
    return Library(GAMES, [write(folder, files)])


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_fault_shows_its_line_and_a_suggestion():
    [fault] = faults(LEVEL + 'colours = ["red", "bleu"]\n')
    message, place, *excerpt = fault.render().split("\n")
    assert message == 'error: there is no colour called "bleu"'
    assert place.endswith("mod.toml:4:19")
    assert excerpt == ["  |", '4 | colours = ["red", "bleu"]', '  |                   ^^^^^^ did you mean "blue"?']


@pytest.mark.parametrize(
    ("line", "words", "marked"),
    [
        ("sped = 3", 'did you mean "speed"?', "sped"),
        ("speed = -1", "at least 0", "-1"),
        ("speed = nan", "finite", "nan"),
        ("speed = true", "must be a number", "true"),
        ('speed = "35"', "take the quotes away", '"35"'),
        ("speed = 3,5", "decimal comma", ","),
        ("theme = “glade”", "curly quotes", "“"),
        ("```", "Markdown fence", "```"),
        ("theme = glade", "needs quotes", "glade"),
        ('title = "Again"', "repeated", "title"),
        ("shooter = [1]", "too short", "[1]"),
        ("deflectors = 1.5", "whole number", "1.5"),
        ('extends = "case"', "cycle", '"case"'),
        ('theme = "nope:glade"', 'no pack called "nope"', '"nope:glade"'),
        ("[linx.levle.x]", 'did you mean "level"?', "levle"),
        ("[lynx.level.x]", 'did you mean "linx"?', "lynx"),
        ('[linx.special.x]\non_clear = [{ do = "blats" }]', 'did you mean "blast"?', '"blats"'),
        ('[linx.special.x]\non_clear = [{ do = "blast", raech = 2 }]', 'did you mean "reach"?', "raech"),
        ('[linx.special.x]\nart = "art/nope.svg"', "there is no picture", '"art/nope.svg"'),
        ('[linx.special.x]\nart = "../x.svg"', "outside the pack", '"../x.svg"'),
        ('[linx.colour.x]\ntint = "pink"', "not a colour", '"pink"'),
        ("[linx.level.x]", '"paths" is missing', "[linx.level.x]"),
        ("[pack]\nformat = 2", "newer", "2"),
        ('[pack]\nrequires = ["owls"]', "not installed", '"owls"'),
        ('[[patch]]\ntarget = "linx.special.bmob"', 'did you mean "bomb"?', '"linx.special.bmob"'),
        ('[[patch]]\ntarget = "linx.special.bomb"\nset = { weight = -1 }', "at least 0", "-1"),
    ],
)
def test_each_fault_is_worded_and_placed(line, words, marked):
    [fault] = faults(LEVEL + line)
    assert words in fault.to_json()["message"]
    assert underlined(fault) == marked


def test_every_fault_is_reported_in_one_run_and_other_levels_still_play():
    catalog = catalog_of(LEVEL + '[linx.level.bad]\nextends = "case"\nspeed = -1\nammo = "rde gren"\nfoo = 1')
    assert [(fault.line, fault.column) for fault in catalog.diagnostics()] == [(6, 9), (7, 9), (7, 13), (8, 1)]
    assert catalog.level("mod:case").spec.title == "Café"
    with pytest.raises(ContentError):
        catalog.level("mod:bad")


def test_levels_in_a_file_that_does_not_parse_are_listed_as_broken():
    catalog = catalog_of(LEVEL + "speed =")
    assert "mod:case" in [listing.id for listing in catalog.listings]
    assert catalog.problem("mod:case").line == 4


def test_tables_merge_and_all_else_replaces():
    text = LEVEL + 'specials = { bomb = 1, slow = 2 }\ncolours = ["red", "blue"]\n'
    child = '[linx.level.child]\nextends = "case"\nspecials = { slow = 5 }\ncolours = [" Green"]\ndeflectors = 3.0'
    spec = catalog_of(text + child).level("mod:child").spec
    assert (spec.specials, spec.colours, spec.deflectors) == ({"linx:bomb": 1, "linx:slow": 5}, ("linx:green",), 3)


def test_a_chain_of_extends_is_limited():
    def chain(length):
        return "[linx.special.s0]\n" + "".join(f'[linx.special.s{n + 1}]\nextends = "s{n}"\n' for n in range(length))

    assert faults(chain(32)) == []
    assert "limit of 32" in faults(chain(33))[0].message


def test_inherited_names_mean_what_they_meant_in_the_parents_pack(tmp_path):
    catalog = library(
        tmp_path,
        {
            "owls/a.toml": LEVEL + 'colours = ["red"]\n[linx.colour.red]\nart = "Art\\\\Dot.svg"',
            "owls/art/dot.svg": DOT.format(""),
            "mine.toml": '[pack]\nrequires = ["owls"]\n[linx.colour.red]\n'
            '[linx.level.b]\nextends = "case"\nammo = "red"',
        },
    ).catalog
    level = catalog.level("mine:b")
    assert (level.spec.colours, level.spec.ammo) == (("owls:red",), ("mine:red",))
    assert level.get(linx.Colour, "owls:red").art == "owls:art/dot.svg"
    assert level.label(linx.Colour, "mine:red") == "mine:red"
    assert "mine:red" not in catalog.level("linx:first-steps").spec.colours


def test_patches_apply_in_load_order_and_collisions_are_named(tmp_path):
    patch = '[[patch]]\ntarget = "linx.level.base:case"\nset = {{ speed = {} }}\n'
    files = {
        "base.toml": LEVEL + 'colours = ["red", "blue"]',
        "a.toml": '[pack]\nafter = ["b"]\n' + patch.format(1),
        "b.toml": patch.format(2) + 'append = { colours = ["green"] }\nremove = { colours = ["Red"] }',
    }
    catalog = library(tmp_path, files).catalog
    spec = catalog.level("base:case").spec
    [warning] = catalog.diagnostics()
    assert (spec.speed, spec.colours) == (1, ("linx:blue", "linx:green"))
    assert warning.severity == "warning"
    assert '"b" and "a"' in warning.message


@pytest.mark.parametrize(
    "files",
    [
        {"mod.toml": LEVEL.encode("utf-8-sig")},
        {"mod.toml": LEVEL.encode("utf-16")},
        {"mod.toml": LEVEL.encode("cp1252")},
        {"mod.TOML": LEVEL.replace("\n", "\r\n")},
        {"mod/é a/b.toml": LEVEL, "mod/.b.toml.swp": b"\0", "mod/b.toml~": LEVEL, "mod/.#b.toml": "?"},
        {"mod.zip": zipped({"wrap\\a.toml": LEVEL, "__MACOSX/wrap/._a.toml": "\0"})},
    ],
)
def test_files_as_people_save_them(tmp_path, files):
    assert library(tmp_path, files).catalog.level("mod:case") == catalog_of(LEVEL).level("mod:case")


LAUGHS = '<g id="a0"/>' + "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 9 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"mod/x.svg": DOT.format('<image href="/etc/hostname"/>')}, "outside itself"),
        ({"mod/x.svg": '<!DOCTYPE a [<!ENTITY b "c">]>' + DOT.format("")}, "entities"),
        ({"mod/x.svg": DOT.format(LAUGHS)}, "expands"),
        ({"mod/x.svg": DOT.format('<g id="a"><use href="#a"/></g>')}, "without end"),
        ({"mod/x.svg": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + (5000).to_bytes(4) * 2}, "4,096"),
        ({"mod/b.toml": "#" * (4 * 2**20 + 1)}, "4 MB"),
        ({"mod/b.toml": "a = " + "[" * 40 + "]" * 40}, "32 deep"),
        ({"mod/b.toml": "a = " + "[" * 4000 + "]" * 4000}, "32 deep"),
        ({"z.zip": zipped({"../a.toml": ""})}, "outside the pack"),
        ({"z.zip": b"not a zip"}, "not a zip"),
    ],
)
def test_what_is_past_a_limit_is_refused_by_name(tmp_path, files, words):
    found = library(tmp_path, {"mod/a.toml": '[linx.special.x]\nart = "x.svg"', **files}).catalog.diagnostics()
    assert any(words in fault.message for fault in found)


@pytest.mark.not_on_windows("links need a privilege")
def test_a_link_out_of_a_pack_is_not_followed(tmp_path):
    write(tmp_path, {"secret.toml": LEVEL, "content/mod/pack.toml": ""})
    (tmp_path / "content/mod/a.toml").symlink_to(tmp_path / "secret.toml")
    catalog = Library(GAMES, [tmp_path / "content"]).catalog
    assert "outside the pack" in catalog.diagnostics()[0].message
    assert not catalog.packs["mod"].tables


def test_a_level_is_found_by_its_file(tmp_path):
    write(tmp_path, {"linx.toml": LEVEL, "two.toml": LEVEL + LEVEL.replace("case", "other")})
    found = Library(GAMES)
    assert found.find_level(str(tmp_path / "linx.toml")) == "linx-2:case"
    assert found.find_level(f"{tmp_path}/two.toml:other") == "two:other"
    with pytest.raises(UserError, match="several levels"):
        found.find_level(str(tmp_path / "two.toml"))


def test_a_save_by_rename_is_heard_and_only_that_file_is_parsed_again(tmp_path):
    found = library(tmp_path, {"mod/a.toml": LEVEL, "mod/b.toml": "[linx.colour.pink]"})
    other = found.catalog.packs["mod"].files["b.toml"].document()
    watcher = Watcher(found)
    try:
        write(tmp_path, {"mod/.draft": LEVEL + "speed = 7"})
        (tmp_path / "mod/.draft").replace(tmp_path / "mod/a.toml")
        catalog = found.refresh(until(watcher.changes, "the save"))
    finally:
        watcher.stop()
    assert catalog.level("mod:case").spec.speed == 7
    assert catalog.packs["mod"].files["b.toml"].document() is other


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def test_every_value_is_placed_where_it_stands():
    tricky = "a.'b.c' = '''x''''\n[[t]] # [no]\n[[t.u]]\n[[t]]\n[[t.u]]\n"
    tricky += '"k\\"" = [ # ,\n {d = 1979-05-27 07:32:00,\n}, "]\\\\" ,]'
    texts = [file.document().text for pack in BUILT_IN for key, file in pack.files.items() if key.endswith(".toml")]
    for text in (tricky, *texts):
        places = places_in(text)
        for path, value in leaves(tomli.loads(text)):
            assert tomli.loads("v = " + text[slice(*places[path].value)])["v"] == value


SHIPPED_TEXTS = [table.document.text for pack in BUILT_IN for table in pack.tables.values()]
SPLINTERS = ["", "0", "-1", "1e9", '""', "[]", "{}", "[[1]]", "true", "\n", "=", '"', ".", "1979-05-27", " x", "\x1b"]


@given(st.sampled_from(SHIPPED_TEXTS), st.randoms(use_true_random=False))
def test_any_damage_gives_diagnostics_and_never_a_traceback(text, random):
    for _ in range(8):
        words = text.split(" ")
        words[random.randrange(len(words))] = random.choice(SPLINTERS) + random.choice(["", "\n", ","])
        for fault in faults(" ".join(words)):
            assert fault.line >= 1
            assert "\x1b" not in fault.render()
