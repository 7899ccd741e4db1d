"""`tumblebox sim`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli.options import (
    Content,
    LevelName,
    Moves,
    Seed,
    Skill,
    open_library,
    print_json,
    say_if_kept,
    start_session,
)


def command(
    level: LevelName,
    *,
    seed: Seed = None,
    moves: Moves = "",
    bot: Annotated[bool, typer.Option("--bot", help="Let the bot play on, for an hour of game time at most.")] = False,
    skill: Skill = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Store the run as a replay.")] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Print each trigger and effect that ran, to stderr.")] = False,
    content: Content = None,
) -> None:
    """Play a level with no window, and print the result as JSON."""
    library = open_library(content)
    session = start_session(library, level, seed=seed, moves=moves)
    entry = library.games[session.game.level.game]
    if skill is not None:
        from engine.core.autoplay import autoplay
        from engine.playtest.skills import bot_called

        autoplay(session, bot_called(library.catalog, entry, skill))
    elif bot:
        from engine.core.autoplay import autoplay

        autoplay(session, entry.bot)
    if trace:
        from engine.cli.trace import print_trace

        print_trace(session, library.catalog)
    if record:
        from engine.core.replay import write_replay
        from engine.core.user_files import keeping_old

        kept = keeping_old(record, lambda: write_replay(record, entry, session))
        say_if_kept(record, kept)
    print_json(session.report())
