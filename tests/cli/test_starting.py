"""What the command line leaves out, or puts off, so as to start sooner."""

import os
import subprocess
import sys

import pytest

from tests.desk import ROOT

LEVELS = ["linx:dragons-knot", "monsters:midnight", "falldown:classic", "paddletail:full-larder", "brood:last-egg"]
NOT_NEEDED = {
    "engine.packs.hidden_faults",
    "engine.packs.patching",
    "engine.packs.toml_positions",
    "engine.packs.validation_messages",
    "importlib.metadata",
    "schemas.rules.effects",
    "schemas.rules.expression_checking",
    "schemas.shapes",
    "tomlkit",
    "zipfile",
}
DATACLASSES = """
from dataclasses import FrozenInstanceError, dataclass, field

@dataclass(frozen=True)
class Egg:
    row: int
    note: str = field(default="", compare=False)

@dataclass(frozen=True, slots=True)
class Nest:
    eggs: list

class Gold(Egg):
    def __eq__(self, other):
        return not super().__eq__(other)

for _ in range(2):
    assert not Gold(1) == Gold(1)
    assert Egg(1, "a") == Egg(1, "b") != Egg(2)
    assert len({Egg(1, "a"), Egg(1, "b"), Egg(2)}) == 2
    nest = Nest([Egg(1)])
    nest.eggs.append(nest)
    assert repr(nest) == "Nest(eggs=[Egg(row=1, note=''), ...])"
    for change in (lambda: setattr(Egg(1), "row", 2), lambda: delattr(nest, "eggs")):
        try:
            change()
        except FrozenInstanceError as error:
            print(error)
"""


def printed_by(script, *arguments):
    env = {name: value for name, value in os.environ.items() if name != "PYDANTIC_DISABLE_PLUGINS"}
    return subprocess.check_output([sys.executable, "-c", script, *arguments], cwd=ROOT, env=env, text=True)


@pytest.mark.parametrize("level", LEVELS)
def test_sim_imports_no_other_game_and_nothing_that_released_levels_do_not_need(level):
    script = "import atexit, sys\natexit.register(lambda: print(*sys.modules))\nfrom engine.cli.app import main\nmain()"
    imported = set(printed_by(script, "sim", level).splitlines()[-1].split())
    schemas = {f"schemas.{ref.partition(':')[0]}": ref for ref in LEVELS}
    assert [ref for schema, ref in schemas.items() if schema in imported] == [level]
    assert not imported & NOT_NEEDED


def test_dataclasses_behave_the_same_when_their_methods_are_compiled_late():
    deferring = "from engine.cli.dataclass_methods import defer_dataclass_methods\ndefer_dataclass_methods()\n"
    refusals = "cannot assign to field 'row'\ncannot delete field 'eggs'\n"
    assert printed_by(deferring + DATACLASSES) == printed_by(DATACLASSES) == refusals * 2
