"""What shows a move before it is made: arrows round the frame, routes, and the ring round a centre."""

from collections.abc import Callable
from math import atan2, dist, sin

from engine.art.palette import ACCENT, GOOD, INK, TEXT, WHITE, Colour, rgb
from engine.core.grids import Cell
from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.view.input import MovePicker
from engine.shell.render.easing import lerp
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from engine.shell.render.square_grid import Squares
from schemas import monsters

BORDER = 40
"""The width of the cabinet's border."""
_HINT_COLOUR = rgb("#ff8ae2")
"""Unlike the green of legal moves, and the yellow of the one that is chosen."""

_POINTER_SLACK = 14
"""How far outside the border the pointer still finds an arrow."""

# Arrows on the border. All but the size are scales.
_ARROW_SIZE = 36
_ARROW_RESTING = 0.8
_ARROW_CHOSEN = 1.3
_SECOND_ARROW_CHOSEN = 1.35
_SECOND_ARROW_SWELL = 0.07
_HINT_ARROW = 1.25
_HINT_ARROW_SWELL = 0.15

# Paces, in radians a second.
_SECOND_ARROW_PACE = 7
_ROUTE_PACE = 8
_HINT_PACE = 6

# Lines round cells.
_CORNERS_TO_A_CELL = 6
_SECOND_INSET = 2
_HINT_SWELL = 2

# A route's arrows, and the two signs of turning, in cells.
_ROUTE_ARROW = 0.36
_ROUTE_PLACE = 0.5
_SWAP_ROUTE_PLACE = 0.32
"""A swap's two arrows stop short of the middle, so that they do not meet."""
_ROUTE_SWAY = 0.05
_TURN_SIGN_ASIDE = 0.25
_TURN_SIGN_DROP = 0.26
_TURN_SIGN_DISC = 0.5
_TURN_SIGN_ARROW = 0.42
_TURN_SIGN_CHOSEN = 1.15


class MovePreviews:
    """Draws over the board."""

    def __init__(
        self, squares: Squares, theme: monsters.Theme, picker: MovePicker, flows_of: Callable[[Move], list[Flow]]
    ) -> None:
        self._flows_of = flows_of
        self._squares = squares
        self._theme = theme
        self._picker = picker
        self._grid = picker.grid
        self._corner = squares.size / _CORNERS_TO_A_CELL

    def middle(self, spot: Cell) -> Point:
        """Where a spot is. The ring's spots are on the cabinet's border."""
        x, y = self._squares.middle(*spot)
        rim = self._squares.rect.grown(BORDER / 2)
        return min(rim.right, max(rim.left, x)), min(rim.bottom, max(rim.top, y))

    def spot_at(self, at: Point) -> Cell | None:
        """The spot at a point."""
        squares = self._squares
        if not squares.rect.grown(BORDER + _POINTER_SLACK).holds(at):
            return None
        row, column = squares.nearest(at)
        return min(squares.rows, max(-1, row)), min(squares.columns, max(-1, column))

    def draw_choice(self, painter: Painter, now: float) -> None:
        """The spots on offer, the cursor, and the move that a click would make."""
        picker = self._picker
        proposal = picker.proposal
        if picker.verb == "shift" and not picker.picked:
            self._draw_in_arrows(painter)
        if proposal:
            self._draw_route(painter, proposal, WHITE, now)
        self._draw_second_spots(painter, now)
        self._draw_cursor(painter)
        if proposal and proposal.way.verb == "rotate":
            self._draw_turn_sign(painter, proposal.anchor, clockwise=False)
            self._draw_turn_sign(painter, proposal.anchor, clockwise=True)

    def draw_hint(self, painter: Painter, move: Move, now: float) -> None:
        """A move, with its spots lit."""
        self._draw_route(painter, move, _HINT_COLOUR, now)
        first, second = self._picker.spots_of(move)
        pulse = sin(_HINT_PACE * now)
        for spot in (first,) if move.way.verb == "rotate" else (first, second):
            if self._grid.holds(spot):
                self._outline(painter, self._squares.square(*spot).grown(_HINT_SWELL * pulse), _HINT_COLOUR, line=5)
            else:
                inwards = spot == first or move.way.verb == "push"
                self._draw_arrow(painter, spot, _HINT_COLOUR, _HINT_ARROW + _HINT_ARROW_SWELL * pulse, inwards=inwards)

    def _draw_in_arrows(self, painter: Painter) -> None:
        for spot in self._picker.offers:
            if spot == self._picker.cursor:
                self._draw_arrow(painter, spot, ACCENT, _ARROW_CHOSEN, inwards=True)
            else:
                self._draw_arrow(painter, spot, TEXT, _ARROW_RESTING, inwards=True)

    def _draw_second_spots(self, painter: Painter, now: float) -> None:
        picker = self._picker
        inwards = picker.verb == "push"
        for spot in picker.second_spots:
            if self._grid.holds(spot):
                self._outline(painter, self._squares.square(*spot).grown(-_SECOND_INSET), TEXT, line=2, alpha=0.7)
            elif spot == picker.cursor:
                self._draw_arrow(painter, spot, ACCENT, _SECOND_ARROW_CHOSEN, inwards=inwards)
            else:
                scale = 1 + _SECOND_ARROW_SWELL * sin(_SECOND_ARROW_PACE * now)
                self._draw_arrow(painter, spot, GOOD, scale, inwards=inwards)

    def _draw_cursor(self, painter: Painter) -> None:
        cursor = self._picker.cursor
        picked = self._picker.picked
        if cursor and cursor in self._picker.offers and self._grid.holds(cursor):
            self._outline(painter, self._squares.square(*cursor), TEXT, line=4)
        if picked and self._grid.holds(picked):
            self._outline(painter, self._squares.square(*picked), ACCENT, line=4)
        elif picked:
            self._draw_arrow(painter, picked, ACCENT, _ARROW_CHOSEN, inwards=True)

    def _draw_turn_sign(self, painter: Painter, centre: Cell, *, clockwise: bool) -> None:
        size = self._squares.size
        side = 1 if clockwise else -1
        chosen = clockwise == self._picker.clockwise
        scale = _TURN_SIGN_CHOSEN if chosen else _ARROW_RESTING
        x, y = self.middle(centre)
        x += side * size * _TURN_SIGN_ASIDE
        y += size * _TURN_SIGN_DROP
        painter.put(painter.sprite("@dot", size * _TURN_SIGN_DISC), x, y, scale=scale, alpha=0.85, colour=INK)
        arrow = painter.sprite(self._theme.turn, size * _TURN_SIGN_ARROW)
        painter.put(arrow, x, y, scale=scale, colour=ACCENT if chosen else TEXT, across=side)

    def _draw_route(self, painter: Painter, move: Move, colour: Colour, now: float) -> None:
        """An arrow from each monster that would move, and a line round those that would turn."""
        squares = self._squares
        place = _SWAP_ROUTE_PLACE if move.way.verb == "swap" else _ROUTE_PLACE
        share = place + _ROUTE_SWAY * sin(_ROUTE_PACE * now)
        with painter.clipped(squares.rect.grown(BORDER)):
            if move.way.verb == "rotate":
                ring = squares.square(*move.anchor).grown(squares.size)
                rounded(painter, ring, colour, radius=2 * self._corner, alpha=0.9, line=4)
            for source, target in self._single_steps(move):
                x, y = squares.middle(*source)
                to_x, to_y = squares.middle(*target)
                arrow = painter.sprite(self._theme.arrow, squares.size * _ROUTE_ARROW)
                angle = atan2(to_y - y, to_x - x)
                part = share / dist(source, target)  # It may be about to pass over something.
                painter.put(arrow, lerp(x, to_x, part), lerp(y, to_y, part), angle=angle, colour=colour)

    def _single_steps(self, move: Move) -> list[tuple[Cell, Cell]]:
        """From where and to where monsters would slide. One that is picked out for a push does not slide."""
        grid = self._grid
        steps = [(grid.place(source), grid.place(target)) for source, target in self._flows_of(move)]
        if steps and move.way.verb == "shift":
            _, out = self._picker.spots_of(move)
            steps.append((self._nearest_cell(out), out))
        picked_out = move.anchor if move.way.verb == "push" else None
        return [(source, target) for source, target in steps if source not in (picked_out, target)]

    def _outline(self, painter: Painter, rect: Rect, colour: Colour, *, line: float, alpha: float = 1.0) -> None:
        rounded(painter, rect, colour, radius=self._corner, alpha=alpha, line=line)

    def _draw_arrow(self, painter: Painter, spot: Cell, colour: Colour, scale: float, *, inwards: bool) -> None:
        cell = self._nearest_cell(spot)
        row, column = spot if inwards else cell
        to_row, to_column = cell if inwards else spot
        arrow = painter.sprite(self._theme.arrow, min(_ARROW_SIZE, self._squares.size))
        angle = atan2(to_row - row, to_column - column)
        painter.put(arrow, *self.middle(spot), scale=scale, angle=angle, colour=colour)

    def _nearest_cell(self, spot: Cell) -> Cell:
        row, column = spot
        return min(self._squares.rows - 1, max(0, row)), min(self._squares.columns - 1, max(0, column))
