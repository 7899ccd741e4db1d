"""`tumblebox play`."""

from typing import Annotated

import typer

from engine.cli.options import Content, LanguageCode, LevelName, Seed, Skill, Verbose, open_library, start_session


def command(
    level: LevelName,
    *,
    seed: Seed = None,
    bot: Annotated[bool, typer.Option("--bot", help="Watch the bot play.")] = False,
    skill: Skill = None,
    moves: Annotated[str, typer.Option(help="Start after these moves. With -, they are read from the input.")] = "",
    language: LanguageCode = None,
    verbose: Verbose = False,
    content: Content = None,
) -> None:
    """Go straight into a level."""
    import sys
    from dataclasses import replace

    from engine.core.words import phrase
    from engine.shell.play_options import PlayOptions, watching
    from engine.shell.start import open_level

    library = open_library(content)
    ref = library.find_level(level)
    chosen = library.catalog.level(ref)
    player = None
    if bot or skill is not None:
        from engine.playtest.skills import bot_called

        player = bot_called(library.catalog, library.games[chosen.game], skill)
    tag = phrase("Bot") if skill is None else phrase("Bot: {skill}", skill=skill)
    options = PlayOptions(seed=seed) if player is None else watching(player, seed=seed, tag=tag)
    if moves:
        opening = start_session(library, ref, seed=seed, moves=sys.stdin.read() if moves == "-" else moves)
        options = replace(options, seed=opening.seed, opening=tuple(opening.script()))
    open_level(library, chosen, options, verbose=verbose, language=language)
