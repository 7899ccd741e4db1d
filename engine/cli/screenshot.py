"""`tumblebox screenshot`."""

from typing import Annotated

import typer

from engine.cli.options import (
    Content,
    LanguageCode,
    LevelName,
    Moves,
    Output,
    Seed,
    open_library,
    read_size,
    say_if_kept,
    start_session,
)

_SHORTEST_SIDE = 64
_LONGEST_SIDE = 4096


def command(
    level: LevelName,
    *,
    output: Output,
    seed: Seed = None,
    moves: Moves = "",
    size: Annotated[str, typer.Option(metavar="WxH", help="The picture's size in pixels.")] = "1280x720",
    language: LanguageCode = None,
    content: Content = None,
) -> None:
    """Draw a level's real view to a PNG file, off screen."""
    from engine.core.user_files import write_keeping_old
    from engine.shell.start import screenshot_png

    sides = read_size(size, least=_SHORTEST_SIDE, most=_LONGEST_SIDE)
    library = open_library(content)
    session = start_session(library, level, seed=seed, moves=moves)
    kept = write_keeping_old(output, screenshot_png(library, session, sides, language=language or "en"))
    say_if_kept(output, kept)
