"""Brood's canvas: cells and gaps, birds, things and stacks of eggs, and the solution step by step."""

from math import atan2, cos, sin
from typing import Any

import dearpygui.dearpygui as dpg

from editor.canvases.canvas import Easel
from editor.canvases.grid import ResizableCanvas
from editor.model.boards.board import Point
from editor.model.boards.brood import CELLS, PIECES, BroodBoard, Piece
from editor.model.boards.brood_legend import facing_in
from editor.model.boards.brood_wins import Flight, Moment, moments_of
from editor.model.boards.grid import CELL
from editor.model.judging import Verdict
from editor.scale import px
from editor.tools.brood import brood_brushes
from editor.tools.grid_toolbox import GridToolbox
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import BUTTON_PADDING, Flow
from engine.core.grids import SIDES, Cell
from engine.core.jobs import Work
from engine.shell.render.easing import lerp
from schemas import brood

_TURF_SIZE = (CELL, CELL * 152 / 128)
_TURF_DROP = 9
_PLAIN_SIZE = (CELL - 4, CELL - 4)
_PLAIN_TURF = look.ink("#7cc45a")
_MARK_SIZE = (64, 64)
_MARK_INKS = {"bird": look.ACCENT, "egg": look.TEXT, "thing": look.DANGER}
_UNUSED_SIZE = (CELL - 8, CELL - 8)

_THING_SIDE = 90
_OWN_COUNTER_SHIFT = 32

_BIRD_SIDE = 84
_BIRD_LIFT = 8
_ARROW_SIZE = (24, 24)
_ARROW_OUT = 42

_EGG_WIDTH = 58
_EGG_HEIGHT = 70
_EGG_PITCH = 46
_EGG_DROP = 30
"""How far down the cell an egg sinks as it shrinks to nothing."""
_EGG_SCALE_UNDER_BIRD = 0.6
_STACK_ROOM = 1.9
_STACK_ENDS = 0.6
"""The room that a stack has, and what its two ends take of it, in eggs of full size."""
_COUNT_ACROSS = 18
_COUNT_DOWN = 26
_COUNT_PIXELS = px(11)
_ARROW_BUTTONS_WIDTH = px(66)
_FLIGHT_ASIDE = 12
"""An arrow keeps to its right, so that a flight back does not hide it."""
_FLIGHT_INSET = 22
_NUMBER_ALONG = 0.4
_MOST_FLIGHTS_AT_ONCE = 14


class BroodCanvas(ResizableCanvas[BroodBoard]):
    """It shows a shortest win as arrows, all at once or step by step. A click then goes back to editing."""

    def __init__(self, easel: Easel) -> None:
        subject = easel.subject
        super().__init__(easel, GridToolbox(BroodBoard(subject), easel.brushes(brood_brushes), easel.kit))
        self._theme = subject.lookup(brood.Theme, self.board.draft.get("theme"))
        self._win = 0
        self._moves_shown: int | None = None
        """None while the level is being edited."""
        self._then: Moment | None = None
        """The step of the win that is being shown."""

    def add_controls(self, flow: Flow) -> None:
        super().add_controls(flow)
        with flow.room("Win 00 of 000", BUTTON_PADDING + _ARROW_BUTTONS_WIDTH):
            self._win_button = dpg.add_button(label="Show the win", callback=on(self._next_win), user_data="next win")
            look.explain(
                self._win_button, "Shows a shortest win as arrows. Press again for the next, if there are more."
            )
            for name, arrow, by in (("step back", dpg.mvDir_Left, -1), ("step on", dpg.mvDir_Right, 1)):
                button = dpg.add_button(arrow=True, direction=arrow, callback=on(self._step, by), user_data=name)
                look.explain(button, "Steps through that win.")

    def take_verdict(self, verdict: Verdict) -> None:
        self.stale |= (verdict.wins, verdict.unused) != (self.verdict.wins, self.verdict.unused)
        super().take_verdict(verdict)

    def takes_a_press(self) -> bool:
        if self._moves_shown is None:
            return True
        self._show(None)
        return False

    def paint(self) -> Work[None, str]:
        self._then = None
        wins = self.verdict.wins
        is_showing = self._moves_shown is not None and self._win < len(wins)
        label = f"Win {self._win + 1} of {len(wins)}" if is_showing else "Show the win"
        dpg.configure_item(self._win_button, label=label, enabled=bool(wins))
        if is_showing and self.subject.level:
            return (yield from self._paint_win(moments_of(self.subject.level, wins[self._win]), self._moves_shown or 0))
        yield from self.paint_cells()
        for cell in self.verdict.unused:
            self.pen.box(self.board.middle(cell), _UNUSED_SIZE, edge=look.ACCENT)
        return "The solution never uses what is outlined in yellow." if self.verdict.unused else ""

    def _paint_win(self, moments: list[Moment], made: int) -> Work[None, str]:
        self._then = moments[made]
        yield from self.paint_cells()
        ahead = moments[made : made + 1] if made else moments[:_MOST_FLIGHTS_AT_ONCE]
        flights = {number: moment.next_flight for number, moment in enumerate(ahead, made + 1) if moment.next_flight}
        middles = {number: self._paint_flight(flight) for number, flight in flights.items()}
        for number, middle in middles.items():
            self._paint_badge(middle, str(number))
        moves = len(moments) - 1
        if made == moves:
            return f"After the last of {moves} moves. Click the board to edit again."
        where = f"After move {made} of {moves}." if made else f"A win in {moves} moves."
        wait = "" if self._then.next_flight else " The next move is to wait."
        return f"{where}{wait} Click the board to edit again."

    def _paint_flight(self, flight: Flight) -> Point:
        """Gives the place for its number."""
        start_x, start_y = self.board.middle(flight.start)
        end_x, end_y = self.board.middle(flight.end)
        angle = atan2(end_y - start_y, end_x - start_x)
        across = cos(angle)
        down = sin(angle)
        tail = (
            start_x + _FLIGHT_INSET * across - _FLIGHT_ASIDE * down,
            start_y + _FLIGHT_INSET * down + _FLIGHT_ASIDE * across,
        )
        head = (
            end_x - _FLIGHT_INSET * across - _FLIGHT_ASIDE * down,
            end_y - _FLIGHT_INSET * down + _FLIGHT_ASIDE * across,
        )
        self.pen.arrow(tail, head, look.ACCENT)
        x, y = (lerp(first, last, _NUMBER_ALONG) for first, last in zip(tail, head, strict=True))
        return x, y

    def paint_cell(self, cell: Cell) -> None:
        self.turn_to_layer(CELLS)
        self._paint_ground(cell)
        self.turn_to_layer(PIECES)
        pieces = (self._then or self.board).pieces.get(cell, [])
        if not self.detailed:  # Thousands of small pictures would cost far more than they show.
            for piece in pieces[:1]:
                self.pen.box(self.board.middle(cell), _MARK_SIZE, fill=_MARK_INKS[piece.type])
            return
        birds = [piece for piece in pieces if piece.type == "bird"]
        eggs = [piece for piece in pieces if piece.type == "egg"]
        things = [piece for piece in pieces if piece.type == "thing"]
        for thing in things:
            self._paint_thing(thing)
        for bird in birds:
            self._paint_bird(bird)
        x, y = self.board.middle(cell)
        scale = min(_EGG_SCALE_UNDER_BIRD if birds or things else 1, _STACK_ROOM / (len(eggs) + _STACK_ENDS))
        for place, egg in enumerate(eggs):
            from_middle = place - (len(eggs) - 1) / 2
            self._paint_egg(egg, (x + from_middle * _EGG_PITCH * scale, y + _EGG_DROP * (1 - scale)), scale)

    def _paint_ground(self, cell: Cell) -> None:
        x, y = self.board.middle(cell)
        then = self._then
        is_turf = cell not in then.gaps if then and then.gaps is not None else self.board.is_turf(cell)
        if not is_turf:
            self.pen.box((x, y), _PLAIN_SIZE, fill=look.INK)
        elif self._theme and self.detailed:
            self.pen.image(self._theme.turf[sum(cell) % 2], (x, y + _TURF_DROP), _TURF_SIZE)
        else:
            self.pen.box((x, y), _PLAIN_SIZE, fill=_PLAIN_TURF)
        if laid := then.cells.get(cell) if then else self.board.laid_in(cell):
            self._paint_kind_of_cell(laid, (x, y))

    def _paint_kind_of_cell(self, laid: dict[str, Any], at: Point) -> None:
        kind = self.subject.lookup(brood.CellKind, laid.get("kind"))
        step = SIDES.get(facing_in(laid))
        if not self.detailed:
            self.pen.box(at, _MARK_SIZE, fill=look.MUTED)
        elif kind and kind.art and step:
            self.pen.image(kind.art, at, (CELL, CELL), angle=atan2(step.down, step.across), tint=kind.tint)
        else:
            self.pen.words(at, str(laid.get("kind")))
        self._paint_own_counters(laid, at)

    def _paint_thing(self, thing: Piece) -> None:
        at = self.board.middle(thing.cell)
        if kind := self.subject.lookup(brood.Thing, thing.kind):
            width = -_THING_SIDE if thing.facing == "west" else _THING_SIDE
            self.pen.image(kind.art, at, (width, _THING_SIDE), pose=thing.facing, tint=kind.tint)
        if "facing" in thing.table:
            self._paint_facing(thing)
        self._paint_own_counters(thing.table, at)

    def _paint_own_counters(self, table: dict[str, Any], at: Point) -> None:
        """The first values that the level gives, such as a portal's channel."""
        counters = table.get("counters")
        if self.detailed and counters and isinstance(counters, dict):
            x, y = at
            self._paint_badge((x + _OWN_COUNTER_SHIFT, y - _OWN_COUNTER_SHIFT), " ".join(map(str, counters.values())))

    def _paint_bird(self, bird: Piece) -> None:
        x, y = self.board.middle(bird.cell)
        if kind := self.subject.lookup(brood.Bird, bird.kind):
            width = -_BIRD_SIDE if bird.facing == "west" else _BIRD_SIDE
            self.pen.image(kind.art, (x, y - _BIRD_LIFT), (width, _BIRD_SIDE), pose=bird.facing, tint=kind.tint)
        self._paint_facing(bird)
        self._paint_own_counters(bird.table, (x, y))

    def _paint_facing(self, piece: Piece) -> None:
        x, y = self.board.middle(piece.cell)
        if self._theme and (step := SIDES.get(piece.facing)):
            at = x + _ARROW_OUT * step.across, y + _ARROW_OUT * step.down
            self.pen.image(self._theme.facing, at, _ARROW_SIZE, angle=atan2(step.down, step.across))

    def _paint_egg(self, egg: Piece, at: Point, scale: float) -> None:
        if kind := self.subject.lookup(brood.Egg, egg.kind):
            self.pen.image(kind.art, at, (_EGG_WIDTH * scale, _EGG_HEIGHT * scale), tint=kind.tint)
        x, y = at
        self._paint_badge((x + _COUNT_ACROSS * scale, y + _COUNT_DOWN * scale), egg.count)

    def _paint_badge(self, at: Point, words: str) -> None:
        self.pen.disc(at, pixels=_COUNT_PIXELS, fill=look.INK, edge=look.TEXT)
        self.pen.words(at, words)

    def _next_win(self) -> None:
        if self._moves_shown is not None and self.verdict.wins:
            self._win = (self._win + 1) % len(self.verdict.wins)
        self._show(0)

    def _step(self, by: int) -> None:
        if self._win < len(self.verdict.wins):
            self._show(max(0, min(len(self.verdict.wins[self._win]), (self._moves_shown or 0) + by)))

    def _show(self, moves: int | None) -> None:
        self._moves_shown = moves
        self.stale = True
