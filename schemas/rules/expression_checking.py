"""Holding an expression to the grammar, and checking its names and types, all before play."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from schemas.faults import Fault, Faulty, did_you_mean, listed, nearest, quoted, suggest
from schemas.rules.expression_syntax import Parsed, parse
from schemas.rules.expression_tree import Constant, Count, Expression, Name, Node, Operation, Whose
from schemas.rules.language import DIRECTION, KIND, NONE, NUMBER, TRUTH, ValueType
from schemas.rules.names import RuleNames, split_kind
from schemas.rules.scope import MINE, OTHER, Scope

LARGEST = 10**9
FUNCTIONS = ("min", "max", "abs", "count")
TRUTHS = {"true": True, "false": False}

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_ORDERINGS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EQUALITIES = {ast.Eq: "==", ast.NotEq: "!="}
_WHOSE: dict[str, Whose] = {"": "piece", MINE: "mine", OTHER: "other"}
_IN_WORDS = {"number": "a number", "truth": "true or false", "kind": "a kind", "direction": "a direction"}
_OUTSIDE_GRAMMAR: dict[type[ast.expr], tuple[str, str]] = {
    ast.Attribute: ("a dot after a name", f"a fact of another piece begins with {MINE} or {OTHER}"),
    ast.Subscript: ("an item in [ ]", "name a counter or a fact"),
    ast.Tuple: ("a list here", 'a list can only follow "in"; write a decimal with a point'),
    ast.List: ("a list here", 'a list can only follow "in"'),
    ast.Set: ("braces here", "write a name with nothing round it"),
}
_GRAMMAR = "it has numbers, names, + - * / // %, comparisons, in, and, or, not, if, min, max, abs and count"


class _Typed(NamedTuple):
    node: Node
    type: ValueType | None
    """None for what is faulty, so that one fault causes no more."""


_FAULTY = _Typed(Constant(0), None)


def check_expression(text: str, *, wanted: ValueType, scope: Scope, names: RuleNames) -> Expression:
    """Raises Faulty with every fault in it, each at its place in the text."""
    parsed = parse(text)
    checker = _Checker(parsed, scope, names)
    tree = checker.expect(parsed.root, wanted)
    if checker.faults:
        raise Faulty(*checker.faults)
    return Expression(tree, str(text), tuple(names.links.items()))


class _Checker:
    """Quoted names have no type of their own: each takes that of what it is compared with."""

    def __init__(self, parsed: Parsed, scope: Scope, names: RuleNames) -> None:
        self._parsed = parsed
        self._scope = scope
        self._names = names
        self.faults: list[Fault] = []

    def expect(self, node: ast.expr, wanted: ValueType | None) -> Node:
        """A part that must be of one type."""
        checked, found = self._check(node, wanted)
        if wanted and found and not _alike(found, wanted):
            source = self._source(node)
            self._refuse(
                node, f"{source} is {_words(found)}, but {_words(wanted)} is needed", _fix(source, found, wanted)
            )
        return checked

    def _check(self, node: ast.expr, wanted: ValueType | None) -> _Typed:
        match node:
            case ast.Constant(value=str(text)):
                return self._quoted_name(node, text, wanted)
            case ast.Constant(value=int() | float() as number):
                return self._number(node, number)
            case ast.Name():
                return self._name(node, wanted)
            case ast.UnaryOp(op=ast.Not() | ast.USub() | ast.UAdd()):
                return self._unary(node)
            case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _ARITHMETIC:
                return self._operation(_ARITHMETIC[type(operator)], [left, right], NUMBER)
            case ast.BoolOp(op=operator, values=values):
                return self._operation("and" if isinstance(operator, ast.And) else "or", values, TRUTH)
            case ast.Compare() | ast.IfExp() | ast.Call():
                return self._compound(node, wanted)
            case _:
                what, hint = _OUTSIDE_GRAMMAR.get(type(node), (self._source(node), _GRAMMAR))
                return self._refuse(node, f"an expression cannot have {what}", hint)

    def _compound(self, node: ast.Compare | ast.IfExp | ast.Call, wanted: ValueType | None) -> _Typed:
        if isinstance(node, ast.Call):
            return self._call(node)
        if isinstance(node, ast.IfExp):
            condition = self.expect(node.test, TRUTH)
            values, found = self._alike_values([node.body, node.orelse], wanted)
            return _Typed(Operation("if", (condition, *values)), found)
        sides = [node.left, *node.comparators]
        links = [self._comparison(sides[n], operator, sides[n + 1]) for n, operator in enumerate(node.ops)]
        return _Typed(links[0] if len(links) == 1 else Operation("and", tuple(links)), TRUTH)

    def _number(self, node: ast.expr, number: float) -> _Typed:
        if not abs(number) <= LARGEST:
            return self._refuse(node, f"this number is past the limit of {LARGEST:,}", "use a smaller one")
        return _Typed(Constant(number), NUMBER)

    def _unary(self, node: ast.UnaryOp) -> _Typed:
        if isinstance(node.op, ast.Not):
            return self._operation("not", [node.operand], TRUTH)
        if isinstance(node.op, ast.USub):
            return self._operation("negate", [node.operand], NUMBER)
        return _Typed(self.expect(node.operand, NUMBER), NUMBER)

    def _operation(self, operator: str, operands: Sequence[ast.expr], of: ValueType) -> _Typed:
        return _Typed(Operation(operator, tuple(self.expect(operand, of) for operand in operands)), of)

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Node:
        if type(operator) in _ORDERINGS:
            return self._operation(_ORDERINGS[type(operator)], [left, right], NUMBER).node
        if type(operator) in _EQUALITIES:
            return Operation(_EQUALITIES[type(operator)], self._alike_values([left, right])[0])
        if isinstance(operator, ast.Is | ast.IsNot):
            return self._refuse(right, 'an expression cannot have "is"', 'write "==" or "!="').node
        choices = right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) else [right]
        among = Operation("in", self._alike_values([left, *choices])[0])
        return among if isinstance(operator, ast.In) else Operation("not", (among,))

    def _alike_values(
        self, values: Sequence[ast.expr], wanted: ValueType | None = None
    ) -> tuple[tuple[Node, ...], ValueType | None]:
        """Values that must all be of one type, which the first that is not in quotation marks decides."""
        if wanted:
            return tuple(self.expect(value, wanted) for value in values), wanted
        leader = next((value for value in values if not _is_quoted(value)), None)
        if leader is None:
            return self._names_alone(values)
        first, found = self._check(leader, None)
        return tuple(first if value is leader else self.expect(value, found) for value in values), found

    def _names_alone(self, values: Sequence[ast.expr]) -> tuple[tuple[Node, ...], ValueType]:
        """With nothing to compare them with, quoted names are mere words."""
        words = tuple(
            inner.value
            for value in values
            for inner in ast.walk(value)
            if isinstance(inner, ast.Constant) and isinstance(inner.value, str)
        )
        found = ValueType("word", tuple(word.strip() for word in words))
        return tuple(self.expect(value, found) for value in values), found

    def _call(self, node: ast.Call) -> _Typed:
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        if name not in FUNCTIONS:
            return self._refuse(node.func, f"there is no function {self._source(node.func)}", suggest(name, FUNCTIONS))
        arguments = node.args
        if name == "count":
            match arguments:
                case [ast.Constant(value=str(text)) as kind] if not node.keywords:
                    resolved = self._kind(kind, text)
                    return _Typed(Count(resolved or "", written=f'count("{text}")'), NUMBER)
            return self._refuse(node, "count takes one kind, in quotation marks", "write it like count('name')")
        if node.keywords or (len(arguments) != 1 if name == "abs" else len(arguments) < 2):
            takes = "one number" if name == "abs" else "two numbers or more"
            return self._refuse(node, f"{name} takes {takes}", "put them in its brackets, with commas between")
        return self._operation(name, arguments, NUMBER)

    def _quoted_name(self, node: ast.expr, text: str, wanted: ValueType | None) -> _Typed:
        if wanted is None:
            return _FAULTY  # What it is compared with is at fault.
        word = text.strip()
        if wanted == KIND:
            return self._one_kind(node, word)
        if wanted in (NUMBER, TRUTH):
            is_name = word in self._scope.facts() or word in self._names.counters() or word.lstrip("-").isdecimal()
            hint = "take the quotation marks away" if is_name else f"to count a kind, write count({word!r})"
            return self._refuse(node, f"{quoted(word)} is a name in quotes, but {_words(wanted)} is needed", hint)
        choices = self._choices(wanted)
        if word not in choices:
            return self._refuse(node, f"this can never be {quoted(word)}", suggest(word, choices))
        return _Typed(Constant(word), wanted)

    def _one_kind(self, node: ast.expr, word: str) -> _Typed:
        if word == NONE:
            return _Typed(Constant(NONE), KIND)
        if (resolved := self._kind(node, word)) is None:
            return _FAULTY
        ref, _ = split_kind(resolved)
        if ref is None:
            return self._refuse(node, f"{quoted(word)} is a layer, not a kind", f"write layer == {word!r}")
        return _Typed(Constant(ref), KIND)

    def _kind(self, node: ast.expr, text: str) -> str | None:
        try:
            return self._names.kind(text)
        except Faulty as error:
            self.faults += [replace(fault, span=self._parsed.span(node)) for fault in error.faults]
            return None

    def _name(self, node: ast.Name, wanted: ValueType | None) -> _Typed:
        """A counter comes before a fact, so that a later release's new fact changes no pack."""
        written = node.id
        scope = self._scope
        if written in TRUTHS:
            return _Typed(Constant(TRUTHS[written]), TRUTH)
        if ref := self._names.counter(written):
            return _Typed(Name("counter", ref, written=written), NUMBER)
        if fact := scope.trigger.facts.get(written):
            return _Typed(Name("trigger", written, written=written), fact.type)
        if fact := scope.language.all_level_facts.get(written):
            return _Typed(Name("level", written, written=written), fact.type)
        for prefix in scope.prefixes():
            if written.startswith(prefix) and (found := self._of_a_piece(written, prefix)):
                return found
        if self._names.finder is None:
            return _Typed(Name("counter", written, written=written), NUMBER)
        return self._refuse(node, f"there is no counter or fact called {quoted(written)}", self._hint(written, wanted))

    def _of_a_piece(self, written: str, prefix: str) -> _Typed | None:
        name = written.removeprefix(prefix)
        whose = _WHOSE[prefix]
        if prefix and (ref := self._names.counter(name)):
            return _Typed(Name("counter", ref, whose, written), NUMBER)
        if fact := self._scope.language.all_piece_facts.get(name):
            return _Typed(Name("piece", name, whose, written), fact.type)
        return None

    def _hint(self, written: str, wanted: ValueType | None) -> str:
        scope = self._scope
        stem = written.removeprefix(MINE).removeprefix(OTHER)
        if stem in scope.language.all_piece_facts or stem in self._names.counters():
            if written.startswith(OTHER):
                return "this trigger has no other piece"
            return "it is a fact of a piece, and there is none here: give the effect a target, and use where"
        if wanted and wanted not in (NUMBER, TRUTH):
            return f"put a name in quotation marks: {written!r}"
        known = [*self._names.counters(), *scope.facts()]
        if meant := nearest(written, known):
            return did_you_mean(meant)
        usual = [*scope.trigger.facts, *scope.language.all_level_facts]
        return f"define [GAME.counter.{written}], or use a fact of this place, such as {listed(usual)}"

    def _choices(self, wanted: ValueType) -> Sequence[str]:
        return (*self._scope.language.directions, NONE) if wanted == DIRECTION else wanted.words

    def _source(self, node: ast.expr) -> str:
        start, end = self._parsed.span(node)
        indent = self._parsed.indent
        return quoted(self._parsed.source[start - indent : end - indent])

    def _refuse(self, node: ast.expr, message: str, hint: str) -> _Typed:
        fault = Fault(message, hint, span=self._parsed.span(node))
        if fault not in self.faults:  # The middle of `a < b < c` is checked twice.
            self.faults.append(fault)
        return _FAULTY


def _is_quoted(node: ast.expr) -> bool:
    if isinstance(node, ast.IfExp):
        return _is_quoted(node.body) and _is_quoted(node.orelse)
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _alike(first: ValueType, second: ValueType) -> bool:
    return first.name == second.name


def _words(value_type: ValueType) -> str:
    return _IN_WORDS.get(value_type.name, "a word")


def _fix(source: str, found: ValueType, wanted: ValueType) -> str:
    written = source.strip('"')
    if wanted == TRUTH:
        return f"compare it: {written} > 0" if found == NUMBER else f"compare it: {written} != '{NONE}'"
    if found == TRUTH and wanted == NUMBER:
        return f"write 1 if {written} else 0"
    return "compare like with like"
