"""`tumblebox check`."""

import shlex
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.options import Content, Format, Formatted, open_library, print_json, say, start_session
from engine.core.errors import plain

if TYPE_CHECKING:
    from engine.packs.diagnostics import Diagnostic
    from engine.packs.library import Library


def command(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH]...", help="Packs to check.")] = None,
    play: Annotated[bool, typer.Option("--play", help="Also have the solver or the bot win each level.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Report again at each save, until interrupted.")] = False,
    style: Formatted = Format.text,
    content: Content = None,
) -> None:
    """Validate these packs, or all of them."""
    library = open_library(content)
    for path in paths or ():
        library.add(path)
    if not watch:
        raise typer.Exit(1 if _report(library, paths, play, style) else 0)
    from engine.packs.watching import Watcher

    watcher = Watcher(library)
    try:
        while True:
            _report(library, paths, play, style)
            say("Watching for changes. Ctrl+C stops.")
            while not (changed := watcher.changes()):
                time.sleep(0.03)
            library.refresh(changed)
    except KeyboardInterrupt:
        watcher.stop()


def _report(library: "Library", paths: list[Path] | None, play: bool, style: Format) -> int:
    """Prints every fault, and gives the number of errors."""
    from engine.packs.diagnostics import errors_in
    from engine.packs.patch_damage import harm_done, patched_levels
    from schemas.faults import counted

    packs = [pack for path in paths if path.exists() for pack in library.add(path)] if paths else None
    catalog = library.catalog
    roots = {pack.root for pack in (catalog.packs.values() if packs is None else packs)}
    checked = [pack for pack in catalog.packs.values() if pack.root in roots]
    diagnostics = [*harm_done(catalog, checked), *catalog.diagnostics(packs)]
    levels = [listing.id for listing in catalog.listings if catalog.packs[listing.pack].root in roots]
    if play:
        patched = [ref for pack in checked for ref in patched_levels(catalog, pack)]
        diagnostics += _unwon(library, list(dict.fromkeys(levels + patched)))
    errors = len(errors_in(diagnostics))
    if style is Format.json:
        print_json({"diagnostics": [diagnostic.to_json() for diagnostic in diagnostics]})
    else:
        for diagnostic in diagnostics:
            say(diagnostic.render() + "\n")
        tally = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
        print(f"{counted(len(roots), 'pack')}, {counted(len(levels), 'level')}: {tally}", flush=True)
    return errors


def _unwon(library: "Library", levels: list[str]) -> Iterator["Diagnostic"]:
    from engine.core.autoplay import prove
    from engine.packs.diagnostics import short_path
    from schemas.faults import Fault

    for ref in levels:
        if library.catalog.problem(ref) is None:
            session = start_session(library, ref, None)
            proven, story = prove(session, library.games[session.game.level.game])
            say(plain(f"{ref}: {story}"))
            if not proven:
                packs = [f"--content={shlex.quote(short_path(str(root)))}" for root in library.named]
                hint = " ".join([f"watch it with: tumblebox play {ref} --bot --seed {session.seed}", *packs])
                yield library.catalog.place(ref, Fault(f"{ref} was not won: {story}", hint))
