"""`tumblebox generate`."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from engine.cli.games_with_parts import games_with_a_generator, only_these_have
from engine.cli.options import Content, Output, Timeout, WorkerCount, open_library, read_size, say, say_if_kept
from engine.core.errors import UserError

if TYPE_CHECKING:
    from engine.core.jobs import Job
    from engine.core.parts import Attempts, LevelGenerator, Made

_HEADER = "# Made by tumblebox generate.\n"
_LONGEST_SIDE = 12

_Game = Annotated[str, typer.Argument(metavar="GAME", help="The game.")]
_Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same level.")]
_Kinds = Annotated[
    list[str] | None, typer.Option(metavar="A,B", help="Kinds to build it of. In Brood, each must matter.")
]
_Size = Annotated[str | None, typer.Option(metavar="ROWSxCOLS", help="The board's size, like 4x5.")]
_Length = Annotated[
    int | None, typer.Option("--length", "--moves", min=1, max=30, help="The length of the shortest win.")
]
_Difficulty = Annotated[
    int | None, typer.Option(metavar="D", min=0, max=100, help="What `rate` should give it, to within 10.")
]
_Recipe = Annotated[str | None, typer.Option(metavar="NAME", help="The recipe, instead of one drawn by the seed.")]
_Mechanics = Annotated[list[str] | None, typer.Option(metavar="A,B", help="Mechanics that it must take up.")]


def command(
    game: _Game,
    *,
    output: Output,
    seed: _Seed = 0,
    difficulty: _Difficulty = None,
    recipe: _Recipe = None,
    mechanics: _Mechanics = None,
    kinds: _Kinds = None,
    size: _Size = None,
    length: _Length = None,
    timeout: Timeout = 45,
    workers: WorkerCount = None,
    content: Content = None,
) -> None:
    """Write a new level that is checked to be winnable."""
    from engine.core.jobs import Job
    from engine.core.parts import Order
    from engine.core.user_files import write_keeping_old
    from engine.packs.bundling import name_from
    from engine.packs.pack import title_from
    from engine.playtest.workers import every_core

    generator = _generator_of(game)
    for option, value in {"kinds": kinds, "size": size, "length": length}.items():
        if value is not None and option not in generator.takes:
            raise typer.BadParameter(f"{game}'s generator takes that from a recipe", param_hint=f"--{option}")
    order = Order(
        seed=seed,
        kinds=None if kinds is None else _names_in(kinds),
        size=read_size(size, least=1, most=_LONGEST_SIDE) if size else None,
        length=length,
        difficulty=difficulty,
        recipe=recipe,
        mechanics=_names_in(mechanics or []),
        workers=workers or every_core(),
    )
    made = _wait_for(Job(generator.generate(open_library(content).catalog, order)), timeout)
    name = name_from(output.stem) or "puzzle"
    text = _HEADER + generator.as_toml(made, name=name, title=title_from(name))
    say_if_kept(output, write_keeping_old(output, text.encode()))
    say(f"wrote {output}: {made.summary}")


def _names_in(options: list[str]) -> list[str]:
    return " ".join(options).replace(",", " ").split()


def _generator_of(game: str) -> "LevelGenerator":
    from engine.registry import GAMES

    entry = GAMES.get(game.strip().lower())
    generator = entry.parts.generator() if entry else None
    if generator is None:
        names = [other.name for other in games_with_a_generator()]
        raise typer.BadParameter(only_these_have(names, "generator"), param_hint="GAME")
    return generator


def _wait_for(job: "Job[Attempts, Made]", timeout: float) -> "Made":
    """Reports once a second."""
    began = time.monotonic()
    next_report = 0
    try:
        for attempts in job:
            spent = time.monotonic() - began
            if spent > timeout:
                raise UserError(attempts.failure.replace("{waited}", f"{timeout:g} s"))
            if spent >= next_report:
                next_report = int(spent) + 1
                say(f"tried {attempts.tried:,}; {attempts.best}")
    finally:
        job.cancel()  # Its workers end with it.
    return job.result
