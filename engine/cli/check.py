"""`tumblebox check`."""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.options import Content, Format, Formatted, open_library, print_json, say
from engine.core.errors import plain
from engine.core.long_lived import long_lived

if TYPE_CHECKING:
    from engine.packs.diagnostics import Diagnostic
    from engine.packs.library import Library
    from engine.packs.pack import Pack

_SECONDS_BETWEEN_LOOKS = 0.03


def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH]...", help="Packs to check.")] = None,
    *,
    play: Annotated[bool, typer.Option("--play", help="Also have the solver or the bot win each level.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Report again at each save, until interrupted.")] = False,
    style: Formatted = Format.text,
    content: Content = None,
) -> None:
    """Validate these packs, or all of them."""
    library = open_library(content)
    for path in paths or ():
        library.add(path)
    paths = [path.absolute() for path in paths or ()]  # The current folder may be replaced while it is watched.
    report = partial(_report, library, paths, play=play, style=style)
    if watch:
        _report_at_each_change(library, report)
        return
    with nullcontext() if play else long_lived():  # Only playing makes garbage.
        errors = report()
    if errors:
        raise typer.Exit(1)


def _report_at_each_change(library: "Library", report: Callable[[], int]) -> None:
    from engine.packs.watching import Watcher

    watcher = Watcher(library)
    try:
        while True:
            report()
            say("Watching for changes. Ctrl+C stops.")
            while not (changed := watcher.changes()):
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            library.refresh(changed)
    except KeyboardInterrupt:  # It is how watching ends, so the status is 0.
        watcher.stop()


def _report(library: "Library", paths: list[Path] | None, *, play: bool, style: Format) -> int:
    """Prints every fault, and gives the number of errors."""
    from engine.packs.diagnostics import errors_in
    from engine.packs.media_warnings import media_warnings
    from engine.packs.patch_damage import harm_done, patched_levels
    from schemas.faults import counted

    named = _packs_at(library, paths) if paths else None
    catalog = library.catalog
    roots = {pack.root for pack in (catalog.packs.values() if named is None else named)}
    loaded = [pack for pack in catalog.packs.values() if pack.root in roots]
    levels = [listing.id for listing in catalog.listings if catalog.packs[listing.pack].root in roots]

    diagnostics = [*harm_done(catalog, loaded), *catalog.diagnostics(named), *media_warnings(catalog, loaded)]
    if play:
        patched = [ref for pack in loaded for ref in patched_levels(catalog, pack)]
        diagnostics += _unwon(library, list(dict.fromkeys(levels + patched)))
    errors = len(errors_in(diagnostics))

    if style is Format.json:
        print_json({"diagnostics": [diagnostic.to_json() for diagnostic in diagnostics]})
    else:
        for diagnostic in diagnostics:
            say(diagnostic.render() + "\n")
        checked = f"{counted(len(roots), 'pack')}, {counted(len(levels), 'level')}"
        found = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
        print(f"{checked}: {found}", flush=True)
    return errors


def _packs_at(library: "Library", paths: list[Path]) -> list["Pack"]:
    """A path that is being watched may be gone for the moment."""
    packs = []
    for path in paths:
        if path.exists():
            packs += library.add(path)
        else:
            say(plain(f"{path} is gone, and will be checked when it is back."))
    return packs


def _unwon(library: "Library", levels: list[str]) -> Iterator["Diagnostic"]:
    """Has the bot play each level that is not broken."""
    from engine.core.jobs import Job
    from engine.playtest.judgement import judge
    from schemas.faults import Fault

    for ref in levels:
        if library.catalog.problem(ref) is not None:
            continue
        level = library.catalog.level(ref)
        entry = library.games[level.game]
        passes, story, session, _ = Job(judge(entry.parts, entry.rules(level))).finish()
        say(plain(f"{ref}: {story}"))
        if not passes:
            hint = f"watch it with: {_command_to_watch(library, ref, session.seed)}"
            yield library.catalog.place(ref, Fault(f"{ref} was not won: {story}", hint))


def _command_to_watch(library: "Library", ref: str, seed: int) -> str:
    import shlex

    from engine.packs.diagnostics import short_path

    packs = [f"--content={shlex.quote(short_path(str(root)))}" for root in library.named]
    return " ".join([f"tumblebox play {ref} --bot --seed {seed}", *packs])
