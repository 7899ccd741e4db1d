"""An edit changes what was asked, and no other line. A comment belongs to what follows it, or to the line it ends."""

import re
from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
import tomli

from editor.model.toml_edits import dig, edited, excerpt, joined, renamed
from engine.core.errors import UserError
from tests.editor.layouts import Writer, paths_in

SAMPLES = Path(__file__).parent / "edits"
COMMENT = re.compile(r"# c\d+;")
SEEDS = range(100)


def sample(name):
    return (SAMPLES / f"{name}.toml").read_text(encoding="utf-8")


def test_a_deleted_level_takes_its_own_comment():
    text = sample("comments")
    assert edited(text, ("brood", "level", "first"), None) == text[text.index("# Second") :]
    assert edited(text, ("brood", "level", "second"), None) == text[: text.index("\n# Second")]


def test_a_new_key_follows_its_tables_keys():
    text = sample("comments")
    assert edited(text, ("brood", "level", "first", "title"), "A") == text.replace("\n\n", '\ntitle = "A"\n\n')
    text = sample("interleaved")
    assert edited(text, ("brood", "level", "pairs", "title"), "A") == text.replace('...."\n', '...."\ntitle = "A"\n')


def test_an_inline_table_keeps_its_lines():
    text = sample("inline")
    meant = text.replace("# rare\n", "# rare\n  stop = 2,\n")
    assert edited(text, ("linx", "level", "bend", "specials", "stop"), 2) == meant


@pytest.mark.parametrize(("index", "block"), [(0, 1), (1, 3)])
def test_a_table_goes_from_a_split_array(index, block):
    blocks = sample("split").rstrip().split("\n\n")
    del blocks[block]
    assert edited(sample("split"), ("linx", "level", "twin", "paths", index), None) == "\n\n".join(blocks) + "\n"


@pytest.mark.parametrize("spelt", ['"möwe"', "'tern'"])
def test_a_quoted_name_changes_in_its_place(spelt):
    text = sample("quoted")
    assert renamed(text, ("brood", "level", spelt[1:-1]), "gull") == text.replace(spelt, "gull")


@pytest.mark.parametrize(
    ("text", "path", "value", "meant"),
    [
        ("a = [\n 1, # x\n 1, # y\n]", ("a", 0), None, "a = [\n 1, # y\n]"),
        ("a = [\n 3, # rows\n 4, # cols\n]", ("a",), (4, 5), "a = [\n 4, # rows\n 5, # cols\n]"),
        ("a = [\n 1, # x\n 2 # y\n]", ("a",), [2, 1], "a = [\n 2, # y\n 1 # x\n]"),
        ("a = [\n 1, 2, # row\n 3,\n]", ("a", 1), None, "a = [\n 1, # row\n 3,\n]"),
        ("a = [\n 1, 2, # row\n 3,\n]", ("a", 0), None, "a = [\n 2, # row\n 3,\n]"),
        ("a = [1, # x\n     2] # y", ("a", 0), None, "a = [\n     2] # y"),
        ("a = [ 1 # x\n    , 2 # y\n    ]", ("a", 1), None, "a = [ 1 # x\n    \n    ]"),
        ("a = [1, 2]", ("a",), [0, 1, 2, 3], "a = [0, 1, 2, 3]"),
        ("a = { b = 1, c = 2 }", ("a", "b"), None, "a = { c = 2 }"),
        ("a = { b = 1 }", ("a", "b"), None, "a = {}"),
        ("a = { b = 1 }", ("a", "c"), 2, "a = { b = 1, c = 2 }"),
        ("a = '''\nx\n'''", ("a",), "y\n", "a = '''\ny\n'''"),
        ("a = 'x'", ("a",), "it's", 'a = "it\'s"'),
        ("a = 1\nb = nan\nc = 0x10", ("a",), True, "a = true\nb = nan\nc = 0x10"),
        ("#:schema s\n[a]\n\n[b]\n", ("a",), None, "#:schema s\n\n[b]\n"),
        ("# Licence\n\n# on a\n[a]\n\n[b]\n", ("a",), None, "# Licence\n\n[b]\n"),
        ("[a]\n# old = 1\n\n[b]\nx = 1\n\n[c]\n", ("b",), None, "[a]\n# old = 1\n\n[c]\n"),
        ("[a.b.c]\nd.e = 1\n", ("a", "b", "c", "d", "e"), None, "[a.b.c]\nd = {}\n"),
    ],
)
def test_small_edits(text, path, value, meant):
    assert edited(text, path, value) == meant


def test_of_two_items_the_one_that_is_most_alike_was_changed():
    text = "a = [\n  { k = 1, at = 1 }, # x\n  { k = 2, at = 2 }, # y\n]"
    assert edited(text, ("a",), [{"k": 2, "at": 3}]) == "a = [\n  { k = 2, at = 3 }, # y\n]"


def test_what_cannot_be_edited_is_refused_with_its_cause():
    with pytest.raises(UserError, match=r"not valid TOML.*line 1"):
        edited("a = = 1", ("b",), 1)
    with pytest.raises(UserError, match='already has "b"'):
        renamed("[a]\n[b]\n", ("a",), "b")


def within(path, outer):
    return path is not None and path[: len(outer)] == outer


def definitions(data):
    return {path: dig(data, path) for path in paths_in(data) if len(path) == 3}


class Case:
    """A random file, and the data that it should hold after an edit."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.writer = Writer(self.random)
        self.write_file()

    def write_file(self):
        self.data, self.lines, self.text = self.writer.file()
        self.meant = deepcopy(self.data)
        assert tomli.loads(self.text) == self.data

    def pick(self, wanted=lambda value: True):
        """A path within the definitions. Where none has such a value, the file is made again."""
        while not (paths := [path for path in paths_in(self.data) if len(path) > 2 and wanted(dig(self.data, path))]):
            self.write_file()
        return self.random.choice(paths)

    def check(self, result, *, touched, gone=None, moved=None):
        assert definitions(tomli.loads(result)) == definitions(self.meant)
        assert result.endswith("\n") == self.text.endswith("\n")
        staying = [line for line in self.lines if not (gone and within(line.owner, gone))]
        comments = [comment for line in staying for comment in COMMENT.findall(line.text)]
        found = COMMENT.findall(result)
        assert sorted(found) == sorted(comments) if moved else found == comments
        self.check_other_lines(result, [line for line in staying if not (moved and within(line.owner, moved))], touched)
        self.check_comments_lead_what_they_led(result, staying, touched)

    def check_other_lines(self, result, lines, touched):
        """They are there in their order. Only a comma may have come or gone."""
        rest = iter(result.replace(",", "").split("\n"))
        for line in lines:
            if line.owner and not within(line.owner, touched) and not within(touched, line.owner):
                assert all(part in rest for part in line.text.replace(",", "").split("\n")), line

    def check_comments_lead_what_they_led(self, result, lines, touched):
        for comment, below in pairwise(lines):
            if comment.owner and comment.owner == below.owner and comment.text.lstrip().startswith("# c"):
                is_untouched = not within(below.owner, touched) and not within(touched, below.owner)
                start = below.text if is_untouched else below.text[: len(below.text) - len(below.text.lstrip())]
                assert f"{comment.text}\n{start}".replace(",", "") in result.replace(",", "")


@pytest.mark.parametrize("seed", SEEDS)
def test_putting_a_value(seed):
    case = Case(seed)
    path = case.pick(lambda value: not isinstance(value, dict | list))
    value = case.writer.value()
    dig(case.meant, path[:-1])[path[-1]] = value
    case.check(edited(case.text, path, value), touched=path)


@pytest.mark.parametrize("seed", SEEDS)
def test_adding_a_key_and_taking_it_away(seed):
    case = Case(seed)
    path = (*case.pick(lambda value: isinstance(value, dict)), "new key")
    value = case.writer.value()
    dig(case.meant, path[:-1])[path[-1]] = value
    result = edited(case.text, path, value)
    case.check(result, touched=path)
    case.meant = case.data
    case.check(edited(result, path, None), touched=path)


@pytest.mark.parametrize("seed", SEEDS)
def test_deleting(seed):
    case = Case(seed)
    path = case.pick()
    del dig(case.meant, path[:-1])[path[-1]]
    case.check(edited(case.text, path, None), touched=path, gone=path)


@pytest.mark.parametrize("seed", SEEDS)
def test_adding_to_a_list(seed):
    case = Case(seed)
    path = case.pick(lambda value: isinstance(value, list))
    items = dig(case.meant, path)
    item = {"new": case.writer.value()} if items and isinstance(items[0], dict) else "new"
    items.insert(case.random.randrange(len(items) + 1), item)
    case.check(edited(case.text, path, items), touched=(*path, "new"))


@pytest.mark.parametrize("seed", SEEDS)
def test_moving_within_a_list(seed):
    case = Case(seed)
    path = case.pick(lambda value: isinstance(value, list) and len(set(map(repr, value))) == len(value) > 1)
    items = dig(case.meant, path)
    items.insert(case.random.randrange(len(items)), items.pop(case.random.randrange(len(items))))
    case.check(edited(case.text, path, items), touched=(*path, "moved"), moved=path)


@pytest.mark.parametrize("seed", SEEDS)
def test_renaming(seed):
    case = Case(seed)
    path = case.pick()
    while isinstance(path[-1], int):
        path = path[:-1]
    table = dig(case.meant, path[:-1])
    table["other"] = table.pop(path[-1])
    result = renamed(case.text, path, "other")
    case.check(result, touched=path)
    assert result == re.sub(rf"""(["']?){re.escape(path[-1])}\1""", "other", case.text)


@pytest.mark.parametrize("seed", SEEDS)
def test_replacing_a_definition_by_any_other(seed):
    case = Case(seed)
    path = ("brood", "level", "one")
    table = case.meant["brood"]["level"]["one"]
    for inner in reversed(list(paths_in(table))):
        if case.writer.chance(0.2):
            del dig(table, inner[:-1])[inner[-1]]
        elif case.writer.chance(0.3):
            dig(table, inner[:-1])[inner[-1]] = case.writer.value()
    result = edited(case.text, path, table)
    assert tomli.loads(result) == case.meant
    case.check_other_lines(result, case.lines, touched=path)


@pytest.mark.parametrize("seed", SEEDS)
def test_copying_a_definition_takes_its_comments_along(seed):
    case = Case(seed)
    path = ("brood", "level", "one")
    copy = ("brood", "level", "copy")
    addition = renamed(excerpt(case.text, path), path, "copy")
    own = [comment for line in case.lines if within(line.owner, path) for comment in COMMENT.findall(line.text)]
    other_lines = [line for line in case.lines if line.owner and not within(line.owner, path)]
    others = [comment for line in other_lines for comment in COMMENT.findall(line.text)]
    assert set(own) <= set(COMMENT.findall(addition))
    assert not set(others) & set(COMMENT.findall(addition))
    case.meant["brood"]["level"]["copy"] = dig(case.data, path)
    result = joined(case.text, copy, addition)
    assert tomli.loads(result) == case.meant
    case.check_other_lines(result, case.lines, touched=copy)
    assert COMMENT.findall(result)[: len(COMMENT.findall(case.text))] == COMMENT.findall(case.text)
