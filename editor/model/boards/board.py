"""What all board models share: a draft of a definition's keys, and the difference that gestures have made to it."""

from copy import deepcopy
from typing import Any

from editor.model.subject import Subject
from schemas.faults import KeyPath

Point = tuple[float, float]
"""A place on a board, in the board's own units, across and then down."""


class Board:
    """Gestures change `draft`, and `commit` makes the difference one edit. Making one may raise TooFaulty."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.draft: dict[str, Any] = deepcopy(subject.data)

    def changes(self) -> dict[KeyPath, Any]:
        """Each key that differs from the definition's. None is a key that has gone."""
        before = self.subject.data
        keys = {**before, **self.draft}
        return {(key,): self.draft.get(key) for key in keys if self.draft.get(key) != before.get(key)}

    def commit(self) -> None:
        """Makes what has changed one step that can be undone."""
        self.subject.put(self.changes())
