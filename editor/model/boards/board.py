"""What all board models share: a draft of a definition's keys, and the difference that gestures have made to it."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from editor.model.subject import Subject
from editor.model.toml_values import merged
from engine.core.jobs import Work
from engine.core.session import Session
from schemas.faults import KeyPath

Point = tuple[float, float]
"""A place on a board, in the board's own units, across and then down."""


def copy_of(value: Any) -> Any:
    """A deep copy of TOML's data. On a large level, it is several times as quick as `deepcopy`."""
    if isinstance(value, list):
        return [copy_of(item) for item in value]
    if isinstance(value, dict):
        return {key: copy_of(item) for key, item in value.items()}
    return value


class Board(ABC):
    """Gestures change `draft`, and `commit` makes the difference one edit. Making one may raise TooFaulty."""

    layers: ClassVar[dict[str, str]] = {}
    """What lies over what, from the bottom: each layer's label, by its id."""

    part: ClassVar[str] = ""
    """If it shows one part of its level at a time, what such a part is called."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.draft: dict[str, Any] = copy_of(subject.data)
        self._before = subject.data
        """What the draft was before the gestures that have yet to be committed."""

    @abstractmethod
    def extent(self) -> Point:
        """Its width and height."""

    def mirror_point(self) -> Point:
        """Where the mirrors of symmetric drawing cross."""
        width, height = self.extent()
        return width / 2, height / 2

    def way_here(self) -> Work[object, Session[Any]]:
        """A run of its level that has come to the part that it shows. It may raise a UserError."""
        raise NotImplementedError

    def changes(self) -> dict[KeyPath, Any]:
        """Each key that gestures have changed. None is a key that has gone.

        The press that begins a gesture may also leave a box, so the definition may be newer than the draft.
        """
        before = self._before
        now = self.subject.work.values_of(self.subject.key)
        changed = [key for key in {**before, **self.draft} if self.draft.get(key) != before.get(key)]
        values = {key: merged(before.get(key), mine=self.draft.get(key), theirs=now.get(key)) for key in changed}
        return dict(self._narrowed(key, now.get(key), value) for key, value in values.items())

    def _narrowed(self, key: str, old: Any, new: Any) -> tuple[KeyPath, Any]:
        """Of a list of its own in which one item has changed, only that item, as a long list is slow to write."""
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            places = [place for place, item in enumerate(new) if item != old[place]]
            if len(places) == 1 and (self.subject.table.data or {}).get(key) == old:
                return (key, places[0]), new[places[0]]
        return (key,), new

    def commit(self) -> None:
        """Makes what has changed one step that can be undone."""
        self.subject.put(self.changes())
        self._before = copy_of(self.draft)
