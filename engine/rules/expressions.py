"""Compiling a checked expression into a function, once for a level. No text is ever run as Python."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from engine.core.game import TICKS
from engine.rules.counters import own_total, own_value
from engine.rules.world import Book, Frame, Piece, Value, World
from schemas.rules.expression_tree import Constant, Count, Name, Node, Operation
from schemas.rules.language import NONE, NUMBER, TRUTH
from schemas.rules.names import split_kind

Reader = Callable[[Frame], Any]
_PieceReader = Callable[[Frame, Piece], Value]

_LARGEST = 10**15
"""Products and quotients are held within this, so that no number grows without bound."""


def _held(number: float) -> float:
    return max(-_LARGEST, min(_LARGEST, number))


_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: _held(left * right),
    "/": lambda left, right: _held(left / right) if right else 0,
    "//": lambda left, right: _held(left // right) if right else 0,
    "%": lambda left, right: left % right if right else 0,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "min": min,
    "max": max,
}
_UNARY: dict[str, Callable[[Any], Any]] = {"not": operator.not_, "negate": operator.neg, "abs": abs}
_COMMON_FACTS: dict[str, Reader] = {
    "moves": lambda frame: frame.world.rules.moves,
    "seconds": lambda frame: frame.world.rules.ticks / TICKS,
    "score": lambda frame: frame.world.score(),
    "done": lambda frame: frame.world.done(),
}


def compile_node(node: Node, book: Book) -> Reader:
    """A function that gives the node's value. The book notes what it reads."""
    match node:
        case Constant(value=value):
            return lambda _: value
        case Name():
            book.reads.add(node.name)
            return _name(node, book)
        case Count():
            book.reads.add("count")
            return _count(node, book)
        case Operation():
            return _operation(node, [compile_node(operand, book) for operand in node.operands])


def kinds_meant(kind: str, book: Book) -> list[tuple[str, str | None]]:
    """Each layer that a resolved kind stands for, with its `pack:name` unless it is the whole layer."""
    ref, layer = split_kind(kind)
    if layer is not None:
        return [(layer, ref)]
    return [(layer, ref) for layer in book.language.layers if (layer, ref) in book.kinds]


def _operation(node: Operation, operands: Sequence[Reader]) -> Reader:
    name = node.operator
    first, *rest = operands
    if name in _UNARY:
        apply = _UNARY[name]
        return lambda frame: apply(first(frame))
    if name == "if":
        then, otherwise = rest
        return lambda frame: then(frame) if first(frame) else otherwise(frame)
    if name == "in":
        return lambda frame: first(frame) in [choice(frame) for choice in rest]
    if name == "and":
        return reduce(_both, operands)
    if name == "or":
        return reduce(_either, operands)
    combine = _BINARY[name]
    match node.operands:
        case (_, Constant(value=value)):  # This is the usual shape, and saves a call.
            return lambda frame: combine(first(frame), value)
        case (_, _):
            [second] = rest
            return lambda frame: combine(first(frame), second(frame))
    return lambda frame: reduce(combine, [operand(frame) for operand in operands])


def _both(left: Reader, right: Reader) -> Reader:
    return lambda frame: left(frame) and right(frame)


def _either(left: Reader, right: Reader) -> Reader:
    return lambda frame: left(frame) or right(frame)


def _count(node: Count, book: Book) -> Reader:
    meant = kinds_meant(node.kind, book)
    return lambda frame: sum(frame.world.count(layer=layer, kind=kind) for layer, kind in meant)


def _name(node: Name, book: Book) -> Reader:
    name = node.name
    match node.source:
        case "counter":
            return _counter(node, book)
        case "trigger":
            return lambda frame: frame.facts[name]  # type: ignore[index]
        case "level":
            return _COMMON_FACTS.get(name) or (lambda frame: frame.world.level_fact(name))
        case "piece":
            blank = {NUMBER: 0, TRUTH: False}.get(book.language.all_piece_facts[name].type, NONE)
            return _of_whose(node, _piece_fact(name, blank, book), without_piece=lambda _: blank)


def _counter(node: Name, book: Book) -> Reader:
    if node.name in book.counters:
        index = book.counters[node.name].index
        return lambda frame: frame.world.rules.counters[index]
    slot = book.own_counters[node.name]

    def without_piece(frame: Frame) -> int:
        return own_total(frame.world, slot) if node.whose == "piece" else 0

    return _of_whose(node, lambda frame, piece: own_value(frame.world, piece, slot), without_piece=without_piece)


def _of_whose(node: Name, read: _PieceReader, *, without_piece: Reader) -> Reader:
    piece_of = operator.attrgetter(node.whose)

    def value(frame: Frame) -> Any:
        piece = piece_of(frame)
        return without_piece(frame) if piece is None else read(frame, piece)

    return value


def _piece_fact(name: str, blank: Value, book: Book) -> _PieceReader:
    def of_the_game(frame: Frame, piece: Piece) -> Value:
        value = frame.world.piece_fact(piece, name)
        return blank if value is None else value

    if name in book.language.piece_facts:
        return of_the_game
    if name in book.language.layers:
        return lambda frame, piece: _kind_at(frame.world, piece, layer=name)
    return _COMMON_PIECE_FACTS[name]


def _kind_at(world: World, piece: Piece, *, layer: str) -> str:
    if piece.layer == layer:
        return piece.kind
    found = world.pieces_at(piece.place, layer)
    return found[0].kind if found else NONE


def _distance(frame: Frame, piece: Piece) -> float:
    return frame.world.geometry.steps_between(frame.mine.place, piece.place) if frame.mine else 0


_COMMON_PIECE_FACTS: dict[str, _PieceReader] = {
    "kind": lambda _, piece: piece.kind,
    "layer": lambda _, piece: piece.layer or NONE,
    "row": lambda frame, piece: frame.world.geometry.row_and_column(piece.place)[0],
    "col": lambda frame, piece: frame.world.geometry.row_and_column(piece.place)[1],
    "distance": _distance,
}
