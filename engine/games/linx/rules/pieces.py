"""Handles on balls, shots, held balls and props, which follow them while rules run."""

from collections.abc import Callable

from engine.games.linx.rules.places import InFlight, InShooter, OnPath, Place, Spot
from engine.games.linx.rules.state import Ball, Held, Prop, Shot, State
from schemas.linx_language import BALL_LAYER, HELD_LAYER, PROP_LAYER, SHOT_LAYER

Thing = Ball | Held | Prop
"""What has a kind, and counters of its own."""


class LinxPiece:
    """A handle on one thing. A shot's handle goes on as that of a ball, once it has landed."""

    __slots__ = ("_pieces", "last_place", "layer", "shot", "thing")

    def __init__(self, pieces: "Pieces", thing: Thing, *, layer: str, place: Place) -> None:
        self._pieces = pieces
        self.thing = thing
        self.layer = layer
        self.last_place = place
        self.shot: Shot | None = None

    @property
    def kind(self) -> str:
        """Its `pack:name`."""
        return self.thing.kind

    @property
    def place(self) -> Place:
        """Where it is, or last was."""
        self.last_place = self._pieces.place_of(self) or self.last_place
        return self.last_place

    @property
    def gone(self) -> bool:
        """A ball that has rolled back into home is out of reach, and so counts as gone."""
        return self._pieces.place_of(self) is None


class Pieces:
    """Gives the one handle on each thing. Whoever moves the string's balls calls `string_changed`."""

    def __init__(self, state: State, charge: Callable[[int], None]) -> None:
        self._state = state
        self._charge = charge
        self._handles: dict[int, LinxPiece] = {}
        self._ball_places: dict[int, tuple[int, float]] | None = None

    def string_changed(self) -> None:
        """Forgets where the balls were."""
        self._ball_places = None

    def of_ball(self, ball: Ball, place: OnPath) -> LinxPiece:
        """A ball that is at this place, or has just gone from it."""
        return self._handle(ball, BALL_LAYER, place)

    def of_prop(self, prop: Prop) -> LinxPiece:
        """A prop."""
        return self._handle(prop, PROP_LAYER, Spot(prop.x, prop.y))

    def of_shot(self, shot: Shot) -> LinxPiece:
        """A ball in flight."""
        piece = self._handle(shot.ball, SHOT_LAYER, _in_flight(shot))
        piece.shot = shot
        return piece

    def of_held(self, index: int) -> LinxPiece:
        """The loaded ball, 0, or the next."""
        return self._handle(self._state.held[index], HELD_LAYER, InShooter(index))

    def in_layer(self, layer: str, kind: str | None = None) -> list[LinxPiece]:
        """All of a layer, or those of one kind. Balls come path by path, lead first."""
        state = self._state
        if layer == BALL_LAYER:
            return [
                self.of_ball(ball, OnPath(path, along))
                for path, track in enumerate(state.tracks)
                for ball, along in track.on_field()
                if kind in (None, ball.kind)
            ]
        if layer == PROP_LAYER:
            return [self.of_prop(prop) for prop in state.props if kind in (None, prop.kind)]
        if layer == SHOT_LAYER:
            return [self.of_shot(shot) for shot in state.shots if kind in (None, shot.ball.kind)]
        return [self.of_held(index) for index, held in enumerate(state.held) if kind in (None, held.kind)]

    def place_of(self, piece: LinxPiece) -> Place | None:
        """Where a piece is, unless it has gone."""
        state = self._state
        thing = piece.thing
        if isinstance(thing, Prop):
            self._charge(len(state.props))
            return Spot(thing.x, thing.y) if thing in state.props else None
        if isinstance(thing, Held):
            return next((InShooter(index) for index, held in enumerate(state.held) if held is thing), None)
        if piece.layer == SHOT_LAYER:
            return next((_in_flight(shot) for shot in state.shots if shot.ball is thing), None)
        found = self._places_of_balls().get(thing.id)
        return OnPath(*found) if found else None

    def _places_of_balls(self) -> dict[int, tuple[int, float]]:
        if self._ball_places is None:
            self._ball_places = self._state.ball_places()
            self._charge(len(self._ball_places))
        return self._ball_places

    def _handle(self, thing: Thing, layer: str, place: Place) -> LinxPiece:
        piece = self._handles.get(id(thing))
        if piece is None:
            piece = LinxPiece(self, thing, layer=layer, place=place)
            self._handles[id(thing)] = piece
        piece.layer = layer
        piece.last_place = place
        return piece


def _in_flight(shot: Shot) -> InFlight:
    return InFlight(shot.ball.id, at=(shot.x, shot.y), heading=(shot.dx, shot.dy))
