"""The errors that are a user's to mend. They are shown as a message, never as a traceback."""

import unicodedata


class UserError(Exception):
    """Something that the user asked for cannot be done, and the message says why."""


class IllegalMove(UserError):
    """A move that the player could not make. The message names the rule that forbids it."""


def plain(text: str) -> str:
    """Text with its control characters made visible, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join("�" if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
