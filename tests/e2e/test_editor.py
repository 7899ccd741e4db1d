import zipfile

import tomli

from engine.packs.bundling import starter
from tests.content import case, write
from tests.designer import Designer
from tests.desk import ROOT, until


def saved(home, name, game):
    return tomli.loads((home / "content/mine/levels" / f"{name}.toml").read_text())[game]["level"][name]


def test_a_level_of_each_game_is_built_and_saved(desk, home, tumblebox):
    write(home, {"content/mine/pack.toml": ""})
    hand = Designer(desk)

    hand.new("New level", "Loop", 0)
    hand.drag(*hand.on_canvas((640, 110), (640, 150), (640, 200)))
    hand.click("Tunnel")
    hand.drag(*hand.on_canvas((1130, 240), (1150, 400), (1100, 580)))

    hand.new("New level", "Imps", 1)
    hand.click("kind i")
    hand.press(*hand.on_canvas((50, 50))[0])
    hand.click("Moves")
    hand.pick("move", 0)

    hand.new("New level", "Drop", 2)
    hand.click("Hole")
    hand.press(*hand.on_canvas((350, 50))[0])

    hand.new("New level", "Isle", 3)
    desk.xdotool("mousemove", *map(round, hand.place("terrain rock")), "click", "--repeat", 2, 5)
    hand.click("resource gems")
    hand.drag(*hand.on_canvas((50, 58), (150, 58), (250, 58)))

    hand.new("New level", "Nest", 4)
    hand.editor.expect("verdict Won in 2 moves")
    hand.click("egg tough")
    hand.press(*hand.on_canvas((150, 150))[0])
    hand.editor.expect("verdict Won in 4 moves")
    hand.click("egg smelly")
    hand.press(*hand.on_canvas((50, 250))[0])
    hand.keys("ctrl+z", "ctrl+s")
    hand.editor.expect("Saved")

    [path] = saved(home, "loop", "linx")["paths"]
    assert abs(path["points"][2][1] - 200) < 5 and len(path["tunnels"]) == 1
    assert (
        saved(home, "imps", "monsters")["board"][0] == "i" and saved(home, "imps", "monsters")["rules"] == "imps-rules"
    )
    assert saved(home, "drop", "falldown")["mazes"][0].split("\n")[1][7] == "O"
    assert [tile.split()[1] for tile in saved(home, "isle", "paddletail")["tiles"][0][:3]] == ["gems"] * 3
    assert [egg["kind"] for egg in saved(home, "nest", "brood")["eggs"]] == ["simple", "tough"]
    assert "5 levels: 0 errors" in tumblebox("check", "--play", home / "content/mine").stdout


def test_a_first_pack_a_new_power_up_and_quitting(desk, home):
    hand = Designer(desk)
    hand.click("New rule")
    hand.place("Create")
    hand.write("Night Garden")
    hand.keys("Return")
    hand.place("Kind")
    hand.write("Mine")
    hand.pick("Kind", 1)
    hand.click("Create")
    hand.click("Weight")
    hand.write("2,5")
    hand.keys("Return")
    for name in ("Add a rule…", "pick on_enter", "add on_enter", "pick blast"):
        hand.click(name)
    hand.keys("ctrl+q")
    hand.click("Save and quit")
    assert hand.editor.process.wait(30) == 0
    special = tomli.loads((home / "content/night-garden/linx/mine.toml").read_text())["linx"]["special"]["mine"]
    assert (special["weight"], special["on_enter"]) == (2.5, [{"do": "blast", "reach": 1}])


def test_a_mechanic_is_built_by_menus_and_its_expressions_are_checked_and_completed(desk, tmp_path, tumblebox):
    file = write(tmp_path, {"mine.toml": case("paddletail", **starter("paddletail"))}) / "mine.toml"
    hand = Designer(desk, file)
    for item, title in (("new-counter", "Time left"), ("new-mechanic", "Hurry")):
        hand.click("new")
        hand.click(f"menu.{item}")
        hand.place("field.title")
        hand.write(title)
        hand.keys("Return")
        hand.editor.expect("chose")
    for name in ("Add a rule…", "pick on_move", "add on_move", "pick add", "more on_move.0", "pick if"):
        hand.click(name)
    hand.place("no fault")
    hand.write("movs")
    hand.place("faulty movs")
    hand.keys("BackSpace", "Tab")
    hand.write(" > ti")
    hand.click("offer time_left")
    hand.write(" + 1")
    for name in ("more on_move.0", "pick target", "add on_move", "pick burst", "up on_move.1"):
        hand.click(name)
    hand.keys("ctrl+s")
    hand.editor.expect("Saved")
    assert tomli.loads(file.read_text())["paddletail"]["mechanic"]["hurry"]["on_move"] == [
        {"do": "burst"},
        {"do": "add", "counter": "time_left", "if": "moves > time_left + 1", "target": "beside"},
    ]
    assert "0 errors" in tumblebox("check", file).stdout


def test_dragging_a_point_reloads_the_running_game(desk, tmp_path):
    hand = Designer(desk, write(tmp_path, {"mine.toml": case("linx", **starter("linx"))}) / "mine.toml")
    hand.click("Live")
    points = hand.on_canvas((640, 110), (640, 150), (640, 200))
    hand.keys("F5")
    hand.editor.expect(r"\d\] ready")
    desk.xdotool("search", "--onlyvisible", "--name", "^Tumblebox$", "windowmove", 1380, 0)
    desk.xdotool("search", "--onlyvisible", "--name", "^Tumblebox editor", "windowfocus", "sleep", 1)
    desk.drag(*points)
    hand.editor.expect(r"\d\] reloaded")


def test_a_file_that_does_not_parse_opens_as_text_and_no_display_is_said(desk, tmp_path, tumblebox):
    file = write(tmp_path, {"mine.toml": "[brood.level.x]\ngrid = "}) / "mine.toml"
    hand = Designer(desk, file)
    hand.click("text")
    hand.keys("ctrl+End")
    hand.write('".."')
    hand.keys("ctrl+s")
    hand.editor.expect("Saved")
    assert file.read_text() == '[brood.level.x]\ngrid = ".."'
    assert "no display" in tumblebox("edit", status=1).stderr


def two_levels(tmp_path):
    level = case("brood", **starter("brood"))
    return write(tmp_path, {"mine.toml": level.replace("case", "one") + level.replace("case", "two")}) / "mine.toml"


def test_a_click_after_typing_counts_undo_shows_its_level_and_the_place_is_kept(desk, tmp_path):
    hand = Designer(desk, file := two_levels(tmp_path))
    hand.click("About")
    hand.write("Hello")
    hand.click("tree mine:two")
    hand.editor.expect("chose mine:two")
    hand.keys("ctrl+z")
    hand.editor.expect("Undid a change to One")
    hand.keys("ctrl+y", "ctrl+s", "ctrl+q")
    assert hand.editor.process.wait(30) == 0 and 'about = "Hello"' in file.read_text()
    assert "[editor] chose mine:one" in Designer(desk, "--content", file).editor.lines


def test_escape_keeps_typed_text_and_a_refused_answer_is_asked_again(desk, tmp_path):
    hand = Designer(desk, file := two_levels(tmp_path))
    hand.click("Text")
    hand.click("text")
    hand.keys("ctrl+End")
    hand.write("# a note")
    hand.keys("Escape", "F2")
    hand.place("Rename")
    hand.write("two")
    hand.keys("Return")
    hand.place("Rename")
    hand.write("Sunny Nest")
    hand.keys("Return")
    hand.editor.expect("chose mine:sunny-nest")
    hand.keys("ctrl+s")
    hand.editor.expect("Saved")
    assert file.read_text().endswith("# a note")
    assert tomli.loads(file.read_text())["brood"]["level"]["sunny-nest"]["title"] == "Sunny Nest"


def test_an_edit_to_a_built_in_pack_is_asked_about(desk, tmp_path):
    hand = Designer(desk, write(tmp_path, {"mine.toml": "[brood.bird.mine]"}) / "mine.toml")
    hand.click("Table")
    hand.place("brood:plain blocks")  # Its columns take some frames to find their widths.
    hand.click("brood:plain blocks")
    hand.click("Take it back")
    hand.editor.expect("Undid a change to Plain")


def test_pasting_with_an_empty_clipboard_and_with_a_copy(desk, tmp_path):
    hand = Designer(desk, two_levels(tmp_path))
    hand.keys("ctrl+v")
    hand.place("Add")
    hand.keys("ctrl+v")
    hand.click("Cancel")
    hand.keys("ctrl+c", "ctrl+v")
    hand.editor.expect("chose mine:one-2")
    hand.command("paste toml")
    hand.place("Add")
    hand.places()
    hand.keys("ctrl+v")
    hand.click("Add")
    hand.editor.expect("chose mine:one-3")


def test_typing_on_after_an_outside_edit_asks_first(desk, tmp_path):
    hand = Designer(desk, file := two_levels(tmp_path))
    for name in ("Live", "Text", "text"):
        hand.click(name)
    hand.keys("ctrl+End")
    hand.write("# mine")
    hand.editor.expect("Saved")
    until(lambda: file.read_text().endswith("# mine"), "the pause to save it")
    file.write_text("# theirs\n" + file.read_text())
    hand.places()
    hand.write("!")
    hand.place("Keep my edits")
    assert file.read_text().startswith("# theirs")


def one_level(tmp_path, **keys):
    return write(tmp_path, {"mine.toml": case("brood", **{**starter("brood"), **keys})}) / "mine.toml"


def test_a_bird_turns_however_it_is_written_and_publishing_asks_before_it_replaces(desk, tmp_path):
    file = one_level(tmp_path, birds=[{"kind": "Plain", "at": [0.0, 0], "facing": "East"}])
    notes = write(tmp_path, {"notes.txt": "my notes"}) / "notes.txt"
    hand = Designer(desk, file)
    hand.press(*hand.on_canvas((50, 40))[0])
    hand.keys("ctrl+e")
    hand.place("field.file")
    hand.write(str(notes))
    hand.keys("Return")
    hand.place("answer.replace")
    assert notes.read_text() == "my notes"
    hand.click("answer.replace")
    hand.editor.expect("Published")
    [kept] = tmp_path.glob("notes.txt.old*")
    assert kept.read_text() == "my notes"
    assert b'"south"' in zipfile.ZipFile(notes).read("mine/mine.toml")


BREAK_MOVING = """
from editor.model.boards.brood import BroodBoard
BroodBoard.move = None
"""


def test_a_refusal_and_an_unexpected_error_are_shown_and_lose_nothing(desk, home, tmp_path):
    write(tmp_path, {"site/sitecustomize.py": BREAK_MOVING})
    desk.env["PYTHONPATH"] = f"{tmp_path / 'site'}:{ROOT}"
    file = one_level(tmp_path, birds=[{"kind": "plain", "at": [0, 0], "facing": "up"}])
    hand = Designer(desk, file)
    bird, egg, beside = hand.on_canvas((50, 40), (350, 250), (250, 250))
    hand.press(*bird)
    hand.editor.expect("refused this bird's facing must be north, east, south or west")
    hand.click("answer.ok")
    hand.places()
    hand.press(*egg)
    hand.places()
    hand.tolerates_tracebacks = True
    hand.drag(egg, beside)
    hand.click("answer.ok")
    hand.keys("ctrl+s")
    until(lambda: "[editor] Saved" in hand.editor.lines, "it to be saved")
    assert "Traceback" in (home / "editor-errors.log").read_text()
    assert tomli.loads(file.read_text())["brood"]["level"]["case"]["eggs"][0]["turns"] == 2
