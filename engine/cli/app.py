"""The `tumblebox` command. It imports next to nothing until it is ready for Ctrl+C."""

import gc
import io
import os
import sys

TYPE_CHECKING = False  # Even `typing` takes long enough to import for Ctrl+C to land in it.
if TYPE_CHECKING:
    import typer

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Reading packs makes many objects and no garbage."""


def build() -> "typer.Typer":
    """The command line."""
    from engine.cli.command_table import command_line

    return command_line(sys.argv[1:])


def main() -> None:
    """Runs the command line. Ctrl+C is status 130 and a user's mistake is a message and status 1, never a traceback."""
    try:
        from engine.cli.interruption import ctrl_c_as_interrupt

        with ctrl_c_as_interrupt(status=_INTERRUPTED):
            _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _run() -> None:
    from engine.core.errors import UserError, plain

    _prepare_process()
    try:
        build()(prog_name="tumblebox")
    except (UserError, OSError) as error:
        message = "\n".join(plain(line) for line in str(error).split("\n"))
        print(f"error: {message.removeprefix('error: ')}", file=sys.stderr, flush=True)
        sys.exit(1)
    finally:
        gc.freeze()  # Python would otherwise search all that was imported for garbage, on its way out.


def _prepare_process() -> None:
    from engine.cli.dataclass_methods import defer_dataclass_methods
    from engine.cli.pydantic_plugins import skip_plugin_search

    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe the old code page of its country, in which most letters cannot be written.
            encoding = stream.encoding if "PYTHONIOENCODING" in os.environ else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    skip_plugin_search()
    defer_dataclass_methods()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
