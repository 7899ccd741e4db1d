"""The Arcade window: it turns events into the stage's terms, and hands them to the program."""

import sys
import time
from collections.abc import Sequence
from typing import Any, Protocol

import arcade
import pyglet

from engine.art.program_icon import program_icon
from engine.core.settings import SMALLEST_WINDOW, Settings
from engine.shell.platform.controls import Action, Click, Controls
from engine.shell.platform.frame_pacing import FramePacing
from engine.shell.platform.gamepads import Gamepads
from engine.shell.platform.key_events import KeyEvents
from engine.shell.platform.keyboards import keyboard_of
from engine.shell.platform.screen import Screen
from engine.shell.platform.scrolling import Scrolling
from engine.shell.render.layout import HEIGHT, WIDTH, Point
from engine.shell.render.painter import Painter

_LONGEST_FRAME = 0.25
_LEAST_WAIT = 1e-4
"""With no wait at all, pyglet would run the next frame before it took any input."""
_ICON_AFTER = 0.2
"""In seconds from the first frame, which does not wait for it."""
_TITLE_AND_TASK_BARS = 60
_RESIZE_SETTLES = 0.25
_CLICKS: dict[int, Click] = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}

# In the flags of X11's message that a drag has entered.
_OFFERS_OVER_THREE_TYPES = 1
_VERSION_SHIFT = 24


class Program(Protocol):
    """What a window needs of the App."""

    controls: Controls
    screen: Screen
    quitting: bool
    window_size: tuple[int, int]

    @property
    def settings(self) -> Settings: ...
    def read(self, ref: str) -> bytes | None: ...
    def log(self, line: str) -> None: ...
    def act(self, action: Action) -> None: ...
    def take_dropped(self, paths: Sequence[str]) -> None: ...
    def update(self, seconds: float) -> None: ...
    def draw(self, painter: Painter) -> None: ...
    def frame_shown(self) -> None: ...


class Window(arcade.Window):
    """A resizable window that shows the stage as large as it fits."""

    def __init__(self, app: Program, *, visible: bool = True) -> None:
        self.app = app
        self._resized_at = 0.0
        self._has_drawn = False
        on_a_screen = visible and not arcade.headless
        self._lacks_icon = on_a_screen
        self._focus_lost = False
        self._scrolling = Scrolling()
        width, height = app.settings.window_within(_room_on_screen()) if on_a_screen else (WIDTH, HEIGHT)
        # Sprites have soft edges of their own, and multisampling is very slow in software.
        super().__init__(width, height, "Tumblebox", resizable=True, antialiasing=False, vsync=True, visible=visible)
        self.painter = Painter(self.ctx, app.read)
        self._keys = KeyEvents(app, keyboard_of(self))
        if on_a_screen:
            self._keys.follow_layout()
            app.log(f"up is {app.controls.label('up', most=2)}")
        if not self.headless:
            self.set_minimum_size(*SMALLEST_WINDOW)
            self.gamepads = Gamepads(app.controls, app.act)
            self.gamepads.listen()

    def follow_the_display(self) -> None:
        """Has frames come at the display's own rate, in place of Arcade's timer."""
        pyglet.clock.unschedule(self._dispatch_frame)
        mode = self.screen.get_mode()
        self._pacing = FramePacing(mode and mode.rate)
        pyglet.clock.schedule_once(self._run_frame, _LEAST_WAIT)

    def on_update(self, delta_time: float) -> None:
        # X11 can report a loss of focus and its return together, so the loss is acted on only here.
        if self._focus_lost:
            self._focus_lost = False
            self._keys.release_all()
            self.app.screen.lose_focus()
        if self.app.settings.full_screen != self.fullscreen and not self.headless:
            self._switch_full_screen()
        if self.app.quitting:
            self.close()
        elif self._has_drawn:
            self.app.update(min(delta_time, _LONGEST_FRAME))

    def on_draw(self) -> None:
        settled = not self._has_drawn or time.monotonic() - self._resized_at > _RESIZE_SETTLES
        self.painter.begin(self.ctx.screen, self.get_framebuffer_size(), settled=settled)
        self.app.draw(self.painter)
        self._has_drawn = True

    def flip(self) -> None:
        super().flip()
        if self._has_drawn:
            self.app.frame_shown()
            if self._lacks_icon:
                self._lacks_icon = False
                pyglet.clock.schedule_once(self._wear_icon, _ICON_AFTER)

    def on_resize(self, width: int, height: int) -> None:
        self._resized_at = time.monotonic()
        if not self.fullscreen:
            self.app.window_size = (width, height)

    def on_deactivate(self) -> None:
        self._focus_lost = True

    def on_activate(self) -> None:
        self._focus_lost = False

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._keys.on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys.on_key_release(symbol, modifiers)

    def on_text(self, text: str) -> None:
        self._keys.on_text(text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.screen.point(self._on_stage(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:  # noqa: PLR0917
        self.app.screen.point(self._on_stage(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _CLICKS:
            self.app.screen.press(self._on_stage(x, y), _CLICKS[button])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _CLICKS:
            self.app.screen.release(self._on_stage(x, y), _CLICKS[button])

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._scrolling.hand_to(self.app.screen, scroll_y, now=time.monotonic())

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.app.take_dropped(paths)

    def _run_frame(self, seconds: float) -> None:
        began = time.perf_counter()
        self.dispatch_event("on_update", seconds)
        if not self.closed:
            self.draw(seconds)
            wait = self._pacing.next_after(began) - began  # pyglet counts from the start of its tick.
            pyglet.clock.schedule_once(self._run_frame, max(wait, _LEAST_WAIT))

    def _wear_icon(self, _: float) -> None:
        picture = program_icon()
        rows_from_the_top = -len("BGRA") * picture.width
        pixels = picture.tobytes("raw", "BGRA")  # Systems want this order, and pyglet is slow to change it.
        if not self.closed:
            self.set_icon(pyglet.image.ImageData(*picture.size, "BGRA", pixels, pitch=rows_from_the_top))

    def _create(self) -> None:
        self._file_drops = True  # Arcade does not pass pyglet's `file_drops` on.
        super()._create()

    def _event_drag_enter(self, event: Any) -> None:
        """Under X11, pyglet fails on a drag that offers three types of data or fewer, so that case is read here."""
        source, flags, *offered = event.xclient.data.l
        if flags & _OFFERS_OVER_THREE_TYPES:
            super()._event_drag_enter(event)
            return
        x11: Any = self
        files = x11._xdnd_atoms["text/uri-list"]
        x11._xdnd_source = source
        x11._xdnd_version = flags >> _VERSION_SHIFT
        x11._xdnd_format = files if files in offered else 0

    def _event_drag_drop(self, event: Any) -> None:
        """It also fails on a drop that holds no file."""
        if getattr(self, "_xdnd_format", None):
            super()._event_drag_drop(event)

    def _switch_full_screen(self) -> None:
        self.set_fullscreen(self.app.settings.full_screen)
        # Under X11 this makes a new window. A release is lost with the old one, and the key would stay down.
        getattr(self, "pressed_keys", set()).clear()
        self._keys.release_all()
        width, height = self.get_size()
        self.app.log(f"window {width} by {height}")

    def _on_stage(self, x: float, y: float) -> Point:
        width, height = self.get_size()
        scale = min(width / WIDTH, height / HEIGHT) or 1.0
        right_of_middle = x - width / 2
        below_middle = height / 2 - y - 1
        return WIDTH / 2 + right_of_middle / scale, HEIGHT / 2 + below_middle / scale


def _room_on_screen() -> tuple[int, int]:
    """In the units of a window's size, which the system's scaling multiplies. A Mac gives its screen in those too."""
    screen = pyglet.display.get_display().get_default_screen()
    scale = 1.0 if sys.platform == "darwin" else screen.get_scale()
    return int(screen.width / scale), int(screen.height / scale) - _TITLE_AND_TASK_BARS
