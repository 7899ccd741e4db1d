"""The one selector, which says what an effect acts on."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, ModelWrapValidatorHandler, model_validator

from schemas.base import Choice, Flag, Number, fold
from schemas.faults import Fault, Faulty, listed, quoted
from schemas.rules.scope import RuleModel, Scope, current_scope, within
from schemas.rules.values import Heading, HowMany, Kinds, PieceAmount, PieceCondition, require_direction

Area = Literal[
    "self", "other", "involved", "here", "beside", "around", "row", "column", "ahead", "line", "connected", "all"
]
AREAS: tuple[Area, ...] = get_args(Area)
DEEPEST = 12
"""How far effects and selectors may stand inside one another."""

_Offset = Annotated[Number, Field(ge=-5000, le=5000, multiple_of=0.5)]
_Areas = Annotated[
    tuple[Annotated[Area, Choice], ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    "one or more",
]


class Selector(RuleModel):
    """Which pieces or places are meant: an area, then filters, then how many. An area alone may be just its name."""

    area: _Areas = Field(
        (),
        max_length=8,
        description="Where to look. `self`, `other` and `involved` are the trigger's pieces. `here` is its place, "
        "`beside` shares a side with it, and `around` a side or a corner. `ahead` runs on in the direction, and `line` "
        "both ways. `connected` spreads sideways through whatever passes the filters. By default `all` if there is a "
        "filter, and otherwise `self`.",
    )
    offsets: tuple[tuple[_Offset, _Offset], ...] = Field(
        (), max_length=128, description="Places `[down, across]` from the piece. On hexes, across goes in halves."
    )
    within: HowMany | None = Field(None, description="At most this many steps from the piece, side to side.")
    radius: HowMany | None = Field(None, description="At most this far in a straight line, in widths of a piece.")
    direction: Heading | None = Field(None, description="Which way `ahead` and `line` run. By default, the trigger's.")
    origin: "Selector | None" = Field(
        None, alias="from", description="Looks from each of these pieces, not from the trigger's own."
    )
    kind: Kinds = Field((), description="Only these kinds, or everything in a layer. By default, the game's pieces.")
    empty: Flag = Field(default=False, description="Takes the places that hold no piece, in place of pieces.")
    others: Flag = Field(default=False, description="Leaves out the place that it looks from.")
    where: PieceCondition | None = Field(None, description="Only those of which this holds.")
    least: HowMany | None = Field(None, description="Takes nothing unless it finds at least this many.")
    nearest: HowMany | None = Field(None, description="Takes only this many, the nearest first.")
    sort: PieceAmount | None = Field(None, description="Puts them in order of this, the lowest first.")
    first: HowMany | None = Field(None, description="Takes only this many, from the first.")
    random: HowMany | None = Field(None, description="Takes only this many, at random. Not in Brood.")

    @property
    def areas(self) -> tuple[Area, ...]:
        """Its areas, with the default filled in. With offsets or a distance, it needs none."""
        if self.area or self.offsets or self.has_reach:
            return self.area
        counts = (self.nearest, self.first, self.random, self.sort, self.least)
        has_filter = self.kind or self.empty or self.others or self.where or any(n is not None for n in counts)
        return ("all",) if has_filter else ("self",)

    @property
    def has_reach(self) -> bool:
        """Whether it goes only so far."""
        return self.within is not None or self.radius is not None

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if isinstance(data, cls):
            return data
        if isinstance(data, str):
            if fold(data) not in AREAS:
                hint = f"write {{ kind = {quoted(data)} }} for a kind; the areas are {listed(AREAS, 'and')}"
                raise Faulty(Fault(f"there is no area called {quoted(data)}", hint))
            data = {"area": data}
        scope = current_scope()
        if scope.depth > DEEPEST:
            raise Faulty(Fault(f"this is nested more than {DEEPEST} deep"))
        with within(scope.in_effect(has_target=False)):
            selector = validate(data)
        selector._require_what_it_looks_from(scope)
        return selector

    def _require_what_it_looks_from(self, scope: Scope) -> None:
        areas = set(self.areas)
        is_relative = self.offsets or self.has_reach or self.nearest is not None or areas - {"all", "other", "involved"}
        if is_relative and not scope.has_piece and self.origin is None:
            hint = "say which pieces to look from, with from = { kind = … }"
            raise Faulty(Fault("this looks round a piece, and this trigger has none", hint))
        if "other" in areas and not scope.trigger.other:
            raise Faulty(Fault("this trigger has no other piece", at=("area",)))
        if "involved" in areas and not scope.trigger.involved:
            raise Faulty(Fault("this trigger involves no group of pieces", at=("area",)))
        if areas & {"ahead", "line"} and self.direction is None:
            require_direction(scope, "this area runs nowhere")
        if self.random is not None and not scope.language.has_chance:
            message = f"{scope.language.title} has no chance, so that its solver can be exact"
            raise Faulty(Fault(message, "use nearest, or sort and first", at=("random",)))
