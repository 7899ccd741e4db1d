"""What Falldown 3D content may say."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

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
    Whole,
    Words,
)
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef
from schemas.cosmetics import Cosmetic
from schemas.falldown_language import GeneralTriggers, ThingTriggers, Triggers
from schemas.falldown_parts import Parts
from schemas.falldown_playtest import Recipe, Skill
from schemas.faults import Fault, Faulty
from schemas.grids import Side
from schemas.mazes import HOLE as HOLE
from schemas.mazes import START as START
from schemas.mazes import WALLS as WALLS
from schemas.mazes import Maze, TileLetter
from schemas.rules.definitions import BaseMechanic, Counter, Criterion, LevelRules, PieceRules
from schemas.rules.expression_tree import Constant
from schemas.rules.values import ExactKinds, PieceCondition

Look = Literal["flat", "block", "post", "coin", "ball"]

_Seconds = Annotated[Number, Field(gt=0, le=100_000)]
_Force = Annotated[Number, Field(ge=-1000, le=1000)]
_Look = Annotated[Look, Choice, Cosmetic]
_Extent = Annotated[Annotated[Number, Field(ge=0.02, le=1.5)] | None, Cosmetic]
_PLAIN_TINT = "#d8d4e8"
_LOOKS = "Its shape: `flat` on the floor, a square `block`, a round `post`, a hovering `coin`, or a `ball`."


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


class Piece(Triggers, PieceRules, Definition):
    """What tiles and things share."""

    letter: TileLetter | None = Field(
        None,
        description="What stands for it in a maze: one character, but not S, O, a dot or a wall. "
        "It needs none if it is never drawn in one.",
    )
    art: Picture = Field("", description="What is painted on its top or its face, 128 by 128.")
    look: _Look = Field("flat", description=_LOOKS)
    tint: Tint = Field(_PLAIN_TINT, description="The colour of its shape, under its art.")
    width: _Extent = Field(None, description="How wide it is drawn, in cells. Each look has a usual width.")
    height: _Extent = Field(None, description="How high it is drawn, in cells. Each look has a usual height.")
    parts: Parts = Field((), description="The shapes that it is built from. With any, its `look` is only for maps.")
    goes: Annotated[Literal["pop", "rise", "fall"], Choice, Cosmetic] = Field(
        "pop", description="How it is seen to go, when it is removed or becomes something else."
    )

    @property
    def art_tint(self) -> str:
        """The tint that its art is drawn with: its own, if it has one."""
        return "" if self.tint == _PLAIN_TINT else self.tint


class Tile(Piece):
    """Something that lies in a cell."""

    art: Picture = Field(description="What lies on the floor, 128 by 128.")
    grip: Number = Field(1, ge=0, le=10, description="Times the ball's acceleration and friction here. Ice has little.")
    push: tuple[_Force, _Force] = Field((0, 0), description="A wind, `[down, across]`, in cells a second each second.")
    lift: Number = Field(0, ge=-100, le=100, description="Touching it uses it up, and raises the panel, in floors.")
    sunken: Annotated[Flag, Cosmetic] = Field(
        default=False, description="The floor is drawn with its cell cut out. A ball that is lost there falls in."
    )


class Thing(ThingTriggers, Piece):
    """Something that stands in a cell, on its tile if it has one. A cell has room for one."""

    look: _Look = Field("block", description=_LOOKS)
    solid: PieceCondition | None = Field(
        None,
        description="Whether its cell is a wall to the ball: `true`, or an expression. "
        "While that is false, it sinks into the floor and has the pose `open`.",
    )
    stands_on: Annotated[str, Ref("tile")] | None = Field(
        None, description="A tile that is laid under it, where a maze has its letter or it is scattered."
    )

    @property
    def can_be_solid(self) -> bool:
        """Whether `solid` is given, as anything but `false`."""
        return self.solid is not None and self.solid.tree != Constant(value=False)


class Scatter(Model):
    """Tiles or things that are strewn over each random maze, one to a cell, as far as there is room."""

    kind: ExactKinds = Field(min_length=1, description="Their kind. Of several, one is drawn for each.")
    count: Whole = Field(0, ge=0, le=4096, description="How many.")
    share: Share = Field(0, description="How many more, as a share of the maze's cells.")
    where: Annotated[Literal["anywhere", "route", "off-route", "dead-ends"], Choice] = Field(
        "anywhere",
        description="Which cells. The route is the shortest way to the hole; a solid thing is on it only if this says.",
    )
    from_floor: Whole = Field(1, ge=1, le=100_000, description="The first floor that has them, counting from 1.")

    def count_on(self, cells: int) -> int:
        """How many there are in a maze of so many cells."""
        return self.count + round(self.share * cells)

    @model_validator(mode="after")
    def _has_some(self) -> Self:
        if not (self.count or self.share):
            raise Faulty(Fault("this scatters nothing", "add count, or share"))
        return self


class FloorRules(GeneralTriggers):
    """What a mechanic and a level can say of every floor."""

    hole_needs: tuple[Criterion, ...] = Field(
        (), max_length=4, description="The hole is shut unless all of these hold."
    )
    scatter: tuple[Scatter, ...] = Field((), max_length=16, description="What is strewn over each random maze.")


class Mechanic(FloorRules, BaseMechanic):
    """A rule that any level of Falldown 3D can take up."""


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
    scene: Picture = Field("", description="What lies behind the floors in place of the sky, 1280 by 720.")
    finish: Picture = Field("", description="One cell of the floor on which a run is won, 128 by 128.")
    ornament: Parts = Field((), description="The shapes of what stands at each corner of that floor.")
    glow: Tint = Field(description="The light of the hole.")
    wall_height: Number = Field(ge=0.05, le=1, description="How high walls are, in cells.")
    dissolve: Number = Field(ge=0.1, le=5, description="How long a floor takes to come or go, in seconds.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class Level(FloorRules, LevelRules, BaseLevel):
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
    things: Annotated[tuple[str, ...], Words("thing")] = Field(
        (), description="The things whose letters its mazes use. A letter that a tile has too means the thing."
    )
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


TYPES: dict[str, type[Definition]] = {
    "level": Level,
    "tile": Tile,
    "thing": Thing,
    "mechanic": Mechanic,
    "achievement": achievement_type(Mechanic),
    "counter": Counter,
    "theme": Theme,
    "skill": Skill,
    "recipe": Recipe,
    **COMMON_TYPES,
}
