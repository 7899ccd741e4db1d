"""`tumblebox generate`."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.games_with_parts import games_with_a_generator, only_these_have
from engine.cli.options import Content, Output, Timeout, open_library, read_size, say, say_if_kept
from engine.core.errors import UserError

if TYPE_CHECKING:
    from engine.core.jobs import Job
    from engine.core.level import Level
    from engine.core.parts import Attempts, LevelGenerator

_HEADER = "# Made by tumblebox generate.\n"
_LONGEST_SIDE = 12

_Game = Annotated[str, typer.Argument(metavar="GAME", help="The game.")]
_Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same level.")]
_Kinds = Annotated[list[str] | None, typer.Option(metavar="A,B", help="Pieces that must matter to the solution.")]
_Size = Annotated[str | None, typer.Option(metavar="ROWSxCOLS", help="The board's size, like 4x5.")]
_Length = Annotated[
    int | None, typer.Option("--length", "--moves", min=1, max=30, help="The length of the shortest win.")
]


def command(
    game: _Game,
    *,
    output: Output,
    seed: _Seed = 0,
    kinds: _Kinds = None,
    size: _Size = None,
    length: _Length = None,
    timeout: Timeout = 45,
    content: Content = None,
) -> None:
    """Write a new level that is checked to be winnable."""
    from engine.core.jobs import Job
    from engine.core.parts import Order
    from engine.core.user_files import write_keeping_old
    from engine.packs.bundling import name_from
    from engine.packs.pack import title_from

    generator = _generator_of(game)
    order = Order(
        seed=seed,
        kinds=None if kinds is None else " ".join(kinds).replace(",", " ").split(),
        size=read_size(size, least=1, most=_LONGEST_SIDE) if size else None,
        length=length,
    )
    level = _wait_for(Job(generator.generate(open_library(content).catalog, order)), timeout)
    name = name_from(output.stem) or "puzzle"
    text = _HEADER + generator.as_toml(level, name=name, title=title_from(name))
    say_if_kept(output, write_keeping_old(output, text.encode()))
    say(f"wrote {output}: {generator.summary(level)}")


def _generator_of(game: str) -> "LevelGenerator":
    from engine.registry import GAMES

    entry = GAMES.get(game.strip().lower())
    generator = entry.parts.generator() if entry else None
    if generator is None:
        names = [other.name for other in games_with_a_generator()]
        raise typer.BadParameter(only_these_have(names, "generator"), param_hint="GAME")
    return generator


def _wait_for(job: "Job[Attempts, Level]", timeout: float) -> "Level":
    """Reports once a second."""
    began = time.monotonic()
    next_report = 0
    for attempts in job:
        spent = time.monotonic() - began
        if spent > timeout:
            raise UserError(attempts.failure.replace("{waited}", f"{timeout:g} s"))
        if spent >= next_report:
            next_report = int(spent) + 1
            say(f"tried {attempts.tried:,}; {attempts.best}")
    return job.result
