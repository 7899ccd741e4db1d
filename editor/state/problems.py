"""The problems that are listed for what is chosen."""

from dataclasses import dataclass
from pathlib import Path

from editor.model.workspace import Workspace
from editor.state.selection import Selection
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.media_warnings import media_warnings
from schemas.faults import KeyPath

_CHECKED_WHOLE = 200
"""In a pack of more definitions than this, only the open file is checked after an edit."""
_TABLE_DEPTHS = (1, 2, 3)
"""A table is named by its game, its type and its name, or by the last two, or is `[pack]`."""


@dataclass(frozen=True)
class Problems:
    """Those of the open file's pack."""

    all: list[Diagnostic]
    """The chosen definition's first, and then the rest of its file's."""
    own: list[Diagnostic]
    """The chosen definition's."""

    @property
    def faulty_tables(self) -> frozenset[tuple[str, KeyPath]]:
        """The file and the table of each error."""
        return frozenset((error.file, error.path[:depth]) for error in errors_in(self.all) for depth in _TABLE_DEPTHS)


def find_problems(work: Workspace, selection: Selection) -> Problems:
    """Checks the content as it is now, edits included."""
    file = selection.file
    table = selection.table
    packs = [pack for pack in work.catalog.packs.values() if file and Path(file).is_relative_to(pack.root)]
    is_small = sum(len(pack.tables) for pack in packs) < _CHECKED_WHOLE
    files = None if is_small else [file]
    found = [*work.catalog.diagnostics(packs, files), *media_warnings(work.catalog, packs, files)]
    in_file = [problem for problem in found if problem.file == file]
    own = [problem for problem in in_file if table and problem.path[: len(table.path)] == table.path]
    return Problems(sorted(found, key=lambda problem: (problem not in own, problem.file != file)), own)
