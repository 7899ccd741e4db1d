"""The player's settings, which are kept in the profile."""

from pydantic import Field

from engine.core.stored_file import Stored

SMALLEST_WINDOW = (480, 270)
_SHARE_OF_SCREEN = 0.9
"""How much of the screen a shrunk window takes, which leaves room for its frame."""


class Settings(Stored):
    """What the Settings screen changes."""

    volume: float = Field(0.8, ge=0, le=1)
    muted: bool = False
    music: bool = True
    full_screen: bool = False
    reduced_motion: bool = False
    colour_blind: bool = False
    open_everything: bool = False
    """Whether every chapter of every campaign is open, whatever the stars."""
    keys: dict[str, list[str]] = {}
    """The keys of each action that has been remapped."""
    window: tuple[int, int] = (1280, 720)

    def window_within(self, screen: tuple[int, int]) -> tuple[int, int]:
        """The stored window size, shrunk in proportion if it no longer fits the screen."""
        width = max(SMALLEST_WINDOW[0], self.window[0])
        height = max(SMALLEST_WINDOW[1], self.window[1])
        fitting = min(screen[0] / width, screen[1] / height)
        if fitting >= 1:
            return width, height
        scale = _SHARE_OF_SCREEN * fitting
        return round(scale * width), round(scale * height)
