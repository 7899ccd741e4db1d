import zipfile

import pytest

from editor.actions.failures import Failures
from editor.state.problems import find_problems
from engine.core.errors import UserError
from engine.core.jobs import Job
from engine.core.parts import Order
from engine.packs.bundling import starter
from engine.registry import GAMES
from tests.editor.bench import Bench
from tests.editor.drafts import Draft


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


def test_publishing_replaces_a_file_only_when_told_to_keeps_it_and_remembers_where(bench, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    bench.selection.choose(bench.work.catalog.level_key("linx:serpent"))
    bench.run("publish")
    assert bench.question.title == "Publish Mine", "it works whatever is chosen"
    for name, reason in [("pack", "is a folder"), ("pack/mine.toml/x.zip", "cannot write")]:
        bench.answer("publish", file=str(tmp_path / name))
        assert reason in bench.question.refusal
        assert bench.question.given == {"file": str(tmp_path / name)}
    bench.answer("publish", file=str(notes))
    bench.answer(bench.question.buttons[0].id)
    assert notes.read_text() == "my notes"
    bench.answer("publish")
    bench.answer("replace")
    [kept] = tmp_path.glob("notes.txt.old*")
    assert "mine/mine.toml" in zipfile.ZipFile(notes).namelist()
    assert kept.read_text() == "my notes"
    assert kept.name in bench.context.status.message
    later = Bench(tmp_path / "pack")
    later.run("publish")
    assert later.question.fields[0].default == str(notes)


def test_publishing_shows_a_level_that_cannot_be_won_before_it_writes(tmp_path):
    bench = Bench(tmp_path, max_moves=1)
    bench.selection.close_tab(bench.draft.key)
    bench.run("publish")
    assert bench.question.title == "1 error and 0 warnings"
    assert "Case: mine:case was not won" in bench.question.words
    bench.answer("show")
    assert (bench.selection.key, bench.question) == (bench.draft.key, None)


def test_a_new_pack_never_takes_a_folder_that_holds_something(bench, home):
    theirs = home / "content/garden/pack.toml"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("# theirs")
    bench.actions.definitions.new_pack()
    bench.answer("create", title="Garden")
    assert "already" in bench.question.refusal
    assert theirs.read_text() == "# theirs"


def test_generating_is_one_step_and_an_unknown_kind_is_asked_again(bench):
    bench.run("generate")
    bench.answer("generate", kinds="dodo", size="3x4", length="3")
    assert "dodo" in bench.question.refusal
    bench.answer("generate", kinds="brood:small bird", size="4x5", length="3")
    assert "small" in {bird["kind"] for bird in bench.draft["birds"]}
    assert bench.draft.board().size == (4, 5)
    assert (bench.draft["fewest"], bench.draft["title"]) == (None, None)
    bench.actions.history.undo()
    assert bench.draft["grid"] == starter("brood")["grid"]


@pytest.mark.parametrize(
    ("game", "key", "kinds"),
    [
        ("linx", "colours", ["green colour", "purple colour", "orange colour"]),
        ("monsters", "kinds", ["b kind", "d kind", "e kind", "f kind"]),
        ("falldown", "tiles", ["ice tile"]),
        ("paddletail", "resources", ["limes resource", "mangos resource", "bananas resource"]),
    ],
)
def test_a_draft_is_made_of_the_kinds_that_are_picked(game, key, kinds, tmp_path):
    bench = Bench(tmp_path, game)
    bench.run("generate")
    picked = [f"{game}:{kind}" for kind in kinds]
    assert set(picked) <= {option.id for option in bench.question.fields[0].options}
    generator = GAMES[game].parts.generator()
    order = Order(seed=1, kinds=picked)
    recipe = generator.recipes_for(bench.work.catalog, order)[0]
    drafts = (
        Job(generator.draft(bench.work.catalog, recipe, order, layout=n, hardness=0.1)).finish() for n in range(9)
    )
    assert sorted(next(filter(None, drafts))[key]) == sorted(kind.split()[0] for kind in kinds)


def test_delete_takes_the_selected_point_and_not_the_level(tmp_path):
    bench = Bench(tmp_path, "linx", paths=[{"points": [[100, 100], [600, 200], [1100, 100]], "balls": 9}])
    bench.context.drawing.toolbox = bench.draft.toolbox()
    bench.context.drawing.pointer = (600, 200)
    bench.run("delete")
    assert (bench.question, bench.draft["paths"][0]["points"]) == (None, [[100, 100], [1100, 100]])
    bench.context.drawing.pointer = None
    bench.run("delete")
    assert bench.question.title == "Delete the level Case?"


def test_a_pasted_level_gets_a_title_of_its_own(tmp_path):
    bench = Bench(tmp_path, title="Pond")
    bench.run("copy")
    for title in ("Pond copy", "Pond copy 2"):
        bench.run("paste")
        assert bench.selection.table.data["title"] == title


def test_tabs_close_to_the_last_one_visited_and_the_stalest_makes_room(bench):
    first, second, *others = [bench.work.catalog.level_key(row.id) for row in bench.work.catalog.listings[:8]]
    for key in (first, second, bench.draft.key, *others):
        bench.selection.choose(key)
    assert bench.selection.tabs == [bench.draft.key, second, *others]
    bench.selection.choose(second)
    bench.run("close-tab")
    assert bench.selection.key == others[-1]


def test_the_bot_plays_down_to_a_floor_or_says_where_it_stopped(tmp_path):
    assert Job(Draft(tmp_path / "a", "falldown").board(number=3).way_here()).finish().state.depth == 3
    crushed = Draft(tmp_path / "b", "falldown", on_start=[{"do": "lose"}])
    with pytest.raises(UserError, match="no further than floor 1"):
        Job(crushed.board(number=3).way_here()).finish()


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


def test_a_read_only_pack_keeps_the_capitals_of_its_title(bench):
    bench.actions.definitions.offer_copy("the pack Night Garden is read-only")

    assert bench.question.words.startswith("The pack Night Garden is read-only.")
