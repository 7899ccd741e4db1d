"""The steps that can be undone and redone."""

from typing import NamedTuple


class Change(NamedTuple):
    """What one step did to one file's text."""

    before: str
    after: str


Step = dict[str, Change]
"""Changes by the path of their file."""


class History:
    """It only remembers. Going back or forth gives the texts that the files should then have."""

    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []

    def record(self, step: Step) -> None:
        """Adds a step. What was undone can no longer be redone."""
        self._done.append(step)
        self._undone.clear()

    def back(self) -> dict[str, str]:
        """The texts before the last step, or none."""
        if not self._done:
            return {}
        step = self._done.pop()
        self._undone.append(step)
        return {path: change.before for path, change in step.items()}

    def forth(self) -> dict[str, str]:
        """The texts after the step that was last undone, or none."""
        if not self._undone:
            return {}
        step = self._undone.pop()
        self._done.append(step)
        return {path: change.after for path, change in step.items()}
