"""Reading a plural rule as Unicode's CLDR writes it: `n % 10 = 2..4 and n % 100 != 12..14`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from schemas.faults import Fault, Faulty, quoted

_RANGE = r"\d{1,9}(?:\s*\.\.\s*\d{1,9})?"
_RELATION = (
    r"\s*(?P<operand>[nivwftec])\s*(?:%\s*(?P<modulus>[1-9]\d{0,8})\s*)?"
    rf"(?P<sign>!=|==?)\s*(?P<ranges>{_RANGE}(?:\s*,\s*{_RANGE})*)\s*"
)
_HINT = 'write tests like "n = 1" or "n % 10 = 2..4" or "n % 100 != 11, 12", with and or or between them'


class _Relation(NamedTuple):
    operand: str
    modulus: int | None
    ranges: list[range]
    is_among: bool

    def holds(self, operands: dict[str, float]) -> bool:
        value = operands[self.operand]
        if self.modulus:
            value %= self.modulus
        among = value == int(value) and any(int(value) in one for one in self.ranges)
        return among == self.is_among


def read_plural_rule(text: str) -> Callable[[float], bool]:
    """Whether a count takes this rule's form. Raises Faulty if the rule does not read."""
    rule, _, _samples = text.partition("@")
    alternatives = [list(map(_read_relation, re.split(r"\band\b", part))) for part in re.split(r"\bor\b", rule)]

    def holds(count: float) -> bool:
        operands = _operands(count)
        return any(all(relation.holds(operands) for relation in relations) for relations in alternatives)

    return holds


def _read_relation(text: str) -> _Relation:
    found = re.fullmatch(_RELATION, text)
    if found is None:
        raise Faulty(Fault(f"{quoted(text.strip())} is not a test of a plural rule", _HINT))
    ends = [[int(end) for end in one.split("..")] for one in found["ranges"].split(",")]
    return _Relation(
        operand=found["operand"],
        modulus=int(found["modulus"]) if found["modulus"] else None,
        ranges=[range(one[0], one[-1] + 1) for one in ends],
        is_among=found["sign"] != "!=",
    )


def _operands(count: float) -> dict[str, float]:
    """CLDR's names for the parts of a number, as it is shown: with one decimal, if it is not whole."""
    decimals = 0 if count == int(count) else 1
    whole, tenths = divmod(round(abs(count) * 10), 10)
    significant_decimals = 1 if tenths else 0
    return {
        "n": whole + tenths / 10,
        "i": whole,
        "v": decimals,
        "w": significant_decimals,
        "f": tenths,
        "t": tenths,
        "e": 0,
        "c": 0,
    }
