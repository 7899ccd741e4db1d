"""What is chosen, and on which page it is shown."""

from enum import Enum

from editor.model.judging import BotRun
from editor.model.subject import Subject
from editor.model.workspace import DETAILS, Workspace
from editor.state.status import Status
from engine.core.errors import UserError
from engine.packs.diagnostics import Diagnostic
from engine.packs.names import Key
from engine.packs.pack import Table
from schemas.gameless import NO_GAME

_MOST_TABS = 8


class Page(Enum):
    """A way to show the chosen definition. Each value is an id."""

    CANVAS = "canvas"
    TABLE = "table"
    TEXT = "text"
    RULES = "rules"
    RUN = "run"
    COOKBOOK = "cookbook"


class Selection:
    """Either a definition is chosen, or a file that is shown as text, or nothing."""

    def __init__(self, work: Workspace, status: Status) -> None:
        self.key: Key | None = None
        self.page = Page.CANVAS
        self.sought: Diagnostic | None = None
        """A problem that the panels are to lead to, when they are next built."""
        self.visits = 0
        """How often the designer has gone somewhere, even to where they were."""
        self.watched: BotRun | None = None
        """The run of the chosen level that the Run page shows."""
        self._tabs: dict[Key, int] = {}
        """In the order in which they were opened, each with the number of its last visit."""
        self._text_file = ""
        self._work = work
        self._status = status

    @property
    def table(self) -> Table | None:
        """The chosen definition as it is written, if it is still there."""
        return self._work.table(self.key) if self.key else None

    @property
    def file(self) -> str:
        """The file that is open, or nothing."""
        table = self.table
        return table.document.file if table else self._text_file

    @property
    def tabs(self) -> list[Key]:
        """The definitions that are open. One that has been renamed comes back with an undo."""
        return [key for key in self._tabs if self._work.table(key)]

    def subject(self) -> Subject | None:
        """The chosen definition as it is now, if it can be read."""
        table = self.table
        return Subject(self._work, self.key) if self.key and table and table.data is not None else None

    def require_key(self) -> Key:
        """The chosen definition, or raises a UserError."""
        if self.key is None or self.table is None:
            raise UserError("choose a definition in the tree first")
        return self.key

    def choose(self, key: Key) -> None:
        """Goes to a definition."""
        if key != self.key:
            self.watched = None
        self.key = key
        self._text_file = ""
        if self.page is not Page.TABLE or key.name.type == "level" or key.name.game == NO_GAME:
            self.page = Page.CANVAS
        self.visits += 1
        self._tabs[key] = self.visits
        if len(self.tabs) > _MOST_TABS:
            del self._tabs[min(self.tabs, key=self._tabs.__getitem__)]
        self._status.forget()
        self._status.log(f"chose {key.ref}")

    def close_tab(self, key: Key) -> None:
        """If it was the chosen one, goes to the one that was visited before it."""
        self._tabs.pop(key, None)
        self.visits += 1
        if key == self.key:
            self.key = None
            self.page = Page.CANVAS
            if self.tabs:
                self.choose(max(self.tabs, key=self._tabs.__getitem__))

    def next_tab(self, by: int) -> None:
        """Goes to a neighbouring tab."""
        tabs = self.tabs
        if self.key in tabs:
            self.choose(tabs[(tabs.index(self.key) + by) % len(tabs)])

    def watch(self, run: BotRun) -> None:
        """Turns to a run of the chosen level."""
        self.watched = run
        self.page = Page.RUN

    def open_text(self, file: str) -> None:
        """Goes to a file that holds no definition, or that does not parse."""
        self.key = None
        self._text_file = file
        self.page = Page.TEXT
        self.visits += 1

    def turn_to(self, page: Page) -> None:
        """Shows the same definition on another page."""
        self.page = page

    def lead_to(self, problem: Diagnostic) -> None:
        """Goes to the definition that has a problem, or else to its file."""
        owners = (
            Key(pack.id, name)
            for pack in self._work.catalog.packs.values()
            for name, table in [*pack.all_tables.items(), (DETAILS, self._work.written(Key(pack.id, DETAILS)))]
            if table.document.file == problem.file and table.path == problem.path[: len(table.path)]
        )
        if key := next(owners, None):
            self.choose(key)
        else:
            self.open_text(problem.file)
        self.sought = problem
