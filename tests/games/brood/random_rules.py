"""Small levels with random rules: every effect, selector, trigger and barrier, on every layer."""

from schemas import brood
from schemas.rules.definitions import triggers_of
from tests.content import toml
from tests.games.brood.plain import FACINGS

KINDS = {"bird": ["wren", "kite"], "egg": ["speck", "pearl"], "thing": ["box", "imp"], "cell": ["moss", "sand"]}
MODELS = {"bird": brood.Bird, "egg": brood.Egg, "thing": brood.Thing, "cell": brood.CellKind}
ALL_KINDS = [kind for kinds in KINDS.values() for kind in kinds]
BARRIERS = ["bars_entry", "bars_exit", "bars_flight"]
COUNTERS = {
    "n": {"least": 0, "most": 3},
    "m": {"start": 1, "least": -1, "most": 2},
    "mine": {"own": True, "least": 0, "most": 2},
}


class Writer:
    """Writes what may stand in one place: with or without a piece in hand, another piece, and a direction."""

    def __init__(self, random, *, piece=False, other=False, facts=(), own_effects=()):
        self.random = random
        self.piece = piece
        self.other = other
        self.facts = facts
        self.own_effects = own_effects

    def with_piece(self):
        return Writer(self.random, piece=True, other=self.other, facts=self.facts, own_effects=self.own_effects)

    def number(self):
        random = self.random
        names = ["n", "n", "m", "mine", "hatched", f"count('{random.choice([*ALL_KINDS, *KINDS])}')"]
        names += ["moves"] if random.random() < 0.3 else []
        names += ["row", "col", "turns", "eggs"] if self.piece else []
        names += ["other_mine", "other_col"] if self.other else []
        names += [fact for fact in self.facts if fact in ("length", "value")]
        return random.choice(names)

    def condition(self):
        random = self.random
        comparison = f"{self.number()} {random.choice(['<', '>', '==', '!=', '>=', '% 2 =='])} {random.randint(0, 2)}"
        layer = random.choice(list(KINDS))
        choices = [comparison] * 4
        if self.piece:
            choices += [f"{layer} == '{random.choice([*KINDS[layer], 'none'])}'", "not gap", "facing == 'east'"]
        if "direction" in self.facts:
            choices.append(f"direction != '{random.choice(FACINGS)}'")
        if "cause" in self.facts:
            choices.append(f"cause == '{random.choice(['flight', 'step', 'push', 'jump'])}'")
        return random.choice(choices)

    def amount(self):
        return self.random.choice([1, 1, -1, 2, self.number()])

    def direction(self):
        choices = FACINGS + (["forward", "back", "left"] if "direction" in self.facts else [])
        return self.random.choice(choices + (["facing", "cell_facing"] if self.piece else []))

    def selector(self):
        random = self.random
        areas = [{"area": "all"}]
        if self.piece:
            areas += [{"area": area} for area in ("self", "here", "beside", "around", "row", "column", "connected")]
            areas += [{"offsets": [[0, 1], [1, 0]]}, {"within": 2}, {"area": "ahead", "direction": self.direction()}]
        else:
            areas.append({"area": "beside", "from": {"kind": random.choice(ALL_KINDS)}})
        if self.other:
            areas += [{"area": "other"}] * 3
        selector = dict(random.choice(areas))
        filters = {
            "kind": (0.6, random.choice([*ALL_KINDS, *KINDS, ["bird", "thing"]])),
            "where": (0.25, self.with_piece().condition()),
            "empty": (0.05, True),
            "others": (0.15, True),
            "first": (0.3, random.randint(1, 2)),
            "sort": (0.1, self.with_piece().number()),
        }
        return selector | {key: value for key, (chance, value) in filters.items() if random.random() < chance}

    def effect(self, depth):
        random = self.random
        anywhere = ["add"] * 4 + ["set", "change", "win", "lose"] + (["group", "later"] if depth < 2 else [])
        on_pieces = ["move"] * 4 + ["remove", "become", "spawn", "exchange", "signal", "lay", "turn", "warm"]
        do = random.choice([*anywhere, *on_pieces, "break-eggs", "change-eggs", *self.own_effects])
        effect = {"do": do}
        if random.random() < (0.9 if do in ("win", "lose") else 0.3):
            effect["if"] = self.condition()
        has_target = random.random() < 0.4 or not (self.piece or do in anywhere)
        if has_target:
            effect["target"] = self.selector()
        return effect | (self.with_piece() if has_target else self).keys_of(do, depth, has_target=has_target)

    def keys_of(self, do, depth, *, has_target):
        random = self.random
        if do == "group":
            return {"effects": self.effects(depth + 1), "times": random.choice([1, 2])}
        if do == "later":
            return {"moves": random.randint(0, 2), "effects": Writer(random, piece=self.piece).effects(depth + 1)}
        if do == "move":
            ways = [{"direction": self.direction()}] * 3 + [{"by": [random.randint(-1, 1), random.randint(-2, 2)]}]
            ways += [{key: self.selector()} for key in ("to", "toward", "away")]
            return random.choice(ways) | {"steps": random.randint(1, 2), "push": random.random() < 0.4}
        if do == "exchange":
            return {} if has_target and random.random() < 0.6 else {"with": self.selector()}
        number = random.choice(list(brood.Level.language.numbers))
        lasting = random.choice([{}, {"moves": random.randint(0, 2)}])
        kind = {"kind": random.choice(ALL_KINDS)}
        keys = {
            "add": {"counter": random.choice(list(COUNTERS)), "amount": self.amount()},
            "set": {"counter": random.choice(list(COUNTERS)), "to": self.amount()},
            "change": {"number": number, random.choice(["to", "by"]): self.amount(), **lasting},
            "become": random.choice([kind, kind, {"bird": random.choice(KINDS["bird"])}]),
            "spawn": kind,
            "lay": {"egg": random.choice(KINDS["egg"]), "at": random.choice([[0, 0], [0, 1]])},
            "warm": {"turns": self.amount()},
            "change-eggs": {"into": random.choice(KINDS["egg"])},
        }
        return keys.get(do, {})

    def effects(self, depth=0):
        return [self.effect(depth) for _ in range(self.random.choice([1, 1, 2]))]


def random_rules(random, model, chance):
    rules = {}
    for name, trigger in triggers_of(model).items():
        if random.random() < (2 * chance if name in ("on_move", "on_enter") else chance):
            own = [effect.model_fields["do"].annotation.__args__[0] for effect in trigger.effects]
            writer = Writer(random, piece=trigger.piece, other=trigger.other, facts=trigger.facts, own_effects=own)
            rules[name] = writer.effects()
    for key in BARRIERS:
        if key in model.model_fields and random.random() < chance:
            rules[key] = Writer(random, piece=True, other=True, facts=["direction", "length", "cause"]).condition()
    return rules


def random_kind(random, layer, chance):
    keys = {
        "bird": {"reach": 1, "falls": True, "leaps": [[1, 1], [0, -2], [-1, 2]], "strength": 2, "farthest": True},
        "egg": {"chick": random.choice(KINDS["bird"]), "bars": [[0, 1]]},
        "thing": {"solid": False, "pushable": True, "falls": True},
        "cell": {},
    }[layer] | {"counters": {"mine": random.randint(0, 2)}}
    chosen = {key: value for key, value in keys.items() if random.random() < (0.45 if layer == "thing" else 0.2)}
    return chosen | random_rules(random, MODELS[layer], chance)


def random_criteria(random):
    writer = Writer(random)
    criteria = {}
    if random.random() < 0.4:
        criteria["goals"] = [{"if": random.choice(["done", "hatched > 0", "n > 0"])}, {"if": writer.condition()}]
    if random.random() < 0.25:
        criteria["fails"] = [{"if": f"{writer.condition()} and {writer.condition()}"}]
    return criteria


def random_layout(random):
    rows, columns = random.choice([(2, 3), (2, 3), (3, 3), (1, 5), (2, 4)])
    cells = [[row, column] for row in range(rows) for column in range(columns)]
    random.shuffle(cells)
    birds = random.choice([1, 1, 2])
    standing = birds + random.randint(0, 2)
    turf = cells[:-1] if random.random() < 0.5 else cells

    def placed(layer, at, **keys):
        counters = {"counters": {"mine": 1}} if random.random() < 0.15 else {}
        return {"kind": random.choice(KINDS[layer]), "at": at, **counters, **keys}

    marks = {tuple(at): random.choice("..ab") for at in turf}
    return {
        "legend": {"a": "moss", "b": {"kind": "sand", "facing": random.choice(FACINGS)}},
        "grid": ["".join(marks.get((row, column), "#") for column in range(columns)) for row in range(rows)],
        "birds": [placed("bird", at, facing=random.choice(FACINGS)) for at in cells[:birds]],
        "things": [placed("thing", at, facing=random.choice(FACINGS)) for at in cells[birds:standing]],
        "eggs": [placed("egg", at, turns=random.choice([1, 1, 2])) for at in random.choices(turf, k=2)],
    }


def level_of_random_rules(random, *, chances=(0.03, 0.06, 0.12)):
    chance = random.choice(chances)
    tables = {f"counter.{name}": keys for name, keys in COUNTERS.items()}
    for layer, names in KINDS.items():
        tables |= {f"{layer}.{name}": random_kind(random, layer, chance) for name in names}
    tables["mechanic.twist"] = random_rules(random, brood.Mechanic, chance)
    limit = {"max_moves": random.randint(3, 5)} if random.random() < 0.65 else {}
    tables["level.case"] = {
        "mechanics": ["twist"],
        "allow_wait": random.random() < 0.25,
        **limit,
        **random_layout(random),
        **random_criteria(random),
        **random_rules(random, brood.Level, chance / 3),
    }
    lines = []
    for table, keys in tables.items():
        lines += [f"[brood.{table}]", *(f"{key} = {toml(value)}" for key, value in keys.items())]
    return "\n".join(lines)
