"""The player's settings, which are kept in the profile."""

from pydantic import Field

from engine.core.stored_file import Stored


class Settings(Stored):
    """What the Settings screen changes."""

    volume: float = Field(0.8, ge=0, le=1)
    muted: bool = False
    music: bool = True
    full_screen: bool = False
    reduced_motion: bool = False
    colour_blind: bool = False
    keys: dict[str, list[str]] = {}
    """The keys of each action that has been remapped."""
    window: tuple[int, int] = (1280, 720)

    def window_within(self, screen: tuple[int, int]) -> tuple[int, int]:
        """The stored window size, shrunk in proportion if it no longer fits the screen."""
        width, height = max(480, self.window[0]), max(270, self.window[1])
        scale = min(screen[0] / width, screen[1] / height)
        return (width, height) if scale >= 1 else (round(0.9 * scale * width), round(0.9 * scale * height))
