"""The events that Windows and macOS send, fed to what handles them."""

import ctypes
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest

from engine.core.settings import Settings
from engine.shell.platform import mac, window
from engine.shell.platform.controls import Controls
from engine.shell.platform.frame_pacing import FramePacing
from engine.shell.platform.gamepads import Gamepads
from engine.shell.platform.key_events import KeyEvents
from engine.shell.platform.keyboards import Keyboard, MacKeyboard, WindowsKeyboard
from engine.shell.platform.screen import Screen
from engine.shell.platform.scrolling import Scrolling

ENTER = 0xFF0D


class Listener(Screen):
    def __init__(self):
        self.heard = []

    def scroll(self, steps):
        self.heard.append(steps)

    def act(self, action):
        self.heard.append(action)

    def type(self, letters):
        self.heard.append(letters)


class Program:
    def __init__(self, keyboard=None):
        self.controls = Controls()
        self.screen = Listener()
        self.act = self.screen.act
        self.keys = KeyEvents(self, keyboard or Keyboard())


def steps_of(amounts, seconds_apart):
    scrolling = Scrolling()
    screen = Listener()
    for index, amount in enumerate(amounts):
        scrolling.hand_to(screen, amount, now=index * seconds_apart)
    return screen.heard


def test_a_second_on_a_trackpad_is_one_step():
    swipe_and_its_momentum = [0.02, 0.3, 1.0, 2.5, *(3 * 0.93**frame for frame in range(56)), 0.0]
    assert steps_of(swipe_and_its_momentum, 1 / 60) == [1]


def test_each_notch_of_a_wheel_is_a_step():
    assert steps_of([1, 1, -1, -2], 0.02) == [1, 1, -1, -1]
    assert steps_of([-0.1, -0.1], 0.5) == [-1, -1]


def test_resting_fingers_and_sideways_scrolling_do_nothing():
    assert steps_of([0.01, -0.02, 0.01, 0.0], 1 / 60) == []
    assert steps_of([0, 0], 1) == []


def test_a_mac_sends_a_letter_before_its_key():
    app = Program()
    screen = app.screen
    app.keys.on_key_press(ENTER, 0)
    screen.typing = True
    for letter in "jo":
        app.keys.on_text(letter)
        app.keys.on_key_press(ord(letter), 0)
        app.keys.on_key_release(ord(letter), 0)
    app.keys.on_text("\r")
    assert screen.heard == ["confirm", "j", "o"]


def test_a_key_that_is_held_from_play_types_nothing():
    app = Program()
    screen = app.screen
    app.keys.on_key_press(ord("w"), 0)
    screen.typing = True
    app.keys.on_text("w")
    app.keys.on_key_release(ord("w"), 0)
    app.keys.on_text("a")
    assert screen.heard == ["up", "a"]


def test_a_key_with_no_symbol_does_nothing():
    app = Program()
    app.keys.on_key_press(None, 0)
    app.keys.on_key_release(None, 0)
    assert app.screen.heard == []


def press_on_a_mac(code, letter, symbol):
    letters = SimpleNamespace(UTF8String=letter.encode)
    event = SimpleNamespace(type=lambda: 10, keyCode=lambda: code, charactersIgnoringModifiers=lambda: letters)
    app = Program(MacKeyboard(SimpleNamespace(currentEvent=lambda: event)))
    app.keys.on_key_press(symbol, 0)
    return app


@pytest.mark.parametrize(
    ("code", "letter", "symbol", "action"),
    [(0x0D, "z", ord("z"), "up"), (0x0D, "ц", None, "up"), (0x00, "ф", None, "left"), (0x0F, "к", None, "restart")],
)
def test_a_mac_steers_by_position_from_the_first_press(code, letter, symbol, action):
    app = press_on_a_mac(code, letter, symbol)
    assert app.screen.heard == [action]
    assert app.controls.label(action, most=2).endswith(letter.upper())


class FrenchWindows:
    """As user32 answers on AZERTY, for the keys that matter here."""

    def MapVirtualKeyW(self, code, kind):
        return code if kind == 2 else {0x10: ord("A"), 0x11: ord("Z"), 0x1E: ord("Q")}.get(code, 0xDB)

    def ToUnicode(self, virtual, code, held, letters, *_):
        letters.value = chr(virtual).lower()


def test_windows_is_asked_what_is_on_its_keys():
    layout = WindowsKeyboard(FrenchWindows()).layout()
    assert [tuple(layout[position]) for position in "QWA"] == [("A", "A"), ("Z", "Z"), ("Q", "Q")]


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows itself")
def test_windows_own_us_layout_is_read():
    layout = WindowsKeyboard(ctypes.WinDLL("user32")).layout()
    assert [tuple(layout[position]) for position in "WZ["] == [("W", "W"), ("Z", "Z"), ("BRACKETLEFT", "[")]


def test_at_150_percent_the_first_window_leaves_some_screen(monkeypatch):
    screen = SimpleNamespace(width=1920, height=1080, get_scale=lambda: 1.5)
    monkeypatch.setattr("pyglet.display.get_display", lambda: SimpleNamespace(get_default_screen=lambda: screen))
    monkeypatch.setattr(window, "sys", SimpleNamespace(platform="win32"))
    width, height = Settings().window_within(window._room_on_screen())
    assert 1400 < 1.5 * width < 0.9 * 1920
    assert 1.5 * height < 0.9 * 1080


def test_a_pad_that_comes_back_presses_once():
    from pyglet.event import EventDispatcher

    class Pad(EventDispatcher):
        def open(self):
            pass

    Pad.register_event_type("on_button_press")
    pad = Pad()
    acted = []
    pads = Gamepads(Controls(), acted.append)
    for _ in range(3):
        pads._open(pad)
        pads._let_go(pad)
    pad.dispatch_event("on_button_press", pad, "a")
    assert acted == ["confirm"]


def frames_shown(pacing, *, refresh, seconds=20):
    """When each frame reaches a display that is waited for, or with no `refresh`, one that is not."""
    random = Random(1)
    now = 0.0
    shown = []
    while now < seconds:
        due = pacing.next_after(now)
        now += random.uniform(0.001, 0.003)
        if refresh:
            now = (now * refresh // 1 + 1) / refresh
        shown.append(now)
        if due > now:
            now = due + random.uniform(0, 0.001)
    return shown


@pytest.mark.parametrize(("said", "refresh"), [(60, 60), (59, 59.94), (60, 60.05), (144, 144), (None, 60), (0, 60)])
def test_every_refresh_of_the_display_has_a_new_frame(said, refresh):
    assert len(frames_shown(FramePacing(said), refresh=refresh)) == pytest.approx(20 * refresh, abs=1.5)


def test_with_no_display_to_wait_for_frames_are_held_back():
    assert 60 <= len(frames_shown(FramePacing(60), refresh=None)) / 20 <= 62


QUITTING_ON_A_MAC = """
import os, sys
from types import SimpleNamespace
from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell import start

told = []
start.sys = SimpleNamespace(platform="darwin")
start.before_quitting = told.append
with start._running(Library(GAMES), verbose=False) as app:
    app.go.to_level(app.catalog.level("brood:roadblock"), start.PlayOptions())
    app.window_size = (900, 500)
    told[0]()
    os._exit(0)
"""


def test_what_cmd_q_calls_keeps_the_players_files(home, monkeypatch):
    monkeypatch.setenv("ARCADE_HEADLESS", "True" if sys.platform == "linux" else "")
    subprocess.run([sys.executable, "-c", QUITTING_ON_A_MAC], check=True, capture_output=True, input=b"")
    assert '"window":[900,500]' in (home / "profile.json").read_text()


def test_cocoa_is_asked_to_say_when_it_will_end_the_program(monkeypatch):
    methods = {}
    observed = {}
    centre = SimpleNamespace(
        addObserver_selector_name_object_=lambda _, selector, name, sender: observed.update({name: selector})
    )
    any_class = SimpleNamespace(alloc=lambda: SimpleNamespace(init=object), defaultCenter=lambda: centre)
    subclass = SimpleNamespace(method=lambda _: lambda method: methods.update({method.__name__: method}))
    cocoa = SimpleNamespace(
        ObjCSubclass=lambda *_: subclass, ObjCClass=lambda _: any_class, get_NSString=str, get_selector=str
    )
    monkeypatch.setattr(mac, "import_module", lambda _: cocoa)
    kept = []
    mac.before_quitting(lambda: kept.append("files"))
    selector = observed["NSApplicationWillTerminateNotification"]
    methods[selector.replace(":", "_")](None, None)
    assert kept == ["files"]
