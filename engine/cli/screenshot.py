"""`tumblebox screenshot`."""

import re
from typing import Annotated

import typer

from engine.cli.options import Content, LevelName, Moves, Output, Seed, open_library, start_session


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

    sides = re.fullmatch(r"(\d{2,4})[x×](\d{2,4})", size.strip().lower())
    if not sides or not all(64 <= int(side) <= 4096 for side in sides.groups()):
        raise typer.BadParameter("write it like 1280x720, with sides from 64 to 4096", param_hint="--size")
    library = open_library(content)
    take_screenshot(library, start_session(library, level, seed, moves), output, (int(sides[1]), int(sides[2])))
