import difflib
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import tomli

from editor.model import operations
from editor.model.open_file import OpenFile
from editor.model.toml_edits import dig, edited
from editor.model.workspace import ReadOnly, Workspace
from engine.core.errors import UserError
from engine.packs.bundling import zip_pack
from engine.packs.library import Library, builtin_folder
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from tests.content import write
from tests.desk import ROOT
from tests.packs.test_catalog import leaves

SHIPPED_FILES = sorted(builtin_folder().rglob("*.toml"))
MINE = """# My levels
[brood.bird.magpie]   # shiny
extends = "thief"

[brood.level.one]
title = "Café"
grid = '''
...
'''
birds = [
  # the only bird
  { kind = "magpie", at = [0, 0] },
]
eggs = [{ kind = "simple", at = [0, 2] }]

[brood.level.two]
extends = "one"
"""
ONE = Key("mine", Name("brood", "level", "one"))
TWO = Key("mine", Name("brood", "level", "two"))
MAGPIE = Key("mine", Name("brood", "bird", "magpie"))


@pytest.fixture
def file(tmp_path):
    return write(tmp_path, {"mine/a é.toml": MINE}) / "mine/a é.toml"


def workspace(file):
    return Workspace(Library(GAMES, [file.parent.parent]))


@pytest.mark.parametrize("path", SHIPPED_FILES, ids=lambda path: str(path.relative_to(builtin_folder())))
def test_untouched_is_the_same_and_one_value_is_one_line(path):
    opened = OpenFile(path)
    random = Random(0)
    assert opened.encoded() == path.read_bytes()
    values = [pair for pair in leaves(tomli.loads(opened.text)) if "\n" not in str(pair[1])]
    for at, old in random.sample(values, min(8, len(values))):
        new = not old if isinstance(old, bool) else old + "é" if isinstance(old, str) else old + 1
        text = edited(opened.text, at, new)
        assert dig(tomli.loads(text), at) == new
        assert sum(a != b for a, b in zip(text.split("\n"), opened.text.split("\n"), strict=True)) == 1


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda t: t.encode("utf-8-sig"),
        lambda t: t.encode("utf-16"),
        lambda t: t.encode("cp1252"),
        lambda t: t.replace("\n", "\r\n").encode(),
        lambda t: t.replace("]\n", "]\r\n").encode(),
    ],
)
def test_encodings_and_line_ends_survive(file, encode):
    file.write_bytes(encode(MINE))
    work = workspace(file)
    work.put(ONE, ("birds", 0, "kind"), "big")
    work.save()
    assert file.read_bytes() == encode(MINE.replace('kind = "magpie"', 'kind = "big"'))


def test_adding_to_a_list_keeps_its_comments_and_interleaved_tables_keep_their_order():
    text = edited(MINE, ("brood", "level", "one", "birds", 1), {"kind": "big", "at": [0, 1]})
    assert [line for line in difflib.ndiff(MINE.split("\n"), text.split("\n")) if line[0] != " "] == [
        '+   { kind = "big", at = [0, 1] },'
    ]
    mixed = "[[a]]\nx = 1\n[[b]]\nx = 2\n[[a]]\nx = 3\n"
    assert edited(mixed, ("a", 1, "x"), 4) == mixed.replace("3", "4")


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_all_undone_give_back_the_same_bytes(file, seed):
    random = Random(seed)
    work = workspace(file)
    values = [
        None,
        3,
        2.5,
        True,
        'a "b"\\',
        "x\ny\n",
        [],
        [[1, 2], [3]],
        {"a": {"b": 1}},
        [{"kind": "big", "at": [0, 1]}],
    ]
    for _ in range(14):
        keys = [key for key in operations.keys_of(work.catalog, "brood", "level", "bird") if key.pack == "mine"]
        key = random.choice(keys)
        choice = random.randrange(8)
        if choice == 0:
            operations.rename(work, key, f"n{random.random()}")
        elif choice == 1:
            operations.paste(work, "mine", operations.copied(work, key))
        elif choice == 2 and len(keys) > 1:
            operations.delete(work, key)
        else:
            name = random.choice(["title", "birds", "eggs", "grid", "new key"])
            value = random.choice(values)
            work.put(key, (name,), value)
            assert work.table(key).data.get(name) == value
        if random.random() < 0.2:
            work.save()
    last = {path: opened.text for path, opened in work.files.items()}
    while work.undo():
        pass
    work.save()
    assert b"".join(path.read_bytes() for path in file.parent.rglob("*.toml")) == MINE.encode()
    while work.redo():
        pass
    assert {path: opened.text for path, opened in work.files.items()} == last


def test_rename_follows_references_and_delete_says_what_uses_it(file):
    write(
        file.parent.parent,
        {"other.toml": '[pack]\nrequires = ["mine"]\n[brood.egg.e]\nchick = "magpie"\ntitle = "magpie"'},
    )
    work = workspace(file)
    assert operations.users_of(work, MAGPIE) == ["mine: brood.level.one", "other: brood.egg.e"]
    operations.rename(work, MAGPIE, "Jay Bird")
    titled = MINE.replace("magpie", "jay-bird").replace('= "thief"\n', '= "thief"\ntitle = "Jay Bird"\n')
    assert work.files[str(file)].text == titled and work.catalog.diagnostics() == []
    assert work.undo() and not work.unsaved
    operations.delete(work, ONE)
    with pytest.raises(UserError, match="no longer there"):
        operations.delete(work, ONE)
    assert work.undo()


def test_an_inherited_list_becomes_its_own_and_levels_reorder(file):
    work = workspace(file)
    work.put(TWO, ("eggs", 0, "turns"), 2)
    assert work.table(TWO).data["eggs"] == [{"kind": "simple", "at": [0, 2], "turns": 2}]
    operations.move(work, TWO, -1)
    assert [row.id for row in work.catalog.listings if row.pack == "mine"] == ["mine:two", "mine:one"]


def test_every_template_works(file):
    work = workspace(file)
    for game, entry in GAMES.items():
        for kind in entry.types:
            operations.add(work, "mine", game, kind, "New")
    assert work.catalog.diagnostics() == []


def test_a_change_from_outside_is_loaded_or_asked_about(file):
    work = workspace(file)
    work.file(str(file))
    file.write_text(MINE.replace("Café", "Outside"))
    work.changed_outside([str(file)])
    work.put(ONE, ("hatch",), 1)
    file.write_text(MINE.replace("Café", "Again"))
    work.save()
    assert work.conflicts == [str(file)] and "Again" in file.read_text()
    work.settle(str(file), keep_mine=True)
    work.save()
    assert "Outside" in file.read_text() and "hatch = 1" in file.read_text()


def test_a_failed_save_keeps_both_and_a_zip_is_read_only(file, monkeypatch):
    work = workspace(file)
    work.put(ONE, ("hatch",), 9)
    with monkeypatch.context() as patched, pytest.raises(UserError, match="cannot write"):
        patched.setattr("os.fsync", lambda _: Path("/no/such").read_text())
        work.save()
    assert file.read_text(encoding="utf-8") == MINE and work.unsaved
    zip_pack(work.catalog.packs["mine"], file.parent.parent / "out/x/mine.zip")
    with pytest.raises(ReadOnly):
        Workspace(Library(GAMES, [file.parent.parent / "out/x"])).put(ONE, ("hatch",), 1)


def test_unsaved_work_comes_back_after_a_kill_but_not_from_a_living_editor(file, home):
    script = f"from tests.editor.test_documents import *\nw = workspace(Path({str(file)!r}))\n"
    script += "w.put(ONE, ('hatch',), 7)\nprint(flush=True)\nimport time\ntime.sleep(99)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        alive = workspace(file).orphans()
        other.kill()
    file.write_text(MINE + "# later")
    work = Workspace(Library(GAMES))
    work.recover(wanted=True)
    work.save()
    assert not alive and work.table(ONE).data["hatch"] == 7
    assert work.conflicts == [str(file)] and file.read_text() == MINE + "# later"
    work.close()
    assert list((home / "recovery").iterdir()) == []


def test_an_item_of_a_patched_list_is_not_guessed_at(file):
    patch = '[[patch]]\ntarget = "brood.level.mine:one"\nappend = { birds = [{ kind = "big", at = [0, 1] }] }'
    write(file.parent.parent, {"other.toml": patch})
    with pytest.raises(UserError, match="a patch changes this list"):
        workspace(file).put(ONE, ("birds", 0), None)


def test_a_pack_is_not_unsaved_because_its_name_begins_anothers(file):
    write(file.parent.parent, {"min/pack.toml": "[pack]\n"})
    work = workspace(file)

    work.put(ONE, ("hatch",), 1)

    assert [pack.id for pack in work.catalog.packs.values() if work.has_unsaved(pack)] == ["mine"]
