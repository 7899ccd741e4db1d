"""Questions that must be answered before editing goes on."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.core.errors import UserError

Answers = Mapping[str, str]
"""By each field's id: what was typed, or the id of what was chosen."""


@dataclass(frozen=True)
class TextField:
    """Something to type."""

    id: str
    label: str
    default: str = ""
    multiline: bool = False


@dataclass(frozen=True)
class ChoiceField:
    """Something to choose."""

    id: str
    label: str
    options: Mapping[str, str]
    """Each option's label, by its id."""
    default: str = ""
    """An id. Without one, it is the first."""


class Option(NamedTuple):
    """Something that is chosen by its picture."""

    id: str
    label: str
    art: str = ""
    tint: str = ""
    help: str = ""


@dataclass(frozen=True)
class PicturesField:
    """Any number of things to pick. The answer is their ids, with commas between them."""

    id: str
    label: str
    options: Sequence[Option]
    default: str = ""


@dataclass(frozen=True)
class FileField:
    """A path to type, or to browse to. The answer may be a folder."""

    id: str
    label: str
    default: str
    endings: tuple[str, ...]
    """Those of the files that are listed."""
    is_new: bool = False
    """It names a file to write, and so keeps its name from folder to folder."""


Field = TextField | ChoiceField | PicturesField | FileField


@dataclass(frozen=True)
class Button:
    """A way to answer. Its action may refuse the answers with a UserError."""

    id: str
    label: str
    action: Callable[[Answers], object] | None = None


CANCEL = Button("cancel", "Cancel")
OK = Button("ok", "OK")


@dataclass(frozen=True, kw_only=True)
class Question:
    """Enter takes its first button, and Escape its last."""

    title: str
    words: str = ""
    fields: Sequence[Field] = ()
    buttons: Sequence[Button] = (OK,)
    given: Answers = field(default_factory=dict)
    """The answers that were refused, if it is being asked again."""
    refusal: str = ""


class Questions:
    """They are asked one at a time, in order."""

    def __init__(self) -> None:
        self._waiting: deque[Question] = deque()

    @property
    def current(self) -> Question | None:
        """The one to answer now."""
        return self._waiting[0] if self._waiting else None

    def ask(self, question: Question) -> None:
        """Queues one."""
        self._waiting.append(question)

    def answer(self, button_id: str, answers: Answers) -> None:
        """Answers the current one. If what was typed is refused, it is asked again, with the reason."""
        question = self._waiting.popleft()
        [button] = (button for button in question.buttons if button.id == button_id)
        if button.action is None:
            return
        try:
            button.action(answers)
        except UserError as refusal:
            if not question.fields:
                raise
            self.ask(replace(question, given=answers, refusal=str(refusal)))
