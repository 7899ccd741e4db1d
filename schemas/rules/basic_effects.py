"""The shared effects that released ones are built on. They stand apart, so that a game can import just these."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from schemas.base import Caption, Flag
from schemas.faults import Fault, Faulty, listed, quoted
from schemas.rules.effect_lists import Effect, Writes
from schemas.rules.scope import current_scope
from schemas.rules.values import ExactKinds, KindExpression


def require_one_of(effect: Effect, keys: tuple[str, ...], *, least: int) -> None:
    """Raises Faulty if more than one of some keys is given, or fewer than `least`."""
    given = [key for key in keys if getattr(effect, key) not in (None, ())]
    if len(given) > 1:
        message = f"this has both {quoted(given[0])} and {quoted(given[1])}"
        raise Faulty(Fault(message, "keep one of them", at=(given[1],), on_key=True))
    if len(given) < least:
        raise Faulty(Fault(f"{quoted(effect.do)} needs one more key", f"add {listed(keys)}"))


class Lose(Effect):
    """The game is lost, once the move has run."""

    wording: ClassVar[str] = "lose the game[, saying {reason}]"
    do: Literal["lose"]
    reason: Caption = Field("That loses the game", max_length=80, description="What the player is told.")
    writes: ClassVar[Writes] = frozenset({"verdict"})


class Remove(Effect):
    """Removes pieces, as a clear does."""

    wording: ClassVar[str] = "remove {target}"
    do: Literal["remove"]
    quietly: Flag = Field(default=False, description="They just go, with no points and no triggers of their own.")
    needs_piece: ClassVar[bool] = True


class Makes(Effect):
    """What the effects that make a kind share."""

    kind: ExactKinds = Field((), description="The new kind. Of several, one is drawn for each piece.")
    like: KindExpression | None = Field(None, description="The new kind as an expression, such as `other_kind`.")
    needs_piece: ClassVar[bool] = True

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        self.require_a_kind()
        if len(self.kind) > 1 and not (language := current_scope().language).has_chance:
            message = f"{language.title} has no chance, so that its solver can be exact"
            raise Faulty(Fault(message, "name one kind", at=("kind",)))
        return self

    def require_a_kind(self) -> None:
        """Raises Faulty unless it says what to make, and only once."""
        require_one_of(self, ("kind", "like"), least=1)


class Become(Makes):
    """A piece becomes another kind, with that kind's own counters. A kind of another layer is put at its place."""

    wording: ClassVar[str] = "turn {target} into [{kind}][the kind of {like}]"
    do: Literal["become"]
