"""The specials, cells and holes of a Monsters level, in the editor."""

from tests.editor.drafts import Draft, middle

PIECES = '[monsters.special.star]\nletter = "s"\n[monsters.cell.jelly]\nletter = "j"\n[monsters.cell.moss]'


def test_layers_and_holes_leave_a_random_board_random(tmp_path):
    draft = Draft(tmp_path, "monsters", PIECES, rows=3, cols=4)
    draft.use("cell jelly", middle(0, 0), middle(0, 2))
    draft.use("special star", middle(0, 1))
    assert (draft["board"], draft["cells"], draft["specials"]) == (None, "jjj.\n....\n....\n", ".s..\n....\n....\n")
    draft.use("hole", middle(0, 1))
    assert (draft["board"], draft["cells"], draft["specials"]) == (".#..\n....\n....\n", "j.j.\n....\n....\n", None)
    assert draft.subject.level


def test_layers_outlast_resizing_and_the_ring(tmp_path):
    draft = Draft(tmp_path, "monsters", PIECES, board="#..\n...\n...\n", cells=".j.\n...\n..j\n")
    draft.resize(2, 4)
    assert (draft["board"], draft["cells"]) == ("#...\n....\n", ".j..\n....\n")
    board = draft.board()
    board.toggle_ring()
    board.commit()
    draft.use("cell moss", middle(0, 0), middle(0, 1))
    draft.use("cell moss", middle(2, 1))
    assert draft["full_board"].split()[1][1:-1] == "#..."
    assert draft["cells"] == [[".", "j", ".", "."], ["moss", ".", ".", "."]]
    assert draft.subject.level


def test_a_board_keeps_its_size_when_the_layer_that_gave_it_is_erased(tmp_path):
    draft = Draft(tmp_path, "monsters", PIECES, cells="j..\n...\n...\n")
    draft.use("cell jelly", middle(0, 0), erasing=True)
    assert (draft["cells"], draft["rows"], draft["cols"]) == (None, 3, 3)
