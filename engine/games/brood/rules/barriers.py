"""What stops a piece from going somewhere: gaps, other pieces, and the conditions that bar a cell."""

from typing import Any

from engine.games.brood.rules.meadow import Meadow, Token
from engine.games.brood.rules.tables import Barrier
from engine.rules.world import Frame, Piece, bare_place
from schemas.rules.language import NONE

Journey = dict[str, Any]
"""The facts `direction`, `length` and `cause`."""


def journey(direction: str, length: int, cause: str) -> Journey:
    """The facts of a piece's going somewhere."""
    return {"direction": direction, "length": length, "cause": cause}


APPEARING = journey(NONE, length=0, cause="appear")


def barring(meadow: Meadow, barrier: Barrier | None, place: int, mover: Token, facts: Journey) -> Piece | None:
    """The thing or the cell that forbids a move at a place. A mechanic or the level does so as the bare place."""
    if barrier is None:
        return None
    cell = meadow.cell(place)
    for piece in (meadow.things.get(place), cell):
        holds = barrier.of_kinds.get((piece.layer, piece.kind)) if piece else None
        if holds and holds(Frame(meadow, piece, piece, other=mover, facts=facts)):
            return piece
    for holds in barrier.general:
        ground = cell or bare_place(place)
        if holds(Frame(meadow, ground, ground, other=mover, facts=facts)):
            return bare_place(place)
    return None


def ground_allows(meadow: Meadow, mover: Token, start: int, end: int, facts: Journey) -> bool:
    """Whether a rule or a push may move a piece between two places, if no other piece is in the way."""
    if mover.layer == "cell":
        return True
    if not (meadow.is_turf(end) or _falls(meadow, mover)):
        return False
    board = meadow.board
    is_held = barring(meadow, board.bars_exit, start, mover, facts)
    return not (is_held or barring(meadow, board.bars_entry, end, mover, facts))


def occupants(meadow: Meadow, mover: Token, place: int) -> list[Token]:
    """The pieces with which one cannot share a place."""
    if mover.layer == "egg":
        return []
    if mover.layer == "cell":
        return list(meadow.pieces_at(place, "cell"))
    there = (meadow.bird_at(place), meadow.things.get(place))
    return [piece for piece in there if piece and piece is not mover and clash(meadow, mover, piece)]


def clash(meadow: Meadow, first: Token, second: Token) -> bool:
    """Whether two pieces that stand on cells cannot stand on the same one."""
    if "egg" in (first.layer, second.layer):
        return False
    if first.layer == second.layer:
        return True
    thing = first if first.layer == "thing" else second
    return meadow.board.things[thing.kind].solid


def line_to_push(meadow: Meadow, bird: Token, place: int, direction: str) -> list[tuple[Token, int]] | None:
    """The things that a bird would push by landing, each with where it would go. None if they will not go."""
    board = meadow.board
    thing = meadow.things.get(place)
    line: list[tuple[Token, int]] = []
    if thing is None or not board.things[thing.kind].solid:
        return line
    strength = meadow.number("strength", board.birds[board.bird_number[bird.kind]].strength)
    facts = journey(direction, length=1, cause="push")
    while thing is not None:
        ahead = meadow.geometry.step(thing.place, direction)
        if ahead is None or len(line) >= strength or not board.things[thing.kind].pushable:
            return None
        if ahead in meadow.perches() or not ground_allows(meadow, thing, thing.place, ahead, facts):
            return None
        line.append((thing, ahead))
        thing = meadow.things.get(ahead)
    return line


def has_cradle(meadow: Meadow, kind: int, place: int) -> bool:
    """Whether a chick of a kind can be hatched into a place."""
    if not meadow.is_turf(place) or place in meadow.perches():
        return False
    if not meadow.book.active:
        return True
    chick = Token("bird", meadow.board.bird_refs[kind], place)
    return not (occupants(meadow, chick, place) or barring(meadow, meadow.board.bars_entry, place, chick, APPEARING))


def _falls(meadow: Meadow, mover: Token) -> bool:
    board = meadow.board
    if mover.layer == "bird":
        return board.birds[board.bird_number[mover.kind]].falls
    return mover.layer == "thing" and board.things[mover.kind].falls
