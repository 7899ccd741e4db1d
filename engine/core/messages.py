"""Messages between two processes of Tumblebox: a line of JSON, and then the bytes of any picture."""

import json
from collections.abc import Iterator
from typing import IO, Any, NamedTuple


class Message(NamedTuple):
    """A request or its answer."""

    fields: dict[str, Any]
    pixels: bytes = b""


def send(pipe: IO[bytes], message: Message) -> None:
    """Writes one."""
    line = json.dumps([message.fields, len(message.pixels)])
    pipe.write(line.encode() + b"\n" + message.pixels)
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Message]:
    """Each that comes whole, until the other process hangs up."""
    for line in pipe:
        if not line.endswith(b"\n"):
            return
        fields, length = json.loads(line)
        pixels = pipe.read(length)
        if len(pixels) < length:
            return
        yield Message(fields, pixels)
