"""What Brood content may say."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from schemas.achievements import achievement_type
from schemas.base import (
    Choice,
    CosmeticDefinition,
    Definition,
    Flag,
    Model,
    Picture,
    Ref,
    Share,
    Tint,
    Whole,
    Words,
)
from schemas.brood_effects import Become as Become
from schemas.brood_effects import BirdRef, EggRef, Turns
from schemas.brood_effects import BreakEggs as BreakEggs
from schemas.brood_effects import ChangeEggs as ChangeEggs
from schemas.brood_effects import Lay as Lay
from schemas.brood_effects import Leave as Leave
from schemas.brood_effects import Lose as Lose
from schemas.brood_effects import PushEggs as PushEggs
from schemas.brood_effects import TakeEggs as TakeEggs
from schemas.brood_effects import Turn as Turn
from schemas.brood_playtest import Skill
from schemas.brood_triggers import BROODING, LANDING, TAKING_OFF, Barriers, GroundTriggers, MoverTriggers, Triggers
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef, ThemeRef
from schemas.faults import Fault, Faulty, quoted
from schemas.grids import Cell, cell_rows, refuse_faulty_grid
from schemas.playtest import BaseRecipe
from schemas.rules.definitions import BaseMechanic, Counter, LevelRules, PieceRules, Value
from schemas.rules.effect_lists import Effects, Under

ACTIVE = "."
GAP = "#"

Facing = Annotated[Literal["north", "east", "south", "west"], Choice]
Direction = Annotated[
    Literal["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"], Choice
]
OwnCounters = Annotated[
    dict[Annotated[str, Ref("counter")], Value],
    Field(max_length=8, description="First values for counters of its own, in place of its kind's."),
]
PuzzleLength = Annotated[Whole, Field(ge=1, le=30)]
SpareMoves = Annotated[Whole, Field(ge=0, le=100)]
PuzzleSide = Annotated[Whole, Field(ge=1, le=12)]


def _going_somewhere(offset: tuple[int, int]) -> tuple[int, int]:
    if offset == (0, 0):
        raise Faulty(Fault("this leap goes nowhere", "write [rows, columns] from the bird, such as [1, 2]"))
    return offset


class Piece(MoverTriggers, PieceRules, Definition):
    """What birds and eggs share."""

    art: Picture = Field(description="Its picture: a bird is 128 by 128 and faces right; an egg is 80 by 96.")
    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")
    on_brood: Annotated[Effects, Under(BROODING)] = Field((), description="What happens at each brooding.")
    on_hatch: Annotated[Effects, Under(BROODING)] = Field((), description="What happens at each hatching.")


class Bird(Piece):
    """A kind of bird: how it may fly, and what it does."""

    directions: tuple[Direction, ...] = Field(
        ("north", "east", "south", "west"), max_length=8, description="The ways that it may fly."
    )
    reach: Whole | None = Field(None, ge=1, le=64, description="The most cells that it flies. By default, any.")
    leaps: tuple[Annotated[Cell, AfterValidator(_going_somewhere)], ...] = Field(
        (), max_length=64, description="Cells that it may also leap to, over anything, as `[rows, columns]` from it."
    )
    strength: Whole = Field(1, ge=0, le=64, description="How many pushable things in a line it can push as it lands.")
    falls: Flag = Field(default=False, description="A rule can move it into a gap. Otherwise it stops at the edge.")
    farthest: Flag = Field(default=False, description="It flies only to the farthest cell that it may land on.")
    blocks: Flag = Field(default=False, description="Nobody can fly over it.")
    stays_on_eggs: Flag = Field(default=False, description="It cannot fly while its cell holds an egg.")
    ignores: Annotated[tuple[str, ...], Words("egg")] = Field((), description="Eggs that it never broods.")
    on_leave: Annotated[Effects, Under(TAKING_OFF)] = Field((), description="What happens as it takes off.")
    on_land: Annotated[Effects, Under(LANDING)] = Field((), description="What happens as it lands.")


class Egg(Piece, GroundTriggers):
    """A kind of egg."""

    chick: BirdRef | None = Field(None, description="The bird that it gives, in the cell that its brooder faces.")
    hatches: Flag = Field(default=True, description="False for an egg that never hatches.")
    bars: tuple[Cell, ...] = Field(
        (), max_length=64, description="Cells where no bird may land, as `[rows, columns]` from the egg."
    )


class Thing(Barriers, GroundTriggers, MoverTriggers, PieceRules, Definition):
    """A kind of thing that stands on a cell, and that the player does not fly. A cell holds at most one."""

    art: Picture = Field(description="Its picture, 128 by 128, facing right. Its facing is one of its poses.")
    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")
    solid: Flag = Field(default=True, description="It and a bird cannot come onto the same cell.")
    pushable: Flag = Field(default=False, description="If it is solid, a bird may land there by pushing it a cell on.")
    falls: Flag = Field(default=False, description="It can be pushed or moved into a gap, and is not stopped there.")


class CellKind(Barriers, GroundTriggers, PieceRules, Definition):
    """A kind of cell, under the birds, the eggs and the things."""

    art: Picture = Field("", description="What lies over its turf, 128 by 128, facing right. It turns with the cell.")
    tint: Tint = Field("#8fd162", description="Its colour. Its sparks and any built-in picture take it on.")


class Mechanic(Triggers, BaseMechanic):
    """A rule that any level can take up."""


class Sounds(Model):
    """The sound of each thing that happens."""

    pick: SoundRef
    fly: SoundRef
    land: SoundRef
    brood: SoundRef
    hatch: SoundRef
    smash: SoundRef
    shove: SoundRef


class Theme(CosmeticDefinition):
    """How a level looks and sounds."""

    scene: Picture = Field(description="The sky and the meadow, 1280 by 720.")
    turf: tuple[Picture, Picture] = Field(description="The light and the dark block, each 128 by 152.")
    nest: Picture = Field(description="What eggs lie in, 128 by 64.")
    shadow: Picture = Field(description="A bird's shadow, 96 by 40.")
    facing: Picture = Field(description="The arrow that shows a bird's facing, 48 by 48, pointing right.")
    chick: Picture = Field(description="The mark where a chick will hatch, 64 by 64.")
    barred: Picture = Field(description="What lies over a cell where no bird may land, 128 by 128.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class PlacedBird(Model):
    """A bird on the board."""

    kind: BirdRef = Field(description="Which bird it is.")
    at: Cell = Field(description="Its cell, `[row, column]`.")
    facing: Facing = Field("east", description="The way that it faces.")
    counters: OwnCounters = Field(default_factory=dict)


class PlacedEgg(Model):
    """An egg on the board."""

    kind: EggRef = Field(description="Which egg it is.")
    at: Cell = Field(description="Its cell, `[row, column]`. Eggs in one cell stack, the first listed first.")
    turns: Turns = Field(1, description="How many turns of brooding it needs.")
    counters: OwnCounters = Field(default_factory=dict)


class PlacedThing(Model):
    """A thing on the board."""

    kind: Annotated[str, Ref("thing")] = Field(description="Which thing it is.")
    at: Cell = Field(description="Its cell, `[row, column]`.")
    facing: Facing = Field("east", description="The way that it faces.")
    counters: OwnCounters = Field(default_factory=dict)


class LaidCell(Model):
    """What a mark in the grid stands for. A kind alone may be just its name."""

    kind: Annotated[str, Ref("cell")] = Field(description="Which kind of cell it is.")
    facing: Facing = Field("east", description="The way that it faces.")
    counters: OwnCounters = Field(default_factory=dict)


def _as_a_mark(key: str) -> str:
    mark = key.lower()
    if len(mark) != 1 or mark.isspace() or mark == GAP:
        raise Faulty(Fault(f"{quoted(key)} cannot be a mark in the grid", f"use one character other than {GAP}"))
    return mark


def _as_a_table(value: object) -> object:
    return {"kind": value} if isinstance(value, str) else value


Legend = dict[
    Annotated[str, AfterValidator(_as_a_mark)], Annotated[LaidCell, BeforeValidator(_as_a_table), "or a name"]
]


def _stray_marks(rows: list[str], legend: Legend) -> list[Fault]:
    strays = {}
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            if mark not in (ACTIVE, GAP) and mark not in legend:
                strays[mark] = (row, column)
    hint = f"write {ACTIVE} for an active cell and {GAP} for a gap, or give it a kind in legend"
    return [Fault(f"{quoted(mark)} is not a cell", hint, cell=cell) for mark, cell in strays.items()]


def _read_grid(value: object, info: ValidationInfo) -> list[str]:
    rows = cell_rows(value)
    legend = info.data.get("legend")  # One that is faulty is missing here, and has been reported.
    refuse_faulty_grid(rows, cell_faults=lambda: [] if legend is None else _stray_marks(rows, legend))
    return rows


Drawing = Annotated[tuple[str, ...], BeforeValidator(_read_grid), "drawing"]


class Level(Triggers, LevelRules, BaseLevel):
    """A level of Brood."""

    theme: ThemeRef = Field(description="How it looks and sounds.")
    legend: Legend = Field(
        default_factory=dict, max_length=64, description="The kind of cell that each further mark in the grid means."
    )
    grid: Drawing = Field(description="The board: . is active, # is a gap, and any other mark is in the legend.")
    birds: tuple[PlacedBird, ...] = Field(min_length=1, max_length=4096, description="The birds, in number order.")
    eggs: tuple[PlacedEgg, ...] = Field((), max_length=4096, description="The eggs.")
    things: tuple[PlacedThing, ...] = Field((), max_length=4096, description="The things.")
    hatch: Whole | None = Field(
        None, ge=1, le=10_000, description="How many eggs to hatch. By default, all that can safely hatch."
    )
    unlimited: Flag = Field(default=False, description="Lifts `max_moves`, such as that of a level which it extends.")
    max_moves: Whole | None = Field(None, ge=1, le=10_000, description="The level is lost after this many moves.")
    allow_wait: Flag = Field(default=False, description="The player may pass a turn.")
    fewest: Whole | None = Field(
        None, ge=1, le=10_000, description="The length of a shortest win. `check --play` verifies it."
    )

    @field_validator("max_moves")
    @classmethod
    def _unless_lifted(cls, limit: int | None, info: ValidationInfo) -> int | None:
        return None if info.data.get("unlimited") else limit


class Recipe(BaseRecipe):
    """What the generator makes puzzles from. "New puzzle" draws one recipe after another."""

    bird: BirdRef = Field(description="The ordinary bird that fills out a puzzle.")
    eggs: Annotated[tuple[str, ...], Words("egg")] = Field(min_length=1, description="The ordinary eggs.")
    kinds: Annotated[tuple[str, ...], Words("bird", "egg")] = Field((), description="The kinds to draw from.")
    draw: Whole = Field(ge=0, le=4, description="How many of those kinds a puzzle has.")
    size: tuple[PuzzleSide, PuzzleSide] = Field(description="Rows and columns.")
    length: PuzzleLength = Field(description="The length of the shortest win.")
    spare_moves: SpareMoves = Field(description="How many more moves than that the player is allowed.")
    gaps: Share = Field(description="About what share of the cells are gaps.")
    lengths: tuple[PuzzleLength, PuzzleLength] | None = Field(
        None, description="For a difficulty: the `[easiest, hardest]` length of the shortest win, instead of `length`."
    )
    spares: tuple[SpareMoves, SpareMoves] | None = Field(
        None, description="For a difficulty: the `[easiest, hardest]` spare moves, instead of `spare_moves`."
    )
    solutions: Whole = Field(4, ge=1, le=999, description="For a difficulty: the most shortest wins that it may have.")


TYPES: dict[str, type[Definition]] = {
    "level": Level,
    "bird": Bird,
    "egg": Egg,
    "thing": Thing,
    "cell": CellKind,
    "mechanic": Mechanic,
    "achievement": achievement_type(Mechanic),
    "counter": Counter,
    "theme": Theme,
    "recipe": Recipe,
    "skill": Skill,
    **COMMON_TYPES,
}
