"""What Linx content may say."""

from typing import Annotated, Literal

from pydantic import Field

from schemas.achievements import achievement_type
from schemas.base import (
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
    Words,
    weighed,
)
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef, ThemeRef
from schemas.cosmetics import Cosmetic
from schemas.linx_language import MOST_BALLS as MOST_BALLS
from schemas.linx_language import MOST_POINTS, Triggers
from schemas.linx_language import Award as Award
from schemas.linx_language import Blast as Blast
from schemas.linx_language import Blind as Blind
from schemas.linx_language import ChangeSpeed as ChangeSpeed
from schemas.linx_language import ClearColour as ClearColour
from schemas.linx_language import Recolour as Recolour
from schemas.linx_playtest import Recipe, Skill
from schemas.rules.definitions import BaseMechanic, Counter, LevelRules, PieceRules

WIDTH = 1280
HEIGHT = 720
BALL = 40.0
"""A ball's diameter, in units of the field."""
MOST_PROPS = 200
PROP_ART_SCALE = 1.2
"""A prop's picture is this much wider than the prop, to leave room for its shadow."""

Coordinate = Annotated[Number, Field(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]
Distance = Annotated[Number, Field(ge=0, le=1_000_000)]
Points = Annotated[Whole, Field(ge=0, le=MOST_POINTS)]


class Colour(Triggers, PieceRules, Definition):
    """A colour of ball."""

    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")
    art: Picture = Field(description="The ball, 40 by 40.")
    symbol: Picture = Field(description="The emblem that rolls round it, 40 by 40.")


class Special(Triggers, PieceRules, Definition):
    """A special ball: a power-up or a power-down."""

    good: Annotated[Flag, Cosmetic] = Field(default=True, description="True for a power-up, false for a power-down.")
    wild: Flag = Field(default=False, description="It matches any colour, and counts towards a run.")
    matches: Flag = Field(default=True, description="It goes with a run that touches it. If not, it parts runs.")
    weight: Weight = Field(1, description="How often it is drawn, against the others in a level's list.")
    art: Picture = Field("", description="The ball, 48 by 48. By default, the theme's arrow up or down.")


class Prop(Triggers, PieceRules, Definition):
    """Something that stands on the field, apart from the string: a coin, a bumper, a boss."""

    art: Picture = Field("", description="Its picture, square, a fifth wider than its size. With none, it is unseen.")
    tint: Tint = Field("#ffb938", description="The colour of its sparks.")
    size: Number = Field(BALL, ge=4, le=600, description="How wide it is, in units. It is round.")
    shots: Annotated[Literal["stop", "pass", "bounce", "ignore"], Choice] = Field(
        "stop", description="What a shot does once it has hit it. With `ignore`, shots never hit it."
    )


class Mechanic(Triggers, BaseMechanic):
    """A rule that any level of Linx can take up."""


class Rules(Definition):
    """The numbers that levels share."""

    run: Whole = Field(ge=2, le=20, description="How many of a colour make a run.")
    special_run: Whole = Field(ge=2, le=100, description="How many of a colour earn a special.")
    rush: Whole = Field(ge=0, le=MOST_BALLS, description="How many balls rush in before the shooter is armed.")
    rush_speed: Number = Field(ge=1, le=100_000, description="Speed of the rush, in units a second.")
    pull_speed: Number = Field(ge=1, le=100_000, description="Speed of a pull, in units a second.")
    shot_speed: Number = Field(ge=50, le=1_000_000, description="Speed of a shot, in units a second.")
    bounces: Whole = Field(ge=0, le=100, description="A shot that bounces more often than this is lost.")
    deflector_length: Number = Field(ge=20, le=400, description="How long a deflector is, in units.")
    ball_points: Points = Field(description="Score for each ball removed.")
    chain_points: Points = Field(description="Score for each step of a chain reaction.")
    gap_points: Points = Field(description="Score for a clearing shot through a gap.")
    bot_seconds: Number = Field(ge=0.05, le=10, description="How long the bot takes over a shot, in seconds.")


class Sounds(Model):
    """The sound of each thing that happens."""

    shoot: SoundRef
    swap: SoundRef
    land: SoundRef
    clear: SoundRef
    join: SoundRef
    bounce: SoundRef
    blast: SoundRef
    power_up: SoundRef
    power_down: SoundRef
    danger: SoundRef


class Theme(CosmeticDefinition):
    """How a level looks and sounds."""

    scene: Picture = Field(description="The ground, 1280 by 720.")
    rim: Tint = Field(description="The stones that edge the groove.")
    groove: Tint = Field(description="The floor of the groove.")
    moss: Tint = Field(description="What grows on the rim.")
    glow: Tint = Field(description="The light of home.")
    home: Picture = Field(description="Where balls enter, 120 by 120, opening to the right.")
    end: Picture = Field(description="Where a path ends, 130 by 130.")
    tunnel: Picture = Field(description="One slab of a tunnel's roof, 36 by 72.")
    bridge: Picture = Field("", description="One plank of a bridge, 24 by 76.")
    dais: Picture = Field(description="What the shooter stands on, 150 by 150.")
    rail: Picture = Field("", description="One length of the shooter's rail, 32 by 64, running to the right.")
    shooter: Picture = Field(description="The shooter, 140 by 140, facing right.")
    shooter_blink: Picture = Field(description="The shooter with its eyes shut.")
    shooter_worried: Picture = Field(description="The shooter when the end is near.")
    deflector: Picture = Field(description="The player's deflector, 100 by 24.")
    fixed_deflector: Picture = Field(description="A fixed deflector, 100 by 24.")
    shadow: Picture = Field(description="A shot's shadow, 56 by 56.")
    hidden: Picture = Field(description="A ball that hides its colour, 40 by 40.")
    power_up: Picture = Field(description="A power-up that has no picture, 48 by 48.")
    power_down: Picture = Field(description="A power-down that has no picture, 48 by 48.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class Path(Model):
    """A path, and the string that rolls along it."""

    points: tuple[Point, ...] = Field(
        min_length=2, max_length=2000, description="What the curve passes through, from home to the end."
    )
    balls: Whole | None = Field(None, ge=1, le=MOST_BALLS, description="How many balls of random colours.")
    chain: Annotated[tuple[str, ...], Words("colour", "special")] = Field(
        (), description="The balls by name, lead first. With `balls` too, random ones make up the number."
    )
    start: Distance | None = Field(
        None, description="The lead ball begins this far along, in units, and there is no rush."
    )
    tunnels: tuple[tuple[Distance, Distance], ...] = Field(
        (), max_length=64, description="Stretches `[from, to]`, in units along it, where balls cannot be hit."
    )
    bridges: tuple[tuple[Distance, Distance], ...] = Field(
        (), max_length=64, description="Stretches `[from, to]` that are raised. Balls that pass under cannot be hit."
    )


class Deflector(Model):
    """A fixed bar that shots bounce off."""

    at: Point = Field(description="Its middle.")
    degrees: Number = Field(0, ge=-360, le=360, description="How far it is turned, clockwise from level.")


class StandingProp(Model):
    """A prop that a level starts with."""

    kind: Annotated[str, Ref("prop")] = Field(description="What it is.")
    at: Point = Field(description="Its middle.")


class Rail(Model):
    """A rail that the shooter slides along."""

    points: tuple[Point, ...] = Field(min_length=2, max_length=64, description="What the curve passes through.")
    degrees: Number | None = Field(
        None,
        ge=-360,
        le=360,
        description="The one way that the shooter faces, clockwise from the right: -90 is up. With none, it turns.",
    )


class Level(Triggers, LevelRules, BaseLevel):
    """A level of Linx."""

    rules: Annotated[str, Ref("rules")] = Field(description="The numbers that it plays by.")
    theme: ThemeRef = Field(description="How it looks and sounds.")
    shooter: Point = Field(description="Where the shooter stands, in units from the top left.")
    speed: Number = Field(
        ge=0, le=100_000, description="How fast the string rolls, in units a second. 0 makes a still puzzle."
    )
    colours: Annotated[tuple[str, ...], Words("colour")] = Field(
        min_length=1, max_length=32, description="The colours of random balls."
    )
    clump: Share = Field(description="The chance that a random ball repeats the colour before it.")
    specials: Annotated[dict[Annotated[str, Ref("special")], Weight | None], weighed(None)] = Field(
        max_length=64, description="The specials to draw from: a list, or a table of weights."
    )
    ammo: Annotated[tuple[str, ...], Words("colour", "special")] = Field(
        (), description="The balls that the shooter deals first, in order: colours or specials."
    )
    shots: Whole | None = Field(None, ge=1, le=100_000, description="The level is lost once these are spent.")
    deflectors: Whole = Field(0, ge=0, le=16, description="How many deflectors the player may place.")
    fixed_deflectors: tuple[Deflector, ...] = Field((), max_length=64, description="Bars that stay put.")
    props: tuple[StandingProp, ...] = Field((), max_length=MOST_PROPS, description="What stands on the field.")
    rail: Rail | None = Field(None, description="A rail for the shooter, which starts at the point nearest its place.")
    stars: tuple[Points, Points] | None = Field(
        None, description="The scores that earn a second and a third star. Without them, a win earns three."
    )
    paths: tuple[Path, ...] = Field(min_length=1, max_length=16, description="Its paths.")


TYPES: dict[str, type[Definition]] = {
    "level": Level,
    "colour": Colour,
    "special": Special,
    "prop": Prop,
    "mechanic": Mechanic,
    "achievement": achievement_type(Mechanic),
    "counter": Counter,
    "rules": Rules,
    "theme": Theme,
    "skill": Skill,
    "recipe": Recipe,
    **COMMON_TYPES,
}
