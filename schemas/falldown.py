"""What Falldown 3D content may say."""

from typing import Annotated

from pydantic import Field

from schemas.base import CosmeticDefinition, Definition, Model, Number, Picture, Share, Tint, Whole, Words
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef
from schemas.cosmetics import Cosmetic
from schemas.grids import Side
from schemas.mazes import HOLE as HOLE
from schemas.mazes import START as START
from schemas.mazes import WALLS as WALLS
from schemas.mazes import Maze, TileLetter

_Seconds = Annotated[Number, Field(gt=0, le=100_000)]
_Force = Annotated[Number, Field(ge=-1000, le=1000)]


class Ball(Model):
    """The ball's physics. Lengths are in cells."""

    radius: Number = Field(ge=0.05, le=4, description="Its radius, in cells. It must fit between two walls.")
    acceleration: Number = Field(gt=0, le=1000, description="What a key adds, in cells a second each second.")
    top_speed: Number = Field(ge=0.1, le=60, description="Its greatest speed, in cells a second.")
    friction: Number = Field(ge=0, le=1000, description="What it loses with no key, in cells a second each second.")
    steering: Number = Field(ge=0, le=30, description="How firmly a key draws it to the middle of an opening.")
    rebound: Share = Field(description="The share of its speed that it keeps off a wall.")
    bounce: Number = Field(ge=0, le=0.9, description="The share of its speed that it keeps off the floor.")
    gravity: Number = Field(ge=0.5, le=200, description="Its pull, in floors a second each second.")
    slide: Number = Field(ge=0.1, le=60, description="How fast it slides off a wall or into a hole, in cells a second.")


class Panel(Model):
    """The death panel. Lengths are in floors."""

    gap: Number = Field(ge=0.05, le=1000, description="How far above the ball it starts, in floors.")
    speed: Number = Field(ge=0, le=100, description="Its first speed, in floors a second.")
    acceleration: Number = Field(ge=0, le=100, description="Its gain in speed, in floors a second each second.")


class Tile(Definition):
    """Something that lies in a cell of a drawn maze."""

    letter: TileLetter = Field(
        description="What stands for it in a maze: one character, but not S, O, a dot or a wall."
    )
    art: Picture = Field(description="What lies on the floor, 128 by 128.")
    grip: Number = Field(1, ge=0, le=10, description="Times the ball's acceleration and friction here. Ice has little.")
    push: tuple[_Force, _Force] = Field((0, 0), description="A wind, `[down, across]`, in cells a second each second.")
    lift: Number = Field(0, ge=-100, le=100, description="Touching it uses it up, and raises the panel, in floors.")


class Sounds(Model):
    """The sound of each thing that happens."""

    knock: SoundRef
    land: SoundRef
    drop: SoundRef
    danger: SoundRef
    crush: SoundRef


class Theme(CosmeticDefinition):
    """How a floor looks and sounds."""

    floor: Picture = Field(description="One cell of floor, 128 by 128.")
    wall: Picture = Field(description="One cell's length of wall, 128 by 32.")
    ball: Picture = Field(description="What is wrapped round the ball, 256 by 128.")
    sky: tuple[Tint, Tint] = Field(description="The top and the bottom of the sky.")
    glow: Tint = Field(description="The light of the hole.")
    wall_height: Number = Field(ge=0.05, le=1, description="How high walls are, in cells.")
    dissolve: Number = Field(ge=0.1, le=5, description="How long a floor takes to come or go, in seconds.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class Level(BaseLevel):
    """A level of Falldown 3D."""

    rows: Side = Field(description="The height of the first maze, in cells.")
    cols: Side = Field(description="The width of the first maze, in cells.")
    grow_every: Whole = Field(
        ge=0, le=1000, description="Mazes gain a row and a column after this many floors. 0: never."
    )
    largest: Side = Field(description="Mazes stop growing at this width or height, in cells.")
    floors: Whole | None = Field(
        None, ge=1, le=100_000, description="The depth that wins. Without it, a run is endless."
    )
    loops: Share = Field(0, description="The share of a random maze's inner walls that are opened.")
    far: Share = Field(description="A hole is at least this share of the longest way from where the ball lands.")
    wall: Number = Field(ge=0.02, le=0.6, description="How thick walls are, in cells.")
    mazes: tuple[Maze, ...] = Field(
        (), max_length=200, description="Drawings of its first floors: S is the start, O the hole, - and | are walls."
    )
    tiles: Annotated[tuple[str, ...], Words("tile")] = Field((), description="The tiles whose letters its mazes use.")
    themes: Annotated[tuple[str, ...], Words("theme"), Cosmetic] = Field(
        min_length=1, description="The floors' looks, in turn."
    )
    ball: Ball = Field(description="The ball's physics.")
    panel: Panel = Field(description="The death panel.")
    stars: tuple[Whole, Whole, Whole] = Field(
        description="The depths that earn each star in an endless run. `check --play` passes it at the first."
    )
    par: tuple[_Seconds, _Seconds] | None = Field(
        None, description="With `floors`: the times that earn a second and a third star, in seconds."
    )


TYPES: dict[str, type[Definition]] = {"level": Level, "tile": Tile, "theme": Theme, **COMMON_TYPES}
