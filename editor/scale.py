"""How many of the screen's pixels one of the editor's takes.

Windows stretches and blurs a program unless it says that it scales itself. A Mac scales without a blur.
`TUMBLEBOX_SCALE=1.5` sets the scale on any system.
"""

import ctypes
import os
import sys
from functools import cache
from typing import Any

from engine.core.errors import UserError

_USUAL_DPI = 96
_SCALES_ITSELF = 1  # Windows' PROCESS_SYSTEM_DPI_AWARE.
_FULL_WIDTH = 16  # SM_CXFULLSCREEN.
_FULL_HEIGHT = 17  # SM_CYFULLSCREEN.
_LEAST = 1.0
_MOST = 4.0


def scale_on_windows(libraries: Any) -> float:
    """Takes scaling over from Windows, and gives its factor. This must come before any window."""
    libraries.shcore.SetProcessDpiAwareness(_SCALES_ITSELF)
    return float(libraries.user32.GetDpiForSystem() / _USUAL_DPI)


@cache
def scale() -> float:
    """It is found once, as sizes are worked out when their modules are imported."""
    systems = scale_on_windows(vars(ctypes)["windll"]) if sys.platform == "win32" else 1.0
    chosen = os.environ.get("TUMBLEBOX_SCALE") or str(systems)
    try:
        factor = float(chosen)
    except ValueError:
        raise UserError(f"TUMBLEBOX_SCALE must be a number such as 1.5, not {chosen!r}") from None
    return min(_MOST, max(_LEAST, factor))


def px(length: float) -> int:
    """A length on an unscaled screen, in this screen's pixels."""
    return round(length * scale())


def unscaled(pixels: int) -> int:
    """The reverse, for what is stored."""
    return round(pixels / scale())


def within_screen(width: int, height: int) -> tuple[int, int]:
    """A window's size, cut to the screen that is left beside Windows' task bar."""
    if sys.platform != "win32":
        return width, height
    measure = vars(ctypes)["windll"].user32.GetSystemMetrics
    return min(width, measure(_FULL_WIDTH)), min(height, measure(_FULL_HEIGHT))
