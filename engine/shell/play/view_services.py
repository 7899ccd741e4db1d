"""The few services that a game's view may use."""

from typing import Protocol

from engine.core.profile import Profile
from engine.core.settings import Settings
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Controls
from engine.shell.widgets.notices import Notices


class ViewServices(Protocol):
    """A view cannot reach content, saves, scores or other screens through these."""

    audio: Audio
    controls: Controls
    notices: Notices
    profile: Profile
    """It knows which pieces have been explained."""

    @property
    def settings(self) -> Settings:
        """The player's settings."""

    def log(self, line: str) -> None:
        """Writes a line for `--verbose`."""
