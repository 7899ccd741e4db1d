"""What a pack says of itself that only its files can bear out. A fault here does not keep the pack from being used."""

from collections.abc import Iterator
from dataclasses import replace

from engine.packs.names import Links, Names
from engine.packs.pack import Pack
from schemas.faults import Fault, Faulty
from schemas.gameless import NO_GAME


def cover_of(names: Names, pack: Pack) -> str:
    """The `pack:path` of its cover, if it has one that can be shown."""
    try:
        return _located_cover(names, pack)
    except Faulty:  # `faults_of_details` says why.
        return ""


def faults_of_details(names: Names, pack: Pack) -> Iterator[Fault]:
    """Those of its cover and its licence. Their paths start at `[pack]`."""
    try:
        _located_cover(names, pack)
    except Faulty as error:
        yield replace(error.faults[0], at=("cover",))
    if pack.manifest.licence and pack.manifest.license:
        message = '"licence" and "license" are one key, and only "licence" is shown'
        yield Fault(message, "keep one of them", ("license",), on_key=True, warning=True)


def _located_cover(names: Names, pack: Pack) -> str:
    cover = pack.manifest.cover
    return Links(names, pack.id, NO_GAME).locate("picture", cover, None) if cover else ""
