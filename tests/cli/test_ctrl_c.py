"""Ctrl+C is sent from inside the process, so that it lands at a chosen moment."""

import subprocess
import sys

import pytest

from tests.desk import ROOT

PROGRAM = """
import atexit, runpy, signal, sys

def press(*_):
    signal.raise_signal(signal.SIGINT)

class PressesWhenCollected:
    __del__ = press

def press_in_a_finaliser():
    PressesWhenCollected()

def press_where_it_becomes_another_error():
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("initialisation failed") from None

def press_at_exit():
    atexit.register(press)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, about: event == "import" and about[0] == "{module}" and {press}())
sys.argv = ["tumblebox", "sim", "brood:first-egg"]
{start}
"""
AS_MODULE = "runpy.run_module('engine', run_name='__main__')"
AS_ENTRY_POINT = "from engine.cli.app import main; main()"


@pytest.mark.parametrize(
    ("start", "module", "press"),
    [
        (AS_MODULE, "engine.moved", "press"),
        (AS_MODULE, "engine.cli.app", "press"),
        (AS_MODULE, "typer", "press"),
        (AS_ENTRY_POINT, "engine.cli.interruption", "press"),
        (AS_ENTRY_POINT, "typer", "press"),
        (AS_ENTRY_POINT, "pydantic", "press"),
        (AS_ENTRY_POINT, "typer", "press_in_a_finaliser"),
        (AS_ENTRY_POINT, "pydantic", "press_where_it_becomes_another_error"),
        (AS_ENTRY_POINT, "typer", "press_at_exit"),
    ],
)
def test_ctrl_c_is_quiet(start, module, press):
    program = PROGRAM.format(start=start, module=module, press=press)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT, check=False)
    assert (done.returncode, done.stderr) == (130, "")
