"""The seven tools, symmetry, layers and selections, with no GUI."""

from random import Random

import pytest

from editor.model.boards.linx_shapes import SHAPES
from editor.model.boards.reading import TooFaulty
from editor.model.boards.reorienting import Reorientation
from editor.tools.kit import ERASER, EYEDROPPER, FILL, LINE, PENCIL, RECTANGLE, SELECT, TOOLS
from engine.core.errors import UserError
from engine.core.grids import SIDES
from tests.editor.drafts import BOARDS, Draft, middle

ACROSS, DOWN, TURN = Reorientation
FIELD = "\n".join(["....."] * 4) + "\n"
BIRD = {"kind": "plain", "at": [0, 0], "facing": "east"}
MAZE = "+-+-+-+\n|S    |\n+ + + +\n|     |\n+ + + +\n|    O|\n+-+-+-+\n"
STRAIGHT = [[100, 100], [600, 200], [1100, 100]]


def meadow(folder, **keys):
    return Draft(folder, "brood", **{"grid": FIELD, "birds": [BIRD], "eggs": [], **keys})


def rows(draft, key="grid"):
    return " ".join(draft[key].split())


@pytest.mark.parametrize(
    ("tool", "press", "grid"),
    [
        (LINE, {}, "..... .#... ..#.. ...#."),
        (RECTANGLE, {}, "..... .###. .###. .###."),
        (RECTANGLE, {"shift": True}, "..... .###. .#.#. .###."),
    ],
)
def test_a_shape_lies_between_the_press_and_the_release_wherever_the_pointer_went(tmp_path, tool, press, grid):
    draft = meadow(tmp_path)
    draft.drag(tool, middle(1, 1), middle(0, 4), middle(3, 3), brush="gap", **press)
    assert rows(draft) == grid


def test_a_fill_stops_at_what_differs_and_pieces_stop_at_gaps(tmp_path):
    draft = meadow(tmp_path, grid="..#..\n..#..\n###..\n")
    draft.drag(FILL, middle(1, 1), brush="egg simple")
    assert sorted(egg["at"] for egg in draft["eggs"]) == [[0, 1], [1, 0], [1, 1]]
    draft.drag(FILL, middle(0, 4), brush="gap")
    assert rows(draft) == "..### ..### #####"


def test_the_eraser_and_the_eyedropper_take_the_top_layer_or_the_chosen_one(tmp_path):
    draft = Draft(tmp_path, "monsters", '[monsters.cell.goo]\nletter = "9"', board="abc\nbca\n", cells="99.\n...\n")
    draft.drag(EYEDROPPER, middle(0, 0))
    assert (draft.kit.tool, draft.kit.brush_id) == (PENCIL, "kind a")
    draft.drag(ERASER, middle(0, 0))
    assert (rows(draft, "board"), rows(draft, "cells")) == (".bc bca", "99. ...")
    draft.kit.layer = "cells"
    draft.drag(LINE, middle(0, 1), alt=True)
    assert (draft.kit.tool, draft.kit.brush_id) == (LINE, "cell goo")
    draft.drag(ERASER, middle(0, 1))
    assert (rows(draft, "board"), rows(draft, "cells")) == (".bc bca", "9.. ...")


def test_the_right_button_erases_a_monster(tmp_path):
    draft = Draft(tmp_path, "monsters", board="abc\nbca\n")
    draft.use("kind d", middle(1, 1), erasing=True)
    assert rows(draft, "board") == "abc b.a"


def test_symmetric_drawing_mirrors_places_and_facings(tmp_path):
    draft = meadow(tmp_path)
    draft.kit.mirrors = {ACROSS, DOWN}
    draft.use("gap", middle(0, 1))
    assert rows(draft) == ".#.#. ..... ..... .#.#."
    draft.kit.mirrors = {ACROSS}
    draft.use("bird small", middle(1, 0))
    assert [(bird["at"], bird["facing"]) for bird in draft["birds"][1:]] == [([1, 0], "east"), ([1, 4], "west")]


def test_a_selection_is_dragged_nudged_mirrored_turned_and_deleted(tmp_path):
    draft = meadow(tmp_path, grid=".#...\n##...\n.....\n.....\n")
    draft.drag(SELECT, middle(0, 0), middle(1, 1))
    draft.drag(SELECT, middle(0, 0), middle(1, 2))
    assert (rows(draft), draft["birds"]) == ("..... ...#. ..##. .....", [{**BIRD, "at": [1, 2]}])
    draft.act("nudge", SIDES["south"], far=True)
    assert rows(draft) == "..... ..... ...#. ..##.", "it stops at the edge"
    draft.act("reorient", ACROSS)
    assert (rows(draft), draft["birds"][0]["facing"]) == ("..... ..... ..#.. ..##.", "west")
    draft.act("reorient", TURN)
    assert (rows(draft), draft["birds"]) == ("..... ..... ..##. ..#..", [{**BIRD, "at": [3, 3], "facing": "north"}])
    draft.act("delete")
    assert (draft["grid"], draft["birds"]) == (FIELD, [])


def test_a_clip_is_pasted_into_another_level_with_what_its_letters_mean(tmp_path):
    source = Draft(tmp_path / "a", "falldown", mazes=[MAZE.replace("|     |", "|I|   |")], tiles=["ice"])
    source.drag(SELECT, middle(1, 0))
    target = Draft(tmp_path / "b", "falldown", mazes=[MAZE], tiles=[])
    target.kit.stamp = source.act("copy").reoriented(TURN)
    target.drag(PENCIL, middle(0, 1))
    assert target["mazes"] == ["+-+-+-+\n|S I  |\n+ +-+ +\n|     |\n+ + + +\n|    O|\n+-+-+-+\n"]
    assert (target["tiles"], target.kit.tool, target.kit.selected) == (["ice"], SELECT, {(0, 1)})
    assert not meadow(tmp_path / "c").toolbox().takes(source.act("copy"))


def test_walls_are_drawn_as_lines_and_rooms_and_a_fill_stops_at_them(tmp_path):
    draft = Draft(tmp_path, "falldown", mazes=[MAZE], tiles=[])
    draft.drag(RECTANGLE, (95, 110), (310, 190), brush="walls")
    draft.drag(LINE, (200, 0), (190, 110))
    draft.drag(FILL, middle(1, 1), brush="tile ice")
    assert draft["mazes"] == ["+-+-+-+\n|S  | |\n+ +-+-+\n| |I I|\n+ +-+-+\n|    O|\n+-+-+-+\n"]


def test_the_ball_lands_under_the_hole_of_the_floor_above(tmp_path):
    draft = Draft(tmp_path, "falldown", mazes=[MAZE, MAZE.replace("S", "O", 1).replace(" O|", "  |")])
    assert [draft.board(number=number).landing() for number in (0, 1)] == [None, (2, 2)]


def test_hexes_keep_their_shape_when_moved_by_a_row_and_come_back_after_six_turns(tmp_path):
    tiles = [["shrub"] * 6 for _ in range(6)]
    tiles[2][2] = "shrub limes"
    tiles[3][2] = "shrub mangos"  # Below it, and to the right.
    draft = Draft(tmp_path, "paddletail", shape="hex", tiles=tiles)
    draft.kit.selected = frozenset([(2, 2), (3, 2)])
    draft.act("nudge", SIDES["south"], far=False)
    assert (draft["tiles"][3][2], draft["tiles"][4][3]) == ("shrub limes", "shrub mangos")
    clip = turned = draft.act("copy")
    for _ in range(6):
        turned = turned.reoriented(TURN)
    assert turned.offsets[0] == pytest.approx(clip.offsets[0])
    draft.drag(LINE, *map(draft.board().middle, [(0, 0), (4, 2)]), brush="terrain rock")
    rocks = [(row, column) for row in range(6) for column in range(6) if draft["tiles"][row][column] == "rock"]
    assert rocks == [(0, 0), (1, 0), (2, 1), (3, 1), (4, 2)]


def test_linx_points_are_boxed_dragged_snapped_nudged_mirrored_and_deleted(tmp_path):
    draft = Draft(tmp_path, "linx", paths=[{"points": STRAIGHT, "balls": 10}])
    draft.drag(SELECT, (50, 50), (700, 250))
    draft.kit.snaps = True
    draft.drag(SELECT, (102, 101), (135, 148))
    assert draft["paths"][0]["points"] == [[140, 140], [640, 240], [1100, 100]]
    draft.act("nudge", SIDES["west"], far=False)
    draft.act("reorient", DOWN)
    assert draft["paths"][0]["points"] == [[120, 240], [620, 140], [1100, 100]]
    draft.use("points", (620, 140))
    draft.act("delete")
    assert draft["paths"][0]["points"] == [[120, 240], [1100, 100]]


def test_linx_draws_twin_paths_and_pastes_a_whole_path_with_its_string(tmp_path):
    draft = Draft(tmp_path, "linx", paths=[{"points": STRAIGHT, "chain": "red red blue red", "start": 300}])
    draft.drag(FILL, draft.board().paths[0].curve.point(300), brush="ball yellow")
    draft.drag(SELECT, (0, 0), (1200, 250))
    draft.kit.stamp = draft.act("copy").reoriented(DOWN)
    draft.drag(PENCIL, (600, 550))
    assert draft["paths"][1] == {
        "points": [[100, 600], [600, 500], [1100, 600]],
        "chain": "yellow yellow blue red",
        "start": 300,
    }
    draft.kit.mirrors = {ACROSS}
    draft.drag(LINE, (40, 300), (400, 340), brush="points")
    assert [path["points"] for path in draft["paths"][2:]] == [[[40, 300], [400, 340]], [[1240, 300], [880, 340]]]


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_to_start_from_has_no_problem(tmp_path, name):
    draft = Draft(tmp_path, "linx")
    board = draft.board()
    board.start_from(*SHAPES[name])
    board.commit()
    assert draft.work.unsaved
    assert draft.work.catalog.diagnose(draft.key) == []


@pytest.mark.parametrize("game", BOARDS)
def test_any_edits_undone_give_back_the_same_bytes(tmp_path, game):
    draft = Draft(tmp_path, game)
    draft.file.write_bytes(b"\xef\xbb\xbf# Mine.\r\n" + draft.file.read_bytes().replace(b"\n", b"\r\n"))
    draft.work.changed_outside([str(draft.file)])
    before = draft.file.read_bytes()
    random = Random(game)
    width, height = (1280, 720) if game == "linx" else (450, 350)
    brushes = list(draft.tools)
    for _ in range(40):
        draft.kit.mirrors = set(random.sample([ACROSS, DOWN], random.randint(0, 2)))
        points = [(random.uniform(-20, width), random.uniform(-20, height)) for _ in range(2)]
        try:
            draft.drag(random.choice(TOOLS), *points, brush=random.choice(brushes), erasing=random.random() < 0.2)
            if draft.kit.selected:
                draft.act("reorient", random.choice(list(Reorientation)))
                draft.act("put_down", draft.act("copy"), points[0])
        except TooFaulty:  # Such as a letter that already means another thing.
            continue
        except UserError as refusal:
            assert any(reason in str(refusal) for reason in ("to copy them", "cannot fill", "fall off"))
    draft.work.save()
    steps = 0
    while draft.work.undo():
        steps += 1
    draft.work.save()
    assert steps > 5
    assert draft.file.read_bytes() == before


def test_turning_a_whole_board_swaps_its_rows_and_columns(tmp_path):
    draft = Draft(tmp_path, "monsters", board="abcd\nbcda\ncdab\n")
    draft.act("select_all")
    draft.act("reorient", TURN)
    assert draft["board"].split() == ["cba", "dcb", "adc", "bad"]


def test_a_turn_that_would_lose_pieces_is_refused(tmp_path):
    draft = Draft(tmp_path, "monsters", board="abcd\nbcda\ncdab\n")
    draft.kit.selected = frozenset((0, column) for column in range(4))
    with pytest.raises(UserError, match="fall off"):
        draft.act("reorient", TURN)
    assert draft["board"].split() == ["abcd", "bcda", "cdab"]


@pytest.mark.parametrize(("game", "keys"), [("falldown", {"mazes": []}), ("paddletail", {"shape": "square"})])
def test_turning_a_whole_random_board_loses_none_of_it(tmp_path, game, keys):
    draft = Draft(tmp_path, game, rows=3, cols=6, **keys)
    draft.act("select_all")

    draft.act("reorient", TURN)

    assert (draft.board().size, len(draft.kit.selected)) == ((6, 3), 18)
    assert draft.subject.level
