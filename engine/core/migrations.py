"""Bringing stored data up to today's format, and turning a game's state into stored data and back."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

S = TypeVar("S")

Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes data of one format, and gives it in the next."""

FIRST_FORMAT = 1

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def newest_format(migrations: Sequence[Migration]) -> int:
    """The format that these lead to. The first of them leads from format 1 to format 2."""
    return FIRST_FORMAT + len(migrations)


def migrated(data: dict[str, Any], *, stored_as: int, migrations: Sequence[Migration]) -> dict[str, Any]:
    """Data in the newest format."""
    for migration in migrations[max(stored_as, FIRST_FORMAT) - FIRST_FORMAT :]:
        data = migration(data)
    return data


class StateCodec(Generic[S]):
    """Stores a game's state field by field. A change of the state's shape adds a migration."""

    def __init__(self, state_type: type[S], migrations: Sequence[Migration] = ()) -> None:
        self._state_type = state_type
        self._migrations = migrations
        self.format = newest_format(migrations)

    def encode(self, state: S) -> dict[str, Any]:
        """A state as JSON data, in today's format."""
        data: dict[str, Any] = _adapter(self._state_type).dump_python(state, mode="json")
        return data

    def decode(self, data: dict[str, Any], *, stored_as: int) -> S:
        """The state that was stored, in this format or any earlier one. Raises a ValidationError if it is none."""
        current = migrated(data, stored_as=stored_as, migrations=self._migrations)
        state: S = _adapter(self._state_type).validate_python(current)
        return state
