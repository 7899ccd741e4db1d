"""The `tumblebox` command."""

import gc
import io
import os
import sys
from importlib import import_module

import typer

from engine.cli.options import Content, Verbose, say
from engine.core.errors import UserError, plain

_COMMANDS = ("play", "list", "check", "sim", "replay", "solve", "generate", "screenshot", "show")


def _launcher(context: typer.Context, content: Content = None, verbose: Verbose = False) -> None:
    """A box of puzzle games. With no command, opens the launcher."""
    if context.invoked_subcommand is None:
        from engine.cli.options import open_library
        from engine.shell.start import open_launcher

        open_launcher(open_library(content), verbose)
    elif content:
        raise typer.BadParameter("put it after the command's name", param_hint="--content")


def build() -> typer.Typer:
    """The command line. Each module imports what it needs only when its command runs."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_launcher)
    asked = [name for name in sys.argv[1:2] if name in _COMMANDS]
    for name in asked or _COMMANDS:
        app.command(name)(import_module(f"engine.cli.{name}").command)
    if not asked:
        from importlib.metadata import entry_points

        app.add_typer(import_module("engine.cli.pack").commands, name="pack")
        for entry in entry_points(group="tumblebox.commands"):
            app.command(entry.name)(entry.load())
    return app


def main() -> None:
    """Runs the command line. A user's mistake is a message and status 1, never a traceback."""
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
    gc.set_threshold(50_000)  # Reading packs makes many objects and no garbage.
    try:
        build()(prog_name="tumblebox")
    except (UserError, OSError) as error:
        message = "\n".join(map(plain, str(error).split("\n")))
        say(message if message.startswith("error: ") else f"error: {message}")
        sys.exit(1)
    finally:
        gc.freeze()  # Python would otherwise search all that was imported for garbage, on its way out.
