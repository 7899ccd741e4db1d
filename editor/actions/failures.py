"""What the designer is told when something is refused, or goes wrong."""

import sys
import time
import traceback

from editor.actions.definitions import DefinitionActions
from editor.model.workspace import ReadOnly
from editor.state.context import Context
from editor.state.questions import Question
from engine.core.errors import UserError
from engine.core.storage import home

_LOG_NAME = "editor-errors.log"
_LONGEST_SUMMARY = 300


class Failures:
    """None ends the editor, and none goes unsaid."""

    def __init__(self, context: Context, definitions: DefinitionActions) -> None:
        self._status = context.status
        self._questions = context.questions
        self._definitions = definitions
        self._seen: set[str] = set()

    def report(self, error: Exception) -> None:
        """Says what happened, and what can be done."""
        if isinstance(error, ReadOnly):
            self._definitions.offer_copy(str(error))
        elif isinstance(error, UserError):
            self._refuse(str(error))
        else:
            self._own_up(error)

    def _refuse(self, reason: str) -> None:
        question = Question(title="That cannot be done", words=reason)
        if question != self._questions.current:
            self._status.log(f"refused {reason}")
            self._questions.ask(question)

    def _own_up(self, error: Exception) -> None:
        summary = f"{type(error).__name__}: {error}"[:_LONGEST_SUMMARY]
        place = "".join(traceback.format_tb(error.__traceback__))
        if place in self._seen:  # It may come in every frame, and a question each time would leave no way to save.
            self._status.show(f"That went wrong again. {summary}")
            return
        self._seen.add(place)
        where = _log("".join(traceback.format_exception(error)))
        words = f"{summary}\n\nThis is a fault in Tumblebox. Your edits are still here, and can be saved. {where}"
        self._questions.ask(Question(title="Something went wrong", words=words))


def _log(details: str) -> str:
    """Writes a traceback down, and says where. An editor that the launcher has started may have no terminal."""
    print(details, file=sys.stderr, flush=True)
    path = home() / _LOG_NAME
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{details}\n")
    except OSError as error:
        return f"The details could not be written to {path}: {error.strerror}."
    return f"The details are in {path}."
