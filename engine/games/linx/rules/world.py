"""A game of Linx as its rules see it, for one move or one tick."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, cast

from engine.games.linx.rules import string_edits
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.events import (
    Cleared,
    LinxEvent,
    Made,
    PropChanged,
    PropRemoved,
    Recoloured,
    Reloaded,
    RemovedBall,
    Shifted,
    Triggered,
    Vanished,
)
from engine.games.linx.rules.facts import ALONG, LEVEL_FACTS, NO_RUN, Facts, piece_fact
from engine.games.linx.rules.pieces import LinxPiece, Pieces
from engine.games.linx.rules.places import SAME_PLACE, SIGNS, InFlight, InShooter, OnPath, Place, Spot, StringGeometry
from engine.games.linx.rules.shooter import restock
from engine.games.linx.rules.state import TOUCH, Ball, Held, Prop, Shot, State
from engine.rules.world import Piece, Value, World
from schemas.linx import BALL, MOST_BALLS, MOST_PROPS
from schemas.linx_language import BALL_LAYER, HELD_LAYER, PROP_LAYER, SHOT_LAYER

_REMOVING = ("blast", "clear-colour", "remove")
_LOOKS_IN_A_STEP = 8
_OVER = 0.6 * BALL
"""A ball is at a spot on the field if its middle is this near."""


class LinxWorld(World):
    """It changes the state in place, and notes what happened in `happened`."""

    def __init__(self, board: Board, state: State) -> None:
        self.happened: list[LinxEvent] = []
        super().__init__(board.book, state.rules, self.happened)
        self.board = board
        self.state = state
        self.removed = 0
        """How many balls have gone from the string."""
        self.spent: list[Shot] = []
        """Shots that rules have removed, and whose moves have yet to end."""
        self.needs_restock = False
        self._handles: Pieces | None = None

    @cached_property
    def geometry(self) -> StringGeometry:  # type: ignore[override]
        """Most ticks need none."""
        return StringGeometry(self.board, self.state, self.charge)

    @property
    def handles(self) -> Pieces:
        """The one handle on each piece."""
        if self._handles is None:
            self._handles = Pieces(self.state, self.charge)
        return self._handles

    def charge(self, looks: int) -> None:
        """Counts a search through so many things towards the limit on one move."""
        self.steps_left -= looks // _LOOKS_IN_A_STEP

    def string_changed(self) -> None:
        """Balls have moved, come or gone."""
        if self._handles:
            self._handles.string_changed()

    def pieces(self, layer: str) -> Sequence[LinxPiece]:
        return self.handles.in_layer(layer)

    def pieces_of(self, layer: str, kind: str) -> Sequence[LinxPiece]:
        self.charge(self._field_count() if layer == BALL_LAYER else len(self.state.props))
        return self.handles.in_layer(layer, kind)

    def count(self, *, layer: str, kind: str | None) -> int:
        """Balls that are still to enter count too, or a goal of none left would be met before they came."""
        if layer == BALL_LAYER:
            kinds = [ball.kind for track in self.state.tracks for ball in track.balls()]
        elif layer == PROP_LAYER:
            kinds = [prop.kind for prop in self.state.props]
        else:
            kinds = [piece.kind for piece in self.pieces(layer)]
        self.charge(len(kinds))
        return len(kinds) if kind is None else kinds.count(kind)

    def pieces_at(self, place: Place, layer: str) -> Sequence[LinxPiece]:
        if layer == BALL_LAYER and isinstance(place, OnPath):
            found = self.state.tracks[place.path].near(place.along, SAME_PLACE)
            if found is None:
                return ()
            section, index = found
            return [self.handles.of_ball(section.balls[index], OnPath(place.path, section.place(index)))]
        if isinstance(place, InFlight | InShooter) and layer != PROP_LAYER:
            return [] if layer == BALL_LAYER else [piece for piece in self.pieces(layer) if piece.last_place == place]
        return self._over(self.geometry.on_field(place), layer)

    def own(self, piece: Piece) -> tuple[int, ...]:
        return cast(LinxPiece, piece).thing.own

    def set_own(self, piece: Piece, values: tuple[int, ...]) -> None:
        cast(LinxPiece, piece).thing.own = values

    def done(self) -> bool:
        colours = self.board.colours
        for track in self.state.tracks:
            for section in track.sections:
                for ball in section.balls:
                    if ball.kind in colours:
                        return False
                self.charge(len(section.balls))
        return True

    def progress(self) -> float:
        return 1.0 if self.done() else max(0.0, 1 - self.state.ball_count / max(1, self.board.ball_count))

    def score(self) -> float:
        return self.state.score

    def add_points(self, points: int) -> None:
        self.state.score += points

    def level_fact(self, name: str) -> Value:
        return LEVEL_FACTS[name](self.board, self.state)

    def piece_fact(self, piece: Piece, name: str) -> Value | None:
        return piece_fact(self.board, self.geometry, piece, name)

    def in_the_way(self, piece: Piece, place: Place) -> Sequence[Piece]:
        """Props and shots pass over one another."""
        return self.pieces_at(place, BALL_LAYER) if piece.layer == BALL_LAYER else ()

    def remove(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        going = cast(Sequence[LinxPiece], pieces)
        points = {piece: self.geometry.on_field(piece.place) for piece in going}
        balls = [piece for piece in going if piece.layer == BALL_LAYER]
        self._cut_out(balls)
        for piece in going:
            if piece.layer != BALL_LAYER:
                self._remove_loose(piece, points[piece])
        removed = tuple(RemovedBall(ball.kind, points[ball]) for ball in balls)
        if removed and quietly:
            self.happened.append(Vanished(removed))
        elif removed:
            gain = len(removed) * int(self.board.number(self.state, "ball_points"))
            self.state.score += gain
            middle = removed[len(removed) // 2].at
            self.happened.append(Cleared(balls=removed, at=middle, points=gain, chain=0, through_gap=False))
        if not quietly:
            neighbours = self.neighbours_of(balls)
            for piece in going:
                self.set_off("on_clear", piece, NO_RUN, involved=going)
            self.hit(neighbours)

    def become(self, piece: Piece, kind: str) -> None:
        thing = cast(LinxPiece, piece).thing
        if isinstance(thing, Held):
            thing.scripted = True
        if thing.kind == kind and not thing.own:
            return
        thing.kind = kind
        thing.own = ()
        self.needs_restock = True
        if isinstance(thing, Held):
            self.happened.append(Reloaded())
        else:
            self.happened.append(PropChanged(thing.id) if isinstance(thing, Prop) else Recoloured((thing.id,)))

    def spawn(self, place: Place, *, layer: str, kind: str) -> None:
        if layer == PROP_LAYER:
            self._spawn_prop(self.geometry.on_field(place), kind)
        elif isinstance(place, InFlight | InShooter):
            for piece in (*self.pieces_at(place, SHOT_LAYER), *self.pieces_at(place, HELD_LAYER)):
                self.become(piece, kind)
        elif on_path := self._as_on_a_path(place):
            self._spawn_ball(on_path, kind)

    def move(self, piece: Piece, place: Place, *, direction: str) -> bool:
        moved = cast(LinxPiece, piece)
        if moved.layer == BALL_LAYER:
            return self._leap(moved, place)
        loose = moved.thing if isinstance(moved.thing, Prop) else moved.shot
        if loose is None:
            return False
        loose.x, loose.y = self.geometry.on_field(place)
        return True

    def shove(self, piece: Piece, by: float, *, push: bool) -> None:
        """Rolls a ball of the string along its path."""
        place = piece.place
        ball = cast(LinxPiece, piece).thing
        if isinstance(place, OnPath) and isinstance(ball, Ball) and not piece.gone:
            with self._shifting():
                string_edits.shove(self.state.tracks[place.path], ball, by, push=push)

    def exchange(self, pieces: Sequence[Piece]) -> None:
        layers = {piece.layer for piece in pieces}
        ring = cast(Sequence[LinxPiece], pieces)
        onward = [*ring[1:], ring[0]]
        if layers == {BALL_LAYER}:
            self._exchange_balls(ring, [piece.place for piece in onward])
        elif layers <= {BALL_LAYER, SHOT_LAYER, HELD_LAYER}:
            for piece, (kind, own) in zip(onward, [(piece.kind, piece.thing.own) for piece in ring], strict=True):
                self.become(piece, kind)
                piece.thing.own = own
        else:
            for piece, place in zip(ring, [piece.place for piece in onward], strict=True):
                if piece.layer and not piece.gone:
                    self.move(piece, place, direction="")

    def set_off(self, trigger: str, piece: LinxPiece, facts: Facts, *, involved: Sequence[Piece] = ()) -> None:
        """Fires `on_clear` or `on_enter`. The view names a special that then takes effect."""
        special = self.board.specials.get(piece.kind) if piece.layer != PROP_LAYER else None
        if special and (effects := getattr(special, trigger)):
            removes = any(effect.do in _REMOVING for effect in effects)
            at = self.geometry.on_field(piece.last_place)
            self.happened.append(Triggered(special=piece.kind, at=at, removes=removes))
        self.fire(trigger, piece, facts, involved=involved)

    def neighbours_of(self, gone: Sequence[LinxPiece]) -> list[tuple[LinxPiece, LinxPiece, str]]:
        """Each ball that touched one which has just gone, with that one and the way from it."""
        if not self.book.listens("on_hit"):
            return []
        emptied = {piece.last_place for piece in gone}
        found: dict[LinxPiece, tuple[LinxPiece, LinxPiece, str]] = {}
        for piece in gone:
            for direction in SIGNS:
                place = self.geometry.step(piece.last_place, direction)
                if place is None or place in emptied:
                    continue
                for neighbour in self.pieces_at(place, BALL_LAYER):
                    found.setdefault(neighbour, (neighbour, piece, direction))
        return list(found.values())

    def hit(self, neighbours: Sequence[tuple[LinxPiece, LinxPiece, str]]) -> None:
        """Fires `on_hit` for the neighbours of a clear that are still there."""
        for neighbour, cleared, direction in neighbours:
            if not neighbour.gone:
                facts: dict[str, Any] = {"cause": "clear", "direction": direction, "through_gap": False, "bounces": 0}
                self.fire("on_hit", neighbour, facts, other=cleared)

    def restock(self) -> None:
        """Fills the shooter, after it or the string has changed."""
        self.needs_restock = False
        before = len(self.state.held)
        restock(self.board, self.state)
        if self.book.listens("on_appear"):
            for piece in self.pieces(HELD_LAYER)[before:]:
                if not piece.gone:
                    self.fire("on_appear", piece, {**ALONG, "cause": "dealt"})

    def room_for_balls(self) -> int:
        """How many more the level can hold."""
        return MOST_BALLS - self.state.ball_count

    def _field_count(self) -> int:
        return sum(section.entered for track in self.state.tracks for section in track.sections)

    def _over(self, point: Point, layer: str) -> list[LinxPiece]:
        """The pieces that cover a point, the nearest first."""
        pieces = self.pieces(layer)
        self.steps_left -= len(pieces) // 2
        away = {piece: distance(point, self.geometry.on_field(piece.last_place)) for piece in pieces}

        def covers(piece: LinxPiece) -> bool:
            return away[piece] <= (self.board.props[piece.kind].size / 2 if layer == PROP_LAYER else _OVER)

        return sorted(filter(covers, pieces), key=away.__getitem__)

    def _as_on_a_path(self, place: Place) -> OnPath | None:
        if isinstance(place, Spot):
            return self.geometry.on_a_path((place.x, place.y), reach=BALL / 2)
        return place if isinstance(place, OnPath) else None

    def _cut_out(self, balls: Sequence[LinxPiece]) -> None:
        if not balls:
            return
        doomed = {cast(Ball, piece.thing).id for piece in balls}
        self.charge(self._field_count())
        for track in self.state.tracks:
            string_edits.cut_out(track, doomed)
        self.removed += len(balls)
        self.needs_restock = True
        self.string_changed()

    def _remove_loose(self, piece: LinxPiece, at: Point) -> None:
        state = self.state
        thing = piece.thing
        if isinstance(thing, Prop):
            state.props = [prop for prop in state.props if prop is not thing]
            self.happened.append(PropRemoved(thing.kind, at))
            return
        if piece.shot:
            state.shots = [shot for shot in state.shots if shot is not piece.shot]
            self.spent.append(piece.shot)
        else:
            state.held = [held for held in state.held if held is not thing]
            self.happened.append(Reloaded())
        self.happened.append(Vanished((RemovedBall(thing.kind, at),)))

    def _spawn_prop(self, at: Point, kind: str) -> None:
        state = self.state
        self.charge(len(state.props))
        is_taken = any(prop.kind == kind and distance((prop.x, prop.y), at) < BALL / 2 for prop in state.props)
        if is_taken or len(state.props) >= MOST_PROPS:
            return
        prop = state.add_prop(kind, at)
        self.happened.append(PropChanged(prop.id))
        self.fire("on_appear", self.handles.of_prop(prop), {**ALONG, "cause": "effect"})

    def _spawn_ball(self, place: OnPath, kind: str) -> None:
        if self.room_for_balls() <= 0:
            return
        ball = self.state.new_ball(kind)
        with self._shifting():
            string_edits.put_in(self.state.tracks[place.path], ball, place.along)
        self.needs_restock = True
        self.happened.append(Made(ball.id, at=self.geometry.on_field(place)))
        self.fire("on_appear", self.handles.of_ball(ball, place), {**ALONG, "cause": "effect"})

    def _leap(self, piece: LinxPiece, place: Place) -> bool:
        """A ball goes to a place on a path, unless another is there."""
        start = cast(OnPath, piece.place)
        ball = cast(Ball, piece.thing)
        end = self._as_on_a_path(place)
        if end is None or self.pieces_at(end, BALL_LAYER):
            return False
        with self._shifting(leaping={ball.id}):
            string_edits.cut_out(self.state.tracks[start.path], {ball.id})
            string_edits.put_in(self.state.tracks[end.path], ball, end.along)
        return True

    def _exchange_balls(self, ring: Sequence[LinxPiece], places: Sequence[Place]) -> None:
        balls = [cast(Ball, piece.thing) for piece in ring]
        with self._shifting(leaping={ball.id for ball in balls}):
            for ball, place in zip(balls, cast(Sequence[OnPath], places), strict=True):
                found = self.state.tracks[place.path].near(place.along, SAME_PLACE)
                assert found is not None
                section, index = found
                section.balls[index] = ball

    @contextmanager
    def _shifting(self, leaping: Collection[int] = ()) -> Iterator[None]:
        """Tells the view how the balls move within this. Those that do not leap roll along their paths."""
        self.charge(self.state.ball_count)
        before = self.state.ball_places()
        yield
        self.string_changed()
        pushed = {}
        for track in self.state.tracks:
            for ball, along in track.on_field():
                _, was = before.get(ball.id, (0, along))
                if ball.id not in leaping and abs(along - was) > TOUCH:
                    pushed[ball.id] = along - was
        self.happened.append(Shifted(pushed=pushed, leapt={ball: self.board.point(*before[ball]) for ball in leaping}))
