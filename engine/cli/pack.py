"""`tumblebox pack new` and `tumblebox pack zip`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.options import Content, Output, open_library, say, say_if_kept
from engine.core.errors import UserError

commands = typer.Typer(help="Start a pack, or zip one.", no_args_is_help=True, rich_markup_mode=None)
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder.")]


@commands.command("new")
def new(folder: Folder, content: Content = None) -> None:
    """Start a working pack, with a level of each game."""
    from engine.core.storage import write_atomically
    from engine.packs.bundling import SCHEMA_LINE, start_pack, starter
    from engine.packs.library import player_folder
    from engine.packs.toml_writing import table_text
    from engine.registry import GAMES

    start_pack(folder, taken=open_library(content).catalog.packs)
    for game, entry in GAMES.items():
        keys = {"title": f"My {entry.title} level", **starter(game)}
        table = table_text((game, "level", f"my-{game}"), keys)
        write_atomically(folder / f"{game}.toml", (SCHEMA_LINE + table).encode())
    first_level = folder / f"{next(iter(GAMES))}.toml"
    say(f"Started {folder}. Try `tumblebox play {first_level}`, and edit that file while it runs.")
    say(f"To see it in the launcher, move it into {player_folder()}")


@commands.command("zip")
def zip_(folder: Folder, output: Output, content: Content = None) -> None:
    """Check a pack, and zip it for sharing."""
    from engine.core.user_files import is_kept_copy, keeping_old
    from engine.packs.bundling import zip_pack
    from engine.packs.diagnostics import ContentError, errors_in
    from engine.packs.patch_damage import harm_done

    library = open_library(content)
    packs = library.add(folder)
    if len(packs) != 1 or packs[0].is_empty:
        raise UserError(f"{folder} is not one pack")
    if errors := errors_in([*harm_done(library.catalog, packs), *library.catalog.diagnostics(packs)]):
        raise ContentError(errors)
    [pack] = packs
    # A zip that is written inside its pack would otherwise take in every earlier one.
    files = {key: file for key, file in pack.files.items() if not is_kept_copy(file.name)}
    kept = keeping_old(output, lambda: zip_pack(replace(pack, files=files), output))
    say_if_kept(output, kept)
    if output.suffix.lower() == ".zip":
        say(f"wrote {output}")
    else:
        say(f"wrote {output}; it is found as a pack only if its name ends in .zip")
