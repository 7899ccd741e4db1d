"""`tumblebox pack new`, `pack zip` and `pack words`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.options import Content, Output, open_library, say, say_if_kept
from engine.core.errors import UserError, plain

if TYPE_CHECKING:
    from engine.packs.library import Library
    from engine.packs.pack import Pack

_LANGUAGE_CODE = r"[a-z0-9][a-z0-9-]{0,34}"
_MOST_NAMED = 5

commands = typer.Typer(help="Start a pack, zip one, or translate one.", no_args_is_help=True, rich_markup_mode=None)
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder.")]


@commands.command("new")
def new(folder: Folder, content: Content = None) -> None:
    """Start a working pack, with a level of each game and a campaign of them."""
    from engine.core.storage import write_atomically
    from engine.packs.bundling import SCHEMA_LINE, start_pack, starter, starter_campaign
    from engine.packs.library import player_folder
    from engine.packs.toml_writing import table_text
    from engine.registry import GAMES

    start_pack(folder, taken=open_library(content).catalog.packs)
    for game, entry in GAMES.items():
        keys = {"title": f"My {entry.title} level", **starter(game)}
        table = table_text((game, "level", f"my-{game}"), keys)
        write_atomically(folder / f"{game}.toml", (SCHEMA_LINE + table).encode())
    campaign = starter_campaign([f"my-{game}" for game in GAMES])
    write_atomically(folder / "campaign.toml", (SCHEMA_LINE + campaign).encode())
    first_level = folder / f"{next(iter(GAMES))}.toml"
    say(f"Started {folder}. Try `tumblebox play {first_level}`, and edit that file while it runs.")
    say(f"To see it in the launcher, move it into {player_folder()}")


@commands.command("zip")
def zip_(folder: Folder, output: Output, content: Content = None) -> None:
    """Check a pack, and zip it for sharing."""
    from engine.core.user_files import keeping_old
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
    kept = keeping_old(output, lambda: zip_pack(pack, output))
    say_if_kept(output, kept)
    if output.suffix.lower() == ".zip":
        say(f"wrote {output}")
    else:
        say(f"wrote {output}; it is found as a pack only if its name ends in .zip")


@commands.command("words")
def words(
    pack: Annotated[
        str | None, typer.Argument(metavar="[PACK]", help="A pack's path or id. By default, the game itself.")
    ] = None,
    *,
    output: Output,
    language: Annotated[str, typer.Option(metavar="CODE", help="The language's code, such as fr or pt-br.")],
    content: Content = None,
) -> None:
    """Write every phrase as a language to fill in. What the file has translated already is kept."""
    from engine.core.storage import write_atomically
    from engine.languages.assembling import normal_code
    from engine.languages.word_list import phrases_of, word_list
    from schemas.faults import counted, quoted

    code = normal_code(language)
    if not re.fullmatch(_LANGUAGE_CODE, code):
        raise typer.BadParameter("write a code such as fr or pt-br", param_hint="--language")
    library = open_library(content)
    chosen = None if pack is None else _pack_called(library, pack)
    written = word_list(library.catalog, phrases_of(library.catalog, chosen), code=code, path=output)
    write_atomically(output, written.text.encode())
    say(f"wrote {output}: {counted(written.phrases, 'phrase')}, {len(written.blank):,} still to translate")
    if written.unused:
        some = ", ".join(map(quoted, written.unused[:_MOST_NAMED]))
        say(plain(f"it keeps {counted(len(written.unused), 'other phrase')} that you translated, such as {some}"))


def _pack_called(library: "Library", name: str) -> "Pack":
    """A pack with errors is refused, as some of its phrases might be missed."""
    from engine.packs.diagnostics import ContentError, errors_in
    from schemas.base import fold
    from schemas.faults import quoted, suggest

    if Path(name).exists():
        packs = library.add(Path(name))
    elif fold(name) in library.catalog.packs:
        packs = [library.catalog.packs[fold(name)]]
    else:
        raise UserError(f"there is no pack or path {quoted(name)}; {suggest(name, library.catalog.packs)}")
    if len(packs) != 1 or packs[0].is_empty:
        raise UserError(f"{name} is not one pack")
    errors = errors_in(library.catalog.diagnostics(packs))
    if errors := [error for error in errors if error.path[:1] != ("language",)]:
        raise ContentError(errors)
    return library.catalog.packs[packs[0].id]
