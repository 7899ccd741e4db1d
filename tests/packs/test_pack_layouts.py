"""Packs as people really zip, wrap, name and version them."""

import shutil
import struct
import unicodedata
import zipfile
import zlib
from itertools import combinations, permutations
from pathlib import Path

import pytest

from engine.core.errors import UserError
from engine.packs.bundling import start_pack, zip_pack
from engine.packs.installing import install
from engine.packs.library import Library, player_folder
from engine.registry import GAMES
from schemas.versions import is_newer, read_requirement
from tests.content import underlined, write

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
LEVEL = '[brood.level.one]\ngrid = "..."\nbirds = [{ kind = "KIND", at = [0, 0] }]\n'
LEVEL += 'eggs = [{ kind = "simple", at = [0, 2] }]\n'
PLAIN_LEVEL = LEVEL.replace("KIND", "plain")


def moth(picture="art/moth.svg", under=""):
    files = {
        "pack.toml": '[pack]\nid = "moth"',
        "birds.toml": f'[brood.bird.moth]\nextends = "plain"\nart = "{picture}"',
        "level.toml": LEVEL.replace("KIND", "moth"),
        picture: PICTURE,
    }
    return {under + name: text for name, text in files.items()}


class Unmarked(zipfile.ZipInfo):
    """An entry whose name is stored in some encoding, with no flag to say which."""

    def __init__(self, name, encoding):
        super().__init__(name)
        self.stored = name.encode(encoding, "replace")

    def _encodeFilenameFlags(self):
        return self.stored, 0


def as_winrar(name):
    entry = Unmarked(name, "cp866")
    field = struct.pack("<BI", 1, zlib.crc32(entry.stored)) + name.encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    return entry


def zip_of(path, files, entry=str):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(entry(name), text)
    return path


def checked(path):
    library = Library(GAMES)
    packs = library.add(path)
    return library.catalog.diagnostics(packs)


def assert_moth_is_whole(path, picture="art/moth.svg"):
    library = Library(GAMES)
    packs = library.add(path)
    assert library.catalog.diagnostics(packs) == []
    level = library.catalog.level("moth:one")
    art = level.get(GAMES["brood"].types["bird"], "moth:moth").art
    assert art == f"moth:{picture}"
    assert library.catalog.file(art).read() == PICTURE.encode()


@pytest.mark.parametrize(
    ("picture", "entry"),
    [
        pytest.param("art/möwe.svg", lambda name: Unmarked(name, "utf-8"), id="Info-ZIP"),
        pytest.param("art/möwe.svg", lambda name: Unmarked(unicodedata.normalize("NFD", name), "utf-8"), id="macOS"),
        pytest.param("art/möwe.svg", lambda name: Unmarked(name, "cp437"), id="Explorer"),
        pytest.param("art/søfugl.svg", lambda name: Unmarked(name, "cp850"), id="Explorer in Europe"),
        pytest.param("art/möwe.svg", lambda name: name.replace("/", "\\"), id="PowerShell"),
        pytest.param("art/чайка.svg", as_winrar, id="WinRAR"),
        pytest.param("art/鷗.svg", lambda name: f"./{name}", id="tar"),
    ],
)
def test_a_zip_from_any_tool_keeps_its_names(tmp_path, picture, entry):
    assert_moth_is_whole(zip_of(tmp_path / "any.zip", moth(picture, under="Mötte/"), entry), picture)


def test_a_fault_in_a_zip_names_its_file_as_the_author_did(tmp_path):
    [fault] = checked(zip_of(tmp_path / "a.zip", {"größe.toml": "?"}, lambda name: Unmarked(name, "utf-8")))
    assert fault.file.endswith("a.zip/größe.toml")


BESIDE = [
    {},
    {"README.txt": "Hello", "Thumbs.db": "?"},
    {"/": "", "__MACOSX/moth/._pack.toml": "\0", ".DS_Store": "\0"},
    {"docs/shot.png": "?", "pyproject.toml": '[project]\nname = "moth"'},
]


@pytest.mark.parametrize("under", ["", "moth/", "moth-1.0/moth/", "a/b/C/"])
@pytest.mark.parametrize("beside", BESIDE)
def test_a_zipped_pack_starts_where_its_manifest_is(tmp_path, under, beside):
    assert_moth_is_whole(zip_of(tmp_path / "any.zip", moth(under=under) | beside))


def test_so_does_one_that_was_unzipped_or_has_no_manifest(tmp_path):
    files = moth(under="download/moth/") | {"README.txt": "Hello"}
    assert_moth_is_whole(write(tmp_path / "unzipped", files))
    del files["download/moth/pack.toml"]
    assert_moth_is_whole(zip_of(tmp_path / "moth.zip", files))
    _, installed = install(write(tmp_path / "moth", files), player_folder(), GAMES)
    assert_moth_is_whole(installed)


def test_paths_from_the_zips_own_root_still_work(tmp_path):
    files = moth()
    files["data/pack.toml"] = files.pop("pack.toml")
    assert_moth_is_whole(zip_of(tmp_path / "any.zip", files))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("taplo.toml", 'include = ["*.toml"]\n[formatting]\nalign_entries = true'),
        ("tombi.toml", "[format.rules]\nindent-width = 2"),
        ("tools/Cargo.toml", '[package]\nname = "x"\n[patch.crates-io]\nx = "1"'),
        ("unheard-of.toml", '[deploy]\nbucket = "x"'),
    ],
)
def test_other_tools_toml_is_passed_over(tmp_path, name, text):
    assert_moth_is_whole(write(tmp_path, moth() | {name: text}))


@pytest.mark.parametrize("text", ["[brod.thing.x]", "[level.x]", 'grid = ".."', '[mine]\ngrid = ".."', "[[patches]]"])
def test_a_slip_of_ours_is_not_taken_for_another_tools_file(tmp_path, text):
    [fault] = checked(write(tmp_path, moth() | {"more.toml": text}))
    assert fault.file.endswith("more.toml")


def test_a_level_is_read_even_under_a_tools_file_name(tmp_path):
    library = Library(GAMES, [write(tmp_path, {"mine/book.toml": PLAIN_LEVEL})])
    assert library.catalog.problem("mine:one") is None


@pytest.mark.parametrize("name", ["mine/level.toml.txt", "mine/pack.TOML.rtf", "mine/level.tml", "level.toml.txt"])
def test_a_file_with_a_wrong_ending_is_warned_of(name):
    write(player_folder(), {name: PLAIN_LEVEL, "mine/kept.toml.old-1": "?", "mine/notes.txt": "?"})
    [warning] = Library(GAMES).catalog.diagnostics()
    assert warning.severity == "warning"
    assert Path(warning.file).name == Path(name).name


@pytest.mark.parametrize("form", ["tar", "gztar", "xztar", "zip"])
@pytest.mark.parametrize("name", ["moth.pack", "moth.toml"])
def test_a_file_that_is_not_text_is_told_so_and_nothing_else(tmp_path, form, name):
    archive = shutil.make_archive(tmp_path / "archive", form, write(tmp_path / "moth", moth()))
    [fault] = checked(Path(archive).rename(tmp_path / name))
    assert (fault.severity, fault.message) == ("error", "this file is not plain text, so it is not TOML")


def test_a_stray_zero_in_toml_is_shown_where_it_stands(tmp_path):
    [fault] = checked(write(tmp_path, {"a.toml": "[brood.bird.a]\n\0"}) / "a.toml")
    assert (fault.line, fault.column) == (2, 1)


@pytest.mark.parametrize("inner", ["moth.zip", "download/moth.7Z", "moth.tar.gz"])
def test_a_pack_that_is_only_another_archive_says_to_unpack_it(tmp_path, inner):
    outer = zip_of(tmp_path / "outer.zip", {inner: "?", "README.txt": "Hello"})
    [warning] = checked(outer)
    assert warning.file.endswith(f"outer.zip/{inner}")
    assert (warning.severity, warning.hint) == ("warning", "unpack it, and use what it holds")
    with pytest.raises(UserError, match="unpack the archive"):
        install(outer, player_folder(), GAMES)


def test_an_archive_beside_a_packs_own_files_is_not_remarked_on(tmp_path):
    assert_moth_is_whole(zip_of(tmp_path / "moth.zip", {**moth(), "sources.zip": "?"}))


def test_a_file_with_a_wrong_ending_still_plays_when_it_is_given_by_its_path():
    write(player_folder(), {"level.toml.txt": PLAIN_LEVEL})
    assert Library(GAMES).find_level(str(player_folder() / "level.toml.txt")) == "level.toml:one"


@pytest.mark.parametrize("text", ['id = "v4"\ntitle = "x"', 'title = "x"', '[mod]\nid = "v4"'])
def test_a_manifest_without_its_header_is_told_to_add_it(tmp_path, text):
    hints = {fault.hint for fault in checked(write(tmp_path, {"pack.toml": text}))}
    assert hints in ({"add [pack] as the first line"}, {"a manifest begins with [pack]"})


def test_a_folder_that_is_taken_for_lone_files_is_told_to_add_a_manifest(tmp_path):
    files = moth()
    del files["pack.toml"]
    folder = write(tmp_path / "moth", files)
    assert checked(folder) == []
    as_content = Library(GAMES, [folder]).catalog.diagnostics()
    as_file = checked(folder / "level.toml")
    assert ["pack.toml" in fault.hint for fault in as_content + as_file] == [True, True, True]


def manifest(pack_id, version, more=""):
    return f'[pack]\nid = "{pack_id}"\nversion = "{version}"\n{more}\n'


def test_versions_are_in_the_order_that_people_expect():
    rising = ["", "0.9", "1.0-beta.2", "1.0-beta.10", "1.0rc1", "1", "v1.0.1", "1.9", "1.9b", "1.10", "2025.1"]
    for older, newer in combinations(rising, 2):
        assert is_newer(newer, older), (newer, older)
        assert not is_newer(older, newer)
    assert read_requirement("owls == 1.0.0").is_met_by("1+build.5")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('requires = ["Owls >= 1.2"]', None),
        ('requires = ["owls>1.9,<2"]', None),
        ('conflicts = ["owls < 1.10"]', None),
        ('requires = ["owls >= 1.11"]', "has version 1.10"),
        ('requires = ["owls >= 1, != 1.10.0"]', "has version 1.10"),
        ('requires = ["larks >= 1"]', "not installed"),
        ('requires = ["owls ~ 1"]', "an id with versions"),
        ('requires = ["owls, larks"]', "an id with versions"),
        ('conflicts = ["owls <= 1.10"]', "conflicts with"),
    ],
)
def test_a_pack_may_ask_for_versions(tmp_path, line, words):
    files = {"owls.toml": manifest("owls", "1.10"), "a.toml": f"[pack]\n{line}"}
    faults = Library(GAMES, [write(tmp_path, files)]).catalog.diagnostics()
    if words is None:
        assert faults == []
    else:
        [fault] = faults
        assert words in fault.message
        assert f"[{underlined(fault)}]" in line


def test_a_pack_that_is_required_with_a_version_lends_its_names(tmp_path):
    files = {
        "owls.toml": manifest("owls", "1.2", "[brood.bird.owl]"),
        "a.toml": manifest("a", "1", 'requires = ["owls >= 1.2"]') + LEVEL.replace("KIND", "owl"),
    }
    assert Library(GAMES, [write(tmp_path, files)]).catalog.diagnostics() == []


@pytest.mark.parametrize("versions", list(permutations(["1.9", "1.10", ""])))
def test_the_newest_of_one_id_is_used_and_the_others_are_named(tmp_path, versions):
    write(tmp_path, {f"{number}.toml": manifest("same", version) for number, version in enumerate(versions)})
    catalog = Library(GAMES, [tmp_path]).catalog
    newest = tmp_path / f"{versions.index('1.10')}.toml"
    assert catalog.packs["same"].root == newest
    assert [(fault.severity, str(newest) in fault.message) for fault in catalog.diagnostics()] == [
        ("warning", True)
    ] * 2


def test_an_older_copy_plays_when_it_is_given_by_its_path(tmp_path):
    write(tmp_path, {"old.toml": manifest("same", "1", PLAIN_LEVEL), "new.toml": manifest("same", "2")})
    for content in ([tmp_path], [tmp_path / "old.toml", tmp_path / "new.toml"]):
        assert Library(GAMES, content).find_level(str(tmp_path / "old.toml")) == "same:one"


def test_no_version_displaces_a_built_in_pack_or_an_equal_one(tmp_path):
    write(tmp_path, {"a.toml": manifest("brood", "99"), "b.toml": manifest("x", "1"), "c.toml": manifest("x", "1.0")})
    catalog = Library(GAMES, [tmp_path]).catalog
    assert catalog.packs["brood"].builtin
    assert [fault.severity for fault in catalog.diagnostics()] == ["error", "error"]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_installing_displaces_no_other_pack_of_the_same_file_name(tmp_path):
    before = {"mod.toml": manifest("owls", "1"), ".mod.toml": "mine", "mod-2.toml/a.toml": PLAIN_LEVEL}
    write(player_folder(), before)
    for version in ("1", "2"):
        write(tmp_path, {"mod.toml": manifest("larks", version)})
        install(tmp_path / "mod.toml", player_folder(), GAMES)
    after = {"mod-3.toml": manifest("larks", "2"), "mod-3.toml.old-1": manifest("larks", "1")}
    assert contents(player_folder()) == before | after


def test_a_failed_install_leaves_all_as_it_was(tmp_path, monkeypatch):
    before = {"owls-1.toml": manifest("owls", "1")}
    write(player_folder(), before)
    write(tmp_path, {"owls-2.toml": manifest("owls", "2")})
    replace = Path.replace

    def refuse_the_last_step(path, target):
        if target.name == "owls-2.toml":
            raise PermissionError(13, "Permission denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", refuse_the_last_step)
    with pytest.raises(UserError, match="Permission denied"):
        install(tmp_path / "owls-2.toml", player_folder(), GAMES, Library(GAMES).installed)
    assert contents(player_folder()) == before


def test_a_manifest_dropped_alone_does_not_displace_its_pack(tmp_path):
    folder = write(tmp_path / "moth", moth())
    _, installed = install(folder, player_folder(), GAMES)
    with pytest.raises(UserError, match="drop the folder"):
        install(folder / "pack.toml", player_folder(), GAMES, Library(GAMES).installed)
    assert list(player_folder().iterdir()) == [installed]


@pytest.mark.parametrize("path", ["mine", "mine/pack.toml", "nowhere/../mine"])
def test_starting_a_pack_writes_over_nothing(tmp_path, path):
    write(tmp_path, {"mine/pack.toml": "# mine"})
    with pytest.raises(UserError, match="already there"):
        start_pack(tmp_path / path)
    assert contents(tmp_path) == {"mine/pack.toml": "# mine"}


def test_a_zip_gets_its_id_even_from_an_empty_manifest_and_holds_no_kept_copies(tmp_path):
    library = Library(GAMES)
    [pack] = library.add(write(tmp_path / "owls", {"pack.toml": "# mine\n", "a.toml.old-1": "?"}))
    zip_pack(pack, tmp_path / "any.zip")
    assert list(Library(GAMES, [tmp_path / "any.zip"]).catalog.packs["owls"].files) == ["pack.toml"]
