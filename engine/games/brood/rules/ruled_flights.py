"""Where birds may fly in a level that uses the rule language, where things stand about and the ground can change."""

from collections.abc import Iterator
from itertools import islice

from engine.core.grids import STEPS
from engine.core.words import pack_phrase, phrase
from engine.games.brood.rules.barriers import Journey, barring, journey, line_to_push
from engine.games.brood.rules.flight_words import ON_A_BIRD, ON_A_GAP, barred_by, cannot_fly_over
from engine.games.brood.rules.meadow import Meadow, Token
from engine.games.brood.rules.positions import Flight, Nests
from engine.rules.world import Piece
from schemas import brood
from schemas.grids import LARGEST_BOARD


class Airspace:
    """Each `against_…` gives the rule that forbids something, or nothing."""

    def __init__(self, meadow: Meadow, nests: Nests) -> None:
        self._meadow = meadow
        self._board = meadow.board
        self._barred = meadow.board.barred(nests)

    def flights(self) -> Iterator[Flight]:
        """Every legal flight. One that is also a leap comes twice."""
        for number in sorted(self._meadow.perches().values()):
            for target in self.landings(number):
                yield number, target

    def landings(self, number: int) -> Iterator[int]:
        """The cells where one bird may land."""
        meadow = self._meadow
        kind_number, start, _ = meadow.birds[number]
        kind = self._board.birds[kind_number]
        bird = meadow.bird(number)
        if kind.stays_on_eggs and meadow.has_eggs(start):
            return
        for direction in STEPS:
            if direction in kind.directions:
                route = self._route(bird, direction, self.reach(kind))
                yield from list(route)[-1:] if kind.farthest else route
        if not kind.leaps:
            return
        for target in self._board.leaps(kind_number, start):
            if not self.against_landing(bird, target, journey(*meadow.geometry.way(start, target), cause="flight")):
                yield target

    def reach(self, kind: brood.Bird) -> int:
        """The most cells that a kind of bird flies now."""
        return self._meadow.number("reach", kind.reach or LARGEST_BOARD)

    def against_passing(self, bird: Token, place: int, facts: Journey) -> str:
        """Flying over a place."""
        meadow = self._meadow
        other = meadow.perches().get(place)
        if other is not None and (kind := self._board.birds[meadow.birds[other].kind]).blocks:
            return cannot_fly_over(kind)
        if piece := barring(meadow, self._board.bars_flight, place, bird, facts):
            return phrase("{piece} will not let it fly over", piece=self._name(piece))
        return ""

    def against_landing(self, bird: Token, place: int, facts: Journey) -> str:
        """Leaving its cell for a place."""
        meadow = self._meadow
        board = self._board
        if not meadow.is_turf(place):
            return ON_A_GAP
        if place in meadow.perches():
            return ON_A_BIRD
        if place in self._barred:
            return barred_by(board.eggs[self._barred[place]])
        if piece := barring(meadow, board.bars_exit, bird.place, bird, facts):
            return phrase("{piece} will not let it go that way", piece=self._name(piece))
        if piece := barring(meadow, board.bars_entry, place, bird, facts):
            return phrase("{piece} will not let it land there", piece=self._name(piece))
        if place in meadow.things and line_to_push(meadow, bird, place, facts["direction"]) is None:
            thing = meadow.things[place]
            if board.things[thing.kind].pushable:
                return phrase("{piece} cannot be pushed that way", piece=self._name(thing))
            return phrase("{piece} is in the way", piece=self._name(thing))
        return ""

    def _route(self, bird: Token, direction: str, reach: int) -> Iterator[int]:
        places = list(islice(self._meadow.geometry.ray(bird.place, direction), reach))
        is_asked_afresh = self._board.bars_flight is not None and "length" in self._board.book.reads
        for length, place in enumerate(places, start=1):
            facts = journey(direction, length, cause="flight")
            # A barrier that reads `length` may stop one flight over a cell, and let a longer one by.
            passed = places[: length - 1] if is_asked_afresh else places[max(0, length - 2) : length - 1]
            if any(self.against_passing(bird, over, facts) for over in passed):
                if not is_asked_afresh:
                    return
            elif not self.against_landing(bird, place, facts):
                yield place

    def _name(self, piece: Piece) -> str:
        if not piece.layer:
            return phrase("a rule of this level")
        kinds = self._board.things if piece.layer == "thing" else self._board.cell_kinds
        return phrase("the {kind}", kind=pack_phrase(kinds[piece.kind].title, lower=True))
