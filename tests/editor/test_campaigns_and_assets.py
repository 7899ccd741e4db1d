"""Building a pack through the editor's actions: campaigns, details, files, and the cookbook."""

import pytest
from PIL import Image

from editor.model import cookbook, importing
from editor.model.campaign_edits import Chapters, Stop
from editor.model.problem_words import words_of
from editor.model.subject import Subject
from editor.model.workspace import DETAILS
from editor.state.problems import find_problems
from engine.core.errors import UserError
from engine.packs.campaigns import campaigns_in
from engine.packs.names import Key
from tests.content import write
from tests.editor.bench import Bench


@pytest.fixture
def bench():
    """On a pack of three levels, in a campaign."""
    bench = Bench()
    bench.run("new-pack")
    bench.answer("create", title="Garden")
    for title in ("A", "B"):
        bench.answer("create", title=title, kind="brood.level")
        bench.run("new-level")
    bench.answer("create", title="C", kind="linx.level")
    bench.run("new-campaign")
    bench.answer("create", title="Walk")
    bench.campaign = bench.selection.key
    return bench


def chapters(bench):
    return Chapters(Subject(bench.work, bench.campaign))


def level(bench, name):
    return bench.work.catalog.level_key(name if ":" in name else f"garden:{name}")


def order(bench):
    return [" ".join(table["levels"]) for table in bench.work.written(bench.campaign).data["chapters"]]


def problems(bench):
    return [found.message for found in bench.work.catalog.diagnostics([bench.work.catalog.packs["garden"]])]


def test_levels_are_reordered_within_and_between_chapters(bench):
    assert order(bench) == ["a b c"]
    chapters(bench).put(level(bench, "a"), Stop(0, 2))
    chapters(bench).add_chapter()
    chapters(bench).put(level(bench, "linx:serpent"), Stop(1, 0))
    chapters(bench).shift(level(bench, "a"), 1)
    assert order(bench) == ["b c", "a linx:serpent"]
    chapters(bench).move_chapter(1, to=0)
    chapters(bench).take_out(Stop(1, 0))
    assert (order(bench), chapters(bench).left_out()) == (["a linx:serpent", "c"], [level(bench, "b")])
    assert campaigns_in(bench.work.catalog)["garden:walk"].levels == ("garden:a", "linx:serpent", "garden:c")


def test_a_campaign_follows_its_levels_as_they_are_made_renamed_and_deleted(bench):
    bench.run("new-level")
    bench.answer("create", title="D")
    bench.run("rename")
    bench.answer("rename", name="Deep End")
    bench.selection.choose(level(bench, "b"))
    bench.run("delete")
    bench.answer("delete")
    assert (order(bench), problems(bench)) == (["a c deep-end"], [])
    bench.run("undo")
    assert (order(bench), problems(bench)) == (["a b c deep-end"], [])


def test_a_campaign_is_renamed_copied_and_deleted_like_any_definition(bench):
    bench.run("rename")
    bench.answer("rename", name="Long Walk")
    for item in ("duplicate", "copy", "paste", "delete"):
        bench.run(item)
    bench.answer("delete")
    assert [name.name for name in bench.work.catalog.packs["garden"].gameless("campaign")] == [
        "long-walk-copy",
        "long-walk",
    ]
    assert problems(bench) == []


def test_a_renamed_level_takes_its_file_along_and_undo_brings_back_the_same_bytes(bench, home):
    bench.run("save")
    old = home / "content/garden/levels/a.toml"
    stored = b"\xef\xbb\xbf" + old.read_bytes().replace(b"\n", b"\r\n")
    old.write_bytes(stored)
    bench.work.changed_outside([str(old)])
    bench.selection.choose(level(bench, "a"))
    bench.run("rename")
    bench.answer("rename", name="Z")
    bench.run("save")
    assert not old.exists()
    assert old.with_stem("z").read_bytes() == stored.replace(b"level.a]", b"level.z]").replace(b'"A"', b'"Z"')
    bench.run("undo")
    bench.run("save")
    assert (old.read_bytes(), old.with_stem("z").exists()) == (stored, False)


@pytest.mark.parametrize("manifest", [{}, {"pack.toml": ""}, {"pack.toml": "[pack]\nid = 'own'\n"}])
def test_details_are_written_whether_or_not_there_is_a_manifest(tmp_path, manifest):
    folder = write(tmp_path / "own", {"birds.toml": "[brood.bird.x]\nextends = 'plain'", **manifest})
    bench = Bench()
    bench.actions.packs.open_path(folder if manifest else folder / "birds.toml")
    assert bench.selection.key.name == DETAILS
    bench.selection.subject().put({("author",): "Me"})
    assert bench.work.catalog.packs[bench.selection.key.pack].manifest.author == "Me"
    assert bench.context.place.data.recent == (str(folder if manifest else folder / "birds.toml"),)


def test_an_import_is_checked_never_replaces_a_file_and_fills_the_field_that_asked(bench, tmp_path, home):
    picture = tmp_path / "My Cover.PNG"
    bench.selection.choose(Key("garden", DETAILS))
    for colour, name in (("red", "art/my-cover.png"), ("blue", "art/my-cover-2.png"), ("red", "art/my-cover.png")):
        bench.actions.packs.import_file("picture", lambda path: bench.selection.subject().put({("cover",): path}))
        picture.write_text("no picture")
        bench.answer("import", file=f'"{picture}"')
        assert "My Cover.PNG cannot be used" in bench.question.refusal
        Image.new("RGB", (480, 270), colour).save(picture, "PNG")
        bench.answer("import", file=str(picture))
        assert bench.selection.table.data["cover"] == name
        assert (home / "content/garden" / name).read_bytes() == picture.read_bytes()
    assert problems(bench) == []


def test_every_recipe_can_be_added_to_one_pack_with_no_problem(bench):
    for recipe in cookbook.recipes():
        copy = cookbook.add_recipe(bench.work, "garden", recipe)
        assert bench.work.catalog.problem(copy.ref) is None, recipe
    assert problems(bench) == []
    with pytest.raises(UserError, match="has this recipe already"):
        cookbook.add_recipe(bench.work, "garden", recipe)


def test_a_recipe_never_takes_the_place_of_the_designers_own_definition(bench):
    bench.run("new-rule")
    bench.answer("create", title="Belt", kind="brood.cell")
    [conveyors] = [recipe for recipe in cookbook.recipes() if recipe.level.name.name == "brood-conveyors"]
    with pytest.raises(UserError, match='a cell of its own called "belt"'):
        cookbook.add_recipe(bench.work, "garden", conveyors)


@pytest.mark.parametrize("kind", ["sound", "music"])
def test_a_sound_file_becomes_one_definition_however_often_it_is_picked(tmp_path, kind):
    bench = Bench(tmp_path)
    names = []
    for _ in range(2):
        importing.use_sound_file(bench.selection.subject(), "sounds/ding.wav", kind=kind, refer=names.append)
    assert names == ["ding", "ding"]


def test_a_campaigns_problem_names_its_chapter(bench):
    bench.selection.subject().put({("chapters", 0, "stars"): 99})
    [problem] = find_problems(bench.work, bench.selection, elsewhere=[]).own
    assert words_of(problem).startswith("Chapter 1: this chapter can never open")


def test_publishing_names_the_chapter_that_is_faulty(bench):
    chapters(bench).add_chapter()
    chapters(bench).put(level(bench, "c"), Stop(1, 0))
    bench.selection.subject().put({("chapters", 1, "stars"): 99})

    bench.run("publish")

    assert "Walk: Chapter 2: this chapter can never open" in bench.question.words


def test_a_title_that_was_typed_outlasts_a_click_on_the_page_that_was_built_before_it(bench):
    on_the_page = chapters(bench)
    bench.selection.subject().put({("chapters", 0, "title"): "Dawn"})

    on_the_page.add_chapter()

    assert [chapters(bench).title(number) for number in (0, 1)] == ["Dawn", "Chapter 2"]
