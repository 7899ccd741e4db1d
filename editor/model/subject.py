"""The definition that is being edited, as forms and canvases see it."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from editor.model.operations import keys_of
from editor.model.toml_edits import dig
from editor.model.workspace import DETAILS, Workspace
from engine.art.file_kinds import ENDINGS
from engine.core.level import Level
from engine.packs.names import Key, Links
from engine.packs.pack import DEFAULTS
from engine.packs.pack_tables import types_of
from schemas.base import Definition, speaker
from schemas.faults import Faulty, KeyPath
from schemas.shapes import Shape

D = TypeVar("D", bound=Definition)


def picture_keys(table: Shape) -> list[str]:
    """The keys that name a picture."""
    return [name for name, key in table.keys.items() if key.options == ("picture",)]


class Subject:
    """One definition at one moment. It may be invalid, so its values are as they were written."""

    def __init__(self, work: Workspace, key: Key) -> None:
        self.work = work
        self.key = key
        self.catalog = work.catalog
        self.table = work.written(key)
        self.shape = work.shape_of(key.name)
        self.definition = None if key.name.type == DEFAULTS or key.name == DETAILS else self._sound(key)
        self.data = work.values_of(key)
        self._looked_up: dict[tuple[type, str | None, str], Definition | None] = {}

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
        keys = keys_of(self.catalog, self.key.name.game, *types)
        return [self.catalog.names.spelling(self.key.pack, key) for key in keys]

    def own_first(self, *types: str) -> list[Key]:
        """The same definitions, with those of its own pack first."""
        return sorted(keys_of(self.catalog, self.key.name.game, *types), key=lambda key: key.pack != self.key.pack)

    def likeliest_name(self, kind: str) -> str:
        """The first definition of a type. A counter is likelier to be its own pack's."""
        keys = self.own_first(kind) if kind == "counter" else keys_of(self.catalog, self.key.name.game, kind)
        return self.catalog.names.spelling(self.key.pack, keys[0]) if keys else ""

    def kinds(self) -> list[str]:
        """The kinds of piece that its rules can name, its own pack's first. Namesakes are told apart by layer."""
        layers = self.shape.language.layers if self.shape.language else {}
        kinds = [(name, layer) for layer, types in layers.items() for name in dict.fromkeys(self.names(*types))]
        uses = Counter(name for name, _ in kinds)
        own = {name.name for name in self.catalog.packs[self.key.pack].tables}
        kinds.sort(key=lambda kind: kind[0] not in own)
        return [name if uses[name] == 1 else f"{name} {layer}" for name, layer in kinds]

    def links(self) -> Links:
        """What looks names up, for a value that is only being tried."""
        return Links(self.catalog.names, self.key.pack, self.key.name.game)

    def lookup(self, model: type[D], name: object) -> D | None:
        """The sound definition that a name means."""
        asked = (model, speaker(name), str(name))
        if asked not in self._looked_up:  # A canvas asks this of every cell.
            self._looked_up[asked] = self._look_up(model, name)
        return cast(D | None, self._looked_up[asked])

    def spelt(self, ref: str) -> str:
        """A `pack:name`, without the pack if that is its own or its game's."""
        owner, _, name = ref.rpartition(":")
        return name if owner in (self.key.pack, self.key.name.game) else ref

    def _look_up(self, model: type[D], name: object) -> D | None:
        game = self.key.name.game
        types = tuple(kind for kind, other in types_of(self.catalog.games, game).items() if other is model)
        key = self.key_of(name, *types)
        found = self._sound(key) if key else None
        return found if isinstance(found, model) else None

    def key_of(self, name: object, *types: str) -> Key | None:
        """The definition of one of these types that a name means."""
        try:
            return self.catalog.names.definition(speaker(name) or self.key.pack, self.key.name.game, types, str(name))
        except Faulty:  # It names nothing, which the list of problems says.
            return None

    def files(self, media: str) -> list[str]:
        """The pictures or sounds of its own pack and of its game's."""
        endings = ENDINGS[media]
        packs = [self.catalog.packs[owner] for owner in (self.key.pack, self.key.name.game) if owner]
        names = [file.name for pack in packs for key, file in pack.files.items() if key.endswith(endings)]
        return list(dict.fromkeys(names))

    def file_ref(self, path: str, media: str = "picture") -> str:
        """The `pack:path` of a picture, or of another file, that it names, or nothing."""
        try:
            owner, file = self.catalog.names.file(speaker(path) or self.key.pack, media, path)
        except Faulty:  # It names nothing, which the list of problems says.
            return ""
        return f"{owner}:{file.name.lower()}"

    def portrait(self) -> str:
        """The `pack:path` of the first picture that it has, or nothing."""
        refs = (self.file_ref(str(self.data.get(name, ""))) for name in picture_keys(self.shape))
        return next(filter(None, refs), "")

    def put(self, changes: Mapping[KeyPath, Any]) -> None:
        """Makes some changes as one step."""
        with self.work.step():
            for path, value in changes.items():
                self.work.put(self.key, path, value)

    def _sound(self, key: Key) -> Definition | None:
        _, definition = self.catalog.resolve(key)
        return definition
