import zipfile

import pytest

from editor.actions.failures import Failures
from editor.actions.menus import Actions
from editor.state.context import Context
from editor.state.problems import find_problems
from engine.packs.bundling import starter
from engine.registry import GAMES
from tests.editor.drafts import Draft


class Bench:
    """The editor's state and actions, with no window."""

    def __init__(self, folder, game="brood"):
        self.draft = Draft(folder, game)
        self.context = Context(self.draft.work)
        self.context.selection.choose(self.draft.key)
        self.actions = Actions(self.context, set_clipboard=print)

    @property
    def question(self):
        return self.context.questions.current

    def answer(self, button_id, **answers):
        self.context.questions.answer(button_id, answers)

    def export(self, target):
        self.actions.exporting.export()
        self.answer("export", file=str(target))


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path / "pack")


def test_menu_items_have_their_own_ids_and_keys(bench):
    items = [item for menu in bench.actions.menus for item in menu.items]
    keys = [shortcut for item in items for shortcut in item.shortcuts]
    assert len({item.id for item in items}) == len(items)
    assert len(set(keys)) == len(keys)


def test_the_problems_name_letters_that_cannot_be_drawn(bench):
    work = bench.draft.work
    assert find_problems(work, bench.context.selection).all == []
    work.put(bench.draft.key, ("title",), "卵")
    [problem] = find_problems(work, bench.context.selection).own
    assert "no font of the game has 卵" in problem.message


def test_export_to_a_free_name_asks_nothing_more(bench, tmp_path):
    bench.export(tmp_path / "mine.zip")
    assert bench.question is None
    assert "mine/mine.toml" in zipfile.ZipFile(tmp_path / "mine.zip").namelist()


def test_export_replaces_a_file_only_when_told_to_and_keeps_it(bench, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    bench.export(notes)
    bench.answer("cancel")
    bench.export(notes)
    bench.answer(bench.question.buttons[0].id)
    assert notes.read_text() == "my notes"
    bench.answer("export", file=str(notes))
    bench.answer("replace")
    [kept] = tmp_path.glob("notes.txt.old*")
    assert zipfile.is_zipfile(notes)
    assert kept.read_text() == "my notes"
    assert kept.name in bench.context.status.message


@pytest.mark.parametrize(("name", "reason"), [("pack", "is a folder"), ("pack/mine.toml/x.zip", "cannot write")])
def test_export_to_an_impossible_place_is_asked_again(bench, tmp_path, name, reason):
    bench.export(tmp_path / name)
    assert reason in bench.question.refusal
    assert bench.question.given == {"file": str(tmp_path / name)}


def test_a_new_pack_never_takes_a_folder_that_holds_something(bench, home):
    theirs = home / "content/garden/pack.toml"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("# theirs")
    bench.actions.definitions.new_pack()
    bench.answer("create", title="Garden")
    assert "already" in bench.question.refusal
    assert theirs.read_text() == "# theirs"


def test_generating_is_one_step_and_an_unknown_kind_is_asked_again(bench):
    generating = bench.actions.generating
    generating.generate()
    bench.answer("generate", kinds="dodo", size="3x4", length="3")
    assert "dodo" in bench.question.refusal
    bench.answer("generate", kinds="", size="4x5", length="3")
    while generating.busy:
        generating.carry_on()
    assert bench.draft.board().size == (4, 5)
    assert (bench.draft["fewest"], bench.draft["title"]) == (None, None)
    bench.actions.history.undo()
    assert bench.draft["grid"] == starter("brood")["grid"]


@pytest.mark.parametrize("game", GAMES)
def test_generate_is_offered_for_a_level_of_every_game(game, tmp_path):
    bench = Bench(tmp_path / game, game)
    assert [item.id for item in bench.actions.offered_for(bench.draft.key)] == ["generate"]


def test_an_error_in_every_frame_is_asked_about_once_and_logged(bench, home, capsys):
    failures = Failures(bench.context, bench.actions.definitions)
    for _ in range(3):
        try:
            int("seven")
        except ValueError as error:
            failures.report(error)
    assert "ValueError" in bench.question.words
    bench.answer("ok")
    assert bench.question is None
    assert "ValueError" in bench.context.status.message
    assert (home / "editor-errors.log").read_text().count("Traceback") == 1
    assert "Traceback" in capsys.readouterr().err


def test_a_warning_of_the_workspace_is_shown_once(bench):
    bench.context.work.warnings.append("the disk is full")
    bench.actions.files.raise_concerns()
    assert (bench.question.title, bench.question.words) == ("Warning", "the disk is full")
    assert bench.context.work.warnings == []
