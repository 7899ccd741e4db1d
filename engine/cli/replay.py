"""`tumblebox replay`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli.options import Content, Verbose, open_library, print_json
from engine.core.errors import UserError


def command(
    file: Annotated[Path, typer.Argument(help="A replay, as `sim --record` writes it.")],
    *,
    verify: Annotated[bool, typer.Option("--verify", help="Run it with no window, and check its digest.")] = False,
    verbose: Verbose = False,
    content: Content = None,
) -> None:
    """Watch a replay, or verify it."""
    from engine.core.replay import read_replay
    from engine.registry import GAMES

    replay = read_replay(file, GAMES)
    if not verify:
        from engine.shell.start import open_replay

        open_replay(open_library(content), replay, verbose=verbose)
        return
    session = replay.session()
    session.play_all(replay.moves)
    report = session.report()
    print_json(report)
    if report["digest"] != replay.digest:
        raise UserError(f"{file} does not end as it was recorded: the digest differs")
