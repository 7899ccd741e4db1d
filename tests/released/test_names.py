"""A script that was written against the release finds its modules, names and arguments."""

import inspect
import re
import subprocess
import sys
from importlib import import_module

import pytest

from tests.desk import ROOT
from tests.released.frozen import frozen_lines

ENTRY = re.compile(r"(?P<module>[\w.]+):(?P<name>[\w.]+)(\((?P<arguments>.*)\))?")
GATHERING = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def parameters_of(found, owner):
    parameters = [p for p in inspect.signature(found).parameters.values() if p.kind not in GATHERING]
    is_method = inspect.isclass(owner) and inspect.isfunction(found)
    return parameters[1:] if is_method and parameters and parameters[0].name == "self" else parameters


def check_arguments(parameters, released):
    """The released arguments come first, in their order, by position or by name. Any new one is optional."""
    assert [p.name for p in parameters[: len(released)]] == [name.rstrip("=") for name in released]
    for parameter, name in zip(parameters, released, strict=False):
        assert parameter.kind is parameter.POSITIONAL_OR_KEYWORD, name
        assert parameter.default is not parameter.empty or not name.endswith("="), name
    for parameter in parameters[len(released) :]:
        assert parameter.default is not parameter.empty, parameter.name


@pytest.mark.parametrize("line", frozen_lines("names.txt"))
def test_a_name_is_there_with_its_arguments(line):
    entry = ENTRY.fullmatch(line)
    owner = found = import_module(entry["module"])
    for name in entry["name"].split("."):
        owner = found
        found = getattr(owner, name)
    if entry["arguments"] is not None:
        check_arguments(parameters_of(found, owner), released=entry["arguments"].replace(",", " ").split())


@pytest.mark.parametrize("package", ["engine", "editor", "schemas"])
def test_every_module_keeps_its_import_path(package, monkeypatch):
    if sys.platform == "linux":
        monkeypatch.setenv("ARCADE_HEADLESS", "True")
    modules = [name for name in frozen_lines("modules.txt") if name.split(".")[0] == package]
    subprocess.run([sys.executable, "-c", f"import {', '.join(modules)}"], cwd=ROOT, check=True)
