"""A level in a workspace of its own, worked by tools with no GUI."""

from editor.model.boards.brood import BroodBoard
from editor.model.boards.falldown import FalldownBoard
from editor.model.boards.linx import LinxBoard
from editor.model.boards.monsters import MonstersBoard
from editor.model.boards.paddletail import PaddletailBoard
from editor.model.subject import Subject
from editor.model.workspace import Workspace
from editor.tools.brood import brood_brushes
from editor.tools.falldown import falldown_brushes
from editor.tools.gestures import Press
from editor.tools.grid_toolbox import GridToolbox
from editor.tools.kit import PENCIL, Kit
from editor.tools.linx import linx_brushes
from editor.tools.linx_toolbox import LinxToolbox
from editor.tools.monsters import monsters_brushes
from editor.tools.paddletail import paddletail_brushes
from engine.core.jobs import Job
from engine.packs.bundling import starter
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.registry import GAMES
from tests.content import case, write

BOARDS = {
    "brood": (BroodBoard, brood_brushes),
    "falldown": (FalldownBoard, falldown_brushes),
    "linx": (LinxBoard, linx_brushes),
    "monsters": (MonstersBoard, monsters_brushes),
    "paddletail": (PaddletailBoard, paddletail_brushes),
}


def middle(row, column):
    return 100 * column + 50, 100 * row + 50


def toolbox_for(board, brushes, kit):
    return (LinxToolbox if isinstance(board, LinxBoard) else GridToolbox)(board, brushes, kit)


def use(brush, board, *points, erasing=False):
    drag(toolbox_for(board, [brush], Kit()), *points, erasing=erasing)


def drag(toolbox, *points, **press):
    first, *rest = points
    gesture = toolbox.begin(Press(first, **press))
    gesture.start()
    for point in rest:
        gesture.drag(point)
        gesture.outlines()
    Job(gesture.finishing()).finish()
    toolbox.board.commit()


class Draft:
    """A game's starter level, with some keys changed."""

    def __init__(self, folder, game, extra="", **keys):
        self.file = write(folder, {"mine.toml": case(game, extra, **{**starter(game), **keys})}) / "mine.toml"
        library = Library(GAMES)
        library.add(self.file)
        self.work = Workspace(library)
        self.key = Key("mine", Name(game, "level", "case"))
        self._board_type, self._brushes = BOARDS[game]
        self.kit = Kit()

    def __getitem__(self, key):
        return self.work.written(self.key).data.get(key)

    @property
    def subject(self):
        return Subject(self.work, self.key)

    @property
    def tools(self):
        return {tool.id: tool for tool in self._brushes(self.subject)}

    def board(self, **settings):
        return self._board_type(self.subject, **settings)

    def use(self, tool_id, *points, erasing=False):
        self.drag(PENCIL, *points, brush=tool_id, erasing=erasing)

    def toolbox(self):
        return toolbox_for(self.board(), self.tools.values(), self.kit)

    def drag(self, tool, *points, brush=None, **press):
        if brush:
            assert brush in self.tools
            self.kit.take_brush(brush)
        self.kit.tool = tool
        drag(self.toolbox(), *points, **press)

    def act(self, action, *arguments, **keywords):
        toolbox = self.toolbox()
        result = getattr(toolbox, action)(*arguments, **keywords)
        toolbox.board.commit()
        return result

    def resize(self, rows, columns):
        board = self.board()
        board.resize(rows, columns)
        board.commit()
