"""Gamepads, whose buttons and left stick give the same actions as keys."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine.shell.platform.controls import STEPS, Action, Controls

BUTTONS: dict[str, Action] = {
    "a": "confirm",
    "b": "pause",
    "x": "other",
    "y": "tool",
    "start": "pause",
    "back": "hint",
    "leftshoulder": "turn-left",
    "rightshoulder": "turn-right",
    "leftstick": "undo",
    "rightstick": "redo",
}
_PUSHED, _LET_GO = 0.45, 0.3
"""Two thresholds, so that a stick resting between them does not chatter."""


class Gamepads:
    """Handles the events of every gamepad, plugged in now or later."""

    def __init__(self, controls: Controls, act: Callable[[Action], None]) -> None:
        self._controls, self._act = controls, act

    def listen(self) -> None:
        """Opens the gamepads. A system with no way to read them simply has none."""
        with suppress(Exception):
            import pyglet.input

            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self._open, on_disconnect=lambda _: self._controls.release_all())
            for controller in self._manager.get_controllers():
                self._open(controller)

    def on_button_press(self, controller: object, button: str) -> None:
        """A button went down."""
        if button in BUTTONS:
            self._act(BUTTONS[button])

    def on_stick_motion(self, controller: object, stick: str, vector: Any) -> None:
        """A stick moved. Its y is up."""
        for action, (across, down) in STEPS.items() if stick != "rightstick" else ():
            source, push = f"{stick} {action}", vector.x * across - vector.y * down
            if push > _PUSHED and self._controls.hold(source, action):
                self._act(action)
            elif push < _LET_GO:
                self._controls.release(source)

    def on_dpad_motion(self, controller: object, vector: Any) -> None:
        """The directional pad moved."""
        self.on_stick_motion(controller, "pad", vector)

    def _open(self, controller: Any) -> None:
        with suppress(Exception):
            controller.open()
            controller.push_handlers(self)
