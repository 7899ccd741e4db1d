"""What several commands share: their arguments, opening content, and printing."""

import json
import math
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from engine.core.long_lived import long_lived

if TYPE_CHECKING:
    from engine.core.session import Session
    from engine.packs.library import Library

_SIZE = r"(?P<first>\d{1,5})(?:\s*[x×,]\s*(?P<second>\d{1,5}))?"


class Format(StrEnum):
    """How results are printed."""

    text = "text"
    json = "json"


def _refuse_nan(number: float) -> float:
    if math.isnan(number):
        raise typer.BadParameter("it must be a number")
    return number


LevelName = Annotated[
    str, typer.Argument(metavar="LEVEL", help="pack:name, or a TOML file (FILE:name picks one of several).")
]
Content = Annotated[
    list[Path] | None, typer.Option("--content", metavar="DIR", help="A folder of more packs. Repeatable.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The seed, instead of the level's own.")]
Moves = Annotated[str, typer.Option(metavar='"a; b"', help="Moves to play, with ; between them.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Log screens, moves and reloads to stderr.")]
Timeout = Annotated[
    float, typer.Option(metavar="S", min=0, callback=_refuse_nan, help="Give up after this many seconds.")
]
Skill = Annotated[
    str | None, typer.Option(metavar="NAME", help="The bot's skill: novice, average, expert, or a pack's own.")
]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", metavar="N", min=1, help="How many processes play. By default, one a core.")
]
LanguageCode = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="The language to show: en, de, es, or a pack's own.")
]
Formatted = Annotated[Format, typer.Option("--format", help="How to print the results.")]


def open_library(content: list[Path] | None) -> "Library":
    """Every pack that a command can see."""
    with long_lived():
        from engine.packs.library import Library
        from engine.registry import GAMES

    return Library(GAMES, content or ())


def start_session(library: "Library", name: str, seed: int | None, moves: str = "") -> "Session[Any]":
    """A run of a level with some moves played. The seed is the given one, the level's own, or 0."""
    from engine.core.moves import split_moves
    from engine.core.session import Session

    ref = library.find_level(name)
    level = library.catalog.level(ref)
    if seed is None:
        seed = level.spec.seed or 0
    session = Session(library.games[level.game].rules(level), seed)
    session.play_all(split_moves(moves))
    return session


def read_size(text: str, *, least: int, most: int) -> tuple[int, int]:
    """The two sides of `4x5`. One number stands for both."""
    if size := re.fullmatch(_SIZE, text.strip().lower()):
        first = int(size["first"])
        second = int(size["second"] or first)
        if least <= first <= most and least <= second <= most:
            return first, second
    raise typer.BadParameter(f"write two sides from {least} to {most}, with x between them", param_hint="--size")


def print_json(result: object) -> None:
    """Prints a result for programs to read."""
    print(json.dumps(result), flush=True)


def say(message: str) -> None:
    """Prints a message for people, away from the results."""
    print(message, file=sys.stderr, flush=True)


def say_if_kept(output: Path, kept: Path | None) -> None:
    """Tells the user where the file that an output replaced is now."""
    if kept is not None:
        name = kept.name if kept.parent == output.parent else kept
        say(f"{output} was there already, and is kept as {name}")
