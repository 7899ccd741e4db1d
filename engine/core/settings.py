"""The player's settings, which are kept in the profile."""

from typing import Any

from pydantic import Field, model_validator

from engine.core.stored_file import Stored

SMALLEST_WINDOW = (480, 270)
SLOWEST = 0.5
_SHARE_OF_SCREEN = 0.9
"""How much of the screen a shrunk window takes, which leaves room for its frame."""


class Settings(Stored):
    """What the Settings screen changes."""

    volume: float = Field(0.8, ge=0, le=1)
    """That of the sounds."""
    music_volume: float = Field(0.8, ge=0, le=1)
    muted: bool = False
    music: bool = True
    full_screen: bool = False
    reduced_motion: bool = False
    colour_blind: bool = False
    open_everything: bool = False
    """Whether every chapter of every campaign is open, whatever the stars."""
    large_text: bool = False
    speed: float = Field(1.0, ge=SLOWEST, le=1)
    """How fast a game's clock runs for the player."""
    automatic_hints: bool = True
    language: str = "en"
    """The code of a language. If no pack has it now, the words are English."""
    keys: dict[str, list[str]] = {}
    """The keys of each action that has been remapped."""
    window: tuple[int, int] = (1280, 720)

    @model_validator(mode="before")
    @classmethod
    def _from_one_volume(cls, stored: Any) -> Any:
        """The first release had one volume for sounds and music."""
        if isinstance(stored, dict) and "volume" in stored:
            return {"music_volume": stored["volume"], **stored}
        return stored

    def window_within(self, screen: tuple[int, int]) -> tuple[int, int]:
        """The stored window size, shrunk in proportion if it no longer fits the screen."""
        width = max(SMALLEST_WINDOW[0], self.window[0])
        height = max(SMALLEST_WINDOW[1], self.window[1])
        fitting = min(screen[0] / width, screen[1] / height)
        if fitting >= 1:
            return width, height
        scale = _SHARE_OF_SCREEN * fitting
        return round(scale * width), round(scale * height)
