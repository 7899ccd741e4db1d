"""What shows a move before it is made: arrows round the frame, routes, and the ring round a centre."""

from math import atan2, sin

from engine.art.palette import ACCENT, GOOD, INK, TEXT, WHITE, Colour
from engine.games.monsters.rules.move_patterns import Cell, Move
from engine.games.monsters.view.input import Hand
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from engine.shell.render.square_grid import Squares
from schemas import monsters

BORDER = 40


class Guides:
    """Draws over the board."""

    def __init__(self, squares: Squares, theme: monsters.Theme, hand: Hand) -> None:
        self.squares, self.theme, self.hand = squares, theme, hand

    def middle(self, spot: Cell) -> Point:
        """Where a spot is. The ring's spots are on the cabinet's border."""
        (x, y), rect, edge = self.squares.middle(*spot), self.squares.rect, BORDER / 2
        return min(rect.right + edge, max(rect.left - edge, x)), min(rect.bottom + edge, max(rect.top - edge, y))

    def spot_at(self, at: Point) -> Cell | None:
        """The spot at a point."""
        row, column = self.squares.nearest(at)
        inside = self.squares.rect.grown(BORDER + 14).holds(at)
        return (min(self.squares.rows, max(-1, row)), min(self.squares.columns, max(-1, column))) if inside else None

    def draw_hand(self, painter: Painter, now: float) -> None:
        """The spots on offer, the cursor, and the move that a click would make."""
        hand, size = self.hand, self.squares.size
        if hand.verb == "shift" and not hand.picked:
            for spot in hand.offers:
                self._arrow(
                    painter, spot, True, ACCENT if spot == hand.cursor else TEXT, 1.3 if spot == hand.cursor else 0.8
                )
        if move := hand.proposal:
            self.draw_move(painter, move, WHITE, now)
        for spot in hand.seconds:
            if self.on_board(spot):
                rounded(painter, self.squares.square(*spot).grown(-2), TEXT, size / 6, 0.7, line=2)
            else:
                scale = 1.35 if spot == hand.cursor else 1 + 0.07 * sin(7 * now)
                self._arrow(painter, spot, hand.verb == "push", ACCENT if spot == hand.cursor else GOOD, scale)
        for marked, colour in ((hand.cursor if hand.cursor in hand.offers else None, TEXT), (hand.picked, ACCENT)):
            if marked and self.on_board(marked):
                rounded(painter, self.squares.square(*marked), colour, size / 6, line=4)
            elif marked and marked == hand.picked:
                self._arrow(painter, marked, True, ACCENT, 1.3)
        if hand.verb == "rotate" and hand.cursor and hand.proposal:
            x, y = self.middle(hand.cursor)
            for side, chosen in ((-1, not hand.clockwise), (1, hand.clockwise)):
                at, scale = (x + side * size * 0.25, y + size * 0.26), 1.15 if chosen else 0.8
                painter.put(painter.sprite("@dot", size * 0.5), *at, scale, alpha=0.85, colour=INK)
                turn = painter.sprite(self.theme.turn, size * 0.42)
                painter.put(turn, *at, scale, colour=ACCENT if chosen else TEXT, across=side)

    def draw_move(self, painter: Painter, move: Move, colour: Colour, now: float) -> None:
        """An arrow from each monster that would move, and a line round those that would turn."""
        frame, size = self.hand.frame, self.squares.size
        with painter.clipped(self.squares.rect.grown(BORDER)):
            if move.way.verb == "rotate":
                rounded(painter, self.squares.square(*move.anchor).grown(size), colour, size / 3, 0.9, line=4)
            hops = [(frame.place(source), frame.place(target)) for source, target in frame.flows(move)]
            if move.way.verb == "shift":
                out = self.hand.spots_of(move)[1]
                hops.append((self.squares.stepped(out, 0, 0), out))
            for source, target in hops:
                if abs(source[0] - target[0]) + abs(source[1] - target[1]) == 1 and (
                    source != move.anchor or move.way.verb != "push"
                ):
                    (x, y), (to_x, to_y) = self.squares.middle(*source), self.squares.middle(*target)
                    share = (0.32 if move.way.verb == "swap" else 0.5) + 0.05 * sin(8 * now)
                    at = x + (to_x - x) * share, y + (to_y - y) * share
                    painter.put(
                        painter.sprite(self.theme.arrow, size * 0.36), *at, 1, atan2(to_y - y, to_x - x), 1, colour
                    )

    def draw_hint(self, painter: Painter, move: Move, now: float) -> None:
        """A move, with its spots lit."""
        self.draw_move(painter, move, GOOD, now)
        for number, spot in enumerate(self.hand.spots_of(move)[: 1 if move.way.verb == "rotate" else 2]):
            if self.on_board(spot):
                rounded(
                    painter, self.squares.square(*spot).grown(2 * sin(6 * now)), GOOD, self.squares.size / 6, line=5
                )
            else:
                self._arrow(painter, spot, number == 0 or move.way.verb == "push", GOOD, 1.25 + 0.15 * sin(6 * now))

    def on_board(self, spot: Cell) -> bool:
        """Whether a spot is a cell, not an arrow's place."""
        return self.squares.stepped(spot, 0, 0) == spot

    def _arrow(self, painter: Painter, spot: Cell, inwards: bool, colour: Colour, scale: float) -> None:
        row, column = self.squares.stepped(spot, 0, 0)
        sign = 1 if inwards else -1
        angle = atan2(sign * (row - spot[0]), sign * (column - spot[1]))
        painter.put(
            painter.sprite(self.theme.arrow, min(36, self.squares.size)), *self.middle(spot), scale, angle, 1, colour
        )
