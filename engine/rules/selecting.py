"""Compiling a selector into a function that finds its pieces or places."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.rules.expressions import Reader, compile_node, kinds_meant
from engine.rules.geometry import Geometry, Place
from engine.rules.world import Book, Frame, Piece, bare_place
from schemas.rules.expression_tree import Constant, Expression
from schemas.rules.language import NONE
from schemas.rules.selector import Area, Selector
from schemas.rules.values import RELATIVE_DIRECTIONS

Select = Callable[[Frame], list[Piece]]

_ROUNDING = 1e-9
_PIECES_OF_THE_TRIGGER = ("self", "other", "involved")


def compile_amount(amount: Expression | float, book: Book) -> Reader:
    """A function that gives a number, whether it was written as one or as an expression."""
    return compile_node(amount.tree if isinstance(amount, Expression) else Constant(amount), book)


def compile_direction(heading: Expression | None, book: Book) -> Callable[[Frame], str]:
    """A function that gives a direction. With none written, it is the trigger's."""
    tree = Constant("forward") if heading is None else heading.tree
    if not (isinstance(tree, Constant) and tree.value in RELATIVE_DIRECTIONS):
        return compile_node(tree, book)
    way = str(tree.value)
    return lambda frame: frame.world.geometry.turned((frame.facts or {}).get("direction", NONE), way)


def compile_selector(selector: Selector, book: Book, *, places: bool = False) -> Select:
    """With `places`, one that names no kind gives every place of its area, whatever it holds."""
    return _Selection(selector, book, places=places).select


class _Found(NamedTuple):
    piece: Piece
    origin: Piece | None
    """The piece that it was seen from."""


class _Selection:
    def __init__(self, selector: Selector, book: Book, *, places: bool) -> None:
        def optional(amount: Expression | float | None) -> Reader | None:
            return None if amount is None else compile_amount(amount, book)

        self._selector = selector
        self._areas = selector.areas
        self._main_layers = book.language.main_layers
        self._gives_places = selector.empty or (places and not selector.kind)
        self._kinds: dict[str, set[str | None]] = {}
        """For each layer that is looked at, the kinds that are taken. None takes any."""
        for kind in selector.kind or self._main_layers:
            for layer, ref in kinds_meant(kind, book):
                self._kinds.setdefault(layer, set()).add(ref)
        self._origins = compile_selector(selector.origin, book) if selector.origin else None
        self._direction = compile_direction(selector.direction, book)
        self._where = optional(selector.where)
        self._within = optional(selector.within)
        self._radius = optional(selector.radius)
        self._least = optional(selector.least)
        self._nearest = optional(selector.nearest)
        self._sort = optional(selector.sort)
        self._first = optional(selector.first)
        self._random = optional(selector.random)

    def select(self, frame: Frame) -> list[Piece]:
        origins: Iterable[Piece | None] = self._origins(frame) if self._origins else [frame.piece]
        found: dict[object, _Found] = {}
        for origin in origins:
            for piece in self._seen_from(frame, origin):
                found.setdefault(piece if piece.layer else piece.place, _Found(piece, origin))
            if frame.world.steps_left < 0:
                return []
        return [piece for piece, _ in self._narrowed(frame, list(found.values()))]

    def _seen_from(self, frame: Frame, origin: Piece | None) -> Iterator[Piece]:
        passes = self._filter(frame, origin)
        for area in self._areas:
            if area == "connected" and origin is not None:
                yield from self._connected(frame, origin, passes)
            else:
                yield from filter(passes, self._in_area(area, frame, origin))
        if origin is not None:
            yield from filter(passes, self._at(frame, self._further_places(frame, origin)))

    def _further_places(self, frame: Frame, origin: Piece) -> Iterable[Place]:
        """Its offsets or, if nothing else says where to look, all that is in reach."""
        geometry = frame.world.geometry
        if self._selector.offsets:
            places = (geometry.offset(origin.place, down, across) for down, across in self._selector.offsets)
            return (place for place in places if place is not None)
        if self._areas:
            return ()
        reaches = [reach(frame) for reach in (self._within, self._radius) if reach]
        return geometry.near(origin.place, max(0, min(reaches)))

    def _in_area(self, area: Area, frame: Frame, origin: Piece | None) -> Iterable[Piece]:
        world = frame.world
        if area in _PIECES_OF_THE_TRIGGER:
            return self._of_the_trigger(frame, area, origin)
        if area == "all":
            return self._at(frame, world.geometry.places()) if self._gives_places else self._everywhere(frame)
        if origin is None:
            return ()
        if area in ("ahead", "line"):
            direction = self._direction(frame if origin is frame.piece else frame.about(origin))
            return self._at(frame, _along(world.geometry, origin.place, direction, both_ways=area == "line"))
        places = [origin.place] if area == "here" else getattr(world.geometry, area)(origin.place)
        return self._at(frame, places)

    def _of_the_trigger(self, frame: Frame, area: Area, origin: Piece | None) -> Iterable[Piece]:
        given = frame.involved if area == "involved" else [origin if area == "self" else frame.other]
        pieces = [piece for piece in given if piece is not None]
        if self._gives_places:
            return self._at(frame, (piece.place for piece in pieces))
        if not self._selector.kind:
            return pieces
        # A kind of another layer is looked for at their places: the cells under a match, say.
        return (
            found
            for piece in pieces
            for found in ([piece] if piece.layer in self._kinds else self._at(frame, [piece.place]))
            if self._is_wanted(found)
        )

    def _everywhere(self, frame: Frame) -> Iterator[Piece]:
        world = frame.world
        for layer, kinds in self._kinds.items():
            [kind] = kinds if len(kinds) == 1 else [None]
            pieces = world.pieces(layer) if kind is None else world.pieces_of(layer, kind)
            world.steps_left -= len(pieces)
            yield from filter(self._is_wanted, pieces)

    def _at(self, frame: Frame, places: Iterable[Place]) -> Iterator[Piece]:
        world = frame.world
        for place in places:
            world.steps_left -= 1
            if not self._gives_places:
                for layer in self._kinds:
                    yield from filter(self._is_wanted, world.pieces_at(place, layer))
            elif self._is_a_wanted_place(frame, place):
                yield bare_place(place)

    def _is_a_wanted_place(self, frame: Frame, place: Place) -> bool:
        """An empty place may also be asked to hold a kind of another layer, such as a cell."""
        pieces_at = frame.world.pieces_at
        if self._selector.empty and any(pieces_at(place, layer) for layer in self._main_layers):
            return False
        if not self._selector.kind:
            return True
        return any(self._is_wanted(piece) for layer in self._kinds for piece in pieces_at(place, layer))

    def _is_wanted(self, piece: Piece) -> bool:
        kinds = self._kinds.get(piece.layer, ())
        return None in kinds or piece.kind in kinds

    def _connected(self, frame: Frame, origin: Piece, passes: Callable[[Piece], bool]) -> Iterator[Piece]:
        reached = [origin.place]
        seen = {origin.place}
        for place in reached:
            pieces = list(filter(passes, self._at(frame, [place])))
            yield from pieces
            if pieces or place == origin.place:
                beyond = [other for other in frame.world.geometry.beside(place) if other not in seen]
                seen.update(beyond)
                reached += beyond

    def _filter(self, frame: Frame, origin: Piece | None) -> Callable[[Piece], bool]:
        world = frame.world
        geometry = world.geometry
        where = self._where
        leaves_itself_out = self._selector.others
        within = self._within(frame) if self._within else None
        radius = self._radius(frame) if self._radius else None

        def is_in_reach(start: Place, place: Place) -> bool:
            if leaves_itself_out and place == start:
                return False
            if within is not None and geometry.steps_between(start, place) > within:
                return False
            return radius is None or _is_in_radius(geometry, start, place, radius)

        def passes(piece: Piece) -> bool:
            if world.steps_left < 0 or (origin is not None and not is_in_reach(origin.place, piece.place)):
                return False
            return where is None or bool(where(frame.about(piece, selected_by=origin)))

        return passes

    def _narrowed(self, frame: Frame, found: list[_Found]) -> list[_Found]:
        world = frame.world
        sort = self._sort

        def distance(one: _Found) -> float:
            return world.geometry.steps_between(one.origin.place, one.piece.place) if one.origin else 0

        def most(how_many: Reader) -> int:
            return max(0, int(how_many(frame)))

        if self._least and len(found) < self._least(frame):
            return []
        if self._nearest:
            found = sorted(found, key=distance)[: most(self._nearest)]
        if sort:
            found.sort(key=lambda one: sort(frame.about(one.piece, selected_by=one.origin)))
        if self._first:
            found = found[: most(self._first)]
        if self._random and world.rules.chance:
            found = world.rules.chance.shuffled(found)[: most(self._random)]
        return found


def _along(geometry: Geometry, start: Place, direction: str, *, both_ways: bool) -> list[Place]:
    ahead = list(geometry.ray(start, direction))
    if not both_ways:
        return ahead
    behind = list(geometry.ray(start, geometry.turned(direction, "back")))
    return [*reversed(behind), start, *ahead]


def _is_in_radius(geometry: Geometry, start: Place, end: Place, radius: float) -> bool:
    start_x, start_y = geometry.point(start)
    end_x, end_y = geometry.point(end)
    across = end_x - start_x
    down = end_y - start_y
    return radius >= 0 and across * across + down * down <= radius * radius + _ROUNDING
