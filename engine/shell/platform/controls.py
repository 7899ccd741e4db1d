"""From keys to actions. Screens and games know only actions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, cast

from engine.core.errors import UserError
from engine.core.grids import ARROWS
from engine.core.words import phrase, tr, translated
from engine.shell.platform.key_layout import US, Layout, placed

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
"""Each action's keys on a US keyboard, by pyglet's names for them."""

STEPS: dict[Action, tuple[int, int]] = {cast(Action, name): (step.across, step.down) for name, step in ARROWS.items()}
"""The directions as x and y on the stage: across first, and then down."""

_LABELS = {
    "UP": phrase("Up"),
    "DOWN": phrase("Down"),
    "LEFT": phrase("Left"),
    "RIGHT": phrase("Right"),
    "SPACE": phrase("Space"),
    "ENTER": phrase("Enter"),
    "TAB": phrase("Tab"),
    "ESCAPE": phrase("Escape"),
    "BACKSPACE": phrase("Backspace"),
    "DELETE": phrase("Delete"),
    "INSERT": phrase("Insert"),
    "HOME": phrase("Home"),
    "END": phrase("End"),
    "NUM_ENTER": phrase("Num Enter"),
    "PAGEUP": phrase("Page Up"),
    "PAGEDOWN": phrase("Page Down"),
    "CAPSLOCK": phrase("Caps Lock"),
    "BRACKETLEFT": "[",
    "BRACKETRIGHT": "]",
    "LSHIFT": phrase("Left Shift"),
    "RSHIFT": phrase("Right Shift"),
    "LCTRL": phrase("Left Ctrl"),
    "RCTRL": phrase("Right Ctrl"),
    "LALT": phrase("Left Alt"),
    "RALT": phrase("Right Alt"),
}
_FOR_MENUS = ("UP", "DOWN", "LEFT", "RIGHT", "ENTER", "NUM_ENTER", "ESCAPE")
_STEERING: tuple[Action, ...] = ("up", "left", "down", "right")
"""In the order of W, A, S and D."""
_ARROW_KEYS = ["UP", "LEFT", "DOWN", "RIGHT"]
_REPEAT_AFTER = 0.35
_REPEAT_EVERY = 0.09


@dataclass
class _Repeat:
    action: Action
    due_in: float


class Controls:
    """Which actions are held, and the repeating of a held direction."""

    def __init__(self) -> None:
        self.keys = dict(KEYS)
        self._layout = US
        self._usual = dict(KEYS)
        self._remapped: Mapping[str, Sequence[str]] = {}
        self._down: dict[str, Action] = {}
        self._repeat: _Repeat | None = None

    @property
    def held(self) -> set[Action]:
        """The actions whose keys are down."""
        return set(self._down.values())

    def use(self, remapped: Mapping[str, Sequence[str]]) -> None:
        """Takes the player's own keys. They may have been chosen on another layout, and come before the usual ones."""
        self._remapped = remapped
        taken = {name for names in remapped.values() for name in names}
        usual = {action: [name for name in names if name not in taken] for action, names in self._usual.items()}
        self.keys = {action: tuple(remapped.get(action, names)) for action, names in usual.items()}

    def follow(self, layout: Layout) -> None:
        """Puts the usual keys where they belong on the player's keyboard."""
        if layout != self._layout:
            self._layout = layout
            self._usual = placed(KEYS, layout)
            self.use(self._remapped)

    def remapped(self, action: Action, name: str) -> dict[str, list[str]]:
        """The keys with this one as an action's first, in place of another. The menus' own keys are not given up.

        An action that loses its last key gets the one that was replaced. Raises a UserError if there is none.
        """
        own = self.keys[action]
        replaceable = [key for key in own if key not in _FOR_MENUS]
        replaced = [] if name in own else replaceable[:1]
        keys = {}
        for other, names in self.keys.items():
            remaining = [key for key in names if key != name]
            keys[other] = remaining or replaced
        kept = [key for key in own if key != name and key not in replaced]
        keys[action] = [name, *kept]
        if not all(keys.values()):
            raise UserError(phrase("That is another action's only key. Give that action another first."))
        return {other: names for other, names in keys.items() if tuple(names) != self._usual[other]}

    def label(self, action: Action, most: int = 1) -> str:
        """An action's keys, as players read them."""
        labels = [self._label_of(key) for key in self.keys[action][:most]]
        return reduce(lambda first, second: tr("{first} or {second}", first=first, second=second), labels or [""])

    def spelt_out(self, words: str) -> str:
        """Text in which each action in braces, such as `{undo}`, has become the player's key for it."""
        for action in KEYS:
            words = words.replace(f"{{{action}}}", self.label(action))
        steering = [key for action in _STEERING for key in self.keys[action][:1]]
        arrows = tr("the arrow keys") if steering == _ARROW_KEYS else " ".join(map(self._label_of, steering))
        return words.replace("{arrows}", arrows)

    def press(self, name: str) -> Action | None:
        """Notes a key going down, and gives its action."""
        for action, names in self.keys.items():
            if name in names:
                self.hold(name, action)
                return action
        return None

    def hold(self, source: str, action: Action) -> bool:
        """Notes that a key or a stick holds an action, and says whether that is new."""
        if source in self._down:
            return False
        self._down[source] = action
        self._repeat = _Repeat(action, due_in=_REPEAT_AFTER) if action in STEPS else None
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
        repeat = self._repeat
        if repeat is None or repeat.action not in self.held:
            return None
        repeat.due_in -= seconds
        if repeat.due_in > 0:
            return None
        repeat.due_in = _REPEAT_EVERY
        return repeat.action

    def _label_of(self, name: str) -> str:
        for key in self._layout.values():
            if key.name == name and key.label:
                return key.label
        return translated(_LABELS[name]) if name in _LABELS else name.strip("_").replace("_", " ").title()
