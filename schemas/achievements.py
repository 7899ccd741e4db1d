"""Achievements: rules that watch a run, and can count but change nothing."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, create_model, model_validator

from schemas.base import Definition, Flag, Picture, Tint, Whole, Words
from schemas.faults import Fault, Faulty, KeyPath, quoted
from schemas.rules.definitions import BaseMechanic
from schemas.rules.effect_lists import Effect, Under
from schemas.rules.expression_tree import Expression
from schemas.rules.language import NO_PIECE, NUMBER, TRUTH, Fact, Language, Trigger
from schemas.rules.scope import RuleModel, SpeaksLanguage
from schemas.rules.values import MOST, Formula

RUN_ENDED = Trigger(
    facts={
        "won": Fact(TRUTH, "Whether the run was won."),
        "stars": Fact(NUMBER, "How many stars it earned."),
        "assisted": Fact(TRUTH, "Whether it used a hint or a slower speed."),
        "daily": Fact(TRUTH, "Whether it was a daily challenge."),
        "streak": Fact(NUMBER, "The player's longest run of days with a daily challenge won."),
        "levels_won": Fact(NUMBER, "How many levels the player has won: of its game, or of all if it has none."),
        "stars_won": Fact(NUMBER, "How many stars the player has from those."),
        "games_won": Fact(NUMBER, "In how many of the games the player has won a level."),
    }
)

_COUNTING = ("add", "set", "group")


class BaseAchievement(SpeaksLanguage, Definition):
    """Something to strive for. Each finished run for which `if` holds brings it `amount` nearer to `needs`."""

    model_config = RuleModel.model_config

    art: Picture = Field("", description="The picture on its medal, square.")
    tint: Tint = Field("#ffb938", description="Its medal's colour.")
    condition: Annotated[Expression, Formula(TRUTH), Under(RUN_ENDED)] | None = Field(
        None, alias="if", description="Which runs count. It is asked as a run ends."
    )
    amount: Annotated[Expression | float, Formula(NUMBER, low=0), Under(RUN_ENDED)] = Field(
        1, description="What such a run is worth."
    )
    needs: Whole = Field(1, ge=1, le=MOST, description="It is earned once this much has been reached.")
    best: Flag = Field(default=False, description="Only the best run counts, and not the sum of them all.")

    def triggers(self) -> dict[str, Any]:
        """Its triggers and timers that are set, as a mechanic would hold them."""
        return {key: rules for key, rules in self if _is_a_trigger(key) and rules}

    def effects(self) -> Iterator[tuple[KeyPath, Effect]]:
        """Each of its effects, however deep, and where it is."""
        for key, rules in self.triggers().items():
            yield from _effects_in(rules, (key,))

    @model_validator(mode="after")
    def _only_counts(self) -> Self:
        hint = "use add, set or group, and ask about the counter in `if` or `amount`"
        faults = [
            Fault(f"an achievement only watches, so it cannot {quoted(effect.do)}", hint, at=(*path, "do"))
            for path, effect in self.effects()
            if effect.do not in _COUNTING
        ]
        if faults:
            raise Faulty(*faults)
        return self


class GameAchievement(BaseAchievement):
    """An achievement in one game."""

    levels: Annotated[tuple[str, ...], Words("level")] = Field((), description="The only levels in which it counts.")


class Achievement(BaseAchievement):
    """Something to strive for in any game. Each finished run for which `if` holds brings it nearer."""

    language: ClassVar[Language] = Language(
        title="An achievement of no one game", layers={}, main_layers=(), directions=(), move=NO_PIECE, effects=()
    )


def achievement_type(mechanic: type[BaseMechanic]) -> type[GameAchievement]:
    """A game's achievements have the triggers and the timers of its mechanics."""
    triggers: dict[str, Any] = {
        key: (field.annotation, field) for key, field in mechanic.model_fields.items() if _is_a_trigger(key)
    }
    model = create_model("Achievement", __base__=GameAchievement, __doc__=BaseAchievement.__doc__, **triggers)
    model.language = mechanic.language
    return model


def _is_a_trigger(key: str) -> bool:
    return key.startswith("on_") or key == "timers"


def _effects_in(rules: tuple[Any, ...], path: KeyPath) -> Iterator[tuple[KeyPath, Effect]]:
    """Effects and timers hold further effects under these keys."""
    for index, rule in enumerate(rules):
        if isinstance(rule, Effect):
            yield (*path, index), rule
        yield from _effects_in(getattr(rule, "effects", ()), (*path, index, "effects"))
        yield from _effects_in(getattr(rule, "otherwise", ()), (*path, index, "else"))
