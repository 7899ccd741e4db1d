"""Shapes, and what is made from them: the JSON Schemas and the reference."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import Field, ValidationError

from engine.packs.validation_messages import faults_in
from engine.registry import GAMES
from schemas.base import Definition, Model, Tagged, Whole
from schemas.json_schema import file_schema
from schemas.shapes import shape_of
from tests import generated
from tests.content import write


class Ring(Model):
    """Rings a bell."""

    do: Literal["ring"]
    times: Whole = Field(1, ge=1, description="How often.")


class Group(Model):
    """Several effects as one."""

    do: Literal["group"]
    effects: "tuple[Effect, ...]" = Field(description="What it does.")


class Branch(Model):
    """A branch, which may fork."""

    length: Whole = Field(ge=1, description="How long it is.")
    forks: "tuple[Branch, ...]" = Field((), description="What grows from it.")
    graft: "Branch | None" = Field(None, description="What is tied to it.")


Effect = Annotated[Ring | Group, Field(discriminator="do"), Tagged]


class Tree(Definition):
    """Nests a table directly, and an effect through a union."""

    trunk: Branch | None = Field(None, description="Its first branch.")
    on_shake: tuple[Effect, ...] = Field((), description="What a shake does.")


def test_a_shape_can_be_followed_as_deep_as_a_value_goes():
    branch = shape_of(Tree).keys["trunk"]
    effect = shape_of(Tree).keys["on_shake"].items[0]
    for _ in range(5):
        branch = branch.keys["forks"].items[0].keys["graft"]
        effect = effect.keys["group"].keys["effects"].items[0]
    assert (branch.kind, branch.optional, branch.keys["length"].low) == ("table", True, 1)
    assert (effect.kind, list(effect.keys)) == ("effect", ["ring", "group"])


@pytest.mark.not_on_windows("tombi is not installed there")
def test_the_json_schema_refers_to_a_nested_table_and_holds_it_at_any_depth(tmp_path):
    schema = file_schema({"wood": {"tree": Tree}})
    assert set(schema["definitions"]) == {"wood.tree", f"{__name__}.Branch", f"{__name__}.Group"}

    def lint(line):
        text = f"#:schema ./schema.json\n\n[wood.tree.oak]\n{line}\n"
        write(tmp_path, {"schema.json": json.dumps(schema), "oak.toml": text})
        tombi = shutil.which("tombi", path=Path(sys.executable).parent)
        return subprocess.run([tombi, "lint", "--offline", "oak.toml"], cwd=tmp_path, capture_output=True).returncode

    effects = 'on_shake = [{ do = "group", effects = [{ do = "group", effects = [{ do = "ring", times = N }] }] }]'
    for line in (effects, "trunk = { forks = [{ graft = { length = N } }] }"):
        assert [lint(line.replace("N", number)) for number in "10"] == [0, 1]


def test_the_reference_lists_a_nested_table_once():
    text = generated.section("Tree", shape_of(Tree))
    assert "| `trunk.forks` | list of table, with the keys of `trunk` |" in text
    assert "trunk.forks.length" not in text
    ring, group = generated.effect_sections([Tree])
    assert "`times`" in ring
    assert "| `effects` | list of effects: `ring`, `group` |" in group


def test_a_fault_deep_in_a_nest_is_worded_and_placed():
    inner = {"do": "group", "effects": [{"do": "ring", "tims": 2}, {"do": "rnig"}]}
    data = {
        "trunk": {"length": 1, "forks": [{"length": 1, "graft": {"length": 0}}]},
        "on_shake": [{"do": "group", "effects": [inner]}],
    }
    with pytest.raises(ValidationError) as refused:
        Tree.model_validate(data)
    deep = ("on_shake", 0, "effects", 0, "effects")
    assert [(fault.at, fault.message, fault.hint) for fault in faults_in(refused.value, Tree, data)] == [
        (("trunk", "forks", 0, "graft", "length"), '"length" must be at least 1, not 0', "length: How long it is."),
        ((*deep, 0, "tims"), 'there is no key "tims" here', 'did you mean "times"?'),
        ((*deep, 1, "do"), 'there is no effect "rnig" for "effects"', 'did you mean "ring"?'),
    ]


def test_the_json_schema_states_the_bounds_that_check_holds():
    definitions = file_schema({name: entry.types for name, entry in GAMES.items()})["definitions"]
    effects = definitions["linx.special"]["properties"]["on_clear"]
    seconds = definitions["linx.ChangeSpeed"]["properties"]["seconds"]
    assert (seconds["exclusiveMinimum"], seconds["maximum"], "minimum" in seconds) == (0, 600, False)
    assert effects["maxItems"] == 32

    level = definitions["monsters.level"]["properties"]
    assert level["seed"]["maximum"] == 2**63 - 1
    assert level["title"]["maxLength"] == 200
    assert level["matches"]["anyOf"][1]["minimum"] == 1
    _, across = definitions["paddletail.terrain"]["properties"]["turns"]["items"]["items"]
    assert across["multipleOf"] == 0.5


@pytest.mark.parametrize(
    "row",
    [
        "| `seconds` | number, more than 0, at most 600 |",
        "| `seed` | whole number, 0 to 9,223,372,036,854,775,807 |",
        "| `paths` | list of table (1 to 16 items) |",
        "number, -8 to 8, in steps of 0.5",
    ],
)
def test_the_reference_states_the_bounds_that_check_holds(row):
    assert row in generated.reference()
