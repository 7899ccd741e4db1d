"""The kinds of layer that a definition is built from. Each knows which values it gave, and where in its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.packs.pack import Table
from schemas.faults import KeyPath


@dataclass(frozen=True)
class Layer:
    """Keys that are written out: defaults, a definition's own, or a patch's `set`. Paths are in the merged keys."""

    data: Mapping[str, Any]
    table: Table
    pack: str

    def gives(self, path: KeyPath) -> bool:
        """Whether the value at a path, or one that holds it, comes from this layer."""
        value: Any = self.data
        for step in path:
            if not isinstance(value, Mapping):
                return True
            if step not in value:
                return False
            value = value[step]
        return True

    def own_path(self, path: KeyPath) -> KeyPath:
        """Where a value that it gives stands in its table."""
        return path

    def earlier_path(self, path: KeyPath) -> KeyPath:
        """Where a value that it does not give was, before this layer."""
        return path


@dataclass(frozen=True)
class SetKeys(Layer):
    """A patch's `set`."""


@dataclass(frozen=True)
class ChangedItems(Layer):
    """A patch's `change`, in which the items of a list have their numbers as keys."""

    def gives(self, path: KeyPath) -> bool:
        return super().gives(self.own_path(path))

    def own_path(self, path: KeyPath) -> KeyPath:
        value: Any = self.data
        steps: list[str | int] = []
        for step in path:
            if isinstance(value, Mapping):
                steps.append(str(step))
                value = value.get(str(step))
            else:
                steps.append(step)
        return tuple(steps)


@dataclass(frozen=True)
class AppendedItems(Layer):
    """A patch's `append`."""

    lengths_before: Mapping[str, int]

    def gives(self, path: KeyPath) -> bool:
        match path:
            case (str(key), int(index), *_) if key in self.lengths_before:
                return index >= self.lengths_before[key]
        return path[0] in self.lengths_before

    def own_path(self, path: KeyPath) -> KeyPath:
        match path:
            case (str(key), int(index), *rest):
                return (key, index - self.lengths_before[key], *rest)
        return path[:1]


@dataclass(frozen=True)
class RemovedItems(Layer):
    """A patch's `remove`. It answers for a list as a whole, and for none of the items that are left."""

    kept: Mapping[str, list[int]]
    """For each list, where its remaining items stood."""

    def gives(self, path: KeyPath) -> bool:
        return len(path) == 1 and path[0] in self.kept

    def own_path(self, path: KeyPath) -> KeyPath:
        return path[:1]

    def earlier_path(self, path: KeyPath) -> KeyPath:
        match path:
            case (str(key), int(index), *rest) if index < len(self.kept.get(key, ())):
                return (key, self.kept[key][index], *rest)
        return path
