"""Which letter is on which key, and the keys that follow from that. A position goes by its letter on a US keyboard."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

ROWS = ("QWERTYUIOP[]", "ASDFGHJKL;'", "ZXCVBNM,./")
_BY_POSITION = "WASDQE"
"""These steer and turn, and must lie under the hand. Other letters are there to be remembered, as R for Restart is."""

_Action = TypeVar("_Action")


class Key(NamedTuple):
    """One key of the player's keyboard."""

    name: str
    """What pyglet calls it."""
    label: str
    """What is printed on it."""


Layout = Mapping[str, Key]
"""The key at each position."""

US: Layout = {position: Key(position, position) for row in ROWS for position in row}


def with_key(layout: Layout, position: str, key: Key) -> Layout:
    """A layout in which a key has been found at a position. Where it was thought to be, the two have changed places."""
    swapped = {other: layout[position] for other, known in layout.items() if known.name == key.name}
    return {**layout, **swapped, position: key}


def placed(keys: Mapping[_Action, Sequence[str]], layout: Layout) -> dict[_Action, tuple[str, ...]]:
    """Keys that were chosen for a US keyboard, as they are on another. No key does two things."""
    letters = [name for names in keys.values() for name in names if name in US]
    chosen = {letter: layout[letter].name for letter in _BY_POSITION}
    on_the_keyboard = [key.name for key in layout.values()]
    for letter in letters:
        if letter in on_the_keyboard and letter not in chosen.values():
            chosen.setdefault(letter, letter)
    for letter in letters:
        free = [name for name in (layout[letter].name, *on_the_keyboard) if name not in chosen.values()]
        chosen.setdefault(letter, free[0] if free else letter)
    return {action: tuple(chosen.get(name, name) for name in names) for action, names in keys.items()}
