"""Buttons that answer to the pointer and to the keyboard."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.art.lettering import width_of
from engine.art.palette import ACCENT, INK, RAISED, TEXT, WHITE
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import STEPS, Action, Click
from engine.shell.render.easing import approach
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text
from engine.shell.widgets.screen import Screen


@dataclass
class Button:
    """Something to choose. With `face` it draws itself; otherwise it shows its label and icon."""

    rect: Rect
    choose: Callable[[], object]
    label: str = ""
    icon: str = ""
    primary: bool = False
    face: Callable[[Painter, Rect], None] | None = None
    tip: str = ""
    enabled: Callable[[], bool] = lambda: True
    lift: float = 0.0


class Menu(Screen):
    """A set of buttons, one of which may have the focus."""

    def __init__(self, audio: Audio, buttons: Iterable[Button] = (), focus: int | None = 0) -> None:
        self.audio = audio
        self.buttons = list(buttons)
        self.focus = focus
        self._sticky = focus is not None
        self._pressed: Button | None = None

    @property
    def focused(self) -> Button | None:
        """The button that Enter would choose."""
        return self.buttons[self.focus] if self.focus is not None and self.focus < len(self.buttons) else None

    def at(self, point: Point) -> Button | None:
        """The topmost button under a point."""
        return next((button for button in reversed(self.buttons) if button.rect.holds(point)), None)

    def update(self, seconds: float) -> None:
        focused = self.focused
        for button in self.buttons:
            goal = -0.6 if button is self._pressed else float(button is focused)
            button.lift = approach(button.lift, goal, 22, seconds)

    def draw(self, painter: Painter) -> None:
        for button in self.buttons:
            rect = button.rect.moved(0, -3 * button.lift)
            alpha = 1.0 if button.enabled() else 0.45
            if button is self.focused and alpha == 1:
                rounded(painter, rect.grown(4), TEXT if button.primary else ACCENT, 20, line=3)
            if button.face:
                button.face(painter, rect)
                continue
            slab(painter, rect, ACCENT if button.primary else RAISED, alpha=alpha)
            colour, icon = INK if button.primary else TEXT, 24 * bool(button.icon)
            room = rect.width - icon - 28
            words = min(room, width_of(button.label, "title", 21)) + 8 * bool(icon) if button.label else 0
            left = rect.x - (icon + words) / 2
            if icon:
                painter.put(painter.sprite(button.icon, 24), left + 12, rect.y - 1, alpha=alpha, colour=colour)
            text(painter, button.label, left + icon + words, rect.y - 1, 21, colour, "title", "right", room, alpha)
        if (focused := self.focused) and focused.tip:
            width = width_of(focused.tip, "bold", 14) + 20
            tip = Rect(min(focused.rect.x - width / 2, 1272 - width), focused.rect.bottom + 10, width, 26)
            rounded(painter, tip, INK, 9, 0.92)
            text(painter, focused.tip, tip.x, tip.y, 14, WHITE, "bold")

    def point(self, at: Point) -> None:
        if button := self.at(at):
            self._move_focus(button)
        elif not self._sticky:
            self.focus = None

    def press(self, at: Point, click: Click) -> None:
        self.point(at)
        self._pressed = self.at(at) if click == "left" else None

    def release(self, at: Point, click: Click) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed is self.at(at):
            self._choose(pressed)

    def act(self, action: Action) -> None:
        if (focused := self.focused) is None:
            return
        if action == "confirm":
            self._choose(focused)
        elif action == "other":
            self._move_focus(self.buttons[((self.focus or 0) + 1) % len(self.buttons)])
        elif action in STEPS:
            across, down = STEPS[action]

            def cost(button: Button) -> tuple[bool, float]:
                dx, dy = button.rect.x - focused.rect.x, button.rect.y - focused.rect.y
                ahead, aside = dx * across + dy * down, abs(dx * down + dy * across)
                # With nothing ahead, the focus wraps round to the farthest button behind.
                return ahead <= 1, ahead + 3 * aside

            self._move_focus(min(self.buttons, key=cost))

    def _move_focus(self, button: Button) -> None:
        if button is not self.focused:
            self.focus = next(index for index, other in enumerate(self.buttons) if other is button)
            self.audio.play("focus")

    def _choose(self, button: Button) -> None:
        if button.enabled():
            self.audio.play("choose")
            button.choose()
