"""A level in a workspace of its own, worked by tools with no GUI."""

from editor.model.boards.brood import BroodBoard
from editor.model.boards.falldown import FalldownBoard
from editor.model.boards.linx import LinxBoard
from editor.model.boards.monsters import MonstersBoard
from editor.model.boards.paddletail import PaddletailBoard
from editor.model.subject import Subject
from editor.model.workspace import Workspace
from editor.tools.brood import brood_tools
from editor.tools.falldown import falldown_tools
from editor.tools.linx import linx_tools
from editor.tools.monsters import monsters_tools
from editor.tools.paddletail import paddletail_tools
from editor.tools.tool import Press
from engine.packs.bundling import starter
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from tests.content import case, write

BOARDS = {
    "brood": (BroodBoard, brood_tools),
    "falldown": (FalldownBoard, falldown_tools),
    "linx": (LinxBoard, linx_tools),
    "monsters": (MonstersBoard, monsters_tools),
    "paddletail": (PaddletailBoard, paddletail_tools),
}


def use(tool, board, *points, erasing=False):
    first, *rest = points
    gesture = tool.begin(board, Press(first, erasing=erasing))
    gesture.start()
    for point in rest:
        gesture.drag(point)
    gesture.finish()
    board.commit()


class Draft:
    """A game's starter level, with some keys changed."""

    def __init__(self, folder, game, extra="", **keys):
        self.file = write(folder, {"mine.toml": case(game, extra, **{**starter(game), **keys})}) / "mine.toml"
        library = Library(GAMES)
        library.add(self.file)
        self.work = Workspace(library)
        self.key = Key("mine", Name(game, "level", "case"))
        self._board_type, self._tools = BOARDS[game]

    def __getitem__(self, key):
        return self.work.written(self.key).data.get(key)

    @property
    def subject(self):
        return Subject(self.work, self.key)

    @property
    def tools(self):
        return {tool.id: tool for tool in self._tools(self.subject)}

    def board(self, **settings):
        return self._board_type(self.subject, **settings)

    def use(self, tool_id, *points, erasing=False):
        use(self.tools[tool_id], self.board(), *points, erasing=erasing)

    def resize(self, rows, columns):
        board = self.board()
        board.resize(rows, columns)
        board.commit()
