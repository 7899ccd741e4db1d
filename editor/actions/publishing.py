"""Publishing a pack as a zip: it is checked and played first, and no file is replaced unasked or unkept."""

import os
from functools import partial
from pathlib import Path

from editor.actions.files import FileActions
from editor.model.operations import title_of
from editor.model.pack_check import Finding, check_pack
from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, ChoiceField, FileField, Question
from engine.core.errors import UserError
from engine.core.user_files import write_keeping_old
from engine.packs.bundling import zipped
from engine.packs.pack import Pack
from schemas.faults import counted

_MOST_SHOWN = 8
_LONGEST_FINDING = 200


def _target_from(typed: str) -> Path:
    if not typed.strip():
        raise UserError("give the zip a name")
    # Unlike Path's, these take an unknown ~user or too long a name, and leave the refusal to the writing.
    target = os.path.expanduser(typed)  # noqa: PTH111
    if os.path.isdir(target):  # noqa: PTH112
        raise UserError(f"{target} is a folder; add a name for the zip")
    return Path(target).absolute()


class Publishing:
    """Edits are saved first, so the zip holds what the editor shows."""

    def __init__(self, context: Context, files: FileActions) -> None:
        self._context = context
        self._work = context.work
        self._ask = context.questions.ask
        self._files = files

    def publish(self) -> None:
        """Checks the pack that is open, or the designer's only one, or else asks which."""
        file = Path(self._context.selection.file)
        own = [pack for pack in self._work.catalog.packs.values() if not pack.builtin or pack.id in self._files.meant]
        candidates = [pack for pack in own if file.is_relative_to(pack.root)] or own
        if not candidates:
            raise UserError("you have no pack of your own yet; New pack starts one")
        if len(candidates) == 1:
            self._check(candidates[0].id)
            return
        field = ChoiceField("pack", "Pack", {pack.id: pack.title for pack in candidates})
        buttons = [Button("check", "Check it", lambda answers: self._check(answers["pack"])), CANCEL]
        self._ask(Question(title="Publish which pack?", fields=[field], buttons=buttons))

    def _pack(self, pack_id: str) -> Pack:
        if (pack := self._work.catalog.packs.get(pack_id)) is None:
            raise UserError(f"the pack {pack_id} is no longer there")
        return pack

    def _check(self, pack_id: str) -> None:
        self._files.save()
        pack = self._pack(pack_id)
        if self._work.has_unsaved(pack):
            raise UserError(f"not all of {pack.title} is saved")
        levels = sum(name.type == "level" for name in pack.tables)
        self._context.job.start(
            check_pack(self._work, pack),
            doing="Checking",
            then=partial(self._report, pack, levels=levels),
            progress_words=lambda played: f"{min(played, levels)} of {counted(levels, 'level')} played",
        )

    def _report(self, checked: Pack, findings: list[Finding], *, levels: int) -> None:
        if _stamps(self._pack(checked.id)) != _stamps(checked):  # It was edited during the check.
            self._check(checked.id)
        elif findings:
            self._show_findings(checked, findings)
        else:
            self._ask_where(checked.id, words=f"It has no problems, and its {counted(levels, 'level')} can be won.")

    def _show_findings(self, pack: Pack, findings: list[Finding]) -> None:
        errors = sum(finding.is_error for finding in findings)
        lines = [self._line(finding) for finding in findings[:_MOST_SHOWN]]
        if len(findings) > _MOST_SHOWN:
            lines.append(f"and {len(findings) - _MOST_SHOWN} more")
        buttons = [Button("anyway", "Publish anyway", lambda _: self._ask_where(pack.id)), CANCEL]
        if first := findings[0].owner:
            buttons.insert(0, Button("show", "Show the first", lambda _: self._context.selection.choose(first)))
        title = f"{counted(errors, 'error')} and {counted(len(findings) - errors, 'warning')}"
        self._ask(Question(title=title, words="\n\n".join(["Nothing has been written.", *lines]), buttons=buttons))

    def _line(self, finding: Finding) -> str:
        owner = f"{title_of(self._work, finding.owner)}: " if finding.owner else ""
        return f"{owner}{finding.words}"[:_LONGEST_FINDING]

    def _ask_where(self, pack_id: str, *, words: str = "", suggestion: Path | None = None) -> None:
        def publish(answers: Answers) -> None:
            target = _target_from(answers["file"])
            if os.path.lexists(target):
                self._ask_to_replace(pack_id, target)
            else:
                self._write(pack_id, target)

        last = self._context.place.data.published.get(pack_id)
        default = suggestion or last or Path.home() / f"{pack_id}.zip"
        question = Question(
            title=f"Publish {self._pack(pack_id).title}",
            words=f"{words} Players drop the zip on the game's window to install it.".strip(),
            fields=[FileField("file", "File", str(default), endings=(".zip",), is_new=True)],
            buttons=[Button("publish", "Publish", publish), CANCEL],
        )
        self._ask(question)

    def _ask_to_replace(self, pack_id: str, target: Path) -> None:
        # The Enter that gave the name may still be down, so the first button is one that harms nothing.
        buttons = [
            Button("elsewhere", "Choose another name", lambda _: self._ask_where(pack_id, suggestion=target)),
            Button("replace", "Replace", lambda _: self._write(pack_id, target)),
            CANCEL,
        ]
        words = f"{target} is already there. If you replace it, the old file is kept beside it."
        self._ask(Question(title="Replace this file?", words=words, buttons=buttons))

    def _write(self, pack_id: str, target: Path) -> None:
        kept = write_keeping_old(target, zipped(self._pack(pack_id), leaving_out=Path(os.path.realpath(target))))
        self._context.place.change(lambda place: place.published.update({pack_id: str(target)}))
        if kept:
            self._context.status.tell(f"Published to {target.name}. The old file is now {kept.name}")
        else:
            self._context.status.tell(f"Published to {target}")


def _stamps(pack: Pack) -> dict[str, object]:
    return {name: file.stamp for name, file in pack.files.items()}
