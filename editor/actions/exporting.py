"""Exporting a pack as a zip, without replacing a file unasked or unkept."""

import os
from pathlib import Path

from editor.actions.files import FileActions
from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, Question, TextField
from engine.core.errors import UserError
from engine.core.user_files import write_keeping_old
from engine.packs.bundling import zipped


def _target_from(typed: str) -> Path:
    if not typed.strip():
        raise UserError("give the zip a name")
    # Unlike Path's, these take an unknown ~user or too long a name, and leave the refusal to the writing.
    target = os.path.expanduser(typed)  # noqa: PTH111
    if os.path.isdir(target):  # noqa: PTH112
        raise UserError(f"{target} is a folder; add a name for the zip")
    return Path(target)


class ExportActions:
    """Edits are saved first, so the zip holds what the editor shows."""

    def __init__(self, context: Context, files: FileActions) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._ask = context.questions.ask
        self._files = files

    def export(self) -> None:
        """Writes the chosen definition's pack."""
        pack_id = self._selection.require_key().pack
        self._ask_where(pack_id, Path.home() / f"{pack_id}.zip")

    def _ask_where(self, pack_id: str, suggestion: Path) -> None:
        def export(answers: Answers) -> None:
            target = _target_from(answers["file"])
            self._files.save()
            if os.path.lexists(target):
                self._ask_to_replace(pack_id, target)
            else:
                self._write(pack_id, target)

        fields = [TextField("file", "File", str(suggestion))]
        self._ask(Question(title="Export as zip", fields=fields, buttons=[Button("export", "Export", export), CANCEL]))

    def _ask_to_replace(self, pack_id: str, target: Path) -> None:
        # The Enter that gave the name may still be down, so the first button is one that harms nothing.
        buttons = [
            Button("elsewhere", "Choose another name", lambda _: self._ask_where(pack_id, target)),
            Button("replace", "Replace", lambda _: self._write(pack_id, target)),
            CANCEL,
        ]
        words = f"{target} is already there. If you replace it, the old file is kept beside it."
        self._ask(Question(title="Replace this file?", words=words, buttons=buttons))

    def _write(self, pack_id: str, target: Path) -> None:
        if (pack := self._work.catalog.packs.get(pack_id)) is None:
            raise UserError(f"the pack {pack_id} is no longer there")
        kept = write_keeping_old(target, zipped(pack, leaving_out=Path(os.path.realpath(target))))
        if kept:
            self._status.tell(f"Exported to {target.name}. The old file is now {kept.name}")
        else:
            self._status.tell(f"Exported to {target}")
