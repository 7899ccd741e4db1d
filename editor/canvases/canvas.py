"""What all canvases share: each draws a board model, and has controls of its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

import dearpygui.dearpygui as dpg

from editor.canvases.pen import Pen, Viewing
from editor.model.boards.board import Point
from editor.model.judging import Verdict
from editor.model.subject import Subject
from editor.tools.brush import B, Brush
from editor.tools.gestures import Changed
from editor.tools.kit import Kit
from editor.tools.toolbox import Toolbox
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import BUTTON_PADDING, Flow
from engine.core.jobs import Work
from engine.packs.diagnostics import Diagnostic

_FAINT = 0.18


@dataclass(frozen=True, kw_only=True)
class Easel:
    """All that a canvas is made with."""

    subject: Subject
    pen: Pen
    kit: Kit
    viewing: Viewing
    problems: list[Diagnostic]
    """The definition's own."""
    sought: Diagnostic | None = None
    """The one among them that the designer has asked to be shown."""

    def brushes(self, made_by: Callable[[Subject], Iterable[Brush[B]]]) -> list[Brush[B]]:
        """Making them checks every kind of the game, so they are kept for as long as only levels change."""
        game = self.subject.key.name.game
        made_from = [
            (
                [table.data for name, table in pack.tables.items() if name.game == game and name.type != "level"],
                pack.patches,
                len(pack.files),
            )
            for pack in self.subject.catalog.packs.values()
        ]
        if self.viewing.palette[0] != made_from:
            self.viewing.palette = made_from, list(made_by(self.subject))
        return self.viewing.palette[1]


class Canvas(ABC, Generic[B]):
    """It lasts until the next edit, or until one of its settings changes."""

    def __init__(self, easel: Easel, toolbox: Toolbox[B]) -> None:
        self.toolbox = toolbox
        self.board = toolbox.board
        self.subject = easel.subject
        self.pen = easel.pen
        self.settings = easel.viewing.settings
        self.problems = easel.problems
        self.room: Point = (1, 1)
        """Its size on the screen, in pixels."""
        self.stale = True
        """It must be painted again."""
        self.verdict = Verdict("")

    def extent(self) -> Point:
        """How large it is, in the board's units."""
        return self.board.extent()

    @abstractmethod
    def paint(self) -> Work[None, str]:
        """Draws everything, and gives a note to show beneath it."""

    def paint_part(self, changed: Changed) -> None:
        """Draws what a step of a gesture has changed, over what was there."""

    def add_controls(self, flow: Flow) -> None:
        """Builds its own buttons and settings. They keep their places, even when they cannot be used."""

    def take_verdict(self, verdict: Verdict) -> None:
        """Takes what has been found about the level."""
        self.verdict = verdict

    def takes_a_press(self) -> bool:
        """Whether the tools may act now. If not, the press has brought it back to where they may."""
        return True

    def turn_to_layer(self, layer: str) -> None:
        """What is drawn next is in this layer. It is faint if it lies over the one that is worked on."""
        layers = list(self.board.layers)
        chosen = self.toolbox.kit.layer
        is_in_the_way = chosen and layers.index(layer) > layers.index(chosen)
        self.pen.strength = _FAINT if is_in_the_way else 1.0

    def edit(self, change: Callable[[], object]) -> None:
        """Changes the board, as one step that can be undone."""
        change()
        self.commit()

    def commit(self) -> None:
        """Makes what has been done to the board one step."""
        self.stale = True
        self.board.commit()

    def add_button(
        self, flow: Flow, label: str, change: Callable[[], object], *, help: str, enabled: bool = True
    ) -> None:
        """Builds a button that edits the board."""
        with flow.room(label, BUTTON_PADDING):
            look.explain(dpg.add_button(label=label, callback=on(self.edit, change), enabled=enabled), help)
