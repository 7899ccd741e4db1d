"""What Monsters content may say."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from schemas.base import (
    Choice,
    CosmeticDefinition,
    Definition,
    Flag,
    Model,
    Number,
    Picture,
    Ref,
    Tagged,
    Tint,
    Whole,
    Words,
    link,
    speaker,
)
from schemas.common import COMMON_TYPES, BaseLevel, SoundRef, ThemeRef
from schemas.faults import MOST_ALIKE, Fault, Faulty, quoted
from schemas.grids import LARGEST_BOARD, Side, cell_rows, refuse_faulty_grid

MOST_KINDS = 32
Seconds = Annotated[Number, Field(ge=0.05, le=100_000)]
Count = Annotated[Whole, Field(ge=1, le=1_000_000)]
MoveKind = Literal["swap", "push-edge", "push-any", "shift-line", "shift-bend", "rotate"]


_LARGEST_WITH_RING = LARGEST_BOARD + 2


class _LetterReader:
    """Finds the kinds that letters stand for."""

    def __init__(self, rows: list[str], info: ValidationInfo, pack: str | None) -> None:
        self._rows = rows
        self._info = info
        self._pack = pack
        self._kinds: dict[str, str] = {}

    def faults(self) -> Iterator[Fault]:
        """Looks each letter up, and gives a fault at the first place of each that no kind has."""
        for row, letters in enumerate(self._rows):
            for column, letter in enumerate(letters):
                if letter in self._kinds or letter.isspace():
                    continue
                try:
                    self._kinds[letter] = link(self._info, ("kind",), letter, self._pack)
                except Faulty as error:
                    self._kinds[letter] = ""
                    message = f"no monster has the letter {quoted(letter)}"
                    yield replace(error.faults[0], message=message, cell=(row, column))

    def kinds(self) -> list[list[str]]:
        """The kinds in each row, once `faults` has found none. Spaces are no cells."""
        return [[self._kinds[letter] for letter in letters if not letter.isspace()] for letters in self._rows]


def _read_board(value: object, info: ValidationInfo) -> list[list[str]]:
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return _board_of_names(value, info)
    rows = cell_rows(value)
    reader = _LetterReader(rows, info, pack=speaker(value[0] if isinstance(value, list) else value))
    largest = _LARGEST_WITH_RING if info.field_name == "full_board" else LARGEST_BOARD
    refuse_faulty_grid(rows, cell_faults=reader.faults, largest=largest)
    kinds = reader.kinds()
    refuse_faulty_grid(kinds, cell_faults=list, largest=largest)  # Without its spaces, it may be ragged.
    return kinds


def _board_of_names(rows: list[list[object]], info: ValidationInfo) -> list[list[str]]:
    kinds: list[list[str]] = [[] for _ in rows]

    def look_up() -> Iterator[Fault]:
        for row, names in enumerate(rows):
            for column, name in enumerate(names):
                try:
                    kinds[row].append(link(info, ("kind",), str(name), speaker(name)))
                except Faulty as error:
                    yield replace(error.faults[0], at=(row, column))

    refuse_faulty_grid(rows, cell_faults=look_up, largest=_LARGEST_WITH_RING)
    return kinds


class Letters(Words):
    """Marks a list of kinds that may be written as a string of their letters."""

    most = 100_000

    def _resolve(self, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str) or len(value) > self.most:
            return super()._resolve(value, info)
        rows = [row.strip() for row in value.replace(",", " ").splitlines() if row.strip()]
        reader = _LetterReader(rows, info, pack=speaker(value))
        if faults := list(islice(reader.faults(), MOST_ALIKE)):
            raise Faulty(*faults)
        return [kind for row in reader.kinds() for kind in row]


def _check_letter(letter: str) -> str:
    if len(letter) > 1:
        raise Faulty(Fault(f'"letter" cannot be the text {quoted(letter)}', "give just one character"))
    return letter


Letter = Annotated[str, AfterValidator(_check_letter), Choice]
Drawing = Annotated[tuple[tuple[str, ...], ...], BeforeValidator(_read_board), "drawing"]
Kinds = Annotated[tuple[str, ...], Letters("kind")]


class Blast(Model):
    """Also clears the monsters round the match. They count for nothing, and their own effects do not act."""

    do: Literal["blast"]
    rows: Whole = Field(1, ge=0, le=64, description="How far up and down.")
    cols: Whole = Field(1, ge=0, le=64, description="How far left and right.")


class AddTime(Model):
    """Adds time to the clocks, or takes it away."""

    do: Literal["time"]
    seconds: Number = Field(ge=-1000, le=1000, description="How much, in seconds.")


Effect = Annotated[Blast | AddTime, Field(discriminator="do"), Tagged]


class Kind(Definition):
    """A kind of monster."""

    # Not cosmetic: a state, and so its digest, shows the board in letters.
    letter: Letter = Field("", description="What stands for it in a board. By default, its name if that is one letter.")
    art: Picture = Field(description="Its picture, 96 by 96, with the poses blink, worried, panic and happy.")
    tint: Tint = Field(description="Its colour. Its sparks and any built-in picture take it on.")
    on_clear: tuple[Effect, ...] = Field((), max_length=16, description="What happens at each match of this kind.")


class Rules(Definition):
    """A rule set: five independent choices, and the numbers that levels share."""

    move: Annotated[MoveKind, Choice] = Field(description="How the player moves monsters.")
    timer: Annotated[Literal["gauge", "lifetimes", "none"], Choice] = Field(description="What runs out.")
    no_match: Annotated[Literal["revert", "allowance", "keep"], Choice] = Field(
        description="What becomes of a move that matches nothing."
    )
    refill: Annotated[Literal["fall", "slide", "north", "east", "south", "west", "in-place"], Choice] = Field(
        description="Where new monsters come from."
    )
    goal: Annotated[Literal["per-kind", "total"], Choice] = Field(description="What a level's matches count.")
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
    arrow: Picture = Field(description="An arrow, 64 by 64, pointing right.")
    turn: Picture = Field(description="A clockwise arrow, 64 by 64.")
    sweat: Picture = Field(description="A drop of sweat, 32 by 32.")
    worried: Seconds = Field(description="A monster sweats when it has this many seconds left.")
    panic: Seconds = Field(description="A monster shakes when it has this many seconds left.")
    sounds: Sounds = Field(description="The sound of each thing that happens.")


class Level(BaseLevel):
    """A level of Monsters."""

    rules: Annotated[str, Ref("rules")] = Field(description="Its rule set.")
    theme: ThemeRef = Field(description="How it looks and sounds.")
    rows: Side = Field(description="The height of a random board.")
    cols: Side = Field(description="The width of a random board.")
    board: Drawing | None = Field(None, description="The visible cells, a letter each.")
    full_board: Drawing | None = Field(None, description="The same with the hidden ring round it, for rotation.")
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


TYPES: dict[str, type[Definition]] = {"level": Level, "kind": Kind, "rules": Rules, "theme": Theme, **COMMON_TYPES}
