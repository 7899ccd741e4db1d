"""What every effect has, and reading a list of effects under a trigger."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, GetCoreSchemaHandler, TypeAdapter, ValidationInfo, WrapValidator
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from schemas.base import fold
from schemas.faults import Fault, Faulty, quoted
from schemas.rules.expression_tree import Expression
from schemas.rules.language import TRUTH, Trigger, name_of
from schemas.rules.scope import SHARED, RuleModel, Scope, current_scope, within
from schemas.rules.selector import DEEPEST, Selector
from schemas.rules.values import Formula

MOST_EFFECTS = 32
"""In one list."""

Aspect = Literal["pieces", "counters", "score", "numbers", "verdict", "waiting effects"]
"""A part of a game's state that an effect can change."""
Writes = frozenset[Aspect]


def _before_the_target(value: object, validate: Callable[[object], Selector]) -> Selector:
    scope = current_scope()
    with within(scope.before_target or scope):
        return validate(value)


class Effect(RuleModel):
    """Something that a rule does."""

    do: str
    condition: Annotated[Expression, Formula(TRUTH, about="before the target")] | None = Field(
        None, alias="if", description="It acts only if this holds."
    )
    target: Annotated[Selector, SHARED, WrapValidator(_before_the_target)] | None = Field(
        None, description="It acts on each of these, not on the trigger's own piece."
    )

    wording: ClassVar[str] = ""
    """How it reads in a sentence. `{key}` is a key's value, and a part in brackets needs its key written."""
    writes: ClassVar[Writes] = frozenset({"pieces"})
    """What it can change. What it reads is in its expressions and selectors."""
    needs_piece: ClassVar[bool] = False
    needs_points: ClassVar[bool] = False
    needs_chance: ClassVar[bool] = False
    in_first_release: ClassVar[bool] = False

    @property
    def is_classic(self) -> bool:
        """Whether it says no more than the first release could, so that a game's bot and solver know its ways."""
        return self.in_first_release and self.condition is None and self.target is None

    @property
    def inner_effects(self) -> "tuple[Effect, ...]":
        """The effects that it holds itself, under any of its keys."""
        return ()


class _AnyEffect:
    """Marks an effect of the present scope's game. Its model is built only when content uses it."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        storing = core_schema.plain_serializer_function_ser_schema(_stored)
        return core_schema.with_info_plain_validator_function(_read_effect, serialization=storing)


ANY_EFFECT = _AnyEffect()
Effects = Annotated[tuple[Annotated[Effect, ANY_EFFECT], ...], Field(max_length=MOST_EFFECTS)]


class Under:
    """Marks a list of effects, or of tables that hold some, as being under a trigger."""

    def __init__(self, trigger: Trigger) -> None:
        self.trigger = trigger

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(self._read, handler(source))

    def scope_within(self, scope: Scope) -> Scope:
        """Its scope, given that of the table that it is a key of."""
        return scope.under(self.trigger)

    def _read(self, value: object, validate: Callable[[object], object]) -> object:
        if value == []:  # A stored level has many of these.
            return ()
        with within(self.scope_within(current_scope())):
            return validate(value)


class Afterwards(Under):
    """Marks effects that act later. They know their place, but no longer the facts of their trigger."""

    def __init__(self) -> None:
        super().__init__(Trigger())

    def scope_within(self, scope: Scope) -> Scope:
        return scope.under(Trigger(piece="whatever is then at the place" if scope.has_piece else ""))


def _stored(effect: Effect) -> dict[str, Any]:
    return effect.model_dump(mode="json", exclude_none=True)


@cache
def _adapter(model: type[Effect]) -> TypeAdapter[dict[str, Effect]]:
    """Validating `{do: table}` gives faults the same locations as a tagged union does."""
    return TypeAdapter(dict[str, model])  # type: ignore[valid-type]


def _read_effect(value: object, info: ValidationInfo) -> Effect:
    if isinstance(value, Effect):
        return value
    if not isinstance(value, dict):
        raise PydanticCustomError("model_type", "an effect is a table")
    scope = current_scope()
    if scope.depth > DEEPEST:
        raise Faulty(Fault(f"this is nested more than {DEEPEST} deep", "move some of it under on_signal"))
    model = _model_for(value, scope)
    name = name_of(model)
    has_target = value.get("target") is not None
    with within(scope.in_effect(has_target=has_target)):
        effect = _adapter(model).validate_python({name: {**value, "do": name}}, context=info.context)[name]
    if model.needs_piece and not scope.has_piece and not has_target:
        message = f"{quoted(name)} acts on a piece, and this trigger has none"
        raise Faulty(Fault(message, "say which, with target = { kind = … }", at=("do",)))
    return effect


def _model_for(table: dict[str, object], scope: Scope) -> type[Effect]:
    if "do" not in table:
        raise PydanticCustomError("union_tag_not_found", "an effect needs a do")
    name = fold(str(table["do"]))
    language = scope.language
    for model in language.effects_from_last(scope.trigger):
        if name_of(model) == name and issubclass(model, Effect):
            if objection := language.objection_to(model):
                raise Faulty(Fault(f"there is no effect {quoted(name)} here: {objection}", at=("do",)))
            return model
    raise PydanticCustomError("union_tag_invalid", "there is no effect {tag}", {"tag": name})
