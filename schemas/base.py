"""The building blocks of every schema: models, numbers, choices and references."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal, Protocol

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    Strict,
    ValidationInfo,
)
from pydantic_core import CoreSchema, core_schema

from schemas.cosmetics import Cosmetic
from schemas.faults import MOST_ALIKE, Fault, Faulty, quoted

Caption = Annotated[str, "caption", Cosmetic]
"""Words for the player. `pack words` lists them, and whatever draws them calls `translated`."""


class Model(BaseModel):
    """A TOML table with known keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Definition(Model):
    """A `[GAME.TYPE.NAME]` table."""

    title: Caption = Field("", max_length=200, description="The name that players see. By default, its own name.")
    about: Caption = Field("", max_length=1000, description="A sentence or two that tell players what this is.")

    titled_by_name: ClassVar[bool] = True
    """Whether one that gives no title gets one made from its name."""

    @classmethod
    def name_fault(cls, name: str) -> Fault | None:
        """Why one of this type cannot have a name that others could."""
        return None


class CosmeticDefinition(Definition):
    """A type of definition that is all words, art or sound. No rule may read one."""


class Said(str):
    """A string inherited from another pack. Names in it mean what they meant there."""

    pack: str


class Linker(Protocol):
    """Resolves names while a definition is validated. With none, they are taken as they stand."""

    def refer(self, types: tuple[str, ...], name: str, pack: str | None) -> str:
        """The `pack:name` that a name means, or raises Faulty."""

    def locate(self, media: str, path: str, pack: str | None) -> str:
        """The `pack:path` of a picture or a sound file, or raises Faulty."""


def fold(name: str) -> str:
    """A name or a choice as it is compared: letter case and stray spaces do not count."""
    return name.strip().lower()


def speaker(text: object) -> str | None:
    """The pack that a string was inherited from, if it was."""
    return getattr(text, "pack", None)


def link(info: ValidationInfo, types: tuple[str, ...], name: str, pack: str | None) -> str:
    """Resolves one name from inside a validator."""
    linker: Linker | None = info.context
    return name if linker is None else linker.refer(types, name, pack)


class Ref:
    """Marks a string as the name of a definition of one of these types."""

    def __init__(self, *types: str) -> None:
        self.types = types

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_before_validator_function(self._resolve, handler(source))

    def _resolve(self, value: object, info: ValidationInfo) -> object:
        return link(info, self.types, value, speaker(value)) if isinstance(value, str) else value


class Words(Ref):
    """Marks a list of names that may be written as one string: `"red red blue"`."""

    most = 5000

    def split(self, text: str) -> list[str]:
        """The names in a string."""
        return text.split()

    def _resolve(self, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str | list):
            return value
        names = self.split(value) if isinstance(value, str) else value
        if len(names) > self.most:
            raise Faulty(Fault(f"this names {len(names):,} things; the limit is {self.most:,}"))
        in_one_string = isinstance(value, str)
        found: list[object] = []
        faults: dict[str, Fault] = {}
        for index, name in enumerate(names):
            if not isinstance(name, str):
                found.append(name)
            elif name not in faults and len(faults) < MOST_ALIKE:
                pack = speaker(value if in_one_string else name)
                try:
                    found.append(link(info, self.types, name, pack))
                except Faulty as error:
                    fault = error.faults[0]
                    faults[name] = replace(fault, word=index) if in_one_string else replace(fault, at=(index,))
        if faults:
            raise Faulty(*faults.values())
        return found


@dataclass(frozen=True)
class File:
    """Marks a string as the path of a file in a pack."""

    media: Literal["picture", "sound", "font"]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_before_validator_function(self._resolve, handler(source))

    def _resolve(self, value: object, info: ValidationInfo) -> object:
        linker: Linker | None = info.context
        if linker is None or not isinstance(value, str) or not value:
            return value
        return linker.locate(self.media, value, speaker(value))


def _as_whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _with_folded_do(value: object) -> object:
    if isinstance(value, dict) and "do" in value:
        return {**value, "do": _folded(value["do"])}
    return value


def _as_hex_colour(text: str) -> str:
    digits = fold(text).removeprefix("#")
    if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}", digits):
        raise Faulty(Fault(f"{quoted(text)} is not a colour", 'write it in hex, like "#ffb938"'))
    is_short = len(digits) == len("rgb")
    return "#" + ("".join(digit + digit for digit in digits) if is_short else digits)


def weighed(weight: float | None) -> BeforeValidator:
    """Annotates a table of weights that may be written as just its names, each then having this weight."""

    def read(value: object) -> object:
        names = value.split() if isinstance(value, str) else value
        if isinstance(names, list) and all(isinstance(name, str) for name in names):
            return dict.fromkeys(names, weight)
        return value

    return BeforeValidator(read)


Choice = BeforeValidator(_folded)
"""Annotates a Literal, so that `"East "` is `"east"`."""

Tagged = BeforeValidator(_with_folded_do)
"""Annotates a union of effects, which `do` tells apart."""

Whole = Annotated[int, Strict(), BeforeValidator(_as_whole)]
Number = Annotated[float, Strict()]
Flag = Annotated[bool, Strict()]
Tint = Annotated[str, AfterValidator(_as_hex_colour), "tint", Cosmetic]
Picture = Annotated[str, File("picture"), Cosmetic]
Weight = Annotated[Number, Field(ge=0, le=1_000_000)]
Share = Annotated[Number, Field(ge=0, le=1)]
