"""The state that every action and panel works with."""

from editor.model.judging import Verdict
from editor.model.last_place import last_place
from editor.model.ratings import Ratings
from editor.model.studio import Studio
from editor.model.workspace import Workspace
from editor.state.drawing import Drawing
from editor.state.long_job import LongJob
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
        self.drawing = Drawing()
        self.job = LongJob(self.status)
        self.place = last_place()
        self.studio = Studio(work)
        self.ratings = Ratings()
        self.verdict = Verdict("")
        """On the chosen level."""
        self.is_listing_commands = False

    def close(self) -> None:
        """Ends on purpose, with all that runs in the background."""
        self.job.stop()
        self.studio.close()
        self.ratings.close()
        self.work.close()
