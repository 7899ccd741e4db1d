"""A pack's manifest, and its patches."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from schemas.base import Choice, Model, Picture, Whole
from schemas.versions import Requirement, read_requirement

FORMAT = 1
"""The newest pack format that this release reads."""

PackId = Annotated[str, Field(pattern=r"^\w[\w .-]*$", max_length=80), Choice]


def _readable(text: str) -> str:
    read_requirement(text)
    return text


PackAndVersions = Annotated[str, Field(max_length=200), AfterValidator(_readable), Choice]


class Manifest(Model):
    """The `[pack]` table."""

    id: PackId | None = Field(None, description="What other packs call it. By default, its file's name.")
    title: str = Field("", max_length=200, description="The name that players see.")
    about: str = Field("", max_length=1000, description="What it adds.")
    author: str = Field("", max_length=200, description="Who made it. It is shown with its campaigns.")
    licence: str = Field("", max_length=200, description="What others may do with it, such as `CC BY 4.0`.")
    license: str = Field("", max_length=200, description="Another spelling of `licence`.")
    homepage: str = Field("", max_length=300, description="Where to find it, or its author.")
    cover: Picture = Field("", description="Its picture, 480 by 270.")
    version: str = Field(
        "", max_length=40, description="Its version, such as `1.2.0`. The newer of two copies is used."
    )
    format: Whole = Field(FORMAT, ge=1, description="The pack format that it is written in.")
    requires: tuple[PackAndVersions, ...] = Field(
        (), description='Packs that it needs, and may use by bare names: `"owls"`, or `"owls >= 1.2"`.'
    )
    after: tuple[PackId, ...] = Field((), description="Packs that load first, if they are there.")
    conflicts: tuple[PackAndVersions, ...] = Field(
        (), description='Packs that it cannot be used with: `"owls"`, or `"owls < 1.2"`.'
    )

    @property
    def terms(self) -> str:
        """Its licence, however the key is spelt."""
        return self.licence or self.license

    @property
    def required(self) -> list[Requirement]:
        """`requires`, with each pack's id apart from its versions."""
        return [read_requirement(text) for text in self.requires]

    @property
    def conflicting(self) -> list[Requirement]:
        """The same for `conflicts`."""
        return [read_requirement(text) for text in self.conflicts]


class Patch(Model):
    """A `[[patch]]` table, which changes another pack's definition for everyone."""

    target: str = Field(
        description="`GAME.TYPE.NAME` or, for a type of no game, `TYPE.NAME`, where NAME may be `pack:name`."
    )
    set: dict[str, Any] = Field({}, description="Keys to give new values. Tables merge key by key.")
    change: dict[str, Any] = Field(
        {}, description="Like `set`, but reaches into lists by an item's number, from 0: `{ paths.0.balls = 10 }`."
    )
    append: dict[str, list[Any]] = Field({}, description="Items to add to the end of lists.")
    remove: dict[str, list[Any]] = Field({}, description="Items to take out of lists.")
