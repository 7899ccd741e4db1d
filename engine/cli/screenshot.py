"""`tumblebox screenshot`."""

from typing import Annotated

import typer

from engine.cli.options import (
    Content,
    LevelName,
    Moves,
    Output,
    Seed,
    open_library,
    read_size,
    spare_source,
    start_session,
)


def command(
    level: LevelName,
    output: Output,
    seed: Seed = None,
    moves: Moves = "",
    size: Annotated[str, typer.Option(metavar="WxH", help="The picture's size in pixels.")] = "1280x720",
    content: Content = None,
) -> None:
    """Draw a level's real view to a PNG file, off screen."""
    from engine.shell.start import take_screenshot

    sides, library = read_size(size, 64, 4096), open_library(content)
    session = start_session(library, level, seed, moves)
    spare_source(output)
    take_screenshot(library, session, output, sides)
