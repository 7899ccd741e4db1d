"""`tumblebox rate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.options import Content, Format, Formatted, WorkerCount, open_library, print_json, say, say_if_kept

if TYPE_CHECKING:
    from engine.packs.library import Library

_MOST_SEEDS = 1000

_Names = Annotated[
    list[str], typer.Argument(metavar="NAME...", help="Levels, as pack:name or a TOML file, or campaigns.")
]
_Seeds = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=_MOST_SEEDS, help="How many runs each skill has of a level.")
]
_Curve = Annotated[Path | None, typer.Option(metavar="FILE.png", help="Also draw the levels' difficulties.")]


def command(
    names: _Names,
    *,
    seeds: _Seeds = None,
    curve: _Curve = None,
    workers: WorkerCount = None,
    style: Formatted = Format.text,
    content: Content = None,
) -> None:
    """Have bots of three skills play levels, and estimate how hard they are."""
    from engine.cli.progress_bar import run_with_progress_bar
    from engine.cli.rating_table import rating_table
    from engine.playtest.rating import Playtest, rate
    from engine.playtest.workers import Workers, every_core

    if curve is not None and curve.suffix.lower() != ".png":
        raise typer.BadParameter("the curve is a PNG picture, so its name must end in .png", param_hint="--curve")
    library = open_library(content)
    refs = [ref for name in names for ref in _levels_called(library, name)]
    levels = [library.catalog.level(ref) for ref in refs]
    playtests = [Playtest.of(library.catalog, library.games[level.game], level) for level in levels]
    with Workers(workers or every_core()) as crew:
        ratings = run_with_progress_bar(rate(playtests, crew, seeds=seeds), label="Playing")

    if style is Format.json:
        print_json([rating.to_json() for rating in ratings])
    else:
        print(rating_table(ratings), flush=True)
    if curve is not None:
        from engine.core.user_files import write_keeping_old
        from engine.playtest.curve_picture import curve_png

        say_if_kept(curve, write_keeping_old(curve, curve_png(ratings, title=", ".join(names))))


def _levels_called(library: "Library", name: str) -> list[str]:
    from engine.packs.campaign_names import levels_called

    return levels_called(library, name, tell=say)
