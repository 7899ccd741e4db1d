"""Asking the game to draw and to play for the editor. It does so in a process of its own, with no window to see."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NamedTuple

from PIL import Image

from editor.model.workspace import Workspace
from engine.core.messages import Message, received, send
from engine.packs.names import Key


class Answer(NamedTuple):
    """What the game says to a request."""

    fields: dict[str, Any]
    picture: Image.Image | None = None

    @property
    def fault(self) -> str:
        """Why it could not be done, if it could not."""
        return str(self.fields.get("fault", ""))


class _Request(NamedTuple):
    fields: dict[str, Any]
    then: Callable[[Answer], object]
    can_wait: bool = False


def key_words(key: Key) -> list[str]:
    """A key, as a request gives it."""
    return [key.pack, *key.name]


class Studio:
    """The process is started at the first request, and again after it has ended. It is sent one request at a time."""

    def __init__(self, work: Workspace) -> None:
        self.further_packs: list[str] = []
        """The roots of packs that it is to know, though the editor has not opened them."""
        self.when_answered: Callable[[], object] = lambda: None
        """It is called from another thread."""
        self._work = work
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[Answer | None] = SimpleQueue()
        self._waiting: list[_Request] = []
        self._in_hand: _Request | None = None
        self._told: tuple[int, int] | None = None
        """The workspace's version, and how many further packs there were, when it was last sent the content."""

    @property
    def is_busy(self) -> bool:
        """Whether an answer is awaited."""
        return bool(self._in_hand or self._waiting)

    def ask(self, do: str, then: Callable[[Answer], object], *, can_wait: bool = False, **arguments: object) -> None:
        """Queues a request. `then` is called from `carry_on`."""
        request = _Request({"do": do, **arguments}, then, can_wait)
        self._waiting.append(request)
        self._waiting.sort(key=lambda request: request.can_wait)

    def drop_waiting(self) -> None:
        """Forgets the requests that could wait, and have not been sent."""
        self._waiting = [request for request in self._waiting if not request.can_wait]

    def carry_on(self) -> bool:
        """Hands on the answer that has come, and sends the next request. Says whether one had come."""
        is_answered = self._in_hand is not None and not self._answers.empty()
        if self._in_hand and is_answered:
            request = self._in_hand
            self._in_hand = None
            self._hand_on(request, self._answers.get())
        if self._waiting and not self._in_hand:
            self._send(self._content() or self._waiting.pop(0))
        return is_answered

    def close(self) -> None:
        """Ends the other process."""
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            with suppress(OSError):  # What was still to be written has nowhere to go.
                _pipe(process.stdin).close()

    def _hand_on(self, request: _Request, answer: Answer | None) -> None:
        """If the process has ended, or could not even take the content, all that waits would fail as well."""
        if answer and not (answer.fault and request.fields["do"] == "content"):
            request.then(answer)
            return
        self.close()
        failed = [request, *self._waiting]
        self._waiting = []
        for one in failed:
            one.then(answer or Answer({"fault": "the process that draws for the editor has ended"}))

    def _content(self) -> _Request | None:
        """What has changed since the last request, if anything has."""
        work = self._work
        now = work.version, len(self.further_packs)
        if self._process and self._told == now:
            return None
        since, _ = self._told if self._process and self._told else (0, 0)
        self._told = now
        fields = {
            "do": "content",
            "packs": [*map(str, work.library.named), *self.further_packs],
            "unsaved": {path: work.files[path].text for path in work.unsaved},
            "touched": [path for path, version in work.touched.items() if version > since],
        }
        return _Request(fields, then=lambda _: None)

    def _send(self, request: _Request) -> None:
        self._in_hand = request
        if self._process is None:
            command = self._work.library.command("studio")
            self._answers = SimpleQueue()
            try:
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            except OSError as error:
                self._answers.put(Answer({"fault": f"the process that draws for the editor cannot start: {error}"}))
                return
            Thread(target=self._listen, args=(_pipe(self._process.stdout), self._answers), daemon=True).start()
        with suppress(OSError):  # It has ended, which the listener reports.
            send(_pipe(self._process.stdin), Message(request.fields))

    def _listen(self, pipe: IO[bytes], answers: "SimpleQueue[Answer | None]") -> None:
        with pipe:
            for fields, pixels in received(pipe):
                answers.put(Answer(fields, Image.frombytes("RGB", fields["size"], pixels) if pixels else None))
                self.when_answered()
        answers.put(None)


def _pipe(pipe: IO[bytes] | None) -> IO[bytes]:
    assert pipe is not None
    return pipe
