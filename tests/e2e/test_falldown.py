import json
import time

from tests.content import case, write

SHORT = case("falldown", floors=1, mazes=["+-+-+-+\n|S   O|\n+-+-+-+"], panel={"gap": 100})


def test_a_run_is_named_kept_and_watched(desk, tmp_path, home):
    game = desk.start("play", write(tmp_path, {"mine.toml": SHORT}) / "mine.toml")
    desk.xdotool("keydown", "d")
    game.expect("move hold right")
    game.expect("card A high score!")
    desk.xdotool("keyup", "d", "sleep", 0.5, "type", "Wanda")
    desk.key("Return")
    game.expect("card You made it!")
    [score] = json.loads((home / "scores.json").read_text())["levels"]["mine:case"]
    assert (score["name"], score["unit"], score["date"]) == ("Wanda", "seconds", time.strftime("%Y-%m-%d"))
    assert score["figure"] == round(score["seconds"], 1)
    desk.key("Right", "Right", "Return")
    game.expect("card High scores")
    desk.key("Return")
    game.expect("screen Cinema")
    game.expect("move hold right")
    game.expect("won with 1")


def test_losing_focus_pauses_and_releases_the_keys(desk, tmp_path):
    game = desk.start("play", write(tmp_path, {"mine.toml": SHORT}) / "mine.toml")
    desk.xdotool("keydown", "Left")
    game.expect("move hold left")
    other = desk.start()
    game.expect("card Paused")
    other.stop()
    desk.xdotool("keyup", "Left")
    desk.click(640, 400)
    game.expect("move hold none")
