"""What Brood content may say."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from schemas.base import (
    Caption,
    Choice,
    CosmeticDefinition,
    Definition,
    Flag,
    Model,
    Picture,
    Ref,
    Share,
    Tagged,
    Tint,
    Whole,
    Words,
)
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef, ThemeRef
from schemas.faults import Fault, quoted
from schemas.grids import Cell, cell_rows, refuse_faulty_grid

ACTIVE = "."
GAP = "#"

Facing = Annotated[Literal["north", "east", "south", "west"], Choice]
Direction = Annotated[
    Literal["north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"], Choice
]
BirdRef = Annotated[str, Ref("bird")]
EggRef = Annotated[str, Ref("egg")]
Turns = Annotated[Whole, Field(ge=0, le=99)]
PuzzleSide = Annotated[Whole, Field(ge=1, le=12)]


class TakeEggs(Model):
    """The bird takes the eggs of the cell that it leaves, and puts them after any where it lands."""

    do: Literal["take-eggs"]
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class PushEggs(Model):
    """The eggs of the bird's cell go into the cell that it faces, if that is active."""

    do: Literal["push-eggs"]
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class BreakEggs(Model):
    """Destroys eggs of the bird's cell. While brooding, it means the egg that is being brooded."""

    do: Literal["break-eggs"]
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class ChangeEggs(Model):
    """Eggs of the bird's cell become another kind. While brooding, it means the egg that is being brooded."""

    do: Literal["change-eggs"]
    into: EggRef = Field(description="What they become. They keep their counts.")
    count: Whole | None = Field(None, ge=1, le=99, description="How many, from the first. By default, all.")


class Lay(Model):
    """The bird lays an egg, in its cell or near it."""

    do: Literal["lay"]
    egg: EggRef = Field(description="What it lays.")
    turns: Turns = Field(1, description="How many turns of brooding the egg needs.")
    at: Cell = Field((0, 0), description="Where, as `[rows, columns]` from the bird. Nothing is laid on a gap.")


class Turn(Model):
    """The bird turns."""

    do: Literal["turn"]
    quarters: Whole = Field(1, ge=-3, le=3, description="How many quarter turns clockwise.")


class Become(Model):
    """The bird becomes another kind."""

    do: Literal["become"]
    bird: BirdRef = Field(description="What it becomes.")


class Leave(Model):
    """The bird leaves the board, and broods nothing more."""

    do: Literal["leave"]


class Lose(Model):
    """The game is lost, once the turn has run."""

    do: Literal["lose"]
    reason: Caption = Field("That loses the game", max_length=80, description="What the player is told.")


_Anywhere = BreakEggs | ChangeEggs | Lay | Turn | Become | Lose
Effect = _Anywhere | TakeEggs | PushEggs | Leave
OnLeaving = Annotated[_Anywhere | TakeEggs | PushEggs, Field(discriminator="do"), Tagged]
OnLanding = Annotated[_Anywhere | PushEggs | Leave, Field(discriminator="do"), Tagged]
OnBrooding = Annotated[_Anywhere | Leave, Field(discriminator="do"), Tagged]


class Piece(Definition):
    """What birds and eggs share."""

    art: Picture = Field(description="Its picture: a bird is 128 by 128 and faces right; an egg is 80 by 96.")
    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")
    on_brood: tuple[OnBrooding, ...] = Field((), max_length=16, description="What happens at each brooding.")
    on_hatch: tuple[OnBrooding, ...] = Field((), max_length=16, description="What happens at each hatching.")


class Bird(Piece):
    """A kind of bird: how it may fly, and what it does."""

    directions: tuple[Direction, ...] = Field(
        ("north", "east", "south", "west"), max_length=8, description="The ways that it may fly."
    )
    reach: Whole | None = Field(None, ge=1, le=64, description="The most cells that it flies. By default, any.")
    farthest: Flag = Field(default=False, description="It flies only to the farthest cell that it may land on.")
    blocks: Flag = Field(default=False, description="Nobody can fly over it.")
    stays_on_eggs: Flag = Field(default=False, description="It cannot fly while its cell holds an egg.")
    ignores: Annotated[tuple[str, ...], Words("egg")] = Field((), description="Eggs that it never broods.")
    on_leave: tuple[OnLeaving, ...] = Field((), max_length=16, description="What happens as it takes off.")
    on_land: tuple[OnLanding, ...] = Field((), max_length=16, description="What happens as it lands.")


class Egg(Piece):
    """A kind of egg."""

    chick: BirdRef | None = Field(None, description="The bird that it gives, in the cell that its brooder faces.")
    hatches: Flag = Field(default=True, description="False for an egg that never hatches.")
    bars: tuple[Cell, ...] = Field(
        (), max_length=64, description="Cells where no bird may land, as `[rows, columns]` from the egg."
    )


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


class PlacedEgg(Model):
    """An egg on the board."""

    kind: EggRef = Field(description="Which egg it is.")
    at: Cell = Field(description="Its cell, `[row, column]`. Eggs in one cell stack, the first listed first.")
    turns: Turns = Field(1, description="How many turns of brooding it needs.")


def _stray_marks(rows: list[str]) -> list[Fault]:
    strays = {}
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            if mark not in (ACTIVE, GAP):
                strays[mark] = (row, column)
    hint = f"write {ACTIVE} for an active cell and {GAP} for a gap"
    return [Fault(f"{quoted(mark)} is not a cell", hint, cell=cell) for mark, cell in strays.items()]


def _read_grid(value: object) -> list[str]:
    rows = cell_rows(value)
    refuse_faulty_grid(rows, cell_faults=lambda: _stray_marks(rows))
    return rows


Drawing = Annotated[tuple[str, ...], BeforeValidator(_read_grid), "drawing"]


class Level(BaseLevel):
    """A level of Brood."""

    theme: ThemeRef = Field(description="How it looks and sounds.")
    grid: Drawing = Field(description="The board: . is active, # is a gap.")
    birds: tuple[PlacedBird, ...] = Field(min_length=1, max_length=4096, description="The birds, in number order.")
    eggs: tuple[PlacedEgg, ...] = Field((), max_length=4096, description="The eggs.")
    hatch: Whole | None = Field(
        None, ge=1, le=10_000, description="How many eggs to hatch. By default, all that can safely hatch."
    )
    max_moves: Whole | None = Field(None, ge=1, le=10_000, description="The level is lost after this many moves.")
    allow_wait: Flag = Field(default=False, description="The player may pass a turn.")
    fewest: Whole | None = Field(
        None, ge=1, le=10_000, description="The length of a shortest win. `check --play` verifies it."
    )


class Recipe(Definition):
    """What the generator makes puzzles from. "New puzzle" draws one recipe after another."""

    bird: BirdRef = Field(description="The ordinary bird that fills out a puzzle.")
    eggs: Annotated[tuple[str, ...], Words("egg")] = Field(min_length=1, description="The ordinary eggs.")
    kinds: Annotated[tuple[str, ...], Words("bird", "egg")] = Field((), description="The kinds to draw from.")
    draw: Whole = Field(ge=0, le=4, description="How many of those kinds a puzzle has.")
    size: tuple[PuzzleSide, PuzzleSide] = Field(description="Rows and columns.")
    length: Whole = Field(ge=1, le=30, description="The length of the shortest win.")
    spare_moves: Whole = Field(ge=0, le=100, description="How many more moves than that the player is allowed.")
    gaps: Share = Field(description="About what share of the cells are gaps.")


TYPES: dict[str, type[Definition]] = {
    "level": Level,
    "bird": Bird,
    "egg": Egg,
    "theme": Theme,
    "recipe": Recipe,
    **COMMON_TYPES,
}
