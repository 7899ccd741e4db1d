import pytest

from editor.model.boards.reading import TooFaulty
from tests.content import start
from tests.editor.drafts import Draft

KINDS = '[falldown.thing.rock]\nletter = "r"\nsolid = true\n[falldown.tile.rug]\nletter = "r"\n'
MAZE = "+-+-+-+\n|S   O|\n+-+-+-+\n"


def test_a_thing_is_laid_listed_and_kept_through_resizing(tmp_path):
    draft = Draft(tmp_path, "falldown", KINDS, mazes=[MAZE])
    draft.use("thing rock", (150, 50))
    draft.resize(1, 4)
    assert (draft["mazes"], draft["things"]) == (["+-+-+-+-+\n|S R O  |\n+-+-+-+-+\n"], ["rock"])
    assert "Rock" in {piece.title for piece in map(draft.board().piece_in, draft.board().cells()) if piece}
    with pytest.raises(TooFaulty, match="already means Rock"):
        draft.use("tile rug", (350, 50))


def test_a_random_floor_shows_what_the_game_scatters(tmp_path):
    draft = Draft(tmp_path, "falldown", KINDS, mazes=[], rows=6, cols=6, scatter=[{"kind": "rock", "count": 3}])
    floor = start(draft.file.read_text(), seed=7).state.floors[1]
    board = draft.board(number=1, seed=7)
    assert [board.mark_in(floor.cell_of(number)) for number in floor.things] == ["R"] * 3
