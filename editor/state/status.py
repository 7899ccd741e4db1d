"""What the editor says of what has happened: in its toolbar, and in the log of `--verbose`."""

import sys

from editor.model.workspace import Workspace
from engine.core.errors import plain


class Status:
    """A message stands until the next edit, or until the designer goes elsewhere."""

    def __init__(self, work: Workspace, *, verbose: bool) -> None:
        self.verbose = verbose
        self._work = work
        self._message = ""
        self._said_at: int | None = None
        """The version of the workspace that the message speaks of."""

    @property
    def message(self) -> str:
        """What the toolbar shows."""
        if self._said_at != self._work.version:
            self.show("Not saved" if self._work.unsaved else "")
        return self._message

    def show(self, words: str) -> None:
        """Says something in the toolbar alone."""
        self._message = words
        self._said_at = self._work.version

    def forget(self) -> None:
        """Drops the message."""
        self._said_at = None

    def tell(self, words: str) -> None:
        """Says something in the toolbar and the log."""
        self.show(words)
        self.log(words)

    def log(self, line: str) -> None:
        """Writes a line for `--verbose`."""
        if self.verbose:
            print(f"[editor] {plain(line)}", file=sys.stderr, flush=True)
