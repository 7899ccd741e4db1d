"""Making Ctrl+C end a command quietly, wherever it lands."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def ctrl_c_as_interrupt(*, status: int) -> Iterator[None]:
    """Within this, Ctrl+C comes out as a KeyboardInterrupt, or else ends the process at once with `status`.

    Left alone, Python turns an interrupt into another error in some places, and prints it and carries on in others.
    """
    was_pressed = False
    report_unraisable = sys.unraisablehook

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal was_pressed
        was_pressed = True
        raise KeyboardInterrupt

    def exit_at_once(number: int, frame: FrameType | None) -> None:
        os._exit(status)

    def on_unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
        if issubclass(unraisable.exc_type, KeyboardInterrupt):
            os._exit(status)  # It landed in a finaliser or a callback, which no exception can leave.
        report_unraisable(unraisable)

    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # A shell has its background jobs ignore Ctrl+C.
        return
    sys.unraisablehook = on_unraisable
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception as error:
        if was_pressed:
            raise KeyboardInterrupt from error
        raise
    finally:
        signal.signal(signal.SIGINT, exit_at_once)  # Only Python's own shutting down is left.
