"""Asking each system what is on the player's keys. pyglet gives a key's letter, and never its position."""

import ctypes
import sys
from typing import Any

from pyglet.window import key as symbols

from engine.shell.platform.key_layout import ROWS, US, Key, Layout, with_key

_FIRST_SCAN_CODES = (0x10, 0x1E, 0x2C)
_SCAN_CODES = {
    position: first + place
    for row, first in zip(ROWS, _FIRST_SCAN_CODES, strict=True)
    for place, position in enumerate(row)
}
_X11_CODES_FROM = 8
_X11_CORE_KEYBOARD = 0x100
_X11_STATE_BYTES = 32
"""The first of them is the layout in use."""
_WINDOWS_SCAN_TO_VIRTUAL = 1
_WINDOWS_VIRTUAL_TO_CHARACTER = 2
_WINDOWS_LEAVE_DEAD_KEYS = 4
_MAC_POSITIONS = dict(enumerate("ASDFHGZXCV BQWERYT            ]OU[IP LJ'K; ,/NM."))
"""By Apple's key codes."""
_MAC_KEY_EVENTS = (10, 11)
"""A key going down, and coming up. Other events have no letters to ask for."""


def key_name(symbol: int) -> str:
    """What the settings call a key."""
    return "ENTER" if symbol == symbols.ENTER else symbols.symbol_string(symbol)


class Keyboard:
    """A keyboard that is taken for a US one."""

    def layout(self) -> Layout:
        """The layout now in use."""
        return US

    def name_of(self, symbol: int | None) -> str | None:
        """The name of the key whose event is being handled, if it has one."""
        return None if symbol is None else key_name(symbol)


class X11Keyboard(Keyboard):
    """A keyboard under X11."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._x11 = ctypes.CDLL("libX11.so.6")
        self._x11.XkbKeycodeToKeysym.restype = ctypes.c_ulong

    def layout(self) -> Layout:
        state = (ctypes.c_ubyte * _X11_STATE_BYTES)()
        self._x11.XkbGetState(self._display, _X11_CORE_KEYBOARD, state)
        return {position: self._key(code + _X11_CODES_FROM, group=state[0]) for position, code in _SCAN_CODES.items()}

    def _key(self, code: int, *, group: int) -> Key:
        keysym = self._x11.XkbKeycodeToKeysym(self._display, code, group, 0)
        is_known = keysym in symbols._key_names
        name = key_name(keysym if is_known else symbols.user_key(code))
        return Key(name, label=self._letter_of(keysym))

    def _letter_of(self, keysym: int) -> str:
        letters = ctypes.create_string_buffer(8)
        symbol = ctypes.c_ulong(keysym)
        room = letters, len(letters)
        length = self._x11.XkbTranslateKeySym(self._display, ctypes.byref(symbol), 0, *room, None)
        return letters.raw[:length].decode(errors="ignore").upper()


class WindowsKeyboard(Keyboard):
    """A keyboard under Windows."""

    def __init__(self, user32: Any) -> None:
        self._user32 = user32

    def layout(self) -> Layout:
        return {position: self._key(code) for position, code in _SCAN_CODES.items()}

    def _key(self, code: int) -> Key:
        virtual = self._user32.MapVirtualKeyW(code, _WINDOWS_SCAN_TO_VIRTUAL)
        character = self._user32.MapVirtualKeyW(virtual, _WINDOWS_VIRTUAL_TO_CHARACTER)
        symbol = character + ord("a") - ord("A") if ord("A") <= character <= ord("Z") else character
        is_known = symbol in symbols._key_names
        letters = ctypes.create_unicode_buffer(8)
        none_held = bytes(256)
        room = letters, len(letters)
        self._user32.ToUnicode(virtual, code, none_held, *room, _WINDOWS_LEAVE_DEAD_KEYS)
        return Key(key_name(symbol if is_known else symbols.user_key(virtual)), label=letters.value.upper())


class MacKeyboard(Keyboard):
    """A keyboard under macOS, whose layout is learnt from each key as it is pressed."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._layout = US

    def layout(self) -> Layout:
        return self._layout

    def name_of(self, symbol: int | None) -> str | None:
        event = self._application.currentEvent()
        if event is None or event.type() not in _MAC_KEY_EVENTS:
            return super().name_of(symbol)
        code = event.keyCode()
        name = key_name(symbols.user_key(code + 1) if symbol is None else symbol)  # The code of A is 0.
        if (position := _MAC_POSITIONS.get(code, "")) in US:
            label = event.charactersIgnoringModifiers().UTF8String().decode().upper()
            self._layout = with_key(self._layout, position, Key(name, label))
        return name


def keyboard_of(window: Any) -> Keyboard:
    """The keyboard of this system."""
    system: str = sys.platform
    if window.headless:
        return Keyboard()
    if system == "win32":
        return WindowsKeyboard(vars(ctypes)["WinDLL"]("user32"))
    if system == "darwin":
        from engine.shell.platform.mac import application

        return MacKeyboard(application())
    return X11Keyboard(window._x_display)
