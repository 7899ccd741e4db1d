"""What the docs and the first release promise of Monsters."""

from importlib import import_module

from tests.content import case, start, state
from tests.manual import DOCS, examples_in

RULES = '[monsters.rules.mine]\nno_match = "keep"\nrefill = "in-place"\n'


def with_the_bomb(board, moves):
    examples = examples_in(DOCS / "rules.md")
    [bomb] = [example for example in examples if "[monsters.kind.bomb]" in example]
    return start(case("monsters", RULES + bomb, rules="mine", board=board, drops="ghi" * 4), moves)


def test_a_matched_bomb_clears_its_row_and_scores_for_its_fuse():
    session = with_the_bomb("xxcxd\ncdefc", "swap 1,0 1,1; swap 0,2 0,3")
    assert state(session)["board"] == ["ghigh", "dcefc"]
    assert session.state.score == 5 * 10 + 50 * 4


def test_a_bomb_spoils_three_neighbours_at_the_fifth_move():
    board = "cdefc\nexdcd\nfcefe"
    assert "b" not in "".join(state(with_the_bomb(board, "swap 0,3 0,4;" * 4))["board"])
    session = with_the_bomb(board, "swap 0,3 0,4;" * 5)
    after = state(session)
    assert "".join(after["board"]).count("b") + 3 * after["by_kind"]["b"] == 3
    assert after["own_counters"]["fuse"] == [{"at": [1, 1], "value": 5}]


def test_events_keep_their_released_names_and_attributes():
    released = import_module("engine.games.monsters.state")
    session = start(case("monsters", RULES, rules="mine", board="aaba\ncdec", drops="ghi"))
    before = released.look(session.state)
    moved, cleared, refilled = session.play("swap 0,2 0,3")
    assert isinstance(session.state, released.State)
    assert isinstance(moved, released.Moved) and isinstance(moved.after, released.Look) and moved.before == before
    assert isinstance(cleared, released.Cleared) and isinstance(refilled, released.Refilled)
    assert (cleared.runs, cleared.cells, cleared.wave, cleared.earned) == ([range(7, 10)], {7, 8, 9}, 1, False)
    assert released.Dealt._fields == ("after",)
