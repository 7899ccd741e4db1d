"""Paddletail's part of the rule language: its layers, facts, numbers and triggers."""

from typing import Annotated

from pydantic import Field

from schemas.rules.effect_lists import Effect, Effects, Under
from schemas.rules.language import DIRECTION, NONE, NUMBER, TRUTH, Fact, Language, Trigger, Tunable, one_of
from schemas.rules.late_effects import SHARED_EFFECTS
from schemas.rules.scope import SpeaksLanguage

TILE = "tile"
RESOURCE = "resource"
QUALITY_WORDS = ("sound", "spoiled", "rotten")


def _own_effects() -> tuple[type[Effect], ...]:
    from schemas.paddletail_effects import OWN_EFFECTS  # They are slow to import, and no released level has one.

    return OWN_EFFECTS


LANGUAGE = Language(
    title="Paddletail",
    layers={TILE: ("terrain",), RESOURCE: ("resource",)},
    main_layers=(TILE,),
    directions=("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"),
    move=Trigger(
        piece="the tile that was clicked",
        facts={
            "sets": Fact(NUMBER, "How many sets the click gathered, with its combos."),
            "gathered": Fact(NUMBER, "How many pieces the click put into the basket."),
        },
    ),
    effects=(*SHARED_EFFECTS, _own_effects),
    has_points=True,
    level_facts={
        "points": Fact(NUMBER, "The points so far. `score` is these divided by the clicks, or else the clicks."),
        "basket": Fact(NUMBER, "How many pieces are in the basket."),
        "face_up": Fact(NUMBER, "How many tiles are face up."),
        "face_down": Fact(NUMBER, "How many tiles that can turn over are face down."),
        "combo": Fact(NUMBER, "How many times tiles have gone and the board has settled, during this click."),
        "meter": Fact(NUMBER, "How much is in the rare meter."),
        "player": Fact(NUMBER, "Whose turn it is, from 0."),
        "rows": Fact(NUMBER, "The board's height."),
        "cols": Fact(NUMBER, "The board's width."),
    },
    piece_facts={
        "up": Fact(TRUTH, "Whether the tile is face up."),
        "quality": Fact(one_of(*QUALITY_WORDS, NONE), "The quality of the resource there."),
        "worth": Fact(NUMBER, "The points for the resource there, with its quality counted."),
        "showing": Fact(NUMBER, "How many of the resource there are face up, on the whole board."),
        "set_size": Fact(NUMBER, "How many of the resource there make a set."),
        "clickable": Fact(TRUTH, "Whether the tile can be clicked."),
        "special": Fact(TRUTH, "Whether its terrain, or for a resource its own kind, is `special`."),
        "block": Fact(NUMBER, "A number that joined tiles share. It is 0 for a tile that is joined to none."),
        "block_size": Fact(NUMBER, "How many tiles its block has. It is 1 for a tile that is joined to none."),
    },
    numbers={
        "basket": Tunable(1, 1_000_000, "How many pieces fill the basket."),
        "set": Tunable(1, 64, "How many make a set, for every resource."),
        "value": Tunable(-100_000, 100_000, "What a piece is worth, for every resource."),
        "overfill": Tunable(0, 100, "How many more times an overfill piece counts."),
        "spoiled_worth": Tunable(-100, 100, "How many times its value a spoiled piece is worth."),
        "rotten_worth": Tunable(-100, 100, "How many times its value a rotten piece is worth."),
        "meter": Tunable(1, 10_000, "How much fills the rare meter."),
        "combo_meter": Tunable(0, 1000, "What each step of a combo adds to the rare meter."),
        "overfill_meter": Tunable(0, 1000, "What each overfill piece adds to the rare meter."),
        "empty": Tunable(0, 1, "The share of new clickable tiles that hold nothing."),
        "spoiled": Tunable(0, 1, "The share of new pieces that are spoiled."),
        "rotten": Tunable(0, 1, "The share of new pieces that are rotten."),
        "see_through": Tunable(0, 1, "At 1, a face-down tile shows what it holds."),
    },
)

_THE_TILE = "the tile or, in a resource's own rules, the resource on it"
_WAVE = Fact(NUMBER, "1 for what the click itself clears, 2 for the first combo, and so on.")
_CLEARED_BY = Fact(one_of("set", "gather", "remove"), "What cleared it. A hole's row is `gather`.")

USED = Trigger()
CLICKED = Trigger(piece=_THE_TILE)
TURNED = Trigger(piece=_THE_TILE, facts={"cause": Fact(one_of("click", "fall", "rule"), "What turned it.")})
MATCHED = Trigger(
    piece="the set's first resource, in reading order",
    involved="all the set's resources",
    facts={
        "length": Fact(NUMBER, "How many pieces the set has."),
        "overfill": Fact(NUMBER, "How many of them are beyond a set."),
        "gain": Fact(NUMBER, "The points that it made."),
        "wave": _WAVE,
    },
)
GATHERED = Trigger(piece="the resource", other="the tile that held it", facts={"cause": _CLEARED_BY, "wave": _WAVE})
CLEARED = Trigger(
    piece="the tile or, in a resource's own rules or if it goes alone, the resource",
    other="the resource that the tile held, or the tile that held the resource",
    facts={"cause": _CLEARED_BY, "wave": _WAVE},
)
HIT = Trigger(
    piece=_THE_TILE,
    other="the tile that was cleared",
    facts={"direction": Fact(DIRECTION, "The way from the cleared tile to this."), "cause": _CLEARED_BY, "wave": _WAVE},
)
FELL = Trigger(
    piece=_THE_TILE,
    facts={"length": Fact(NUMBER, "How many rows it fell."), "direction": Fact(DIRECTION, "Always south.")},
)
AT_THE_BOTTOM = Trigger(piece=_THE_TILE)
APPEARED = Trigger(
    piece="the tile or, in a resource's own rules or if it comes alone, the resource",
    facts={"cause": Fact(one_of("drop", "deal", "spawn"), "How it came.")},
)


class Triggers(SpeaksLanguage):
    """All that happens in Paddletail."""

    language = LANGUAGE

    on_click: Annotated[Effects, Under(CLICKED)] = Field(
        (), description="What happens when a tile is clicked, after its terrain has turned what it turns."
    )
    on_turn: Annotated[Effects, Under(TURNED)] = Field((), description="What happens when a tile has turned over.")
    on_match: Annotated[Effects, Under(MATCHED)] = Field(
        (), description="What happens once for each set that is gathered. Its tiles have gone, and none has fallen yet."
    )
    on_gather: Annotated[Effects, Under(GATHERED)] = Field(
        (), description="What happens for each piece that goes into the basket."
    )
    on_clear: Annotated[Effects, Under(CLEARED)] = Field(
        (), description="What happens when a tile or a resource is gathered or removed."
    )
    on_hit: Annotated[Effects, Under(HIT)] = Field(
        (), description="What happens to a tile when tiles beside it are cleared, once for each clear."
    )
    on_fall: Annotated[Effects, Under(FELL)] = Field((), description="What happens when a tile has fallen.")
    on_bottom: Annotated[Effects, Under(AT_THE_BOTTOM)] = Field(
        (), description="What happens when a tile comes to the foot of its column. A block counts once."
    )
    on_appear: Annotated[Effects, Under(APPEARED)] = Field(
        (), description="What happens when a tile or a resource is dropped in, dealt or spawned, after the start."
    )
