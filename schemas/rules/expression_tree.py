"""An expression once it has been checked: a small tree, with every name resolved."""

from dataclasses import dataclass, field
from typing import Literal

Whose = Literal["piece", "mine", "other"]
"""The piece in hand, the one that selected it, or the trigger's other piece."""


@dataclass(frozen=True)
class Constant:
    """A number, a truth, a word, or a kind's `pack:name`."""

    value: float | bool | str


@dataclass(frozen=True)
class Name:
    """A counter, by its `pack:name`, or a fact."""

    source: Literal["counter", "level", "trigger", "piece"]
    name: str
    whose: Whose = "piece"
    written: str = field(default="", compare=False)


@dataclass(frozen=True)
class Count:
    """How many pieces there are of a kind."""

    kind: str
    """Resolved, as a `KindName` is."""
    written: str = field(default="", compare=False)


@dataclass(frozen=True)
class Operation:
    """An operator or a function, such as `+`, `<=`, `and`, `in`, `min` or `negate`.

    `if` has the condition and then its two values. `in` has the value and then the choices.
    """

    operator: str
    operands: tuple["Node", ...]


Node = Constant | Name | Count | Operation


def readings_in(node: Node) -> list[Name | Count]:
    """All that an expression reads, each once."""
    match node:
        case Name() | Count():
            return [node]
        case Operation(operands=operands):
            return list(dict.fromkeys(reading for operand in operands for reading in readings_in(operand)))
        case _:
            return []


@dataclass(frozen=True)
class Expression:
    """Two that have the same tree are the same rule, however they are spaced."""

    tree: Node
    text: str = field(compare=False)
    links: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Each name of a counter or a kind as it is written, with what it means."""
