"""A screen of our own under Xvfb, with real programs, clicks and keys on it."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from PIL import ImageGrab

from engine.registry import GAMES

ROOT = Path(__file__).resolve().parent.parent


def until(condition, what, seconds=40):
    """Waits for a condition, and gives its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


class Program:
    """`tumblebox` in a process of its own, whose log can be waited on."""

    def __init__(self, arguments, env, checkout=ROOT, command=None):
        self.process = subprocess.Popen(
            [*map(str, [*(command or [sys.executable, "-m", "engine"]), *arguments])],
            env=env,
            cwd=checkout,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            start_new_session=True,
        )
        self.lines = []
        self.times = []
        self._read = 0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.process.stdout as log:
            for line in log:
                self.times.append(time.monotonic())
                self.lines.append(line.rstrip())

    def expect(self, pattern, seconds=40):
        """Waits for a line after the last one expected, and gives its match."""

        def found():
            ended = self.process.poll() is not None and not time.sleep(0.3)
            while self._read < len(self.lines):
                self._read += 1
                assert "Traceback" not in self.lines[self._read - 1], time.sleep(0.5) or "\n".join(
                    self.lines[self._read - 3 :]
                )
                if match := re.search(pattern, self.lines[self._read - 1]):
                    self.heard_at = self.times[self._read - 1]
                    return match
            assert not ended, "the program has ended:\n" + "\n".join(self.lines[-30:])
            return None

        return until(found, lambda: f"{pattern!r} in:\n" + "\n".join(self.lines[-30:]), seconds)

    def stop(self):
        with contextlib.suppress(ProcessLookupError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process.stdin.close()


class Desk:
    """With no window manager, a window opens at the top left, and keys go to the one under the pointer."""

    def __init__(self, home, size="1920x1080", checkout=ROOT):
        self.checkout = checkout
        reading, writing = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writing), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
            pass_fds=[writing],
            stderr=subprocess.DEVNULL,
        )
        os.close(writing)
        with os.fdopen(reading) as pipe:
            self.display = f":{pipe.readline().strip()}"
        self.env = {**os.environ, "DISPLAY": self.display, "TUMBLEBOX_HOME": str(home)}
        self.env.pop("ARCADE_HEADLESS", None)
        self.programs = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self.programs:
            program.stop()
        self.server.terminate()
        self.server.wait()

    def start(self, *arguments, command=None, env=None):
        program = Program([*arguments, "--verbose"], env or self.env, self.checkout, command)
        self.programs.append(program)
        program.expect("ready")
        self.point(640, 5)
        return program

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, check=True, capture_output=True, text=True).stdout

    def point(self, x, y):
        self.xdotool("mousemove", round(x), round(y))

    def click(self, x, y, button=1):
        self.xdotool("mousemove", round(x), round(y), "sleep", 0.05, "click", button)

    def drag(self, *points):
        self.xdotool("mousemove", *map(round, points[0]), "sleep", 0.1, "mousedown", 1, "sleep", 0.1)
        for point in points[1:]:
            self.xdotool("mousemove", *map(round, point), "sleep", 0.1)
        self.xdotool("mouseup", 1)

    def key(self, *keys):
        self.xdotool("key", "--delay", 60, *keys)

    def resize(self, width, height, title="^Tumblebox$"):
        self.xdotool("search", "--onlyvisible", "--name", title, "windowsize", width, height)

    def picture(self, width=1280, height=720):
        return ImageGrab.grab((0, 0, width, height), xdisplay=self.display)


def open_game(desk, name, further=0):
    """From the launcher, by keyboard."""
    desk.key(*["Tab"] * (list(GAMES).index(name) + further), "Return")
