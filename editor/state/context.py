"""The state that every action and panel works with."""

from editor.model.workspace import Workspace
from editor.state.questions import Questions
from editor.state.selection import Selection
from editor.state.status import Status


class Context:
    """It holds no widget and no action, so actions and panels need not know each other."""

    def __init__(self, work: Workspace, *, verbose: bool = False) -> None:
        self.work = work
        self.status = Status(work, verbose=verbose)
        self.selection = Selection(work, self.status)
        self.questions = Questions()
