"""Most boards are one row. A bird is written `kind@column`, an egg `kind@column` or `kind@column:turns`."""

import json
from pathlib import Path
from random import Random

import pytest

from engine.core.errors import IllegalMove
from engine.core.jobs import Job
from engine.core.parts import THINKING
from engine.core.replay import read_replay, recording, sealed
from engine.core.storage import write_stored
from engine.games.brood.bot import hints, player
from engine.games.brood.bot.hints import hint
from engine.games.brood.generator.level_text import keys_of, text_of
from engine.games.brood.generator.puzzle_maker import generate
from engine.games.brood.generator.requests import recipes, request_for
from engine.games.brood.rules import grading, solver
from engine.registry import GAMES
from schemas import brood
from tests.content import SHIPPED, case, catalog_of, faults, start, state, underlined, write
from tests.games.brood.plain import BIRDS, EGGS, fewest_by_moves, level_too_deep_to_solve, random_level

MODDERS = (Path(__file__).parent / "modders.toml").read_text()


def level(birds, eggs, grid=".....", **keys):
    def placed(text):
        for word in text.split():
            kind, column, *turns = word.replace(":", "@").split("@")
            yield {"kind": kind, "at": [0, int(column)]} | ({"turns": int(turns[0])} if turns else {})

    return case("brood", MODDERS, grid=grid, birds=list(placed(birds)), eggs=list(placed(eggs)), **keys)


def shown(session):
    birds = (f"{bird['kind']}@{bird['at'] and bird['at'][1]}" for bird in state(session)["birds"])
    eggs = (f"{egg['kind']}@{egg['at'][1]}:{egg['turns']}" for egg in state(session)["eggs"])
    return " ".join(birds), " ".join(eggs)


@pytest.mark.parametrize(
    ("birds", "eggs", "moves", "after", "status"),
    [
        ("plain@0", "simple@3", "fly 0 east 3", ("plain@3", ""), "won"),
        ("plain@0 plain@1", "simple@2:2", "fly 0 east 2; fly 1 west 1", ("plain@2 plain@0", ""), "won"),
        ("plain@0", "small@1 simple@2", "fly 0 east 1", ("plain@1 small@2", "simple@2:1"), "playing"),
        ("plain@0 plain@2", "small@1", "fly 0 east 1", ("plain@1 plain@2", "small@1:0"), "playing"),
        ("plain@0 plain@2", "small@1", "fly 0 east 1; fly 1 east 1", ("plain@1 plain@3 small@2", ""), "won"),
        ("plain@0", "small@4", "fly 0 east 4", ("plain@4", "small@4:0"), "playing"),
        ("plain@0", "big@1 small@1 simple@1", "fly 0 east 1", ("plain@1 big@2", "small@1:0"), "playing"),
        ("thief@0", "simple@0:5 tough@2:5", "fly 0 east 2", ("thief@2", "tough@2:4 simple@2:4"), "playing"),
        ("pusher@0", "simple@1 tough@2", "fly 0 east 1", ("pusher@1", "tough@2:1 simple@2:1"), "playing"),
        ("pusher@0", "simple@4", "fly 0 east 4", ("pusher@4", ""), "won"),
        ("pregnant@0", "simple@1:2", "fly 0 east 1", ("pregnant@1", "simple@1:1 pregnant@1:1"), "playing"),
        ("clumsy@0", "wrong@1 simple@1", "fly 0 east 1", ("clumsy@1", ""), "won"),
        ("hostile@0", "simple@1:2", "fly 0 east 1", ("hostile@1", "simple@1:1"), "playing"),
        ("hostile@0", "simple@1", "fly 0 east 1", ("hostile@1", ""), "lost"),
        ("plain@0 plain@4", "tough@1 simple@1", "fly 0 east 1", ("plain@None plain@4", "simple@1:1"), "playing"),
        ("plain@0", "tough@1 simple@2", "fly 0 east 1", ("plain@None", "simple@2:1"), "lost"),
        ("plain@0", "simple@1 chocolate@1:9", "fly 0 east 1", ("plain@1", ""), "lost"),
        ("plain@0", "simple@1 wrong@1", "fly 0 east 1", ("plain@1", ""), "lost"),
        ("plain@0", "dancer@2 dancer@2 small@2", "fly 0 east 2", ("plain@2 small@1", ""), "won"),
        ("plain@0", "clumsy@1 thorn@2", "fly 0 east 1; fly 0 west 1", ("plain@0 clumsy@2", ""), "won"),
        ("small-thief@0", "simple@0:3", "fly 0 east 1", ("small-thief@1", "simple@1:2"), "playing"),
        ("oaf@0", "simple@1 simple@1", "fly 0 east 1", ("oaf@1", ""), "playing"),
        ("cuckoo@0", "simple@1:3", "fly 0 east 1", ("cuckoo@1", "wrong@1:2"), "playing"),
        ("plain@0", "stinker@3", "fly 0 east 3", ("plain@3 plain@4", ""), "won"),
    ],
)
def test_a_turn(birds, eggs, moves, after, status):
    session = start(level(birds, eggs), moves)
    assert (shown(session), session.status) == (after, status)


@pytest.mark.parametrize(
    ("birds", "eggs", "reach", "illegal", "rule"),
    [
        ("plain@0 plain@1", "simple@4", [3, 4], "fly 0 east 1", "another bird"),
        ("plain@0", "simple@4", [1, 3, 4], "fly 0 east 2", "gap"),
        ("plain@0", "simple@4", [1, 3, 4], "fly 0 west 1", "leaves the board"),
        ("plain@0", "simple@4", [1, 3, 4], "fly 0 south-east 1", "flies only north"),
        ("plain@0", "simple@4", [1, 3, 4], "wait", "no passing"),
        ("plain@0", "simple@4", [1, 3, 4], "fly 1 east 1", "no bird 1"),
        ("plain@0 big@3", "simple@4", [1], "fly 0 east 4", "fly over the big bird"),
        ("small@0", "simple@4", [1], "fly 0 east 3", "at most 1 cell"),
        ("skipper@0", "simple@4", [1], "fly 0 east 3", "at most 2 cells"),
        ("loyal@0 plain@3", "simple@0:2", [], "fly 0 east 1", "holds an egg"),
        ("speedy@0", "thorn@4", [3], "fly 0 east 1", "farthest"),
        ("plain@0", "smelly@4", [1, 4], "fly 0 east 3", "smelly egg"),
        ("plain@0", "stinker@4", [1, 4], "fly 0 east 3", "stinker egg"),
        ("plain@0", "thorn@4", [1, 3], "fly 0 east 4", "thorn egg"),
    ],
)
def test_flights(birds, eggs, reach, illegal, rule):
    session = start(level(birds, eggs, "..#.."))
    assert [move for move in state(session)["legal"] if move.startswith("fly 0")] == [f"fly 0 east {n}" for n in reach]
    with pytest.raises(IllegalMove, match=rule):
        session.play(illegal)


def test_diagonal_flight_waiting_and_the_limit_of_moves():
    session = start(level("queen@0", "simple@2:9", "...\n...\n...", allow_wait=True, max_moves=2), "fly 0 south-east 2")
    assert state(session)["birds"] == [{"kind": "queen", "at": [2, 2], "facing": "east"}]
    session.play("wait")
    assert (session.status, state(session)["legal"]) == ("lost", [])
    assert start(level("plain@0", "simple@1", max_moves=1), "fly 0 east 1").status == "won"


def test_a_saved_game_carries_on(tmp_path):
    session = start(level("plain@0", "small@1 simple@3"), "fly 0 east 1")
    write_stored(tmp_path / "save", sealed(recording(GAMES["brood"], session, with_state=True)))
    resumed = read_replay(tmp_path / "save", GAMES).resume()
    resumed.play("fly 1 east 1")
    assert resumed.status == "won"
    assert resumed.undo() and resumed.state == session.state


@pytest.mark.parametrize(
    ("text", "words", "marked"),
    [
        (level("plain@0", "simple@1", "...\n..\n..."), "ragged", "."),
        (level("plain@0", "simple@1", "..x"), '"x" is not a cell', "x"),
        (level("plain@0", "simple@1", "." * 65), "limit of 64", '"' + "." * 65 + '"'),
        (level("plain@2 big@2", "simple@1"), "two birds", "[0, 2]"),
        (level("plain@2", "simple@1", "..#"), "on a gap", "[0, 2]"),
        (level("plain@0", "simple@7"), "off the board", "[0, 7]"),
        (level("plain@0", "simple@1 wrong@2 chocolate@3", hatch=2), "only 1 egg", "2"),
        (level("theif@0", "simple@1"), 'did you mean "thief"?', '"theif"'),
    ],
)
def test_faults(text, words, marked):
    [fault] = faults(text)
    assert words in fault.to_json()["message"] and underlined(fault) == marked


def test_a_layer_may_be_asked_for_more_eggs_than_there_are():
    assert faults(level("pregnant@0 plain@1", "", hatch=3)) == []


@pytest.mark.parametrize("block", range(6))
def test_the_solver_agrees_with_a_plain_search(block):
    birds = [*BIRDS, "small-thief", "skipper", "queen", "oaf", "cuckoo", "hen", "healer"]
    verdicts = set()
    for seed in range(block * 60, block * 60 + 60):
        random = Random(seed)
        text = random_level(
            random,
            bird_kinds=["plain", *random.sample(birds, 2)],
            egg_kinds=["simple", *random.sample([*EGGS, "stinker", "spell"], 4)],
            size=random.choice([(2, 3), (3, 3), (1, 6)]),
            birds=random.randint(1, 3),
            eggs=4,
            hatch=random.randint(2, 4),
            moves=4,
            stacked=True,
            allow_wait=seed % 4 == 0,
            extra=MODDERS,
        )
        if catalog_of(text).problem("mod:case"):
            continue
        session = start(text)
        found = solver.solve(session.game.board, 60)
        assert (len(found.moves) or None) == fewest_by_moves(session.game), text
        session.play_all(found.moves)
        assert (session.status == "won") == (found.verdict == "solved")
        verdicts.add(found.verdict)
    assert verdicts == {"solved", "unsolvable"}


def test_running_out_of_time_or_memory_is_never_called_unsolvable():
    board = start(level_too_deep_to_solve()).game.board
    assert solver.solve(board, 0).verdict == "timeout"
    assert solver.finish(solver.search(board, board.start, None, memory=10**5), 60).verdict == "timeout"


def test_a_hint_gives_up_within_its_own_memory(monkeypatch):
    monkeypatch.setattr(hints, "MEMORY", 10**5)
    job = Job(hint(start(level_too_deep_to_solve()).game, []))
    assert all(positions < 1000 for positions in job)
    assert job.result.solution.verdict == "timeout"


def test_finish_carries_on_where_it_stopped():
    def work():
        yield from range(3)
        return "done"

    steps = work()
    assert [solver.finish(steps, 0) for _ in range(4)] == [None, None, None, "done"]


def test_the_bot_pauses_while_it_searches_and_gives_up_in_the_end(monkeypatch):
    session = start(level_too_deep_to_solve())
    monkeypatch.setattr(player, "SECONDS", 0.3)
    thinking = Job(player.think(session.game, session.state, 0))
    assert set(thinking) == {THINKING}
    assert "may still be winnable" in thinking.result


@pytest.mark.parametrize(
    ("moves", "stars"),
    [
        ("fly 0 east 4", 3),
        ("fly 0 east 1; fly 0 east 3", 2),
        ("fly 0 east 1; fly 0 east 1; fly 0 east 2", 1),
    ],
)
def test_a_win_is_graded_by_a_search_that_can_be_done_before_the_last_move(moves, stars, monkeypatch):
    *first, last = moves.split(";")
    session = start(level("plain@0", "simple@4"), ";".join(first))
    session.game.prepare_outcome(session.state, seconds=60)
    monkeypatch.delattr(grading, "plain_search")
    session.play(last)
    for _ in range(2):
        outcome = session.game.outcome(session.state)
        assert (outcome.stars, outcome.unit_id, outcome.details[-1]) == (stars, "moves", ("Fewest possible", "1"))


def test_a_hint_gives_a_shortest_win_or_how_far_to_undo():
    game = start(level("clumsy@0 plain@4", "simple@1", max_moves=5)).game
    assert solver.finish(hint(game, []), 60) == (0, ("solved", ("fly 1 west 3",)))
    assert solver.finish(hint(game, ["fly 0 east 2", "fly 0 west 1", "fly 1 west 1"]), 60).undo == 2


@pytest.mark.parametrize("kind", ["thief", "smelly", "dancer"])
def test_a_generated_level_is_as_asked_and_all_of_it_matters(kind):
    request = request_for(SHIPPED, recipes(SHIPPED)[0], 3, names=[kind], size=(3, 4), length=4)
    made = solver.finish(generate(request, 3), 120)
    text = text_of(keys_of(made), game="brood", name="case", title="Case")
    game = start(text).game
    assert (game.board.rows, game.board.columns, fewest_by_moves(game)) == (3, 4, 4)
    disarmed = f"[brood.{'bird' if kind in BIRDS else 'egg'}.{kind}]\n"
    assert fewest_by_moves(start(text + disarmed).game) != 4
    lines = text.split("\n")
    for line in (line for line in lines if "facing" in line and len(game.board.spec.birds) > 1):
        assert fewest_by_moves(start("\n".join(other for other in lines if other != line)).game) != 4


def test_the_commands(tumblebox, tmp_path):
    file = tmp_path / "My puzzle.toml"
    assert (
        "tried" in tumblebox("generate", "brood", "-o", file, "--kinds", "small", "--size", "3x3", "--length", 3).stderr
    )
    found = json.loads(tumblebox("solve", file).stdout)
    assert (found["verdict"], len(found["moves"])) == ("solved", 3)
    assert json.loads(tumblebox("sim", file, "--moves", ";".join(found["moves"])).stdout)["status"] == "won"
    write(tmp_path, {"no.toml": level("clumsy@0", "simple@1")})
    assert json.loads(tumblebox("solve", tmp_path / "no.toml").stdout) == {"verdict": "unsolvable", "moves": []}
    assert "unsolvable" in tumblebox("check", "--play", tmp_path / "no.toml", status=1).stderr
    for arguments, words in [
        (["--kinds", "theif"], '"thief"?'),
        (["--size", "1x1"], "too small"),
        (["--size", "1x2", "--length", 30, "--timeout", 1], "longest"),
    ]:
        assert words in tumblebox("generate", "brood", "-o", tmp_path / "x.toml", *arguments, status=1).stderr
    assert not (tmp_path / "x.toml").exists()


def test_the_campaign_has_every_kind_and_a_fewest_for_every_level():
    levels = [SHIPPED.level(listing.id).spec for listing in SHIPPED.listings if listing.game == "brood"]
    assert len(levels) >= 50 and all(spec.fewest and spec.about for spec in levels)
    assert {bird.kind for spec in levels for bird in spec.birds} == SHIPPED.every("brood", brood.Bird).keys()
    assert {egg.kind for spec in levels for egg in spec.eggs} == SHIPPED.every("brood", brood.Egg).keys()
