"""Finding the tables that refer to a definition, and how they would read if it had another name."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from editor.model.respelling import Speller
from editor.model.slots import Slot
from editor.model.workspace import Workspace
from engine.packs.names import Key
from engine.packs.pack import Name, Pack, Table
from schemas.campaign import Campaign
from schemas.shapes import shape_of


class Reference(NamedTuple):
    """A table that names a definition."""

    pack: str
    table: Table
    respelt: dict[str, Any]
    """Its keys under the new name."""


def references_to(work: Workspace, key: Key, new_name: str) -> list[Reference]:
    """Every definition and patch that names a definition."""
    found = []
    for pack in work.catalog.packs.values():
        speller = Speller(work.catalog, pack.id, key, new_name)
        for table, respelt in (
            *_definitions(work, pack, speller),
            *_patches(work, pack, speller),
            *_campaigns(pack, speller),
        ):
            if respelt != table.data:
                found.append(Reference(pack.id, table, respelt))
    return found


def _definitions(work: Workspace, pack: Pack, speller: Speller) -> Iterator[tuple[Table, dict[str, Any]]]:
    for name, table in pack.tables.items():
        if name.game == speller.key.name.game and table.data:
            data = speller.value(table.data, Slot(work.shape_of(name)))
            if isinstance(data.get("extends"), str):
                data["extends"] = speller.word(data["extends"], (name.type,))
            yield table, data


def _campaigns(pack: Pack, speller: Speller) -> Iterator[tuple[Table, dict[str, Any]]]:
    if speller.key.name.type == "level":
        for table in pack.gameless("campaign").values():
            if table.data:
                yield table, speller.value(table.data, Slot(shape_of(Campaign)))


def _patches(work: Workspace, pack: Pack, speller: Speller) -> Iterator[tuple[Table, dict[str, Any]]]:
    for patch, table in pack.patches:
        game, _, rest = patch.target.partition(".")
        kind, _, target = rest.partition(".")
        if game == speller.key.name.game and table.data:
            slot = Slot(work.shape_of(Name(game, kind, target)))
            data = {verb: speller.value(value, slot) for verb, value in table.data.items()}
            new_target = speller.word(target, (kind,))
            if new_target != target:
                data["target"] = f"{game}.{kind}.{new_target}"
            yield table, data
