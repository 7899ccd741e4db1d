"""The held keys: from their names to a push, and back to a move."""

from collections.abc import Collection

from engine.core.grids import ARROWS
from engine.core.moves import read_choice, read_move
from engine.games.falldown.rules.state import Keys

NO_KEYS: Keys = (0, 0)
_FORMS = {"hold": "KEYS", "wait": "SECONDS"}


def push_of(held: Collection[str]) -> Keys:
    """Which way these keys push together. Any that is no arrow is passed over."""
    down = 0
    across = 0
    for name, step in ARROWS.items():
        if name in held:
            down += step.down
            across += step.across
    return down, across


def read_hold(text: str) -> Keys:
    """The push of a `hold` move."""
    _, [word] = read_move(text, _FORMS)
    if word == "none":
        return NO_KEYS
    return push_of([read_choice(name, ARROWS, "key") for name in word.split("+")])


def hold(keys: Keys) -> str:
    """The move that pushes this way."""
    down, across = keys
    names = [name for name, step in ARROWS.items() if step.down * down + step.across * across > 0]
    return f"hold {'+'.join(names) or 'none'}"
