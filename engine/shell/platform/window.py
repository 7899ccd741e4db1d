"""The Arcade window: it turns events into the stage's terms, and hands them to the App."""

import time
from pathlib import Path
from typing import Any

import arcade
from pyglet.window.key import symbol_string

from engine.shell.app import App
from engine.shell.platform.controls import Click
from engine.shell.platform.gamepads import Gamepads
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter
from engine.shell.screens.replay_screen import watch

_LONGEST_FRAME = 0.25
_RESIZE_SETTLES = 0.25
_CLICKS: dict[int, Click] = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}


def _key_name(symbol: int) -> str:
    return "ENTER" if symbol == arcade.key.ENTER else symbol_string(symbol)


class Window(arcade.Window):
    """A resizable window that shows the stage as large as it fits."""

    def __init__(self, app: App, visible: bool = True) -> None:
        self.app = app
        self._resized = 0.0
        self._drawn = False
        self._focus_lost = self._typed = False
        # Sprites have soft edges of their own, and multisampling is very slow in software.
        size = (
            app.settings.window_within(arcade.get_display_size())
            if visible and not arcade.headless
            else (WIDTH, HEIGHT)
        )
        super().__init__(*size, "Tumblebox", resizable=True, antialiasing=False, vsync=True, visible=visible)
        self.painter = Painter(self.ctx, app.read)
        if not self.headless:
            self.set_minimum_size(480, 270)
            self.gamepads = Gamepads(app.controls, app.act)
            self.gamepads.listen()

    def on_update(self, delta_time: float) -> None:
        # X11 can report a loss of focus and its return together, so the loss is acted on only here.
        if self._focus_lost:
            self._focus_lost = False
            self.app.controls.release_all()
            self.app.screen.lose_focus()
        if self.app.settings.full_screen != self.fullscreen and not self.headless:
            self.set_fullscreen(self.app.settings.full_screen)
            # Under X11 this makes a new window. A release is lost with the old one, and the key would stay down.
            getattr(self, "pressed_keys", set()).clear()
            self.app.controls.release_all()
            self.app.log("window {} by {}".format(*self.get_size()))
        if self.app.quitting:
            self.close()
        elif self._drawn:
            self.app.update(min(delta_time, _LONGEST_FRAME))

    def on_draw(self) -> None:
        settled = time.monotonic() - self._resized > _RESIZE_SETTLES
        self.painter.begin(self.ctx.screen, self.get_framebuffer_size(), settled or not self._drawn)
        self.app.draw(self.painter)
        self._drawn = True

    def flip(self) -> None:
        super().flip()
        if self._drawn:
            self.app.frame_shown()

    def on_resize(self, width: int, height: int) -> None:
        self._resized = time.monotonic()
        if not self.fullscreen:
            self.app.window_size = width, height

    def on_deactivate(self) -> None:
        self._focus_lost = True

    def on_activate(self) -> None:
        self._focus_lost = False

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self.app.screen.typing and symbol not in (arcade.key.ENTER, arcade.key.NUM_ENTER, arcade.key.ESCAPE):
            self._typed = True
            if symbol == arcade.key.BACKSPACE:
                self.app.screen.type("\b")
            return
        self._typed = False
        if not self.app.screen.take_key(name := _key_name(symbol)) and (action := self.app.controls.press(name)):
            self.app.act(action)

    def on_text(self, text: str) -> None:
        if self._typed:  # A key that was already held for steering goes on repeating, and is no letter.
            self.app.screen.type(text)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths and paths[0].lower().endswith(".json"):
            watch(self.app, Path(paths[0]))
        else:
            self.app.install(paths)

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass pyglet's `file_drops` on.
        super()._create()

    def _event_drag_enter(self, event: Any) -> None:
        """Under X11, pyglet fails on a drag that offers three types of data or fewer, so that case is read here."""
        source, flags, *offered = event.xclient.data.l
        x11: Any = self
        if flags & 1:
            super()._event_drag_enter(event)
        else:
            files = x11._xdnd_atoms["text/uri-list"]
            x11._xdnd_source, x11._xdnd_version, x11._xdnd_format = source, flags >> 24, files * (files in offered)

    def _event_drag_drop(self, event: Any) -> None:
        """It also fails on a drop that holds no file."""
        if getattr(self, "_xdnd_format", None):
            super()._event_drag_drop(event)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.app.controls.release(_key_name(symbol))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.screen.point(self._on_stage(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.app.screen.point(self._on_stage(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _CLICKS:
            self.app.screen.press(self._on_stage(x, y), _CLICKS[button])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _CLICKS:
            self.app.screen.release(self._on_stage(x, y), _CLICKS[button])

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.app.screen.scroll(scroll_y)

    def _on_stage(self, x: float, y: float) -> Point:
        width, height = self.get_size()
        scale = min(width / WIDTH, height / HEIGHT) or 1.0
        return (x - width / 2) / scale + WIDTH / 2, (height / 2 - y - 1) / scale + HEIGHT / 2
