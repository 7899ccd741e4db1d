"""Undo and redo, which also go to what they have changed."""

from editor.model import operations
from editor.state.context import Context
from engine.packs.catalog import Catalog


class HistoryActions:
    """Each says in the toolbar what it did."""

    def __init__(self, context: Context) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status

    def undo(self) -> None:
        """Takes back the last edit."""
        before = self._work.catalog
        if self._work.undo():
            self._show_change("Undid a change", before)
        else:
            self._status.tell("Nothing to undo")

    def redo(self) -> None:
        """Makes it again."""
        before = self._work.catalog
        if self._work.redo():
            self._show_change("Redid a change", before)
        else:
            self._status.tell("Nothing to redo")

    def _show_change(self, words: str, before: Catalog) -> None:
        changed = operations.changed_since(self._work, before)
        if changed and self._selection.key not in changed:
            self._selection.choose(changed[0])
        key = self._selection.key
        self._status.tell(f"{words} to {operations.title_of(self._work, key)}" if changed and key else words)
