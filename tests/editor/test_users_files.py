"""The editor's model never damages a file, and never replaces one unasked."""

import json
import os
from pathlib import Path
from random import Random
from zlib import crc32

import pytest
import tomli

from editor.model import operations
from editor.model.open_file import OpenFile
from editor.model.workspace import Workspace
from engine.core.errors import UserError
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from tests.content import write
from tests.editor.layouts import Writer

POND = """# A pond.
[brood.level.pond]
title = "Café" # short
grid = '''
...
...
...
'''
birds = [{ kind = "plain", at = [0, 0] }]
eggs = [{ kind = "simple", at = [0, 2] }]
max_moves = 4
"""
KEY = Key("mine", Name("brood", "level", "pond"))
ENCODINGS = [
    ("", "utf-8"),
    ("\ufeff", "utf-8"),
    ("", "cp1252"),
    ("", "utf-16-le"),
    ("", "utf-16-be"),
    ("\ufeff", "utf-16-le"),
    ("\ufeff", "utf-16-be"),
]


@pytest.fixture
def file(tmp_path):
    return write(tmp_path, {"mine/pack.toml": "[pack]\n", "mine/pond.toml": POND}) / "mine/pond.toml"


def workspace(file):
    return Workspace(Library(GAMES, [file.parent]))


def test_a_stray_byte_harms_nothing(file):
    raw = (Path(__file__).parent / "edits/stray-byte.toml").read_bytes()
    file.write_bytes(raw)
    work = workspace(file)
    work.put(KEY, ("max_moves",), 5)
    work.save()
    assert file.read_bytes() == raw.replace(b"= 4", b"= 5")


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
@pytest.mark.parametrize("kinds", [["\n"], ["\r\n"], ["\n", "\r\n", "\r"]])
def test_no_byte_changes_outside_an_edit(file, mark, encoding, kinds):
    random = Random(mark + encoding)
    lines = [line + random.choice(kinds) for line in POND.splitlines()]
    raw = (mark + "".join(lines)).encode(encoding)
    file.write_bytes(raw)
    work = workspace(file)
    work.put(KEY, ("grid",), "#..\n...\n...\n")
    work.put(KEY, ("max_moves",), 5)
    work.put(KEY, ("birds",), None)
    work.save()
    meant = "".join(line for line in lines if not line.startswith("birds"))
    assert file.read_bytes() == (mark + meant.replace("...", "#..", 1).replace("= 4", "= 5")).encode(encoding)
    while work.undo():
        work.save()
    assert file.read_bytes() == raw


def test_a_letter_that_the_encoding_lacks_is_escaped_or_refused(file):
    file.write_bytes(POND.encode("cp1252"))
    work = workspace(file)
    work.put(KEY, ("about",), "Łé🥚")
    work.save()
    meant = (POND + 'about = "\\u0141é\\U0001F95A"\n').encode("cp1252")
    assert file.read_bytes() == meant
    assert not work.unsaved and work.table(KEY).data["about"] == "Łé🥚"
    work.write(str(file), POND.replace('"Café"', "'Łódź'"))
    with pytest.raises(UserError, match='"Ł" only within double quotes'):
        work.save()
    assert file.read_bytes() == meant and work.unsaved


def test_renaming_keeps_the_comments_of_its_references(file):
    text = """[linx.special.boom] # mine
extends = "bomb"

[linx.level.bend]
specials = {
  # first
  'boom' = 3, # common
  slow = 1, # rare
}

[linx.level.twist.specials]
boom = 2 # a few
slow = 1
"""
    file.write_text(text)
    work = workspace(file)
    operations.rename(work, Key("mine", Name("linx", "special", "boom")), "bang")
    assert work.text_of(str(file)) == text.replace("'boom'", "bang").replace("boom", "bang")


@pytest.mark.parametrize("seed", range(15))
def test_whole_definitions_in_any_layout(file, seed):
    data, _, text = Writer(Random(seed)).file()
    file.write_text(text, encoding="utf-8")
    work = workspace(file)
    one = Key("mine", Name("brood", "level", "one"))
    for copy in (operations.duplicate(work, one, "mine"), operations.paste(work, "mine", operations.copied(work, one))):
        assert work.table(copy).data == data["brood"]["level"]["one"]
    assert work.text_of(str(file)) == text
    operations.move(work, one, 1)
    operations.move(work, one, -1)
    assert "order" in work.table(one).data
    for key in operations.keys_of(work.catalog, "brood", "level"):
        if key.pack == "mine":
            work.put(key, ("order",), None)
    assert tomli.loads(work.text_of(str(file))) == data
    assert work.text_of(str(file)).count("# c") == text.count("# c")


def test_copies_of_copies_keep_short_names_and_their_comments(file):
    work = workspace(file)
    keys = [KEY]
    for _ in range(20):
        keys.append(operations.duplicate(work, keys[-1], "mine"))
    assert [key.name.name for key in keys[1:]] == ["pond-copy", *(f"pond-copy-{n}" for n in range(2, 21))]
    last = work.table(keys[-1]).document.text
    assert last == POND.replace(".pond", ".pond-copy-20").replace("Café", "Café copy 20")


def test_the_longest_name_and_title_can_be_copied(file):
    file.write_text(POND.replace(".pond", "." + "p" * 80).replace("Café", "T" * 200))
    work = workspace(file)
    key = Key("mine", Name("brood", "level", "p" * 80))
    operations.add(work, "mine", "brood", "level", "p" * 300)
    operations.paste(work, "mine", operations.copied(work, key))
    for _ in range(3):
        key = operations.duplicate(work, key, "mine")
    assert len(work.catalog.packs["mine"].tables) == 6
    assert work.catalog.diagnostics([work.catalog.packs["mine"]]) == []


@pytest.mark.parametrize("name", ["levels/new.toml", "levels/New.toml"])
@pytest.mark.parametrize("is_seen", [True, False])
def test_a_new_file_never_takes_the_name_of_one_on_disk(file, name, is_seen):
    work = workspace(file)
    notes = write(file.parent, {name: "my notes, which are not TOML"}) / name
    if is_seen:
        work.changed_outside([str(notes)])
    operations.add(work, "mine", "brood", "level", "New")
    work.save()
    assert notes.read_text() == "my notes, which are not TOML"
    assert len(list(notes.parent.iterdir())) == 2


def test_a_file_that_appears_before_the_save_is_asked_about(file):
    work = workspace(file)
    operations.add(work, "mine", "brood", "level", "New")
    theirs = write(file.parent, {"levels/new.toml": "# theirs"}) / "levels/new.toml"
    work.save()
    assert work.conflicts == [str(theirs)] and theirs.read_text() == "# theirs"
    opened = OpenFile(file)
    opened.text += "# mine"
    file.write_text("# theirs")
    with pytest.raises(UserError, match="has changed on disk"):
        opened.save()
    assert file.read_text() == "# theirs"


def test_a_file_that_cannot_be_read_is_not_taken_for_an_empty_one(file, monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    work = workspace(file)
    monkeypatch.setattr(Path, "read_bytes", refuse)
    with pytest.raises(UserError, match=r"cannot read .*Permission denied"):
        work.put(KEY, ("max_moves",), 5)


def test_a_definition_in_a_broken_file_is_refused_with_the_cause(file):
    file.write_text(POND + "= =")
    work = workspace(file)
    for action in (operations.delete, operations.copied):
        with pytest.raises(UserError, match="not valid TOML"):
            action(work, KEY)


def left_by_a_kill(home, name, file, text):
    journal = {"format": 1, "files": {str(file): text}, "packs": [], "bases": {str(file): crc32(file.read_bytes())}}
    write(home / "recovery", {f"{name}.json": json.dumps(journal), f"{name}.lock": ""})
    return home / "recovery" / f"{name}.json"


def test_only_a_living_editors_lock_stays(file, home):
    living = workspace(file)
    living.put(KEY, ("max_moves",), 5)
    its_own = set((home / "recovery").iterdir())
    journal = left_by_a_kill(home, "unsaved", file, "# work")
    write(home / "recovery", {"saved.lock": ""})
    assert workspace(file).orphans() == {journal: {str(file): "# work"}}
    assert set((home / "recovery").iterdir()) == its_own | {journal}


def test_a_conflict_outlives_a_second_kill(file, home):
    left_by_a_kill(home, "first", file, POND + "# mine")
    file.write_text("# theirs")
    work = workspace(file)
    work.recover(wanted=True)
    [journal] = (home / "recovery").glob("*.json")
    write(home / "recovery", {"second.json": journal.read_bytes()})
    work.close()
    work = workspace(file)
    work.recover(wanted=True)
    work.save()
    assert work.conflicts == [str(file)] and file.read_text() == "# theirs"


def test_of_two_journals_of_one_file_the_older_is_kept(file, home):
    older = left_by_a_kill(home, "a", file, "# older")
    os.utime(older, (1, 1))
    left_by_a_kill(home, "b", file, "# newer")
    work = workspace(file)
    work.recover(wanted=True)
    assert work.text_of(str(file)) == "# newer"
    assert list(work.orphans()) == [older] and "is kept" in work.warnings[0]


@pytest.mark.parametrize("damage", ['{"format": 1, "fi', '{"format": 1, "files": [1]}'])
def test_a_damaged_journal_is_told_of_and_kept(file, home, damage):
    write(home / "recovery", {"a.json": damage})
    work = workspace(file)
    assert work.orphans() == {}
    assert "a.json.damaged-1" in work.warnings[0]
    assert (home / "recovery/a.json.damaged-1").read_text() == damage


def test_with_a_full_disk_editing_goes_on_with_a_warning_and_no_journal_is_lost(file, home, full_disk):
    journal = left_by_a_kill(home, "a", file, POND + "# mine")
    work = workspace(file)
    with full_disk():
        work.recover(wanted=True)
        work.put(KEY, ("max_moves",), 5)
    [warning] = work.warnings
    assert "No space left" in warning
    assert journal.exists() and work.table(KEY).data["max_moves"] == 5
