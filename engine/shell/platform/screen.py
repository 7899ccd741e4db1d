"""What takes input and draws: a screen, a card over one, or a game's view."""

from engine.shell.platform.controls import Action, Click
from engine.shell.render.layout import NOTE_AT_THE_FOOT, Point
from engine.shell.render.painter import Painter
from schemas.common import Music


class Screen:
    """Each method does nothing until it is overridden. Points are on the stage."""

    log_name = ""
    """What `--verbose` calls it, where scripts know it by a name that is not its class's."""
    note_room = NOTE_AT_THE_FOOT
    """Where a passing note goes."""
    music: Music | None = None
    is_menu = True
    """Whether the menus' music plays here, if it has none of its own."""
    typing = False
    """Whether keys are letters here, rather than actions."""

    def update(self, seconds: float) -> None:
        """Lets time pass."""

    def draw(self, painter: Painter) -> None:
        """Draws a frame."""

    def point(self, at: Point) -> None:
        """The pointer moved."""

    def press(self, at: Point, click: Click) -> None:
        """A mouse button went down."""

    def release(self, at: Point, click: Click) -> None:
        """A mouse button came up."""

    def scroll(self, steps: float) -> None:
        """The wheel turned. Away from the player is positive."""

    def glide(self, amount: float) -> bool:
        """Is offered scrolling, fractions and all, before it becomes steps, and says whether it took it."""
        return False

    def act(self, action: Action) -> None:
        """A key was pressed."""

    def take_key(self, name: str) -> bool:
        """Is offered a key before it becomes an action, and says whether it took it."""
        return False

    def type(self, letters: str) -> None:
        """Letters were typed, or a backspace."""

    def lose_focus(self) -> None:
        """The player has gone to another window."""

    def content_changed(self) -> None:
        """There is a new Catalog."""

    def leave(self) -> None:
        """Another screen takes its place."""
