"""What Paddletail content may say."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from schemas.achievements import achievement_type
from schemas.base import (
    Caption,
    Choice,
    CosmeticDefinition,
    Definition,
    Flag,
    Model,
    Number,
    Picture,
    Ref,
    Share,
    Tint,
    Weight,
    Whole,
    fold,
    link,
    speaker,
    weighed,
)
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef, ThemeRef
from schemas.cosmetics import Cosmetic
from schemas.faults import Fault, Faulty, did_you_mean, nearest, quoted, suggest
from schemas.grids import Side, refuse_faulty_grid
from schemas.paddletail_language import USED, Triggers
from schemas.paddletail_playtest import Recipe, Skill
from schemas.rules.definitions import BaseMechanic, Counter, LevelRules, PieceRules
from schemas.rules.effect_lists import Effects, Under

QUALITIES = ("", "spoiled", "rotten")
UP = "up"

_ADJECTIVES = ("spoiled", "rotten", UP)
_MOST_WORDS = 4


class TileText(NamedTuple):
    """What a tile's text says."""

    terrain: str
    resource: str = ""
    quality: str = ""
    up: bool = False

    @classmethod
    def read(cls, text: str) -> "TileText":
        """Reads a text that has been validated."""
        terrain, *words = text.split("\t")
        resource = next((word for word in words if ":" in word), "")
        quality = next((word for word in words if word in QUALITIES), "")
        return cls(terrain, resource, quality, up=UP in words)


def _read_tile(text: object, info: ValidationInfo) -> object:
    """Resolves a tile's words. They are then joined by tabs, since a pack's id may hold a space."""
    if not isinstance(text, str):
        return text
    was_resolved = "\t" in text and ":" in text
    words = [fold(word) for word in text.split("\t" if was_resolved else None)]
    if not words:
        raise Faulty(Fault("this tile is empty", 'write its terrain first, as in "rock bananas"'))
    found: dict[str, str] = {}
    faults = []
    for index, word in enumerate(words):
        role = _role_of(word, index)
        if role in found:
            message = f"the word {quoted(word)} is one too many in this tile"
            faults.append(Fault(message, suggest(word, _ADJECTIVES), word=index))
            break
        try:
            found[role] = link(info, (role,), word, speaker(text)) if role in ("terrain", "resource") else word
        except Faulty as error:
            faults.append(_unknown_word(error.faults[0], word, index))
        if len(faults) == _MOST_WORDS:
            break
    if faults:
        raise Faulty(*faults)
    if "quality" in found and "resource" not in found:
        raise Faulty(Fault(f"this tile holds nothing that could be {found['quality']}", "name a resource before it"))
    return "\t".join(found.values())


def _role_of(word: str, index: int) -> str:
    if index == 0:
        return "terrain"
    if word == UP:
        return UP
    return "quality" if word in QUALITIES else "resource"


def _unknown_word(fault: Fault, word: str, index: int) -> Fault:
    """What is no resource may be a slip for one of the other words that follow a terrain."""
    adjective = nearest(word, _ADJECTIVES)
    if index > 0 and adjective and "?" not in fault.hint:
        fault = replace(fault, hint=did_you_mean(adjective))
    return replace(fault, word=index)


def _rectangular(rows: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    refuse_faulty_grid(rows, cell_faults=list)
    return rows


Tile = Annotated[str, BeforeValidator(_read_tile), "tile"]
Row = Annotated[tuple[Tile, ...], Field(min_length=1)]
Down = Annotated[Whole, Field(ge=-8, le=8)]
Across = Annotated[Number, Field(ge=-8, le=8, multiple_of=0.5)]
Offset = tuple[Down, Across]
Pattern = Annotated[tuple[Offset, ...], Field(max_length=64)]
Terrains = Annotated[dict[Annotated[str, Ref("terrain")], Weight], weighed(1)]
Resources = Annotated[dict[Annotated[str, Ref("resource")], Weight], weighed(1)]
Limit = Annotated[Number, Field(ge=-1_000_000, le=1_000_000)]
Limits = tuple[Limit, Limit, Limit, Limit]


class Terrain(Triggers, PieceRules, Definition):
    """What a tile shows, and what a click on it does."""

    art: Picture = Field(description="Its emblem, 64 by 64.")
    tint: Tint = Field(description="The colour of its tile.")
    clickable: Flag = Field(default=True, description="The player can click it.")
    turns: Pattern = Field(
        (),
        description="What a click turns beside the tile itself, as `[down, across]`. On hexes, an offset that falls "
        "between two tiles means both, and `[1, 0.5]` picks one.",
    )
    turns_one_of: tuple[Pattern, ...] = Field((), max_length=12, description="Patterns, of which each click draws one.")
    clears_row: Flag = Field(default=False, description="A click turns nothing, but collects the whole row.")
    holds: Share = Field(1, description="How often a random one holds a resource.")
    fixed: Flag = Field(default=False, description="It never turns, moves or drops in.")
    only_on_edge: Flag = Field(default=True, description="If it is fixed, `tiles` may have it only on the edge.")
    turns_itself: Flag = Field(default=True, description="A click turns the tile itself.")
    one_sided: Flag = Field(default=False, description="Nothing turns it over: no click, fall or rule.")
    anchored: Flag = Field(default=False, description="It never falls or moves, and other tiles fall past it.")
    joins: Flag = Field(default=False, description="Those that touch at the start are one block, and fall as one.")
    special: Flag = Field(
        default=False,
        description="It comes at random only if a level's `terrains` names it. A new deal, a hole and `gather` all "
        "leave it.",
    )
    note: Caption = Field("", max_length=20, description="What the legend says of it, in place of its diagram.")


class Resource(Triggers, PieceRules, Definition):
    """Something to forage."""

    art: Picture = Field(description="Its picture, 64 by 64.")
    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")
    set: Whole = Field(ge=1, le=64, description="How many must show at once to be gathered.")
    value: Whole = Field(ge=-100_000, le=100_000, description="What a piece is worth.")
    special: Flag = Field(
        default=False, description="It comes at random only if a level's `resources` names it. A new deal leaves it."
    )


class _Watcher(Triggers, BaseMechanic):
    """What a mechanic and an achievement share."""


class Mechanic(_Watcher):
    """A rule that any level of Paddletail can take up."""

    on_use: Annotated[Effects, Under(USED)] = Field(
        (), description="Makes it a treat from the pantry: what happens when the player uses it, once in a round."
    )
    cost: dict[Annotated[str, Ref("resource")], Annotated[Whole, Field(ge=1, le=100_000)]] = Field(
        default_factory=dict, max_length=3, description="What a treat takes from the pantry."
    )


class Rules(Definition):
    """The numbers that levels share."""

    terrains: Terrains = Field(description="The terrains of a level that shows none.")
    resources: Resources = Field(description="The resources of a level that shows none.")
    overfill: Whole = Field(ge=0, le=100, description="How many more times an overfill piece counts.")
    spoiled: Whole = Field(ge=-100, le=100, description="How many times its value a spoiled piece is worth.")
    rotten: Whole = Field(ge=-100, le=100, description="How many times its value a rotten piece is worth.")
    combo_meter: Whole = Field(ge=0, le=1000, description="What each step of a combo adds to the rare meter.")
    overfill_meter: Whole = Field(ge=0, le=1000, description="What each overfill piece adds to the rare meter.")
    # Not cosmetic: a finished state, and so its digest, holds the name of its grade.
    grade_names: tuple[Caption, Caption, Caption, Caption, Caption] = Field(description="The grades, worst first.")
    points_grades: Limits = Field(description="The score at which each grade after the first begins.")
    harvest_grades: Limits = Field(description="The most clicks that earn each grade after the first.")


class Sounds(Model):
    """The sound of each thing that happens."""

    turn: SoundRef
    gather: SoundRef
    basket: SoundRef
    land: SoundRef
    deal: SoundRef


class Theme(CosmeticDefinition):
    """How a level looks and sounds."""

    scene: Picture = Field(description="The island, 1280 by 720.")
    face: Tint = Field(description="The colour of a face-up tile.")
    basket: tuple[Picture, Picture] = Field(description="The basket's back and front, each 220 by 200.")
    mascot: Picture = Field(description="The forager, 120 by 120, with the poses blink and happy.")
    spoiled: Picture = Field(description="What lies over a spoiled piece, 64 by 64.")
    rotten: Picture = Field(description="What lies over a rotten piece, 64 by 64.")
    players: tuple[Tint, Tint, Tint, Tint, Tint, Tint] = Field(description="Each player's colour.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class Level(Triggers, LevelRules, BaseLevel):
    """A level of Paddletail."""

    rules: Annotated[str, Ref("rules")] = Field(description="The numbers that it plays by.")
    theme: ThemeRef = Field(description="How it looks and sounds.")
    shape: Annotated[Literal["hex", "square"], Choice] = Field("hex", description="The shape of its tiles.")
    rows: Side = Field(description="The height of a random board.")
    cols: Side = Field(description="The width of a random board.")
    tiles: Annotated[tuple[Row, ...], Field(min_length=1), AfterValidator(_rectangular)] | None = Field(
        None, description='Rows of tiles, each like "shrub limes rotten up".'
    )
    stocked: Flag = Field(
        default=False,
        description="Those of `tiles` that name no resource get one at random, in the shares that `resources` gives.",
    )
    see_through: Flag = Field(default=False, description="A face-down tile shows what it holds.")
    drops: tuple[Tile, ...] = Field((), max_length=10_000, description="The new tiles, in order. Random ones follow.")
    terrains: Terrains | None = Field(None, description="Random terrains, by weight. By default, those in its tiles.")
    resources: Resources | None = Field(
        None, description="Random resources, by weight. By default, those in its tiles."
    )
    rares: Resources = Field(description="What drops in when the rare meter is full, by weight.")
    meter: Whole = Field(ge=1, le=10_000, description="How much fills the rare meter.")
    empty: Share = Field(0, description="The share of random clickable tiles that hold nothing.")
    spoiled: Share = Field(0, description="The share of random pieces that are spoiled.")
    rotten: Share = Field(0, description="The share of random pieces that are rotten.")
    basket: Whole = Field(ge=1, le=1_000_000, description="How many pieces end the round.")
    bottomless: Flag = Field(default=False, description="The basket never fills, so only goals or rules end the round.")
    gathers_sets: Flag = Field(
        default=True, description="A set that shows is gathered, and a board that has none is dealt again."
    )
    falls: Flag = Field(default=True, description="Tiles fall into gaps. Otherwise new ones appear in them.")
    refills: Flag = Field(default=True, description="New tiles come. Otherwise gaps stay, and nothing is dealt again.")
    scoring: Annotated[Literal["points", "harvest", "clicks"], Choice] = Field(
        "points",
        description="Points for each click; a harvest that is kept and graded by its clicks; or just the clicks.",
    )
    fills_pantry: Flag = Field(
        default=False, description="A win puts its sound pieces into the pantry, as a harvest always does."
    )
    grades: Limits | None = Field(None, description="Its own limits for the four grades after the first.")
    players: Whole = Field(1, ge=1, le=6, description="How many share the board.")
    emblems: Annotated[tuple[Picture, ...], Cosmetic] = Field(
        (), max_length=2, description="Square pictures of its idea, for the map. By default, of its special pieces."
    )
    free_play: Annotated[Flag, Cosmetic] = Field(
        default=False, description="It is offered as a difficulty of free play."
    )


TYPES: dict[str, type[Definition]] = {
    "level": Level,
    "terrain": Terrain,
    "resource": Resource,
    "mechanic": Mechanic,
    "achievement": achievement_type(_Watcher),
    "counter": Counter,
    "rules": Rules,
    "theme": Theme,
    "skill": Skill,
    "recipe": Recipe,
    **COMMON_TYPES,
}
