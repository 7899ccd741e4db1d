"""`tumblebox generate`."""

import re
import time
from typing import Annotated

import typer

from engine.cli.options import Content, Output, Timeout, open_library, read_size, say, spare_source
from engine.core.errors import UserError

_HEADER = "# Made by tumblebox generate.\n"


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game: brood.")],
    output: Output,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same level.")] = 0,
    kinds: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Birds and eggs that must matter to the solution.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="ROWSxCOLS", help="The board's size, like 4x5.")] = None,
    length: Annotated[
        int | None, typer.Option("--length", "--moves", min=1, max=30, help="The length of the shortest win.")
    ] = None,
    timeout: Timeout = 45,
    content: Content = None,
) -> None:
    """Write a new level that is checked to be winnable."""
    from engine.core.storage import write_atomically
    from engine.games.brood.generator.puzzle_maker import generate
    from engine.games.brood.generator.requests import GAME, as_toml, recipes, request_for
    from engine.packs.pack import title_from

    if game.strip().lower() != GAME:
        raise typer.BadParameter(f"only {GAME} has a generator", param_hint="GAME")
    catalog = open_library(content).catalog
    names = None if kinds is None else " ".join(kinds).replace(",", " ").split()
    choices = recipes(catalog)
    request = request_for(
        catalog, choices[len(choices) // 3], seed, names, read_size(size, 1, 12) if size else None, length
    )
    work, began, told = generate(request, seed), time.monotonic(), -1
    try:
        while True:
            tried, nearest = next(work)
            if (spent := time.monotonic() - began) > timeout:
                cause = f"the longest win found took {nearest}; ask for a shorter one or a larger board"
                if nearest == request.length:
                    cause = "in none did every bird and kind matter; ask for fewer kinds or a longer win"
                raise UserError(f"no such puzzle of {request.length} moves turned up in {timeout:g} s: {cause}")
            if int(spent) > told:
                told = int(spent)
                say(f"tried {tried:,}; the best so far takes {nearest} of {request.length} moves")
    except StopIteration as stop:
        name = re.sub(r"[^\w]+", "-", output.stem.lower()).strip("-")[:80] or "puzzle"
        spare_source(output, _HEADER)
        write_atomically(output, (_HEADER + as_toml(stop.value, name, title_from(name))).encode())
    say(f"wrote {output}: won in {request.length} moves at the fewest")
