"""Saving, recovering and quitting, and the questions that keep a file from being changed unasked."""

from pathlib import Path

from editor.actions.history import HistoryActions
from editor.model import operations
from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, Question
from engine.packs.pack import Pack

_MOST_FILES_SHOWN = 10


class FileActions:
    """Nothing is saved while an edit to a built-in pack has yet to be asked about."""

    def __init__(self, context: Context, history: HistoryActions) -> None:
        self.meant: set[str] = set()
        """The built-in packs that the designer means to change."""
        self.quitting = False
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._ask = context.questions.ask
        self._history = history

    def save(self) -> None:
        """Saves everything."""
        if not self._unmeant():
            self._work.save()
        self._status.tell("Not all is saved" if self._work.unsaved else "Saved")

    def quit(self) -> None:
        """Ends, after asking about unsaved edits."""

        def save_and_quit(_: Answers) -> None:
            self.save()
            self.quitting = not self._work.unsaved

        def discard(_: Answers) -> None:
            self.quitting = True

        if not self._work.unsaved:
            self.quitting = True
            return
        names = "\n".join(Path(path).name for path in self._work.unsaved[:_MOST_FILES_SHOWN])
        buttons = [Button("save", "Save and quit", save_and_quit), Button("discard", "Discard", discard), CANCEL]
        self._ask(Question(title="Unsaved changes", words=names, buttons=buttons))

    def offer_recovery(self) -> None:
        """Offers back the unsaved work of an editor that was killed, if there is any."""

        def restore(_: Answers) -> None:
            before = self._work.catalog
            self._work.recover(wanted=True)
            if changed := operations.changed_since(self._work, before):
                self._selection.choose(changed[0])

        if orphans := self._work.orphans():
            names = "\n".join(Path(path).name for texts in orphans.values() for path in texts)
            buttons = [
                Button("restore", "Restore", restore),
                Button("discard", "Discard", lambda _: self._work.recover(wanted=False)),
                Button("later", "Later"),
            ]
            words = f"The editor ended without saving:\n{names}"
            self._ask(Question(title="Unsaved work was found", words=words, buttons=buttons))

    def raise_concerns(self) -> None:
        """Passes on a warning, and asks about a file that has changed on disk too, or an edit to a built-in pack."""
        if self._work.warnings:
            self._ask(Question(title="Warning", words=self._work.warnings.pop(0)))
        if self._work.conflicts:
            self._ask_about_conflict(self._work.conflicts[0])
        if packs := self._unmeant():
            self._ask_about_built_in(packs[0])

    def _unmeant(self) -> list[Pack]:
        packs = (pack for pack in self._work.catalog.packs.values() if pack.builtin and pack.id not in self.meant)
        return [pack for pack in packs if self._work.has_unsaved(pack)]

    def _ask_about_conflict(self, path: str) -> None:
        buttons = [
            Button("load", "Load the file", lambda _: self._work.settle(path, keep_mine=False)),
            Button("keep", "Keep my edits", lambda _: self._work.settle(path, keep_mine=True)),
        ]
        words = f"{Path(path).name} has changed on disk, and has unsaved edits here."
        self._ask(Question(title="Changed outside the editor", words=words, buttons=buttons))

    def _ask_about_built_in(self, pack: Pack) -> None:
        buttons = [
            Button("undo", "Take it back", lambda _: self._history.undo()),
            Button("keep", "Keep it", lambda _: self.meant.add(pack.id)),
        ]
        words = f"Saving this would change {pack.title} itself. Duplicate (Ctrl+D) makes a copy in a pack of your own."
        self._ask(Question(title="This is a built-in pack", words=words, buttons=buttons))
