"""Answering the editor's requests, one at a time, until it hangs up."""

import logging
import os
import sys
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread

from engine.core.errors import UserError
from engine.core.messages import Message, received, send
from engine.packs.library import Library
from engine.shell.start import open_app

_MUSIC_STEP = 0.05
"""The seconds between two looks at the music, while nothing is asked."""


def serve(library: Library) -> None:
    """A request names a method of the Studio under `do`, and has its arguments beside that."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints must not land among the answers.
    requests: SimpleQueue[Message | None] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        app, window = open_app(library, verbose=False, visible=False)
    except UserError as error:
        send(answers, Message({"fault": str(error)}))
        return
    from engine.shell.studio.requests import Studio  # It needs Arcade, which is there only now.

    studio = Studio(app, window)
    while True:
        try:
            request = requests.get(timeout=_MUSIC_STEP if studio.is_sounding else None)
        except Empty:
            studio.let_music_play(_MUSIC_STEP)
            continue
        if request is None:
            studio.close()
            return
        arguments = dict(request.fields)
        send(answers, _answer(getattr(studio, arguments.pop("do")), arguments))


def _listen(requests: "SimpleQueue[Message | None]") -> None:
    for request in received(sys.stdin.buffer):
        requests.put(request)
    requests.put(None)


def _answer(method: Callable[..., Message], arguments: dict[str, object]) -> Message:
    try:
        return method(**arguments)
    except UserError as error:
        return Message({"fault": str(error)})
    except Exception as error:
        logging.getLogger(__name__).exception("The studio failed")
        return Message({"fault": f"{type(error).__name__}: {error}"})
