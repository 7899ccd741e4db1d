"""Running `check --play` on a saved pack, in another process."""

import json
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from editor.model.campaign_edits import CAMPAIGN
from editor.model.problem_words import words_of
from editor.model.workspace import DETAILS, Workspace
from engine.core.errors import UserError
from engine.core.jobs import Work
from engine.packs.names import Key
from engine.packs.pack import Pack
from schemas.faults import Fault

_SECONDS_BETWEEN_LOOKS = 0.02


class Finding(NamedTuple):
    """An error or a warning."""

    is_error: bool
    words: str
    owner: Key | None
    """The definition that it is in."""


def check_pack(work: Workspace, pack: Pack) -> Work[int, list[Finding]]:
    """Errors come first. It reports how many levels have been played."""
    command = work.library.command("check", "--play", "--format", "json", str(pack.root))
    with TemporaryDirectory() as folder:
        report = Path(folder, "report")
        log = Path(folder, "log")
        with report.open("wb") as out, log.open("wb") as said:
            process = subprocess.Popen(command, stdout=out, stderr=said, stdin=subprocess.DEVNULL)
        try:
            while process.poll() is None:
                yield log.read_bytes().count(b"\n")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_BETWEEN_LOOKS)
        finally:
            process.kill()
            process.wait()
        if not report.stat().st_size:
            last_words = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise UserError(f"the check ended with status {process.returncode}, and no report. {last_words}")
        found = json.loads(report.read_bytes())["diagnostics"]
    findings = [_finding(work, pack, reported) for reported in found]
    return sorted(findings, key=lambda finding: not finding.is_error)


def _finding(work: Workspace, pack: Pack, reported: dict[str, Any]) -> Finding:
    owner = _owner(work, pack, reported["file"], reported["line"] or 0)
    # The report does not say which chapter a fault is in, but the editor's own check of the campaign does.
    known = work.catalog.diagnose(owner) if owner and owner.name.type == CAMPAIGN else []
    words = next((words_of(problem) for problem in known if problem.to_json() == reported), reported["message"])
    return Finding(reported["severity"] == "error", _without_command(words), owner)


def _without_command(message: str) -> str:
    """Without the command that shows a lost run, as the verdict has a button for that."""
    return message.partition("; watch it with")[0]


def _owner(work: Workspace, pack: Pack, file: str, line: int) -> Key | None:
    """The last definition of a file that begins at or above a line."""
    tables = {DETAILS: work.written(Key(pack.id, DETAILS)), **pack.all_tables}
    in_file = {name: table for name, table in tables.items() if Path(table.document.file) == Path(file).absolute()}
    starts = {table.place(Fault("")).line: name for name, table in in_file.items()}
    above = [start for start in starts if start <= line]
    return Key(pack.id, starts[max(above)]) if above else None
