"""From keys to actions. Screens and games know only actions."""

from collections.abc import Mapping, Sequence
from typing import Literal

from engine.core.errors import UserError

Action = Literal[
    "up", "down", "left", "right", "confirm", "other", "turn-left", "turn-right", "tool",
    "pause", "undo", "redo", "restart", "hint", "help", "mute", "full-screen",
]  # fmt: skip

Click = Literal["left", "right"]

KEYS: dict[Action, tuple[str, ...]] = {
    "up": ("UP", "W"),
    "down": ("DOWN", "S"),
    "left": ("LEFT", "A"),
    "right": ("RIGHT", "D"),
    "confirm": ("SPACE", "ENTER", "NUM_ENTER"),
    "other": ("X", "TAB"),
    "turn-left": ("Q", "PAGEUP"),
    "turn-right": ("E", "PAGEDOWN"),
    "tool": ("F",),
    "pause": ("ESCAPE", "P"),
    "undo": ("Z", "BACKSPACE"),
    "redo": ("Y",),
    "restart": ("R",),
    "hint": ("H",),
    "help": ("F1",),
    "mute": ("M",),
    "full-screen": ("F11",),
}
"""Each action's keys, by pyglet's names for them."""

STEPS: dict[Action, tuple[int, int]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
"""The directions, across and down."""

_LABELS = {
    "PAGEUP": "Page Up", "PAGEDOWN": "Page Down", "CAPSLOCK": "Caps Lock", "BRACKETLEFT": "[", "BRACKETRIGHT": "]",
    "LSHIFT": "Left Shift", "RSHIFT": "Right Shift", "LCTRL": "Left Ctrl", "RCTRL": "Right Ctrl",
    "LALT": "Left Alt", "RALT": "Right Alt",
}  # fmt: skip
_FOR_MENUS = ("UP", "DOWN", "LEFT", "RIGHT", "ENTER", "NUM_ENTER", "ESCAPE")
_ARROWS = ["Up", "Left", "Down", "Right"]
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.09


class Controls:
    """Which actions are held, and the repeating of a held direction."""

    def __init__(self) -> None:
        self.keys = dict(KEYS)
        self._down: dict[str, Action] = {}
        self._repeat: tuple[Action, float] | None = None

    @property
    def held(self) -> set[Action]:
        """The actions whose keys are down."""
        return set(self._down.values())

    def use(self, remapped: Mapping[str, Sequence[str]]) -> None:
        """Takes the player's own keys."""
        self.keys = {action: tuple(remapped.get(action, names)) for action, names in KEYS.items()}

    def remapped(self, action: Action, name: str) -> dict[str, list[str]]:
        """The keys with this one as an action's first, in place of another. The menus' own keys are not given up.

        An action that loses its last key gets the one that was replaced. Raises a UserError if there is none.
        """
        own = [key for key in self.keys[action] if key != name]
        old = [key for key in own if key not in _FOR_MENUS and name not in self.keys[action]][:1]
        keys = {other: [key for key in names if key != name] or old for other, names in self.keys.items()}
        keys[action] = [name, *(key for key in own if key not in old)]
        if not all(keys.values()):
            raise UserError("That is another action's only key. Give that action another first.")
        return {other: names for other, names in keys.items() if tuple(names) != KEYS[other]}

    def label(self, action: Action, most: int = 1) -> str:
        """An action's keys, as players read them."""
        return " or ".join(
            _LABELS.get(name) or name.strip("_").replace("_", " ").title() for name in self.keys[action][:most]
        )

    def spelt_out(self, words: str) -> str:
        """Text in which each action in braces, such as `{undo}`, has become the player's key for it."""
        for action in KEYS:
            words = words.replace(f"{{{action}}}", self.label(action))
        steering = [self.label(action) for action in ("up", "left", "down", "right")]
        return words.replace("{arrows}", "the arrow keys" if steering == _ARROWS else " ".join(steering))

    def press(self, name: str) -> Action | None:
        """Notes a key going down, and gives its action."""
        action = next((action for action, names in self.keys.items() if name in names), None)
        if action:
            self.hold(name, action)
        return action

    def hold(self, source: str, action: Action) -> bool:
        """Notes that a key or a stick holds an action, and says whether that is new."""
        if source in self._down:
            return False
        self._down[source] = action
        self._repeat = (action, _REPEAT_AFTER) if action in STEPS else None
        return True

    def release(self, source: str) -> None:
        """Notes a key coming up."""
        self._down.pop(source, None)

    def release_all(self) -> None:
        """Lets go of everything, as a window that loses focus hears no more of its keys."""
        self._down.clear()

    def stop_repeating(self) -> None:
        """Has a held direction count no more until it is pressed again."""
        self._repeat = None

    def repeated(self, seconds: float) -> Action | None:
        """The direction that is due to repeat, after this much more time."""
        if self._repeat is None or self._repeat[0] not in self.held:
            return None
        action, left = self._repeat[0], self._repeat[1] - seconds
        self._repeat = action, left if left > 0 else _REPEAT_EVERY
        return None if left > 0 else action
