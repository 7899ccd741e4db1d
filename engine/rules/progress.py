"""How far a condition is from holding, worked out from its shape. The HUD and the bots measure goals by this."""

from collections.abc import Callable

from engine.core.words import phrase
from engine.rules.expressions import Reader, compile_node
from engine.rules.world import Book, Frame
from schemas.rules.expression_tree import Constant, Name, Node, Operation, readings_in

Gap = Callable[[Frame], float]

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_SLIVER = 0.01
"""The gap of what does not hold, though nothing measurable is missing."""


def compile_gap(node: Node, book: Book) -> Gap:
    """A function that is 0 when the condition holds, and otherwise larger the more is missing."""
    holds = compile_node(node, book)
    match node:
        case Operation("and" | "or" as joint, operands):
            gaps = [compile_gap(operand, book) for operand in operands]
            return lambda frame: _joined([gap(frame) for gap in gaps], every=joint == "and")
        case Operation("not", (Operation(operator, operands),)) if operator in _OPPOSITES:
            return compile_gap(Operation(_OPPOSITES[operator], operands), book)
        case Operation("<" | "<=" | ">" | ">=" | "==" as operator, (left, right)):
            return _difference(compile_node(left, book), compile_node(right, book), operator=operator, holds=holds)
        case Name("level", "done"):
            return lambda frame: 0.0 if holds(frame) else max(_SLIVER, 1 - frame.world.progress())
    return lambda frame: 0.0 if holds(frame) else 1.0


def _joined(gaps: list[float], *, every: bool) -> float:
    if not every:
        return min(gaps)
    total = 0.0
    for gap in gaps:  # sum() rounds differently from Python 3.12 on.
        total += gap
    return total


def _difference(left: Reader, right: Reader, *, operator: str, holds: Reader) -> Gap:
    one_more = 1 if operator in ("<", ">") else 0

    def gap(frame: Frame) -> float:
        if holds(frame):
            return 0.0
        first = left(frame)
        second = right(frame)
        return 1.0 if isinstance(first, str) else float(abs(first - second) + one_more)

    return gap


def compile_tally(node: Node, book: Book) -> Callable[[Frame], str]:
    """A function that gives `3/10` for what must rise, `4 left` for what must fall, and otherwise nothing."""
    if not (isinstance(node, Operation) and node.operator in _MIRRORED and node.operator != "!="):
        return lambda _: ""
    operator = node.operator
    moving, mark = node.operands
    if not readings_in(moving):
        operator = _MIRRORED[operator]
        moving, mark = mark, moving
    read = compile_node(moving, book)
    read_mark = compile_node(mark, book)
    gap = compile_gap(node, book)
    falls = operator in ("<", "<=") or (operator == "==" and mark == Constant(0))

    def tally(frame: Frame) -> str:
        value = read(frame)
        if isinstance(value, str | bool):
            return ""
        if not falls:
            wanted = int(read_mark(frame)) + (1 if operator == ">" else 0)
            return phrase("{done}/{wanted}", done=int(value), wanted=wanted)
        missing = gap(frame)
        return phrase("{count} left", count=int(missing)) if missing else ""

    return tally
