from random import Random

import pytest

from editor.model.boards.paddletail import PatternBoard
from editor.model.boards.reading import TooFaulty
from editor.model.subject import Subject
from editor.model.toml_edits import planted
from editor.tools.paddletail import PATTERN_BRUSH
from engine.packs.names import Key
from engine.packs.pack import Name
from tests.editor.drafts import BOARDS, Draft, middle, use
from tests.editor.layouts import paths_in

MAZE = "+-+-+\n|S  |\n+-+ +\n|O  |\n+-+-+\n"
STRAIGHT = [[100, 100], [1100, 100]]

PLAIN = {
    "brood": {
        "grid": "...\n.t#\n",
        "legend": {"t": {"kind": "turf", "facing": "south"}},
        "birds": [{"kind": "plain", "at": [0, 0], "facing": "east"}],
        "eggs": [{"kind": "simple", "at": [0, 2], "turns": 2}],
    },
    "monsters": {"rules": "swap", "board": "abc\nbca\naab\n", "seed": 3},
    "falldown": {"mazes": [MAZE], "tiles": ["ice"], "themes": ["wood", "brick"], "rows": 3, "cols": 3},
    "paddletail": {"shape": "square", "tiles": [["shrub bananas up", "rock"], ["shrub", "rock mangos rotten"]]},
    "linx": {
        "paths": [{"points": STRAIGHT, "chain": "red blue", "start": 300, "tunnels": [[500, 600]]}],
        "fixed_deflectors": [{"at": [300, 500], "degrees": 30}],
    },
}
LOOSE = {
    "brood": {
        "grid": [" ... ", ".t#"],
        "legend": {"T": {"kind": " Turf", "facing": "South"}},
        "birds": [{"kind": " Plain", "at": [0.0, 0.0], "facing": "East "}],
        "eggs": [{"kind": "SIMPLE", "at": [0, 2.0], "turns": 2.0}],
    },
    "monsters": {"rules": " Swap", "board": ["A B C", "b c a", "A a B"], "seed": 3.0},
    "falldown": {"mazes": [MAZE.lower().splitlines()], "tiles": "Ice", "themes": "Wood  brick", "rows": 3.0, "cols": 3},
    "paddletail": {"shape": " Square", "tiles": [["Shrub  bananas UP", " rock"], ["shrub", "ROCK Mangos rotten"]]},
    "linx": {
        "paths": [
            {
                "points": [[100.0, 100], [1100, 100.0]],
                "chain": ["Red", " blue"],
                "start": 300.0,
                "tunnels": [[5e2, 600]],
            }
        ],
        "fixed_deflectors": [{"at": [300.0, 500], "degrees": 30.0}],
    },
}


def random_gesture(random, draft):
    """A tool's id, some points on or near the board, and whether it erases."""
    width, height = (1280, 720) if draft.key.name.game == "linx" else (330, 330)
    points = [(random.uniform(-20, width), random.uniform(-20, height)) for _ in range(random.randint(1, 3))]
    tool_ids = list(draft.tools)
    return random.choice(tool_ids[:3] if random.random() < 0.6 else tool_ids), points, random.random() < 0.25


@pytest.mark.parametrize(("written", "turned"), [("east", "south"), ("East", "south"), (" WEST ", "north")])
def test_a_click_turns_a_bird_clockwise(tmp_path, written, turned):
    draft = Draft(tmp_path, "brood", birds=[{"kind": "plain", "at": [0, 0], "facing": written}])
    draft.use("move", middle(0, 0))
    assert draft["birds"] == [{"kind": "plain", "at": [0, 0], "facing": turned}]


def test_eggs_are_counted_dragged_stacked_and_erased(tmp_path):
    draft = Draft(tmp_path, "brood", eggs=[{"kind": "simple", "at": [2, 3], "turns": 5.0}])
    draft.use("move", middle(2, 3))
    draft.use("move", middle(2, 3), middle(1, 1))
    draft.use("egg tough", middle(1, 1), middle(1, 3))
    assert draft["eggs"] == [{"kind": "simple", "at": [1, 1], "turns": 1}, {"kind": "tough", "at": [1, 1], "turns": 1}]
    draft.use("move", middle(1, 1), erasing=True)
    assert [egg["kind"] for egg in draft["eggs"]] == ["simple"]


def test_gaps_and_shrinking_take_pieces_with_them(tmp_path):
    draft = Draft(tmp_path, "brood")
    draft.use("gap", middle(0, 0), middle(0, 2))
    assert (draft["grid"], draft["birds"]) == ("###.\n....\n....\n", [])
    draft.resize(2, 5)
    assert (draft["grid"], draft["eggs"]) == ("###..\n.....\n", [])


BELT_AND_BOX = '[brood.cell.belt]\nabout = "It moves."\n[brood.thing.box]\npushable = true'


def test_cells_are_painted_and_turned_and_the_legend_follows(tmp_path):
    draft = Draft(tmp_path, "brood", BELT_AND_BOX)
    draft.use("cell belt", middle(1, 0), middle(1, 1))
    assert (draft["grid"], draft["legend"]) == ("....\nbb..\n....\n", {"b": "belt"})
    draft.use("move", middle(1, 1))
    assert draft["grid"] == "....\nba..\n....\n"
    assert draft["legend"] == {"b": "belt", "a": {"kind": "belt", "facing": "south"}}
    draft.use("turf", middle(1, 0), middle(1, 1))
    assert (draft["grid"], draft["legend"]) == ("....\n....\n....\n", None)


def test_a_thing_is_placed_on_its_cell_turned_dragged_and_erased(tmp_path):
    draft = Draft(tmp_path, "brood", BELT_AND_BOX)
    draft.use("cell belt", middle(1, 1))
    draft.use("thing box", middle(1, 1))
    draft.use("move", middle(1, 1))
    draft.use("move", middle(1, 1), middle(1, 2))
    assert (draft["grid"], draft["things"]) == (
        "....\n.b..\n....\n",
        [{"kind": "box", "at": [1, 2], "facing": "south"}],
    )
    assert draft.subject.level
    draft.use("move", middle(1, 2), erasing=True)
    assert draft["things"] == []


def test_a_board_of_names_stays_one(tmp_path):
    extra = '[monsters.kind.ogre]\nextends = "a"\nletter = ""'
    draft = Draft(tmp_path, "monsters", extra, rules="swap", board=[["ogre", "b"], ["a", "ogre"]])
    draft.use("kind c", middle(0, 1))
    assert draft["board"] == [["ogre", "c"], ["a", "ogre"]]


def test_a_dealt_monster_with_no_letter_is_kept_by_name(tmp_path):
    extra = '[monsters.kind.ogre]\nextends = "a"\nletter = ""'
    draft = Draft(tmp_path, "monsters", extra, rules="swap", kinds=["ogre", "b", "c", "d"])
    draft.use("kind b", middle(0, 0))
    assert {name for row in draft["board"] for name in row} == {"ogre", "b", "c", "d"}


def test_the_ring_comes_and_goes_round_the_same_board(tmp_path):
    draft = Draft(tmp_path, "monsters", board="abc\nbca\naab\n")
    for rows in (5, 3):
        board = draft.board()
        board.toggle_ring()
        board.commit()
        assert draft.board().size == (rows, rows)
    assert (draft["board"], draft["full_board"]) == ("abc\nbca\naab\n", None)


def test_walls_the_hole_and_tiles_of_a_maze(tmp_path):
    draft = Draft(tmp_path, "falldown", mazes=[MAZE], tiles=[])
    draft.use("walls", (100, 50))
    draft.use("walls", middle(0, 0), middle(1, 0), erasing=True)
    draft.use("hole", middle(1, 1))
    assert draft["mazes"] == ["+-+-+\n|S| |\n+ + +\n|  O|\n+-+-+\n"]
    draft.use("tile ice", middle(0, 1))
    draft.resize(2, 3)
    assert draft["mazes"] == ["+-+-+-+\n|S|I  |\n+ + + +\n|  O  |\n+-+-+-+\n"]
    assert draft["tiles"] == ["ice"]


def test_drawing_on_a_random_floor_keeps_those_above_it(tmp_path):
    draft = Draft(tmp_path, "falldown")
    above = list(draft.board(number=1, seed=7).walls())
    use(draft.tools["hole"], draft.board(number=2, seed=7), middle(0, 0))
    assert len(draft["mazes"]) == 3
    assert list(draft.board(number=1).walls()) == above


def test_a_tile_keeps_what_a_tool_does_not_change(tmp_path):
    draft = Draft(tmp_path, "paddletail", **PLAIN["paddletail"])
    draft.use("resource gems", middle(1, 0), middle(1, 1))
    draft.use("up", middle(1, 0))
    draft.use("up", middle(0, 0), erasing=True)
    assert draft["tiles"] == [["shrub up", "rock"], ["shrub gems up", "rock gems rotten"]]


def test_a_pattern_keeps_offsets_that_are_out_of_sight(tmp_path):
    draft = Draft(tmp_path, "paddletail", '[paddletail.terrain.far]\nextends = "rock"\nturns = [[1.0, 0], [6, 0]]')
    key = Key("mine", Name("paddletail", "terrain", "far"))
    board = PatternBoard(Subject(draft.work, key))
    use(PATTERN_BRUSH, board, board.middle((3, 4)))
    assert draft.work.written(key).data["turns"] == [[0, 1], [1, -0.5], [1, 0.5], [6, 0]]


def test_points_are_added_dragged_and_removed(tmp_path):
    draft = Draft(tmp_path, "linx", paths=[{"points": STRAIGHT, "balls": 10}])
    draft.use("points", (600, 110), (600, -500))
    draft.use("points", (1100, 600))
    assert draft["paths"][0]["points"] == [[100, 100], [600, -40], [1100, 100], [1100, 600]]
    for point in ((600, -40), (1100, 600), (100, 100)):
        draft.use("points", point, erasing=True)
    assert draft["paths"][0]["points"] == STRAIGHT, "the only path keeps two points"


def test_props_and_a_rail(tmp_path):
    draft = Draft(tmp_path, "linx", extra="[linx.prop.coin]", shooter=[640, 600])
    draft.use("prop coin", (100, 100))
    draft.use("prop coin", (300, 100))
    draft.use("prop coin", (305, 100), (2000, 250))
    draft.use("prop coin", (100, 110), erasing=True)
    draft.use("rail", (900, 600))
    draft.use("rail", (300, 600))
    assert draft["props"] == [{"kind": "coin", "at": [1280, 250]}]
    assert draft["rail"] == {"points": [[300, 600], [640, 600], [900, 600]], "degrees": -90}
    draft.use("rail", (300, 600), erasing=True)
    draft.use("rail", (900, 600), erasing=True)
    assert draft["rail"] is None


def test_a_string_a_tunnel_and_a_deflector(tmp_path):
    draft = Draft(tmp_path, "linx", paths=[{"points": STRAIGHT, "chain": "red blue", "start": 300}])
    draft.use("ball yellow", (400, 100))
    draft.use("ball red", (900, 100))
    draft.use("tunnel", (700, 100), (500, 100))
    draft.use("deflector", (300, 500), (400, 600))
    assert draft["paths"][0]["chain"] == "yellow blue red"
    assert draft["paths"][0]["tunnels"] == [[400, 600]]
    assert draft["fixed_deflectors"] == [{"at": [300, 500], "degrees": 45}]


@pytest.mark.parametrize("game", BOARDS)
def test_a_gesture_does_the_same_however_the_level_is_written_and_undo_restores_it(tmp_path, game):
    plain = Draft(tmp_path / "plain", game, **PLAIN[game])
    loose = Draft(tmp_path / "loose", game, **LOOSE[game])
    assert plain.subject.definition is not None
    random = Random(game)
    changes = 0
    for _ in range(30):
        tool_id, points, erasing = random_gesture(random, plain)
        for draft in (plain, loose):
            draft.use(tool_id, *points, erasing=erasing)
        assert plain.subject.definition == loose.subject.definition, (tool_id, points, erasing)
        changes += plain.work.undo()
        loose.work.undo()
        assert plain.work.unsaved == loose.work.unsaved == []
    assert changes > 5


@pytest.mark.parametrize(
    ("game", "keys", "reason"),
    [
        ("brood", {"birds": [{"kind": "plain", "at": "here"}]}, "the cell of bird 1 must be a row and a column"),
        ("brood", {"birds": [{"kind": "plain", "at": [0, 0], "facing": "up"}]}, "facing must be north, east"),
        ("brood", {"grid": 3}, "the grid must be a drawing"),
        ("monsters", {"rows": "six"}, "rows must be a whole number"),
        ("falldown", {"floors": -1}, "only for a level with no problems"),
        ("paddletail", {"tiles": ["rock"]}, "tiles must be rows of tiles"),
        ("linx", {"paths": [{"balls": 3}]}, "the points of path 1 must be given"),
    ],
)
def test_a_draft_that_is_too_faulty_says_why(tmp_path, game, keys, reason):
    draft = Draft(tmp_path, game, **keys)
    with pytest.raises(TooFaulty, match=reason):
        draft.use(next(iter(draft.tools)), middle(0, 0))


@pytest.mark.parametrize("game", BOARDS)
def test_any_wrong_value_is_worked_with_or_is_explained(tmp_path, game):
    draft = Draft(tmp_path, game, **PLAIN[game])
    board_type, _ = BOARDS[game]
    tools = draft.tools
    subject = draft.subject
    subject.level = None
    sound = subject.data
    random = Random(game)
    gestures = [random_gesture(random, draft) for _ in range(8)]
    refusals = 0
    for path in paths_in({key: sound[key] for key in PLAIN[game]}):
        for wrong in (None, "", "x y", -1, 2.5, 1e300, float("nan"), True, [], [[]], [1], ["x"], {}, [{}]):
            subject.data = planted(sound, path, wrong)
            try:
                board = board_type(subject)
                board.commit = board.changes
                for tool_id, points, erasing in gestures:
                    use(tools[tool_id], board, *points, erasing=erasing)
            except TooFaulty:
                refusals += 1
    assert refusals
