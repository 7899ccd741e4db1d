from tests.content import case, write
from tests.desk import ROOT


def test_by_click_and_by_keys(desk, tmp_path):
    text = case(
        "paddletail",
        basket=4,
        tiles=[["shrub coconuts", "water coconuts", "rock limes", "shrub coconuts", "sand coconuts"]],
    )
    game = desk.start("play", write(tmp_path, {"mine.toml": text}) / "mine.toml")
    desk.click(528, 385)
    game.expect("illegal click 0,1: water cannot be clicked")
    desk.click(416, 385)
    desk.key("Right", "Right", "Right", "space")
    game.expect("move click 0,3")
    game.expect("card Fine")


def test_a_shovel_from_the_cookbook(desk):
    game = desk.start("play", "cookbook:paddletail-shovel", "--content", ROOT / "examples" / "cookbook")
    desk.key("Return")
    desk.click(780, 492)
    game.expect("move click 3,3")
    desk.click(500, 200)
    game.expect("move click 0,1")
    game.expect("card Incredible")
