"""Where in a definition validation has got to, and so which names an expression there can use."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, Self

from pydantic import ConfigDict, GetCoreSchemaHandler, ModelWrapValidatorHandler, ValidationInfo, model_validator
from pydantic_core import CoreSchema, core_schema

from schemas.base import Model
from schemas.faults import Fault, Faulty
from schemas.rules.language import NO_PIECE, Fact, Language, Trigger

MINE = "my_"
OTHER = "other_"
"""Before a fact of a piece, these mean the piece that selected it, and the trigger's other piece."""


class NameFinder(Protocol):
    """What the rule language asks of a Linker, besides `refer`."""

    def find(self, types: tuple[str, ...], name: str, pack: str | None) -> str | None:
        """The `pack:name` that a name means, if it means anything."""

    def known(self, types: tuple[str, ...], pack: str | None) -> list[str]:
        """The names that could have been written."""


@dataclass(frozen=True)
class Scope:
    """What is known at one place in a definition."""

    language: Language
    trigger: Trigger = NO_PIECE
    has_piece: bool = False
    before_target: "Scope | None" = None
    """Within an effect that has a target: the scope of its `if`, and of the target itself."""
    depth: int = 0

    def under(self, trigger: Trigger) -> "Scope":
        """The scope of a trigger's effects."""
        trigger = self.language.meaning_of(trigger)
        return Scope(self.language, trigger, has_piece=bool(trigger.piece), depth=self.depth)

    def in_effect(self, *, has_target: bool) -> "Scope":
        """The scope of an effect's keys."""
        outside = replace(self, before_target=None, depth=self.depth + 1)
        return replace(outside, has_piece=True, before_target=outside) if has_target else outside

    def with_piece(self) -> "Scope":
        """The scope of what is asked of each piece in turn."""
        return replace(self, has_piece=True)

    def prefixes(self) -> tuple[str, ...]:
        """What may stand before a fact of a piece."""
        of_piece = ("", MINE) if self.has_piece else ()
        return (*of_piece, OTHER) if self.trigger.other else of_piece

    def facts(self) -> dict[str, Fact]:
        """Every fact that can be read here."""
        piece_facts = self.language.all_piece_facts
        of_pieces = {prefix + name: fact for prefix in self.prefixes() for name, fact in piece_facts.items()}
        return {**self.language.all_level_facts, **of_pieces, **self.trigger.facts}


_current: ContextVar[Scope] = ContextVar("scope")


def current_scope() -> Scope:
    """The scope of the value that is being validated."""
    return _current.get()


def require_clock(what: str, *, at: tuple[str, ...] = ()) -> None:
    """Raises Faulty in a game that has no clock."""
    language = current_scope().language
    if not language.has_clock:
        hint = 'count moves instead: on_move, with an "if" such as "moves % 3 == 0"'
        raise Faulty(Fault(f"{language.title} has no clock, so it has no {what}", hint, at))


@contextmanager
def within(scope: Scope) -> Iterator[None]:
    """Validates in another scope. pydantic's own context is the Linker, and cannot change on the way down."""
    token = _current.set(scope)
    try:
        yield
    finally:
        _current.reset(token)


class RuleModel(Model):
    """A table of the rule language. Some of its keys, such as `if`, are not Python names."""

    model_config = ConfigDict(serialize_by_alias=True)


class _Shared:
    """Marks a table that many models hold. It is built once, when content first has one, and not again for each."""

    def __get_pydantic_core_schema__(self, source: type[Model], handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: object, info: ValidationInfo) -> Model:
            return source.model_validate(value, context=info.context)

        return core_schema.with_info_plain_validator_function(read)


SHARED = _Shared()


class SpeaksLanguage(Model):
    """A type of definition that holds rules, in its game's language."""

    language: ClassVar[Language]

    @model_validator(mode="wrap")
    @classmethod
    def _in_its_language(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        token = _current.set(Scope(cls.language))
        try:
            return validate(data)
        finally:
            _current.reset(token)
