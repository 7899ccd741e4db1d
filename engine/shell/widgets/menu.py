"""Buttons that answer to the pointer and to the keyboard."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from engine.art.lettering import fitted_line, width_of
from engine.art.palette import ACCENT, INK, RAISED, TEXT, WHITE
from engine.core.grids import ARROWS, Step
from engine.shell.platform.audio import Audio
from engine.shell.platform.controls import Action, Click
from engine.shell.platform.screen import Screen
from engine.shell.render.easing import approach
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import readable, rounded, slab, text

_LIFT_HEIGHT = 3
"""How far a button with the focus rises."""
_PRESSED_LIFT = -0.6
_LIFT_RATE = 22
_DISABLED_ALPHA = 0.45
_ICON_SIZE = 24
_ICON_GAP = 8
_LABEL_SIZE = 21
_SMALL_LABEL_SIZE = 17
_SMALL_PADDING = 6
_PADDING = 14
_TIP_SIZE = 14
_TIP_HEIGHT = 26
_TIP_PADDING = 10
_TIP_RIGHTMOST = WIDTH - 8
_SIDEWAYS_COST = 3
"""When an arrow key moves the focus, a button off to the side counts as this many times as far."""


@dataclass
class Button:
    """Something to choose. With `face` it draws itself; otherwise it shows its label and icon."""

    id: str
    """What tells it from the others in its menu, whatever its label says."""
    rect: Rect
    choose: Callable[[], object]
    _: KW_ONLY
    label: str = ""
    icon: str = ""
    primary: bool = False
    face: Callable[[Painter, Rect], None] | None = None
    tip: str = ""
    enabled: Callable[[], bool] = lambda: True
    is_small: bool = False
    lift: float = 0.0


class Menu(Screen):
    """A set of buttons, one of which may have the focus."""

    def __init__(self, audio: Audio, buttons: Iterable[Button] = (), focus: int | None = 0) -> None:
        self.audio = audio
        self.buttons = list(buttons)
        self.focus = focus
        self._keeps_focus = focus is not None
        self._pressed: Button | None = None

    @property
    def focused(self) -> Button | None:
        """The button that Enter would choose."""
        return self.buttons[self.focus] if self.focus is not None and self.focus < len(self.buttons) else None

    def focus_on(self, button_id: str) -> None:
        """Gives the focus to the button of this id or, if there is none, to the first."""
        ids = [button.id for button in self.buttons]
        self.focus = ids.index(button_id) if button_id in ids else 0

    def at(self, point: Point) -> Button | None:
        """The topmost button under a point."""
        return next((button for button in reversed(self.buttons) if button.rect.holds(point)), None)

    def update(self, seconds: float) -> None:
        focused = self.focused
        for button in self.buttons:
            goal = _PRESSED_LIFT if button is self._pressed else float(button is focused)
            button.lift = approach(button.lift, goal, rate=_LIFT_RATE, seconds=seconds)

    def draw(self, painter: Painter) -> None:
        focused = self.focused
        for button in self.buttons:
            rect = button.rect.moved(across=0, down=-_LIFT_HEIGHT * button.lift)
            if button is focused and button.enabled():
                rounded(painter, rect.grown(4), TEXT if button.primary else ACCENT, radius=20, line=3)
            if button.face:
                button.face(painter, rect)
            else:
                _draw_labelled(painter, button, rect)
        if focused and focused.tip:
            _draw_tip(painter, focused)

    def point(self, at: Point) -> None:
        if button := self.at(at):
            self._move_focus(button)
        elif not self._keeps_focus:
            self.focus = None

    def press(self, at: Point, click: Click) -> None:
        self.point(at)
        self._pressed = self.at(at) if click == "left" else None

    def release(self, at: Point, click: Click) -> None:
        pressed = self._pressed
        self._pressed = None
        if pressed and pressed is self.at(at):
            self._choose(pressed)

    def act(self, action: Action) -> None:
        if (focused := self.focused) is None:
            return
        if action == "confirm":
            self._choose(focused)
        elif action == "other":
            following = ((self.focus or 0) + 1) % len(self.buttons)
            self._move_focus(self.buttons[following])
        elif action in ARROWS:
            self._move_focus(self._neighbour(focused, ARROWS[action]))

    def _neighbour(self, start: Button, step: Step) -> Button:
        """The nearest button in a direction. With none there, the focus wraps round to the farthest behind."""

        def cost(button: Button) -> tuple[bool, float]:
            across = button.rect.x - start.rect.x
            down = button.rect.y - start.rect.y
            ahead = across * step.across + down * step.down
            aside = abs(across * step.down + down * step.across)
            return ahead <= 1, ahead + _SIDEWAYS_COST * aside

        return min(self.buttons, key=cost)

    def _move_focus(self, button: Button) -> None:
        if button is not self.focused:
            self.focus = next(index for index, other in enumerate(self.buttons) if other is button)
            self.audio.play("focus")

    def _choose(self, button: Button) -> None:
        if button.enabled():
            self.audio.play("choose")
            button.choose()


def width_for(label: str, icon: str) -> float:
    """How wide a button must be to show its label at full size."""
    return width_of(label, "title", _LABEL_SIZE) + (_ICON_SIZE if icon else 0) + 2 * _PADDING + 1


def _draw_labelled(painter: Painter, button: Button, rect: Rect) -> None:
    """Its icon and its label stand side by side in its middle."""
    alpha = 1.0 if button.enabled() else _DISABLED_ALPHA
    colour = INK if button.primary else TEXT
    slab(painter, rect, ACCENT if button.primary else RAISED, alpha=alpha)
    icon_width = _ICON_SIZE if button.icon else 0
    full_size, padding = (_SMALL_LABEL_SIZE, _SMALL_PADDING) if button.is_small else (_LABEL_SIZE, _PADDING)
    room = rect.width - icon_width - 2 * padding
    width: float = icon_width
    if button.label:
        gap = _ICON_GAP if button.icon else 0
        label, size = fitted_line(button.label, "title", readable(painter, full_size), room)
        width += gap + width_of(label, "title", size)
    left = rect.x - width / 2
    y = rect.y - 1
    if button.icon:
        painter.put(painter.sprite(button.icon, _ICON_SIZE), left + _ICON_SIZE / 2, y, alpha=alpha, colour=colour)
    text(
        painter,
        button.label,
        left + width,
        y,
        size=full_size,
        colour=colour,
        face="title",
        align="right",
        width=room,
        alpha=alpha,
    )


def _draw_tip(painter: Painter, button: Button) -> None:
    width = width_of(button.tip, "bold", readable(painter, _TIP_SIZE)) + 2 * _TIP_PADDING
    left = min(button.rect.x - width / 2, _TIP_RIGHTMOST - width)
    tip = Rect(left, button.rect.bottom + _TIP_PADDING, width, _TIP_HEIGHT)
    rounded(painter, tip, INK, radius=9, alpha=0.92)
    text(painter, button.tip, tip.x, tip.y, size=_TIP_SIZE, colour=WHITE, face="bold")
