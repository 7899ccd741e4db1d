"""The click that leaves a box makes its edit, and reaches widgets that were built before that edit."""

import tomli

from tests.content import case, write
from tests.designer import Designer
from tests.editor.drafts import Draft, use

PATH = {"points": [[100, 100], [600, 200], [1100, 100]], "balls": 9}
WHEEL_DOWN = 5
FRAMES_TO_BUILD = 6


def test_a_value_that_is_typed_outlasts_a_drag_on_the_canvas(desk, tmp_path):
    file = write(tmp_path, {"mine.toml": case("linx", paths=[PATH])}) / "mine.toml"
    hand = Designer(desk, file)
    hand.click("Paths (1)")
    desk.xdotool("sleep", 0.3, "click", "--repeat", 3, WHEEL_DOWN)
    hand.click("paths.0.balls")
    hand.write("25")

    hand.drag(*hand.on_canvas((600, 200), (600, 300), (600, 400)))
    hand.keys("ctrl+s")
    hand.editor.expect("Saved")

    [path] = tomli.loads(file.read_text())["linx"]["level"]["case"]["paths"]
    assert path["balls"] == 25
    assert path["points"][1][1] > 300


def test_a_value_that_is_typed_outlasts_a_button_of_the_canvas(tmp_path):
    draft = Draft(tmp_path, "linx", paths=[PATH])
    board = draft.board()
    draft.subject.put({("paths", 0, "balls"): 25})

    board.add_path()
    board.commit()

    first, _ = draft["paths"]
    assert first == {**PATH, "balls": 25}


def test_two_quick_clicks_on_one_board_both_count(tmp_path):
    birds = [{"kind": "plain", "at": [0, 0]}, {"kind": "plain", "at": [0, 1]}]
    draft = Draft(tmp_path, "brood", birds=birds)
    board = draft.board()

    for cell in ((0, 0), (1, 0)):
        use(draft.tools["bird small"], board, board.middle(cell))

    placed = [(bird["kind"], bird["at"]) for bird in draft["birds"]]
    assert placed == [("plain", [0, 1]), ("small", [0, 0]), ("small", [1, 0])]


def test_a_value_that_is_typed_reaches_the_text_page_before_that_is_typed_in(desk, tmp_path):
    file = write(tmp_path, {"mine.toml": case("linx", title="Old", paths=[PATH])}) / "mine.toml"
    hand = Designer(desk, file)
    hand.click("page.text")
    hand.click("Title")
    hand.keys("ctrl+a")
    hand.write("New")

    hand.click("text")
    hand.place("New")
    for _ in range(FRAMES_TO_BUILD):
        hand.places()
    hand.click("text")
    hand.write("# note")
    hand.keys("ctrl+s")
    hand.editor.expect("(Not all is s|S)aved")

    assert "# note" in file.read_text()
    assert tomli.loads(file.read_text())["linx"]["level"]["case"]["title"] == "New"
