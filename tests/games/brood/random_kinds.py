"""Birds and eggs with random keys, and random effects under random triggers, on small boards."""

from engine.core.grids import STEPS
from tests.content import toml
from tests.games.brood.plain import random_level

BIRDS = ["bird-a", "bird-b", "bird-c"]
EGGS = ["egg-a", "egg-b", "egg-c"]
NEARBY = [[0, 0], [0, 0], [0, 0], [0, 1], [1, 0], [0, -1], [-1, 1]]
ANYWHERE = ["break-eggs", "change-eggs", "lay", "lay", "turn", "become", "lose"]
EFFECTS = {
    "on_leave": [*ANYWHERE, "take-eggs", "take-eggs", "push-eggs"],
    "on_land": [*ANYWHERE, "push-eggs", "push-eggs", "leave"],
    "on_brood": [*ANYWHERE, "leave"],
    "on_hatch": [*ANYWHERE, "leave"],
}


def some_of(random, keys, chance):
    return {key: value for key, value in keys.items() if random.random() < chance}


def random_effect(random, trigger):
    do = random.choice(EFFECTS[trigger])
    count = some_of(random, {"count": random.randint(1, 2)}, 0.5)
    keys = {
        "take-eggs": count,
        "push-eggs": count,
        "break-eggs": count,
        "change-eggs": {"into": random.choice(EGGS), **count},
        "lay": {"egg": random.choice(EGGS), "turns": random.randint(0, 2), "at": random.choice(NEARBY)},
        "turn": {"quarters": random.randint(-3, 3)},
        "become": {"bird": random.choice(BIRDS)},
    }
    return {"do": do, **keys.get(do, {})}


def random_triggers(random, triggers, chance):
    lengths = {trigger: random.choice([1, 1, 2, 3]) for trigger in triggers if random.random() < chance}
    return {trigger: [random_effect(random, trigger) for _ in range(length)] for trigger, length in lengths.items()}


def random_bird(random, chance):
    keys = {
        "directions": random.sample(list(STEPS), random.randint(0, 8)),
        "reach": random.randint(1, 2),
        "farthest": True,
        "blocks": True,
        "stays_on_eggs": True,
        "ignores": random.sample(EGGS, random.randint(1, 2)),
    }
    return some_of(random, keys, 0.2) | random_triggers(random, EFFECTS, chance)


def random_egg(random, chance):
    return (
        some_of(random, {"chick": random.choice(BIRDS)}, 0.5)
        | some_of(random, {"hatches": False, "bars": random.sample(NEARBY, 2)}, 0.15)
        | random_triggers(random, ["on_brood", "on_hatch"], chance)
    )


def random_kinds(random):
    """Some sets have few effects, because the solver's bounds are boldest where kinds can do little."""
    chance = random.choice([0.05, 0.15, 0.4])
    kinds = {f"brood.bird.{name}": random_bird(random, chance) for name in BIRDS}
    kinds |= {f"brood.egg.{name}": random_egg(random, chance) for name in EGGS}
    if random.random() < 0.2:  # A bird that only lays what it never broods has a bound of its own.
        egg = random.choice(EGGS)
        lay = {"do": "lay", "egg": egg, "turns": random.randint(0, 2)}
        kinds[f"brood.bird.{BIRDS[0]}"] = {"ignores": [egg], "on_land": [lay]}
    return kinds


def level_of_random_kinds(random):
    lines = []
    for table, keys in random_kinds(random).items():
        lines += [f"[{table}]", *(f"{key} = {toml(value)}" for key, value in keys.items())]
    eggs = random.randint(2, 5)
    return random_level(
        random,
        size=random.choice([(2, 2), (2, 3), (3, 3), (1, 5)]),
        birds=random.randint(1, 3),
        eggs=eggs,
        hatch=random.randint(2, eggs),
        moves=4,
        bird_kinds=BIRDS,
        egg_kinds=EGGS,
        stacked=True,
        allow_wait=random.random() < 0.25,
        extra="\n".join(lines),
    )
