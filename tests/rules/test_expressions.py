"""Expressions mean what they do in Python, and `check` finds what is wrong with one at its place."""

import json
import math
import os
from random import Random

import pytest

from engine.core.session import Session
from engine.rules.compile_level import compile_level
from engine.rules.expressions import compile_node
from engine.rules.world import Frame
from schemas.faults import Faulty
from schemas.rules.expression_checking import check_expression
from schemas.rules.language import NUMBER, TRUTH
from schemas.rules.names import RuleNames
from schemas.rules.scope import Scope
from tests.content import underlined
from tests.rules.toy import LANGUAGE, TYPES, Toy, catalog_of, level_text, n_of, play

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1500"))


def faults_of(keys, more=""):
    return catalog_of(level_text("a", keys, more)).diagnostics()


@pytest.mark.parametrize(
    ("text", "marked", "hint"),
    [
        ("moves = 3", "=", '"=="'),
        ("n > 1 && done", "&&", '"and"'),
        ("!done", "!", '"not"'),
        ("n ** 2 > 1", "**", "no powers"),
        ("n > 1 and movs < 3", "movs", 'did you mean "moves"?'),
        ('count("é") > 0', '\\"\\u00e9\\"', "choose from"),
        ('count("a") > 0 and nn > 0', "nn", 'did you mean "n"?'),
        ("n", "n", "n > 0"),
        ("done + 1 > 0", "done", "1 if done else 0"),
        ("n == 'a'", "'a'", "count('a')"),
        ("direction == 'eats'", "'eats'", 'did you mean "east"?'),
        ("direction == east", "east", "quotation marks"),
        ("kind == 'stone'", "'stone'", "layer == 'stone'"),
        ("other_kind == 'a'", "other_kind", "no other piece"),
        ("n.real > 0", "n.real", "my_"),
        ("n[0] > 0", "n[0]", "name a counter"),
        ("__import__('os') > 0", "__import__", "choose from min"),
        ("(lambda: 1) > 0", "lambda: 1", "it has numbers"),
        ("min(n) > 0", "min(n)", "commas"),
        ("(n > 0", "(", "each ("),
        ("n >", ">", "put a value"),
        ("n > 1e99", "1e99", "smaller"),
    ],
)
def test_a_fault_is_marked_in_its_line_with_a_suggestion(text, marked, hint):
    [fault] = faults_of(f'on_tap = [{{ do = "win", if = {json.dumps(text)} }}]')
    assert underlined(fault) == marked
    assert hint in fault.hint


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('goals = [{ if = "row > 0" }]', "there is none here"),
        ('on_start = [{ do = "remove" }]', "this trigger has none"),
        ('on_start = [{ do = "remove", target = "row" }]', "this trigger has none"),
        ('on_start = [{ do = "remove", target = "all", if = "row > 0" }]', "there is none here"),
        ('on_clear = [{ do = "move" }]', "no direction"),
        ('on_tap = [{ do = "remove", target = "b" }]', 'kind = "b"'),
        ('on_tap = [{ do = "remove", target = { kinds = "b" } }]', 'did you mean "kind"?'),
        ('on_tap = [{ do = "group", effects = [{ do = "ad" }] }]', 'did you mean "add"?'),
        ('on_tap = [{ do = "spawn" }]', "add kind or like"),
        ('on_tap = [{ do = "change", number = "pase", to = 1 }]', 'did you mean "pace"?'),
        ('on_tap = [{ do = "later", moves = 1, effects = [{ do = "move" }] }]', "no direction"),
        ("timers = [{ effects = [] }]", "never goes off"),
        (f'goals = [{{ if = "{"n + " * 200}n > 0" }}]', "the limit is 400"),
        (f'goals = [{{ if = "{"-" * 300}n > 0" }}]', "nested more than"),
        (f'goals = [{{ if = "{"(" * 198}n{")" * 198}>{"0"}" }}]'.replace(">0", "+n"), "true or false is needed"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(keys, words):
    [fault] = faults_of(keys)
    assert words in f"{fault.message} {fault.hint}"


def test_all_the_faults_of_an_expression_come_in_one_run():
    assert [underlined(fault) for fault in faults_of('goals = [{ if = "aa > bb and n" }]')] == ["aa", "bb", "n"]


@pytest.mark.parametrize("name", ["time-left", "moves", "in", "2x"])
def test_a_counter_needs_a_name_that_an_expression_can_hold(name):
    [fault] = faults_of("", more=f"[toy.counter.{name}]")
    assert name in fault.message


def test_an_inherited_expression_means_the_counter_of_its_own_pack():
    base = '[toy.counter.n]\nstart = 7\n[toy.mechanic.tip]\non_tap = [{ do = "score", points = "N" }]'
    text = '[pack]\nrequires = ["base"]\n' + level_text(
        "a", 'mechanics = ["mine"]', '[toy.mechanic.mine]\nextends = "tip"'
    )
    session = Session(Toy(catalog_of(text, base=base).level("mod:case")), 0)
    session.play("tap 0,0")
    assert session.state.score == 7


def test_a_counter_comes_before_a_fact_of_its_name():
    keys = 'on_tap = [{ do = "set", counter = "n", to = "row" }]'
    assert n_of(play("a", keys, more="[toy.counter.row]\nstart = 5")) == 5


class Safe(float):
    """A Python number that gives 0 when it is divided by 0, and whose products and quotients stop at 10¹⁵."""

    def __neg__(self):
        return Safe(-float(self))

    def __abs__(self):
        return Safe(abs(float(self)))


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod"):

    def _operate(left, right, name=_name):
        divides_by_zero = right == 0 and name in ("truediv", "floordiv", "mod")
        exact = 0 if divides_by_zero else getattr(float, f"__{name}__")(left, right)
        return Safe(max(-1e15, min(1e15, exact)) if name in ("mul", "truediv", "floordiv") else exact)

    setattr(Safe, f"__{_name}__", _operate)


def number(random, depth):
    if depth == 0:
        return random.choice(["moves", "pace", "@0@", "@1@", "@2@", "@7@", "@0.5@"])
    a, b = (number(random, random.randrange(depth)) for _ in "ab")
    operator = random.choice(["+", "-", "*", "/", "//", "%"])
    return random.choice(
        [f"({a} {operator} {b})"] * 4
        + [
            f"-{a}",
            f"abs({a})",
            f"min({a}, {b})",
            f"max({a}, {b}, @1@)",
            f"({a} if {truth(random, depth - 1)} else {b})",
        ]
    )


def truth(random, depth):
    a, b, c = (number(random, random.randrange(depth + 1)) for _ in "abc")
    compared = f"{a} {random.choice(['<', '<=', '>', '>=', '==', '!='])} {b}"
    simple = random.choice([compared, compared, f"{compared} <= {c}", f"{a} in ({b}, {c})", f"{a} not in [{b}]"])
    if depth == 0:
        return simple
    return random.choice(
        [simple, f"not {simple}", f"{simple} {random.choice(['and', 'or'])} {truth(random, depth - 1)}"]
    )


def evaluator():
    session = play("a")
    session.state.rules.moves = 3
    frame = Frame(session.game.world(session.state))
    book = compile_level(session.game.level, types=TYPES, own_effects={})

    def evaluate(text, wanted):
        names = RuleNames(LANGUAGE, NothingDefined())
        return compile_node(check_expression(text, wanted=wanted, scope=Scope(LANGUAGE), names=names).tree, book)(frame)

    return evaluate


class NothingDefined:
    def find(self, types, name, pack):
        return None

    def known(self, types, pack):
        return []


def test_random_expressions_give_what_python_gives():
    random = Random(0)
    evaluate = evaluator()
    for _ in range(ROUNDS):
        text, wanted = random.choice([(number(random, 3), NUMBER), (truth(random, 2), TRUTH)])
        parts = text.split("@")
        in_python = "".join(f"Safe({part})" if place % 2 else part for place, part in enumerate(parts))
        if len(text) <= 400:
            expected = eval(in_python, {"Safe": Safe, "moves": Safe(3), "pace": Safe(10)})
            assert evaluate("".join(parts), wanted) == expected, text


PIECES = [
    *"()[]{}.,:;'\"+-*/%<>=!&|~^@#\\ \n\t\x00é𝔫İ\ud800",  # noqa: RUF001
    *["moves", "done", "count", "min", "abs", " if ", " else ", " and ", " not ", " in ", " for ", " is ", "lambda "],
    *["9", "999999999", "1e-300", "1e400", "1j", "0x", "1_", "f'", "b'", "None", "True", "...", " await ", " yield "],
]


def test_any_text_is_refused_in_words_or_gives_a_bounded_number():
    random = Random(0)
    evaluate = evaluator()
    for _ in range(ROUNDS * 4):
        text = "".join(random.choices(PIECES, k=random.randint(1, 8))) * random.choice([1, 1, 1, 40])
        try:
            value = evaluate(text, NUMBER)
        except Faulty as error:
            assert all(fault.message for fault in error.faults)
        else:
            assert math.isfinite(value)
    assert evaluate("*".join(["999999999"] * 20) + "/1e-300//1e-300", NUMBER) == 10**15
