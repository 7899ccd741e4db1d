"""The table of commands, and what `tumblebox` does with none."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from engine.cli import check, generate, play, rate, replay, screenshot, show, sim, solve, studio
from engine.cli import list as list_levels
from engine.cli.games_with_parts import GeneratorHelp, SolverHelp
from engine.cli.options import Content, Verbose, open_library

_COMMANDS: dict[str, Callable[..., None]] = {
    "play": play.command,
    "list": list_levels.command,
    "check": check.command,
    "sim": sim.command,
    "replay": replay.command,
    "solve": solve.command,
    "rate": rate.command,
    "generate": generate.command,
    "screenshot": screenshot.command,
    "show": show.command,
    "studio": studio.command,
}
"""Each of these modules imports what it needs only when its command runs."""

_FOR_THE_EDITOR = ("studio",)
_HELP_FROM_GAMES = {"solve": SolverHelp, "generate": GeneratorHelp}


def command_line(arguments: Sequence[str]) -> typer.Typer:
    """Setting a command up takes time, so if the arguments name one of the table's, the rest are left out."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_launcher)
    asked = [word for word in arguments[:1] if word in _COMMANDS]
    for name in asked or _COMMANDS:
        app.command(name, cls=_HELP_FROM_GAMES.get(name), hidden=name in _FOR_THE_EDITOR)(_COMMANDS[name])
    if not asked:
        _add_other_commands(app)
    return app


def _add_other_commands(app: typer.Typer) -> None:
    """`pack`, and those of packages that the engine may not import, such as the editor's."""
    from importlib.metadata import entry_points

    from engine.cli import pack

    app.add_typer(pack.commands, name="pack")
    for entry in entry_points(group="tumblebox.commands"):
        app.command(entry.name)(entry.load())


def _print_version(is_asked: bool) -> None:  # noqa: FBT001 - Typer calls it.
    if is_asked:
        from importlib.metadata import version

        print(f"tumblebox {version('tumblebox')}", flush=True)
        raise typer.Exit


_Version = Annotated[bool, typer.Option("--version", is_eager=True, callback=_print_version, help="Print the version.")]


def _launcher(
    context: typer.Context, *, content: Content = None, verbose: Verbose = False, version: _Version = False
) -> None:
    """A box of puzzle games. With no command, opens the launcher."""
    if context.invoked_subcommand is None:
        from engine.shell.start import open_launcher

        open_launcher(open_library(content), verbose=verbose)
    elif content:
        raise typer.BadParameter("put it after the command's name", param_hint="--content")
