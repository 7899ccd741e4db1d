"""Renaming, copying and patching what rules name."""

import pytest

from editor.model import operations
from engine.core.errors import UserError
from tests.editor.toy_packs import ToyPacks

FUEL = "[toy.counter.fuel]\nown = true\n"
NEEDS_MOD = '[pack]\nrequires = ["mod"]\n'


def renamed(packs, name, title):
    assert packs.errors() == []
    key = operations.rename(packs.work, packs.key(name), title)
    assert packs.errors() == []
    return key


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fuel>1", "gas_left>1"),
        ("FUEL  < My_Fuel", "gas_left  < My_gas_left"),
        ("other_fuel + fuel2 > max(fuel, 1)", "other_gas_left + fuel2 > max(gas_left, 1)"),
        ("kind == 'fuel' and count('fuel') > fuel", "kind == 'fuel' and count('fuel') > gas_left"),
    ],
)
def test_a_counter_is_followed_into_expressions(tmp_path, before, after):
    rule = '[toy.stone.fuel]\non_signal = [{ do = "win", if = "%s" }] # kept\n[toy.counter.fuel2]\n'
    packs = ToyPacks(tmp_path, rule % before + FUEL)
    assert renamed(packs, "counter.fuel", "Gas left").name.name == "gas_left"
    assert packs.text() == rule % after + "[toy.counter.gas_left]\nown = true\n"


EVERY_USE = """
[toy.stone.tank]
counters = { fuel = 3 }
timers = [{ every = 1, effects = [{ do = "Set", counter = "fuel", to = "fuel - 1" }] }]
[[toy.stone.tank.on_tap]]
do = "group"
target = { from = { kind = "a", where = "fuel > 0" }, within = "fuel" }
else = [{ do = "one-of", options = [{ weight = "fuel", effects = [{ do = "add", counter = "fuel" }] }] }]
[toy.mechanic.full]
goals = [{ if = "fuel > 2" }]
"""


def test_a_counter_is_followed_however_deep_it_is_and_undone_in_one_step(tmp_path):
    packs = ToyPacks(tmp_path, FUEL + EVERY_USE)
    assert operations.users_of(packs.work, packs.key("counter.fuel")) == [
        "mod: toy.stone.tank",
        "mod: toy.mechanic.full",
    ]
    renamed(packs, "counter.fuel", "gas")
    assert packs.text() == (FUEL + EVERY_USE).replace("fuel", "gas")
    packs.work.undo()
    assert packs.text() == FUEL + EVERY_USE


def test_a_counter_is_followed_into_patches_and_only_the_packs_that_mean_it(tmp_path):
    rule = '[toy.stone.x]\non_signal = [{ do = "win", if = "value > 1" }]\n'
    patch = """[[patch]]
target = "toy.stone.x"
change = { on_signal.0.if = "value > 2" }
append = { on_tap = [{ do = "score", points = "value" }] }
"""
    others = {"friend": NEEDS_MOD + patch, "stranger": rule, "rival": NEEDS_MOD + "[toy.counter.value]\n" + rule}
    packs = ToyPacks(tmp_path, "[toy.counter.value]\n" + rule, **others)
    renamed(packs, "counter.value", "worth")
    assert {name: packs.text(name) for name in others} == others | {
        "friend": others["friend"].replace("value", "worth")
    }


@pytest.mark.parametrize(
    ("title", "reason"),
    [("Score", "meaning of its own"), ("2 up", "one word"), ("Row", "a fact"), ("My fuel", "already means")],
)
def test_a_counter_cannot_take_a_name_that_expressions_would_misread(tmp_path, title, reason):
    packs = ToyPacks(tmp_path, FUEL + "[toy.counter.n]\n")
    with pytest.raises(UserError, match=reason):
        operations.rename(packs.work, packs.key("counter.n"), title)
    with pytest.raises(UserError, match=reason):
        operations.add(packs.work, "mod", "toy", "counter", title)
    assert packs.work.unsaved == []


def test_a_counter_cannot_take_a_name_that_another_has_where_it_is_used(tmp_path):
    friend = NEEDS_MOD + '[toy.counter.gas]\n[toy.mechanic.m]\ngoals = [{ if = "fuel > gas" }]\n'
    packs = ToyPacks(tmp_path, FUEL, friend=friend)
    with pytest.raises(UserError, match="friend:gas"):
        operations.rename(packs.work, packs.key("counter.fuel"), "gas")


def test_new_and_copied_counters_are_one_word_and_start_valid(tmp_path):
    packs = ToyPacks(tmp_path, FUEL, other="")
    work = packs.work
    keys = [operations.add(work, "mod", "toy", "counter", "Time left") for _ in range(2)]
    keys.append(operations.duplicate(work, keys[0], "mod"))
    keys.append(operations.duplicate(work, keys[-1], "mod"))
    keys.append(operations.duplicate(work, keys[0], "other"))
    keys.append(operations.paste(work, "mod", FUEL))
    keys.append(operations.add(work, "mod", "toy", "mechanic", "Time left"))
    names = "time_left time_left_2 time_left_copy time_left_copy_2 time_left_copy fuel_2 time-left"
    assert [key.name.name for key in keys] == names.split()
    assert packs.data("counter.time_left_copy_2") == {"title": "Time left copy 2"}
    assert packs.errors() == []


def test_renaming_a_counter_does_not_put_it_on_the_hud(tmp_path):
    packs = ToyPacks(tmp_path, FUEL)
    renamed(packs, "counter.fuel", "Gas Left")
    assert packs.data("counter.gas_left") == {"own": True}


def test_a_kind_is_followed_but_not_into_a_namesake_word_or_counter(tmp_path):
    text = """[toy.counter.east]
[toy.stone.NAME]
on_tap = [
  { do = "become", kind = "NAME stone", target = { kind = ["a", "NAME"], area = "ahead", direction = "east" } },
  { do = "spawn", like = "'NAME' if direction == 'east' else 'a'", if = 'count("NAME") > east' },
  { do = "remove", if = "kind in ('a', 'NAME') and direction != 'east'", target = { kind = "NAME" } },
]
"""
    packs = ToyPacks(tmp_path, text.replace("NAME", "east"))
    renamed(packs, "stone.east", "ice")
    assert packs.text() == text.replace("NAME", "ice")


def test_a_name_that_two_kinds_share_goes_on_meaning_both(tmp_path):
    rule = "{ do = 'remove', target = { kind = 'ice', where = \"floor == 'ice' or stone == 'ice'\" } }"
    packs = ToyPacks(tmp_path, f"[toy.floor.ice]\n[toy.stone.ice]\non_tap = [{rule}]\n")
    renamed(packs, "floor.ice", "frost")
    [effect] = packs.data("stone.ice")["on_tap"]
    assert effect["target"] == {"kind": ["ice", "frost"], "where": "floor == 'frost' or stone == 'ice'"}


def test_a_mechanic_is_followed_into_levels(tmp_path):
    text = '[toy.mechanic.dry]\n[toy.mechanic.wet]\n[toy.level.one]\nboard = "a"\nmechanics = ["wet", "dry"]\n'
    packs = ToyPacks(tmp_path, text)
    renamed(packs, "mechanic.dry", "arid")
    assert packs.text() == text.replace("dry", "arid")


WRITTEN = """{ do = "group", effects = [{ do = "remove", if = "my_fuel > count('ice')", target = TARGET }] }"""


@pytest.mark.parametrize(
    ("written", "unwanted", "goes"),
    [
        ('"row"', '{ area = ["Row"] }', True),
        ('{ kind = "ice" }', '{ kind = ["mod:ice"] }', True),
        ('{ where = "fuel>1" }', '{ where = "FUEL > 1" }', True),
        ("{ where = \"kind == 'ice'\" }", "{ where = 'kind == \"mod:ice\"' }", True),
        ('{ where = "fuel > 1" }', '{ where = "fuel > 11" }', False),
        ('{ kind = "ice" }', '{ kind = "a" }', False),
    ],
)
def test_a_patch_removes_an_effect_however_it_is_spelt(tmp_path, written, unwanted, goes):
    stone = f"[toy.stone.ice]\non_tap = [{WRITTEN.replace('TARGET', written)}]\n"
    patch = f'[[patch]]\ntarget = "toy.stone.ice"\nremove.on_tap = [{WRITTEN.replace("TARGET", unwanted)}]\n'
    packs = ToyPacks(tmp_path, FUEL + stone, friend=NEEDS_MOD + patch)
    assert (packs.subject("stone.ice").data["on_tap"] == []) == goes
    assert (packs.errors() == []) == goes
