"""Trying a selector on a sample board, with the very code that the rules run."""

from math import dist
from typing import Any, NamedTuple

from pydantic import ValidationError

from editor.model.boards.board import Point
from editor.model.boards.reorienting import centre_of
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from engine.core.errors import UserError
from engine.core.game_rules import TICKS
from engine.core.session import Session
from engine.packs.samples import sample_level
from engine.rules.ruled_game import RuledGame
from engine.rules.selecting import compile_selector
from engine.rules.world import Frame, Piece, World, bare_place
from schemas.faults import KeyPath
from schemas.rules.language import DIRECTION, KIND, NONE, ValueType
from schemas.rules.scope import Scope, within
from schemas.rules.selector import Selector

_SECONDS_IN = 3
"""A game with a clock is tried this far in, by when there is something on its field."""
_FORWARD = "east"
_KEYS_OF_AN_AREA = {"area", "offsets", "within", "radius", "direction", "others"}


class Shown(NamedTuple):
    """A piece of the sample. Its place is in widths of a piece."""

    at: Point
    art: str
    tint: str


class Sample(NamedTuple):
    """A board, and what a selector takes on it."""

    title: str
    places: list[Point]
    pieces: list[Shown]
    origin: Point | None
    """The piece that it is looked from, if its trigger has one."""
    lit: list[Point]


def try_selector(subject: Subject, path: KeyPath, *, near: Point | None = None) -> Sample:
    """It looks from what is nearest to a point, or else from a piece of the subject's own kind. Raises a UserError."""
    level = sample_level(subject.catalog, subject.key)
    game = subject.catalog.games[level.game].rules(level)
    slot = Slot(subject.shape).at(subject.data, path)
    if not isinstance(game, RuledGame) or slot is None or slot.scope is None:
        raise UserError("this cannot be tried on a board")
    session = Session(game, level.spec.seed or 0)
    session.run_to(_SECONDS_IN * TICKS if game.realtime else 0)
    world = game.world(session.state)
    point = world.geometry.point
    language = game.book.language
    pieces = [piece for layer in language.layers for piece in world.pieces(layer)]
    pieces.sort(key=lambda piece: piece.layer in language.main_layers)
    places = [point(place) for place in world.geometry.places()]
    origin = _origin(world, pieces, kind=subject.key.ref, near=near) if slot.scope.has_piece else None
    select = compile_selector(_read(subject, path, slot.scope), game.book, places=_is_of_places(subject, path))
    lit = select(_frame(world, origin, slot.scope))
    kinds = [game.book.kinds.get((piece.layer, piece.kind)) for piece in pieces]
    return Sample(
        title=level.spec.title,
        places=places,
        pieces=[
            Shown(point(piece.place), getattr(kind, "art", ""), getattr(kind, "tint", ""))
            for piece, kind in zip(pieces, kinds, strict=True)
        ],
        origin=point(origin.place) if origin else None,
        lit=list(dict.fromkeys(point(piece.place) for piece in lit)),
    )


def _read(subject: Subject, path: KeyPath, scope: Scope) -> Selector:
    try:
        with within(scope):
            return Selector.model_validate(dig(subject.data, path), context=subject.links())
    except ValidationError:
        raise UserError("this selector has a problem") from None


def _is_of_places(subject: Subject, path: KeyPath) -> bool:
    """An area with no filter is shown whole, whatever the sample happens to hold there."""
    written = dig(subject.data, path)
    return not isinstance(written, dict) or written.keys() <= _KEYS_OF_AN_AREA


def _origin(world: World, pieces: list[Piece], *, kind: str, near: Point | None) -> Piece | None:
    point = world.geometry.point
    topmost_first = pieces[::-1]
    if near is not None:
        candidates = [*topmost_first, *map(bare_place, world.geometry.places())]
        return min(candidates, key=lambda piece: dist(point(piece.place), near), default=None)
    main = [piece for piece in topmost_first if piece.layer in world.book.language.main_layers]
    candidates = [piece for piece in pieces if piece.kind == kind] or main or topmost_first
    if not candidates:
        return None
    middle = centre_of(point(piece.place) for piece in pieces)
    return min(candidates, key=lambda piece: dist(point(piece.place), middle))


def _frame(world: World, piece: Piece | None, scope: Scope) -> Frame:
    """A trigger that has not happened: its other piece is a neighbour, and each fact has a plain value."""
    facts = {name: _plain_value(fact.type, scope) for name, fact in scope.trigger.facts.items()}
    if piece is None:
        return Frame(world, facts=facts)
    beside = (other for place in world.geometry.beside(piece.place) for other in world.pieces_at(place, piece.layer))
    other = next(beside, None) if piece.layer else None
    return Frame(world, piece, piece, other=other, involved=[piece], facts=facts)


def _plain_value(value_type: ValueType, scope: Scope) -> Any:
    directions = scope.language.directions
    if value_type == DIRECTION:
        return _FORWARD if _FORWARD in directions else directions[0]
    if value_type == KIND:
        return NONE
    return value_type.words[0] if value_type.words else 1
