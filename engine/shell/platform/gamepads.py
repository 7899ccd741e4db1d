"""Gamepads, whose buttons and left stick give the same actions as keys."""

import logging
from collections.abc import Callable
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
_PUSHED = 0.45
_LET_GO = 0.3
"""Two thresholds, so that a stick resting between them does not chatter."""

_log = logging.getLogger(__name__)


class Gamepads:
    """Handles the events of every gamepad, plugged in now or later."""

    def __init__(self, controls: Controls, act: Callable[[Action], None]) -> None:
        self._controls = controls
        self._act = act

    def listen(self) -> None:
        """Opens the gamepads. A system with no way to read them has none, and the log says why."""
        try:
            import pyglet.input

            self._manager = pyglet.input.ControllerManager()
            controllers = self._manager.get_controllers()
        except Exception as error:  # Each system's input library has errors of its own.
            _log.warning("gamepads cannot be read on this system: %s", error)
            return
        self._manager.push_handlers(on_connect=self._open, on_disconnect=self._let_go)
        for controller in controllers:
            self._open(controller)

    def on_button_press(self, controller: object, button: str) -> None:
        """A button went down."""
        if button in BUTTONS:
            self._act(BUTTONS[button])

    def on_stick_motion(self, controller: object, stick: str, vector: Any) -> None:
        """A stick moved. Its y is up."""
        if stick == "rightstick":
            return
        for action, (across, down) in STEPS.items():
            source = f"{stick} {action}"
            push = vector.x * across - vector.y * down
            if push > _PUSHED and self._controls.hold(source, action):
                self._act(action)
            elif push < _LET_GO:
                self._controls.release(source)

    def on_dpad_motion(self, controller: object, vector: Any) -> None:
        """The directional pad moved."""
        self.on_stick_motion(controller, "pad", vector)

    def _open(self, controller: Any) -> None:
        try:
            controller.open()
        except Exception as error:  # Each system's input library has errors of its own.
            _log.warning("a gamepad cannot be opened: %s", error)
        else:
            controller.remove_handlers(self)  # Windows gives the same object again when a pad comes back.
            controller.push_handlers(self)

    def _let_go(self, controller: object) -> None:
        self._controls.release_all()
