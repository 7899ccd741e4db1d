"""The types of the rule language's keys: conditions, amounts, directions and kinds."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, cast

from pydantic import GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from schemas.base import fold, speaker
from schemas.faults import Fault, Faulty, did_you_mean, listed, nearest, quoted
from schemas.rules.expression_tree import Constant, Expression
from schemas.rules.language import DIRECTION, KIND, NUMBER, TRUTH, ValueType
from schemas.rules.names import RuleNames, split_kind
from schemas.rules.scope import NameFinder, Scope, current_scope

MOST = 10**9
"""No number in a rule, and no counter, is further from 0."""
RELATIVE_DIRECTIONS = ("forward", "back", "left", "right")
"""These are reckoned from the trigger's `direction`."""
MOST_KINDS = 64

About = Literal["here", "each piece", "before the target"]
"""Which scope an expression is checked in, seen from its own."""


def _names(scope: Scope, info: ValidationInfo, text: object, meant: dict[str, str] | None = None) -> RuleNames:
    return RuleNames(scope.language, cast(NameFinder | None, info.context), speaker(text), meant or {})


@dataclass(frozen=True)
class Formula:
    """Marks an expression. One that gives a number or a truth may also be written as that, with no quotes."""

    gives: ValueType
    about: About = "here"
    low: float = -MOST
    high: float = MOST
    """These bound a number that is written as one. What an expression gives is held within them in play."""

    def scope_within(self, scope: Scope) -> Scope:
        """Its scope, given that of the table that it is a key of."""
        if self.about == "each piece":
            return scope.with_piece()
        return scope.before_target or scope if self.about == "before the target" else scope

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        storing = core_schema.plain_serializer_function_ser_schema(_stored)
        return core_schema.with_info_plain_validator_function(self._read, serialization=storing)

    def _read(self, value: object, info: ValidationInfo) -> Expression | float:
        match value:
            case Expression():
                return value
            case str():
                return self._check(value, info)
            case {"text": str(text), "links": dict(links)} if all(isinstance(ref, str) for ref in links.values()):
                return self._check(text, info, links)
            case bool() if self.gives == TRUTH:
                return Expression(Constant(value), str(value).lower())
            case int() | float() if self.gives == NUMBER and not isinstance(value, bool):
                return self._bounded(value)
        number = "a number, or " if self.gives == NUMBER else ""
        example = {NUMBER: '"moves * 2"', TRUTH: '"moves < 5"'}.get(self.gives, '"direction"')
        raise Faulty(Fault(f"this must be {number}an expression in quotes", f"write one like {example}"))

    def _bounded(self, number: float) -> float:
        if not self.low <= number <= self.high:
            raise Faulty(Fault(f"this must be from {self.low:,} to {self.high:,}", "use a number in that range"))
        return int(number) if float(number).is_integer() else number

    def _check(self, text: str, info: ValidationInfo, meant: dict[str, str] | None = None) -> Expression:
        # The checker is loaded only for content that has an expression, which no released level has.
        from schemas.rules.expression_checking import check_expression

        scope = self.scope_within(current_scope())
        if self.gives == DIRECTION and (word := _direction_word(text, scope)):
            return Expression(Constant(word), word)
        return check_expression(text, wanted=self.gives, scope=scope, names=_names(scope, info, text, meant))


def _direction_word(text: str, scope: Scope) -> str | None:
    """A direction needs no quotation marks of its own."""
    word = fold(text)
    directions = scope.language.directions
    if word in directions:
        return word
    if word in RELATIVE_DIRECTIONS:
        require_direction(scope, f"{quoted(word)} means nothing")
        return word
    is_one_word = word.replace("-", "").isalpha()
    if is_one_word and word not in scope.facts():
        meant = nearest(word, (*directions, *RELATIVE_DIRECTIONS))
        hint = did_you_mean(meant) if meant else f"choose from {listed(directions)}"
        raise Faulty(Fault(f"there is no direction {quoted(text)}", hint))
    return None


def require_direction(scope: Scope, complaint: str) -> None:
    """Raises Faulty unless the trigger has a direction."""
    fact = scope.trigger.facts.get("direction")
    if fact is None or fact.type != DIRECTION:
        hint = f"give a direction: {listed(scope.language.directions)}"
        raise Faulty(Fault(f"{complaint} here, because this trigger has no direction", hint))


def _stored(value: Expression | float) -> object:
    """An expression is stored as it was written, with what its names meant then."""
    if not isinstance(value, Expression):
        return value
    return {"text": value.text, "links": dict(value.links)} if value.links else value.text


@dataclass(frozen=True)
class KindNames:
    """Marks one kind or a list of them. Each is `NAME`, `NAME LAYER` where two share a name, or a whole `LAYER`."""

    exact: bool = False
    """Each must be one kind of one layer, as what is to be made must."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(self._read)

    def _read(self, value: object, info: ValidationInfo) -> tuple[str, ...]:
        written = [value] if isinstance(value, str) else value
        if not isinstance(written, list | tuple) or not all(isinstance(text, str) for text in written):
            raise Faulty(Fault("this must be a kind's name in quotes, or a list of them", 'write it like "name"'))
        if len(written) > MOST_KINDS:
            raise Faulty(Fault(f"this names {len(written):,} kinds; the limit is {MOST_KINDS}"))
        kinds = []
        faults = []
        for index, text in enumerate(written):
            try:
                kinds.append(self._resolve(text, _names(current_scope(), info, text)))
            except Faulty as error:
                at = () if isinstance(value, str) else (index,)
                faults += [Fault(fault.message, fault.hint, at) for fault in error.faults]
        if faults:
            raise Faulty(*faults)
        return tuple(kinds)

    def _resolve(self, text: str, names: RuleNames) -> str:
        kind = names.kind(text)
        if not self.exact:
            return kind
        ref, _ = split_kind(kind)
        layers = names.layers_of(kind)
        if ref is None and not current_scope().language.layers[kind]:
            raise Faulty(Fault(f"there is always just one {kind}, so none can be made", "make another kind of piece"))
        if ref is None:
            raise Faulty(Fault(f"{quoted(text)} is a whole layer", f"name one kind of {kind}"))
        if len(layers) > 1:
            choices = listed(quoted(f"{text} {layer}") for layer in layers)
            raise Faulty(Fault(f"more than one thing is called {quoted(text)}", f"write {choices}"))
        return " ".join([ref, *layers])


Condition = Annotated[Expression, Formula(TRUTH)]
Amount = Annotated[Expression | float, Formula(NUMBER)]
Heading = Annotated[Expression, Formula(DIRECTION)]
KindExpression = Annotated[Expression, Formula(KIND)]
PieceCondition = Annotated[Expression, Formula(TRUTH, about="each piece")]
PieceAmount = Annotated[Expression | float, Formula(NUMBER, about="each piece")]
HowMany = Annotated[Expression | float, Formula(NUMBER, low=0, high=100_000)]
Kinds = Annotated[tuple[str, ...], KindNames()]
ExactKinds = Annotated[tuple[str, ...], KindNames(exact=True)]
