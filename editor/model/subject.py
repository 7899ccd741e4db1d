"""The definition that is being edited, as forms and canvases see it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from editor.model.operations import keys_of
from editor.model.toml_edits import dig
from editor.model.workspace import Workspace
from engine.core.level import Level
from engine.packs.names import Key
from schemas.base import Definition, speaker
from schemas.faults import Faulty, KeyPath

D = TypeVar("D", bound=Definition)


class Subject:
    """One definition at one moment. It may be invalid, so its values are as they were written."""

    def __init__(self, work: Workspace, key: Key) -> None:
        self.work, self.key, self.catalog = work, key, work.catalog
        self.table, self.shape = work.written(key), work.shape_of(key.name)
        self.definition = self.catalog.resolve(key)[1] if key.name.type != "defaults" else None
        self.data = work.values_of(key)

    @cached_property
    def level(self) -> Level | None:
        """The level, if it is one and can be played."""
        playable = self.key.name.type == "level" and self.catalog.problem(self.key.ref) is None
        return self.catalog.level(self.key.ref) if playable else None

    def owns(self, path: KeyPath) -> bool:
        """Whether it gives a value itself, rather than inheriting it."""
        return dig(self.table.data, path) is not None

    def names(self, *types: str) -> list[str]:
        """The definitions that it can name, as it should spell them."""
        return [
            self.catalog.names.spelling(self.key.pack, key) for key in keys_of(self.catalog, self.key.name.game, *types)
        ]

    def lookup(self, model: type[D], name: object) -> D | None:
        """The sound definition that a name means."""
        types = tuple(kind for kind, other in self.catalog.games[self.key.name.game].types.items() if other is model)
        with suppress(Faulty):
            key = self.catalog.names.definition(speaker(name) or self.key.pack, self.key.name.game, types, str(name))
            found = self.catalog.resolve(key)[1]
            return found if isinstance(found, model) else None
        return None

    def files(self, media: str) -> list[str]:
        """The pictures or sounds of its own pack and of its game's."""
        endings, packs = (".wav",) if media == "sound" else (".svg", ".png"), self.catalog.packs
        owners = dict.fromkeys((self.key.pack, self.key.name.game))
        return list(
            dict.fromkeys(
                file.name for owner in owners for key, file in packs[owner].files.items() if key.endswith(endings)
            )
        )

    def picture(self, path: str) -> str:
        """The `pack:path` of a picture that it names, or nothing."""
        with suppress(Faulty):
            owner, file = self.catalog.names.file(speaker(path) or self.key.pack, "picture", path)
            return f"{owner}:{file.name.lower()}"
        return ""

    def put(self, changes: Mapping[KeyPath, Any]) -> None:
        """Makes some changes as one step."""
        with self.work.step():
            for path, value in changes.items():
                self.work.put(self.key, path, value)
