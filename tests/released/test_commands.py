"""The release's commands keep their flags and what they print, and its packs keep their keys."""

import json

import pytest
import typer.main

from engine.cli.app import build
from engine.registry import GAMES
from schemas.json_schema import file_schema
from tests.released.frozen import RELEASE, frozen_json

COMMANDS = frozen_json("commands.json")
PRINTED = frozen_json("printed.json")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_all_that_it_took(name, monkeypatch):
    monkeypatch.setattr("sys.argv", ["tumblebox"])
    command = typer.main.get_command(build())
    for word in name.split():
        command = command.commands[word]
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    options = {flag: param for param in command.params if param not in arguments for flag in param.opts}
    released = COMMANDS[name]

    assert len(arguments) >= len(released["arguments"])
    assert sum(argument.required for argument in arguments) <= sum(old["required"] for old in released["arguments"])
    for flag, old in released["flags"].items():
        assert options[flag].is_flag != old["takes_value"], flag
        assert options[flag].multiple or not old["repeats"], flag
        assert old["default"] is None or options[flag].default == old["default"], flag
    for flag, option in options.items():
        assert not option.required or released["flags"][flag]["required"], flag


@pytest.mark.parametrize("run", PRINTED["runs"], ids=lambda run: " ".join(run["arguments"][:2]))
def test_a_command_prints_what_it_printed(run, tumblebox):
    arguments = [word.replace("{released}", str(RELEASE)) for word in run["arguments"]]
    assert json.loads(tumblebox(*arguments).stdout) == run["prints"]


def test_list_and_check_keep_their_keys(tumblebox):
    listed = json.loads(tumblebox("list", "--format", "json").stdout)
    checked = json.loads(tumblebox("check", RELEASE / "faulty.toml", "--format", "json", status=1).stdout)
    assert listed[0].keys() >= set(PRINTED["keys"]["list"])
    assert checked["diagnostics"][0].keys() >= set(PRINTED["keys"]["check"])


def test_generate_makes_the_same_file(tumblebox, tmp_path):
    made = tmp_path / "generated.toml"
    tumblebox("generate", "brood", "-o", made, "--seed", 4, "--kinds", "pusher", "--size", "3x4", "--length", 4)
    assert made.read_bytes() == (RELEASE / "generated.toml").read_bytes()


def offered_by(schema, root, path=(), inside=()):
    """Each key and each choice that a JSON Schema allows, as a path."""
    if not isinstance(schema, dict):
        return
    if (ref := schema.get("$ref")) and ref not in inside:
        target = root
        for step in ref.split("/")[1:]:
            target = target[step]
        yield from offered_by(target, root, path, (*inside, ref))
    for choice in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield (*path, f"= {choice}")
    for key, value in schema.get("properties", {}).items():
        yield (*path, key)
        yield from offered_by(value, root, (*path, key), inside)
    for member in ("items", "additionalProperties"):
        yield from offered_by(schema.get(member), root, (*path, "*"), inside)
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from offered_by(option, root, path, inside)


def test_content_may_say_all_that_it_could():
    released = frozen_json("schema.json")
    today = file_schema({name: entry.types for name, entry in GAMES.items()})
    offered = set(offered_by(released, released))
    assert ("brood", "bird", "*", "on_land", "*", "do", "= become") in offered
    assert offered - set(offered_by(today, today)) == set()
