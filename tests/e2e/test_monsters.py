import pytest

from tests.content import case, write


def cell(row, column):
    """On a board of 3 by 3, whose cells are 110 wide. The arrows stand 20 outside it."""
    offsets = {-1: -185, 3: 185}
    return 768 + offsets.get(column, 110 * (column - 1)), 386 + offsets.get(row, 110 * (row - 1))


@pytest.mark.parametrize(
    ("move", "spots", "by_mouse", "keys", "by_keys"),
    [
        ("swap", [(1, 1), (0, 1)], "swap 1,1 0,1", ["Down", "space", "Right"], "swap 1,1 1,2"),
        ("push-any", [(1, 1), (1, 3)], "push 1,1 east", ["Up", "space", "Down", "space"], "push 1,1 south"),
        ("shift-bend", [(3, 1), (0, -1)], "shift south 1 west 0", ["space", "space"], "shift west 0 east 0"),
        ("rotate", [(1, 0.8)], "rotate 1,1 ccw", ["Right", "e"], "rotate 1,2 cw"),
    ],
)
def test_each_way_of_moving(desk, tmp_path, *, move, spots, by_mouse, keys, by_keys):
    rules = f'[monsters.rules.mine]\nmove = "{move}"\nno_match = "keep"'
    text = case("monsters", rules, rules="mine", board="abc\ndef\nghi")
    game = desk.start("play", write(tmp_path, {"mine.toml": text}) / "mine.toml")
    for spot in spots:
        desk.click(*cell(*spot))
    game.expect(f"move {by_mouse}")
    desk.key(*keys)
    game.expect(f"move {by_keys}")
    if len(spots) > 1:
        desk.drag(*(cell(*spot) for spot in spots))
        game.expect(f"move {by_mouse}")
    desk.key("h")
    game.expect("hint")
