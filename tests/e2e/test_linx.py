import json

from tests.content import case, write
from tests.desk import until


def puzzle(y=200, **keys):
    path = {"points": [[0, y], [1280, y]], "chain": "blue red red blue blue", "start": 800}
    return case("linx", shooter=[750, 600], speed=0, ammo="green red", paths=[path], **keys)


def is_red(pixel):
    return pixel[0] > 1.5 * max(pixel[1:3])


def test_from_the_launcher_to_a_win_with_real_clicks(desk, home):
    write(home, {"content/mine.toml": puzzle()})
    game = desk.start()
    desk.click(144, 560)
    game.expect("screen LevelMenu")
    desk.key("Return")
    game.expect("card How to play Linx")
    desk.click(640, 558)
    game.expect("card closed")
    desk.click(750, 200, button=3)
    desk.click(750, 200)
    game.expect("won with 160")
    game.expect("card Cleared!")
    record = json.loads((home / "profile.json").read_text())["levels"]["mine:case"]
    assert (record["won"], record["best"]) == (True, 160)


def test_editing_a_file_under_a_running_game(desk, tmp_path, home):
    file = write(tmp_path, {"mine.toml": puzzle()}) / "mine.toml"
    game = desk.start("play", file)
    desk.key("x")
    game.expect("move swap")
    file.write_text(puzzle(y=300))
    game.expect("reloaded")
    until(lambda: is_red(desk.picture().getpixel((720, 314))), "the string to move")

    file.write_text(puzzle(y=400) + "sped = 3")
    game.expect(r'mine.toml:6:1: error: there is no key "sped"')
    until(lambda: is_red(desk.picture().getpixel((640, 559))), "the fault's red frame")
    assert is_red(desk.picture().getpixel((720, 314)))

    file.write_text(puzzle(y=400))
    game.expect("reloaded")
    desk.click(750, 400)
    game.expect("won with 160")  # So the swap was played again.
    game.expect("card Cleared!")
    assert not (home / "profile.json").exists()


def test_clicks_land_in_a_resized_window_and_a_deflector_is_dragged(desk, tmp_path):
    game = desk.start("play", write(tmp_path, {"mine.toml": puzzle(deflectors=1)}) / "mine.toml")
    desk.drag((1150, 683), (700, 500), (300, 450))
    game.expect("move place 300,450 45")
    desk.resize(640, 600)
    until(lambda: is_red(desk.picture().getpixel((360, 227))), "the stage to shrink")
    desk.click(100, 320)
    game.expect("move shoot 200,400")


def test_a_shooter_that_cannot_turn_follows_the_pointer_along_its_rail(desk, tmp_path):
    rail = {"points": [[100, 600], [1100, 600]], "degrees": -90}
    game = desk.start("play", write(tmp_path, {"mine.toml": puzzle(rail=rail)}) / "mine.toml")
    desk.click(300, 400, button=3)
    game.expect("move swap")
    desk.click(750, 400)
    game.expect("move shoot 750,200")
    game.expect("won with 160")


def test_a_shooter_that_turns_is_dragged_along_its_rail_and_slides_by_keys(desk, tmp_path):
    rail = {"points": [[100, 600], [1100, 600]]}
    game = desk.start("play", write(tmp_path, {"mine.toml": puzzle(rail=rail)}) / "mine.toml")
    desk.drag((750, 600), (500, 580), (300, 560))
    game.expect("move slide 300,600")
    desk.xdotool("keydown", "Up", "sleep", "2", "keyup", "Up")
    game.expect("move slide 100,600")
