"""`tumblebox play`."""

from typing import Annotated

import typer

from engine.cli.options import Content, LevelName, Seed, Verbose, open_library


def command(
    level: LevelName,
    *,
    seed: Seed = None,
    bot: Annotated[bool, typer.Option("--bot", help="Watch the bot play.")] = False,
    verbose: Verbose = False,
    content: Content = None,
) -> None:
    """Go straight into a level."""
    from engine.shell.start import open_level

    library = open_library(content)
    ref = library.find_level(level)
    open_level(library, library.catalog.level(ref), seed=seed, bot=bot, verbose=verbose)
