from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.autoplay import autoplay
from engine.core.errors import IllegalMove
from engine.core.replay import read_replay
from engine.core.scores import KEPT, ScoreBook
from engine.games.falldown.rules.mazes import EAST, NORTH, SOUTH, WEST, floor_number
from engine.registry import GAMES
from engine.shell.platform.controls import Controls
from engine.shell.platform.gamepads import Gamepads
from tests.content import SHIPPED, case, faults, start, state, underlined

BEND = "+-+-+\n|S  |\n+-+ +\n|O  |\n+-+-+"
HALL = "+-+-+-+-+-+\n|S        |\n+-+-+ +-+-+\n|O        |\n+-+-+-+-+-+"
FAR = {"gap": 1000}


def level(*mazes, **keys):
    return case("falldown", mazes=list(mazes), **keys)


def ball(session):
    return tuple(state(session)["ball"].values())


def test_keys_push_the_ball_and_friction_stops_it_soon():
    session = start(level(HALL))
    assert ball(session) == (0.5, 0.5, 0)
    session.play_all(["hold right", "wait 0.5", "hold none"])
    let_go = ball(session)[1]
    session.play("wait 0.25")
    stopped = ball(session)
    session.play("wait 1")
    assert ball(session) == stopped and stopped[0] == 0.5 and 0 < stopped[1] - let_go < 0.5
    with pytest.raises(IllegalMove, match="not a key"):
        session.play("hold right+jump")


def test_it_rebounds_from_a_wall_and_then_leans_on_it():
    session = start(level(BEND), "hold right")
    speeds = []
    for _ in range(90):
        session.step()
        speeds.append(session.state.col_speed)
    assert min(speeds) < 0 and ball(session)[1] == pytest.approx(2 - 0.27 - 0.08, abs=1e-4)


@pytest.mark.parametrize("late", range(22, 33, 2))
def test_it_turns_into_an_opening_without_being_lined_up(late):
    assert int(ball(start(level(HALL), f"hold right; wait {late / 60}; hold down; wait 1"))[0]) == 1


def test_it_drops_through_a_hole_that_it_rolls_over_and_lands_at_the_same_point():
    session = start(level(BEND, rows=6, cols=6), "hold right; wait 0.6; hold down; wait 0.6; hold left")
    below = state(session)["floors"][1:]
    while not session.state.depth:
        session.step()
    assert ball(session)[:2] == (4.5, 1.5) and ball(session)[2] > 0.5 and state(session)["floors"][:3] == below
    session.play("hold none")
    heights = [ball(session)[2] for _ in map(session.play, ["wait 0.017"] * 120)]
    assert max(heights[heights.index(0) :]) > 0 == heights[-1]


def test_coming_down_on_a_wall_it_slides_into_a_cell():
    session = start(level(BEND), "hold right; wait 0.6; hold down; wait 0.6; hold left; wait 0.4; hold none; wait 3")
    assert session.state.depth == 1 and abs(complex(*ball(session)[:2]) - (3 + 1j)) >= 0.349


def test_the_panel_ends_an_idle_run_on_time_and_a_finite_run_is_won():
    session = start(level(panel={"gap": 3, "speed": 0.5, "acceleration": 0.5}), "wait 60")
    assert session.status == "lost" and session.tick / 60 == pytest.approx(13**0.5 - 1, abs=0.03)
    session = start(level(floors=9, largest=5, panel=FAR))
    autoplay(session, GAMES["falldown"].bot)
    assert (session.status, session.report()["score"], state(session)["floors"][0]["rows"]) == ("won", 9, 5)


def test_the_bot_gets_through_a_couple_of_dozen_floors_of_classic():
    session = start(SHIPPED.level("falldown:classic"))
    autoplay(session, GAMES["falldown"].bot)
    assert session.status == "lost" and 20 <= session.state.depth <= 32


@given(st.integers(0, 10**9), st.integers(1, 9), st.integers(2, 9), st.integers(0, 30))
def test_every_maze_is_a_spanning_tree_with_a_far_hole(seed, rows, cols, number):
    spec = SHIPPED.level("falldown:classic").spec.model_copy(update={"rows": rows, "cols": cols, "largest": 64})
    floor = floor_number(spec, seed, number, None)
    steps = floor.distances((0, 0))
    assert (floor.rows, floor.cols) == (rows + number // 4, cols + number // 4)
    passages = sum(floor.is_open(cell, side) for cell, side, _ in floor.borders())
    assert len(steps) == floor.rows * floor.cols == passages + 1
    assert steps[floor.hole] >= 0.7 * max(steps.values())


@pytest.mark.parametrize("seed", range(24))
def test_the_ball_never_crosses_a_wall_or_leaves_the_board(seed):
    random = Random(seed)
    physics = {
        "radius": random.choice([0.05, 0.27, 0.47]),
        "rebound": random.choice([0, 1]),
        "bounce": 0.9,
        "gravity": 200,
    }
    physics |= {"acceleration": 1000, "top_speed": 60, "friction": 0, "steering": 30, "slide": random.choice([0.1, 60])}
    session = start(level(ball=physics, wall=0.02, grow_every=1, loops=seed % 2 / 3, panel=FAR), seed=seed)
    now = session.state
    for tick in range(1500):
        if tick % 7 == 0:
            session.play("hold " + "+".join(random.sample(["up", "down", "left", "right"], random.randint(1, 2))))
        depth = now.depth
        floor = now.floors[0]
        before = now.cell
        session.step()
        assert 0 < now.row < now.floors[0].rows and 0 < now.col < now.floors[0].cols
        if now.depth == depth and now.cell != before:
            assert floor.distances(before)[now.cell] <= 2
        if now.reach == physics["radius"] + 0.01 and not now.sinking:
            gaps = {NORTH: now.row % 1, SOUTH: 1 - now.row % 1, WEST: now.col % 1, EAST: 1 - now.col % 1}
            assert all(gap >= now.reach for side, gap in gaps.items() if not now.floors[0].is_open(now.cell, side))


@pytest.mark.parametrize(
    ("maze", "words", "line"),
    [
        (BEND.replace("O", " "), "no hole", 3),
        (BEND.replace("+ +", "+-+"), "cannot be reached", 6),
        (BEND.replace("|S  |", "|S   "), "outer wall is open", 4),
        (BEND.replace("|O", " O"), "outer wall is open", 6),
        (BEND.replace("+-+ +", "+-+ +-+"), "ragged", 5),
        (BEND.replace("S", "?"), "cannot stand here", 4),
    ],
)
def test_faults_in_a_drawing(maze, words, line):
    [fault] = faults(f'[falldown.level.case]\nmazes = ["""\n{maze}\n"""]')
    assert words in fault.message and fault.line == line


def test_a_ball_too_wide():
    [fault] = faults(level(ball={"radius": 0.5}))
    assert "too wide" in fault.message and underlined(fault) == "0.5"


def test_high_scores_keep_the_best_with_their_replays_and_survive_damage(home):
    reports = {}
    for floors in range(KEPT + 2, 0, -1):
        session = start(level(floors=floors))
        autoplay(session, GAMES["falldown"].bot)
        reports[floors - 1] = session.report()
        ScoreBook(home / "scores.json").add("mod:case", GAMES["falldown"], session, "Zoë")
    (home / "scores.json").write_text("{")
    book = ScoreBook(home / "scores.json")
    book.mend()
    runs = [read_replay(book.replay_of(score), GAMES).resume() for score in book.table("mod:case")]
    assert [run.report()["score"] for run in runs] == list(range(1, KEPT + 1))  # The fewer floors, the sooner won.
    assert (home / "scores.json.damaged-1").read_text() == "{" and "damaged" in book.notices[0]
    assert len(list((home / "replays").iterdir())) == KEPT
    assert runs[-1].report() == reports[KEPT - 1]


def test_a_stick_holds_the_same_actions_as_keys():
    controls = Controls()
    acted = []
    pads = Gamepads(controls, acted.append)
    for x, y, held in [(0.1, 0, set()), (0.7, 0.7, {"right", "up"}), (0.4, -1, {"right", "down"}), (0, 0, set())]:
        pads.on_stick_motion(None, "leftstick", SimpleNamespace(x=x, y=y))
        assert controls.held == held
    assert acted == ["up", "right", "down"]


def test_tiles_blow_the_ball_and_lift_the_panel_once():
    extra = '[falldown.tile.wind]\nletter = "w"\npush = [0, 60]\n[falldown.tile.jack]\nletter = "j"\nlift = 2'
    text = level(
        "+-+-+-+\n|w j  |\n+-+-+ +\n|O    |\n+-+-+-+",
        tiles=["wind", "jack"],
        extra=extra,
        panel={"speed": 0, "acceleration": 0},
        floors=1,
    )
    session = start(text, "wait 3")
    assert ball(session)[1] > 1 and state(session)["panel"]["gap"] == 3 + 2


@pytest.mark.parametrize(("dawdle", "stars"), [(0, 3), (10, 2), (20, 1)])
def test_a_level_with_an_end_is_ranked_by_its_time(dawdle, stars):
    session = start(
        level("+-+-+\n|S O|\n+-+-+", floors=1, panel=FAR, par=[20, 10]), f"wait {dawdle}; hold right; wait 5"
    )
    outcome = session.game.outcome(session.state)
    assert (outcome.stars, outcome.unit, outcome.lower_is_better) == (stars, "seconds", True)
    assert dawdle < outcome.figure < dawdle + 2 and session.report()["score"] == 1


def test_the_bot_goes_round_belts_that_it_cannot_cross():
    maze = "+-+-+-+-+-+-+\n|S < < < < O|\n+ +-+-+-+-+ +\n|           |\n+-+-+-+-+-+-+"
    session = start(level(maze, floors=1))
    autoplay(session, GAMES["falldown"].bot)
    assert session.status == "won"


@pytest.mark.parametrize(
    ("floors", "moves", "unit_id"),
    [
        (None, "wait 60", "floors"),
        (1, "wait 60", "of-1-floor"),
        (12, "wait 60", "of-12-floors"),
        (1, "hold right; wait 60", "seconds"),
    ],
)
def test_a_units_id_is_that_of_its_released_words(floors, moves, unit_id):
    session = start(level("+-+-+\n|S O|\n+-+-+", floors=floors, panel={"gap": 2, "speed": 0.5}), moves)
    assert session.game.outcome(session.state).unit_id == unit_id
