"""What Monsters content may say."""

from typing import Annotated, Literal

from pydantic import Field

from schemas.achievements import achievement_type
from schemas.base import Choice, CosmeticDefinition, Definition, Flag, Model, Number, Picture, Ref, Tint, Whole
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef, ThemeRef
from schemas.grids import Side
from schemas.monsters_drawings import CellsDrawing, Drawing, Letter, SpecialsDrawing
from schemas.monsters_drawings import Letters as Letters
from schemas.monsters_language import CLEARED, JUST_ONE, Triggers
from schemas.monsters_language import LANGUAGE as LANGUAGE
from schemas.monsters_language import AddTime as AddTime
from schemas.monsters_language import Blast as Blast
from schemas.monsters_playtest import Recipe, Skill
from schemas.rules.definitions import BaseMechanic, Counter, LevelRules, PieceRules
from schemas.rules.effect_lists import Effects, Under
from schemas.rules.language import OWN_PIECE
from schemas.rules.selector import Selector

MOST_KINDS = 32
Seconds = Annotated[Number, Field(ge=0.05, le=100_000)]
Count = Annotated[Whole, Field(ge=1, le=1_000_000)]
MoveKind = Literal["swap", "push-edge", "push-any", "shift-line", "shift-bend", "rotate"]
Kinds = Annotated[tuple[str, ...], Letters("kind")]


class Piece(Triggers, PieceRules, Definition):
    """What the three layers share."""

    # Not cosmetic: a state, and so its digest, shows the board in letters.
    letter: Letter = Field("", description="What stands for it in a board. By default, its name if that is one letter.")
    art: Picture = Field(description="Its picture, 96 by 96.")
    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")


class Body(Piece):
    """What a monster and a special share. A monster can do only what its special also allows."""

    can_match: Flag = Field(default=True, description="Whether it can be in a match.")
    can_move: Flag = Field(default=True, description="Whether the player can move it. If not, moves pass over it.")
    can_fall: Flag = Field(default=True, description="Whether it closes gaps. If not, the others fall past it.")
    sturdy: Flag = Field(
        default=False, description="A blast, or a `remove` whose target does not name its kind, only hits it."
    )


class Kind(Body):
    """A kind of monster."""

    art: Picture = Field(description="Its picture, 96 by 96, with the poses blink, worried, panic and happy.")
    on_clear: Annotated[Effects, Under(CLEARED)] = Field(
        (), max_length=16, description="What happens at each run of this kind, and for each that a `remove` takes."
    )


class Special(Body):
    """Something that rides on a monster of any kind, and moves, falls and is cleared with it."""

    art: Picture = Field(description="Its picture, 96 by 96. It is drawn over the monster.")


class Cell(Piece):
    """A kind of cell. It lies under the monsters, and stays where it is."""

    cover: Picture = Field("", description="A picture to draw over the monster that stands there, 96 by 96.")
    fed_by: Annotated[Selector | None, Under(OWN_PIECE), JUST_ONE] = Field(
        None,
        description="In a refill, its monsters come from the first of these places. If none is found, new ones do.",
    )


class AllowsSquares(Model):
    """What a level and a mechanic share."""

    squares: Flag = Field(default=False, description="Whether a 2 × 2 square of one kind is a match too.")


class Mechanic(AllowsSquares, Triggers, BaseMechanic):
    """A rule that any level of Monsters can take up."""


class Rules(Definition):
    """A rule set: five independent choices, and the numbers that levels share."""

    move: Annotated[MoveKind, Choice] = Field(description="How the player moves monsters.")
    timer: Annotated[Literal["gauge", "lifetimes", "none"], Choice] = Field(description="What runs out.")
    no_match: Annotated[Literal["revert", "allowance", "keep"], Choice] = Field(
        description="What becomes of a move that matches nothing."
    )
    refill: Annotated[Literal["fall", "slide", "north", "east", "south", "west", "in-place"], Choice] = Field(
        description="Where new monsters come from. `slide` follows a push or a shift, and otherwise is `fall`."
    )
    goal: Annotated[Literal["per-kind", "total"], Choice] = Field(description="What a level's matches count.")
    art: Picture = Field("", description="A picture for the card that explains it, square.")
    kinds: Kinds = Field(
        min_length=1,
        max_length=MOST_KINDS,
        description="The kinds of a level that shows none: names, or a string of letters.",
    )
    run: Whole = Field(ge=3, le=8, description="How many in a line make a match.")
    long_run: Whole = Field(ge=3, le=64, description="A run of this many earns a false move.")
    long_cascade: Whole = Field(ge=2, le=64, description="A cascade of this many waves earns a false move.")
    calm_after: Whole = Field(ge=1, le=50, description="After this many waves, random monsters avoid matches.")
    points: Whole = Field(ge=0, le=100_000, description="Score for each monster, times the number of its wave.")
    hint_seconds: Seconds = Field(description="How long the player is idle before a hint appears.")
    bot_seconds: tuple[Seconds, Seconds] = Field(description="The least and the most that the bot takes over a move.")


class Sounds(Model):
    """The sound of each thing that happens."""

    pick: SoundRef
    move: SoundRef
    revert: SoundRef
    clear: SoundRef
    land: SoundRef
    deal: SoundRef
    danger: SoundRef


class Theme(CosmeticDefinition):
    """How a level looks and sounds."""

    scene: Picture = Field(description="The laboratory, 1280 by 720.")
    cabinet: Picture = Field(description="The frame, 192 by 192, with a border of 40. Its edges are stretched.")
    cell: Picture = Field(description="What lies behind a monster, 96 by 96.")
    hole: Picture = Field("", description="What covers a hole in the board, 96 by 96.")
    arrow: Picture = Field(description="An arrow, 64 by 64, pointing right.")
    turn: Picture = Field(description="A clockwise arrow, 64 by 64.")
    sweat: Picture = Field(description="A drop of sweat, 32 by 32.")
    worried: Seconds = Field(description="A monster sweats when it has this many seconds left.")
    panic: Seconds = Field(description="A monster shakes when it has this many seconds left.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class Level(AllowsSquares, Triggers, LevelRules, BaseLevel):
    """A level of Monsters."""

    rules: Annotated[str, Ref("rules")] = Field(description="Its rule set.")
    theme: ThemeRef = Field(description="How it looks and sounds.")
    rows: Side = Field(description="The height of a random board.")
    cols: Side = Field(description="The width of a random board.")
    board: Drawing | None = Field(
        None, description="The visible cells, a letter each. `.` is dealt at random, and `#` is a hole."
    )
    full_board: Drawing | None = Field(None, description="The same with the hidden ring round it, for rotation.")
    specials: SpecialsDrawing | None = Field(None, description="The special on each monster, or `.` for none.")
    cells: CellsDrawing | None = Field(None, description="The kind of each cell, or `.` for a plain one.")
    kinds: Kinds = Field((), description="The kinds of random monsters. By default, those in the board and drops.")
    drops: Kinds = Field((), description="The new monsters, in order. Random ones follow.")
    matches: Count | dict[Annotated[str, Ref("kind")], Annotated[Whole, Field(ge=0, le=1_000_000)]] = Field(
        description="How many to make: in all or for each kind, as the rules say; or a table of just the kinds wanted."
    )
    endless: Flag = Field(default=False, description="It is never won. `check --play` passes it at its `matches`.")
    life: tuple[Seconds, Seconds] = Field(description="The shortest and the longest life, in seconds.")
    gauge: tuple[Seconds, Seconds] = Field(description="What the gauge holds at the start and when full, in seconds.")
    bonus: Number = Field(ge=0, le=1000, description="What each match adds, in seconds.")
    allowance: Whole = Field(ge=0, le=1000, description="How many false moves the player starts with.")
    stars: tuple[Count, Count] | None = Field(
        None, description="The most moves that earn a second and a third star. Without them, a win earns three."
    )


TYPES: dict[str, type[Definition]] = {
    "level": Level,
    "kind": Kind,
    "special": Special,
    "cell": Cell,
    "mechanic": Mechanic,
    "achievement": achievement_type(Mechanic),
    "counter": Counter,
    "rules": Rules,
    "theme": Theme,
    "skill": Skill,
    "recipe": Recipe,
    **COMMON_TYPES,
}
