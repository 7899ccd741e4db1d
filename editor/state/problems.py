"""The problems that are listed for what is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from editor.model.workspace import Workspace
from editor.state.selection import Selection
from engine.core.jobs import Work
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.media_warnings import media_warnings, warnings_by_table
from engine.packs.names import Key
from engine.packs.pack import Pack
from schemas.faults import KeyPath

_CHECKED_WHOLE = 400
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


def find_problems(work: Workspace, selection: Selection, *, elsewhere: Sequence[Diagnostic] = ()) -> Problems:
    """Checks the open file as it is now. Of `elsewhere`, those of its pack's other files still stand."""
    file = selection.file
    packs = _packs_of(work, file)
    found = [*work.catalog.diagnostics(packs, [file]), *media_warnings(work.catalog, packs, [file])]
    others = [problem for problem in elsewhere if problem.file != file and problem not in found]
    return _in_order([*found, *(problem for problem in others if _packs_of(work, problem.file) == packs)], selection)


def check_level_in_steps(work: Workspace, key: Key | None) -> Work[None, None]:
    """A large level takes a frame to validate, and another for its game to inspect. The catalog keeps both results."""
    if key and key.name.type == "level" and work.table(key):
        catalog = work.catalog
        catalog.resolve(key)
        yield
        catalog.diagnose(key)
        yield


def find_all_problems(work: Workspace, selection: Selection) -> Work[None, Problems]:
    """Checks all of the open file's pack, a definition at a time."""
    catalog = work.catalog
    packs = _packs_of(work, selection.file)
    keys = [Key(pack.id, name) for pack in packs for name in pack.all_tables]
    if len(keys) > _CHECKED_WHOLE:
        return find_problems(work, selection)
    for key in keys:
        catalog.diagnose(key)  # The catalog keeps what this works out.
        yield
    warnings = []
    for pack in packs:
        for of_one_table in warnings_by_table(catalog, pack):
            warnings += of_one_table
            yield
    return _in_order([*catalog.diagnostics(packs), *warnings], selection)


def _packs_of(work: Workspace, file: str) -> list[Pack]:
    return [pack for pack in work.catalog.packs.values() if file and Path(file).is_relative_to(pack.root)]


def _in_order(found: list[Diagnostic], selection: Selection) -> Problems:
    file = selection.file
    table = selection.table
    in_file = [problem for problem in found if problem.file == file]
    own = [problem for problem in in_file if table and problem.path[: len(table.path)] == table.path]
    return Problems(sorted(found, key=lambda problem: (problem not in own, problem.file != file)), own)
