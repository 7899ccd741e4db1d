from tests.content import case, write
from tests.desk import open_game

# One row of four cells, each 150 wide, round x = 640.
ROW = case("brood", grid="....", birds=[{"kind": "small", "at": [0, 0]}], eggs=[{"kind": "simple", "at": [0, 3]}])
CELLS = [(415 + 150 * column, 382) for column in range(4)]


def test_by_drag_by_clicks_and_by_keys(desk, tmp_path):
    game = desk.start("play", write(tmp_path, {"mine.toml": ROW}) / "mine.toml")
    desk.click(*CELLS[3])
    game.expect("explain Simple")
    desk.drag(CELLS[0], CELLS[2])
    game.expect("illegal fly 0 east 2: the small bird flies at most 1 cell")
    desk.drag(CELLS[0], CELLS[1])
    game.expect("move fly 0 east 1")
    desk.key("z")
    game.expect("undo")
    desk.key("y", "h")
    game.expect("hint Fly east 1. You can win in 2 moves")
    desk.click(*CELLS[1])
    desk.click(*CELLS[2])
    game.expect("move fly 0 east 1")
    desk.key("space", "Right", "space")
    game.expect("card Hatched!")  # After a hint, the fewest moves earn no cheer.


def test_the_menu_is_flown_onto_and_new_puzzles_can_be_cancelled(desk):
    game = desk.start()
    open_game(desk, "brood")
    game.expect("screen EggField")
    desk.drag((416, 250), (416, 362))
    game.expect("card How to play Brood")
    desk.key("Return", "Escape", "Up", "Return")
    game.expect("screen EggField")
    desk.key("Escape")
    game.expect("screen Launcher")
    desk.click(1196, 389)
    game.expect("screen Laying")
    game.expect("screen Play", 120)


def test_a_long_hint_leaves_the_window_alive(desk, tmp_path):
    eggs = [{"kind": "plain", "at": [n // 7 + 1, n % 7], "turns": 2} for n in range(30)]
    text = case("brood", grid="\n".join(["." * 8] * 8), birds=[{"kind": "plain", "at": [0, 0]}], eggs=eggs)
    game = desk.start("play", write(tmp_path, {"mine.toml": text}) / "mine.toml")
    desk.key("h", "Escape")
    game.expect("hint cancelled")
