"""How pieces of Brood come, change, move and go, and the triggers that each of those sets off."""

from collections.abc import Sequence
from itertools import combinations
from typing import cast

from engine.games.brood.rules.barriers import APPEARING, Journey, clash, ground_allows, journey, occupants
from engine.games.brood.rules.beats import Motion
from engine.games.brood.rules.meadow import Meadow, Token
from engine.games.brood.rules.positions import EAST
from engine.rules.world import Frame, Piece, bare_place
from schemas.rules.language import NONE

FULLEST_NEST = 256
"""Nothing is laid on a stack this high, or eggs that lay eggs would double at every turn."""
MOST_BIRDS = 10_000
"""Those that have gone keep their numbers, so rules that make birds without end are stopped as a loop is."""
_HIGHEST_HEAP = 4096
"""Eggs that rules heap higher than this are lost."""

_FROM_THE_TOP = ("bird", "thing", "egg", "cell")
_UNDERFOOT = _FROM_THE_TOP[1:]
_RIDERS = _FROM_THE_TOP[:-1]
_CLEARING = journey(NONE, length=0, cause="clear")

Moves = Sequence[tuple[Token, int]]
"""Pieces, each with the place that it goes to."""


class BroodWorld(Meadow):
    """Each change is made whole before any trigger runs, so rules never see two birds in a cell, or one on a gap."""

    carried: Sequence[Token] = ()
    """The eggs that the bird which is taking off has picked up."""

    def remove(self, pieces: Sequence[Piece], *, quietly: bool) -> None:
        tokens = cast(Sequence[Token], pieces)
        holes = [token.place for token in tokens if token.layer == "cell"]
        self._take_out(tokens)
        fallen = [rider for place in holes for layer in _RIDERS for rider in self.pieces_at(place, layer)]
        self._take_out(fallen)
        self._note_removal([*tokens, *fallen])
        if not quietly:
            self.cleared(tokens)
        self._fell(fallen)

    def become(self, piece: Piece, kind: str) -> None:
        token = cast(Token, piece)
        token.kind = kind
        token.own = ()
        if token.layer == "bird":
            self.store(token)
        self.note("changed", token, token.place)

    def spawn(self, place: int, *, layer: str, kind: str) -> None:
        if layer == "egg":
            self.lay(place, kind, turns=1, bird=None)
            return
        token = Token(layer, kind, place)
        if occupants(self, token, place) or not (layer == "cell" or self.is_turf(place)):
            return
        if layer == "bird":
            token = self.bird(self.add_bird(self.board.bird_number[kind], place, EAST))
        else:
            self._put(token, place)
        self.note("appeared", token, place, motions=[Motion(layer, place, place)])
        self.appeared(token)

    def move(self, piece: Piece, place: int, *, direction: str) -> bool:
        token = cast(Token, piece)
        _, length = self.geometry.way(token.place, place)
        facts = journey(direction, length, cause="jump" if direction == NONE else "step")
        if not ground_allows(self, token, token.place, place, facts):
            return False
        if blockers := occupants(self, token, place):
            if direction != NONE and token.layer != "cell":
                self.hit(blockers, token, facts)
            return False
        if token.layer == "cell":
            riders = [rider for layer in _RIDERS for rider in self.pieces_at(token.place, layer)]
            self.shift([(moved, place) for moved in (token, *riders)])
        else:
            self.settle(self.shift([(token, place)]), facts)
        return True

    def exchange(self, pieces: Sequence[Piece]) -> None:
        places = [piece.place for piece in pieces]
        ring = zip(pieces, places[1:] + places[:1], strict=True)
        moves = [(cast(Token, piece), place) for piece, place in ring if piece.layer and piece.place != place]
        self.steps_left -= len(pieces)
        if all(piece.layer == "cell" for piece in pieces):
            self.shift(moves)
        elif self._all_fit(moves):
            self.settle(self.shift(moves), journey(NONE, length=0, cause="jump"))

    def in_the_way(self, piece: Piece, place: int) -> Sequence[Piece]:
        return occupants(self, cast(Token, piece), place)

    def may_step(self, piece: Piece, start: int, direction: str) -> bool:
        end = self.geometry.step(start, direction)
        facts = journey(direction, length=1, cause="step")
        return end is not None and ground_allows(self, cast(Token, piece), start, end, facts)

    def lay(self, place: int, kind: str, *, turns: int, bird: Token | None) -> None:
        """Puts a new egg on a cell's stack."""
        if self.is_turf(place) and len(stack := self.eggs_at(place)) < FULLEST_NEST:
            egg = Token("egg", kind, place, turns)
            stack.append(egg)
            self.note("laid", bird, place)
            if self.book.active:
                self.appeared(egg)

    def lift_eggs(self, eggs: Sequence[Token]) -> None:
        """Takes eggs out of their stacks."""
        self.steps_left -= len(eggs)
        for egg in eggs:
            self.stacks[egg.place].remove(egg)
            egg.gone = True

    def put_eggs(self, eggs: Sequence[Token], place: int) -> None:
        """Puts eggs that were lifted after any that lie in a cell."""
        stack = self.eggs_at(place)
        for egg in eggs:
            if len(stack) < _HIGHEST_HEAP or not self.book.active:
                egg.place = place
                egg.gone = False
                stack.append(egg)

    def shift(self, moves: Moves) -> list[tuple[Token, Motion]]:
        """Moves pieces all at once, and sets nothing off."""
        shifted = [(token, Motion(token.layer, token.place, place)) for token, place in moves]
        self._take_out([token for token, _ in moves])
        for token, place in moves:
            self._put(token, place)
        if shifted and self.is_watched:
            first, motion = shifted[0]
            if len(shifted) == 1 and first.layer == "egg":
                self.note("pushed", None, motion.start, to=motion.end, eggs=[first])
            else:
                self.note("moved", first, motion.start, to=motion.end, motions=[motion for _, motion in shifted])
        return shifted

    def settle(self, shifted: Sequence[tuple[Token, Motion]], facts: Journey) -> None:
        """Sets off all that follows from a shift."""
        fallen = self.drop([token for token, _ in shifted])
        self.follow_up(shifted, fallen, facts)

    def drop(self, tokens: Sequence[Token]) -> list[Token]:
        """Takes out those that have come to a gap, and gives them."""
        fallen = [token for token in tokens if not token.gone and not self.is_turf(token.place)]
        if fallen:
            self._take_out(fallen)
            self._note_removal(fallen)
        return fallen

    def follow_up(self, shifted: Sequence[tuple[Token, Motion]], fallen: Sequence[Token], facts: Journey) -> None:
        """The triggers of pieces that have moved, some of which have fallen."""
        for token, motion in shifted:
            if token.layer != "egg":
                self.fire_at("on_leave", motion.start, token, facts)
        self._fell(fallen)
        for token, motion in shifted:
            if token not in fallen:
                self.arrived(token, motion.end, facts)

    def arrived(self, token: Token, place: int, facts: Journey) -> None:
        """The triggers of a piece that has come to a place."""
        if token.layer != "egg":
            self.fire_at("on_enter", place, token, facts)
        if token.place == place and not token.gone:
            self.fire("on_arrive", token, facts)

    def appeared(self, token: Token) -> None:
        """The triggers of a piece that has come into play."""
        if token.layer == "bird" and len(self.birds) > MOST_BIRDS:
            self.run_away(f"making of more than {MOST_BIRDS:,} birds")
        place = token.place
        self.fire("on_appear", token)
        if token.layer in ("bird", "thing"):
            self.fire_at("on_enter", place, token, APPEARING)

    def cleared(self, tokens: Sequence[Token]) -> None:
        """The triggers of pieces that have gone out of play."""
        for token in tokens:
            self.fire("on_clear", token)
            if token.layer in ("bird", "thing"):
                self.fire_at("on_leave", token.place, token, _CLEARING)

    def hit(self, tokens: Sequence[Token], by: Token, facts: Journey) -> None:
        """The triggers of pieces that another has run into."""
        for token in tokens:
            if not token.gone:
                self.fire("on_hit", token, facts, other=by)

    def fire_at(self, trigger: str, place: int, mover: Token, facts: Journey) -> None:
        """Sets a trigger off on all that is at a place, from the top down, and then once on the mechanics and level."""
        book = self.book
        if of_kinds := book.of_kinds.get(trigger):
            layers = _FROM_THE_TOP if trigger == "on_pass" else _UNDERFOOT
            for piece in [piece for layer in layers for piece in self.pieces_at(place, layer)]:
                rule = of_kinds.get((piece.layer, piece.kind))
                has_gone_on = trigger == "on_enter" and (mover.gone or mover.place != place)
                if rule and piece is not mover and not piece.gone and not has_gone_on:
                    self.run(rule, Frame(self, piece, piece, other=mover, facts=facts))
        for rule in book.general.get(trigger, ()):
            ground = self.cell(place) or bare_place(place)
            self.run(rule, Frame(self, ground, ground, other=mover, facts=facts))

    def _fell(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            self.fire("on_fall", token)
            self.fire("on_clear", token)

    def _all_fit(self, moves: Moves) -> bool:
        """Whether pieces that stand on cells can all go to new places at once."""
        movers = {token for token, _ in moves}
        coming: dict[int, list[Token]] = {}
        for token, place in moves:
            if token.layer == "cell" or not self.is_turf(place) or not movers.issuperset(occupants(self, token, place)):
                return False
            if token.layer != "egg":
                coming.setdefault(place, []).append(token)
        return not any(clash(self, *pair) for tokens in coming.values() for pair in combinations(tokens, 2))

    def _take_out(self, tokens: Sequence[Token]) -> None:
        self.steps_left -= len(tokens)
        for token in tokens:
            token.gone = True
            if token.layer == "bird":
                self.store(token)
            elif token.layer == "egg":
                self.stacks[token.place].remove(token)
            elif token.layer == "thing":
                del self.things[token.place]
            else:
                self.set_cell(token.place, None)

    def _put(self, token: Token, place: int) -> None:
        if token.layer == "egg":
            self.put_eggs([token], place)
            return
        token.place = place
        token.gone = False
        if token.layer == "bird":
            self.store(token)
        elif token.layer == "thing":
            self.things[place] = token
        else:
            self.set_cell(place, token)

    def _note_removal(self, tokens: Sequence[Token]) -> None:
        if not self.is_watched:
            return
        others = [token for token in tokens if token.layer != "egg"]
        if others:
            motions = [Motion(token.layer, token.place, token.place) for token in others]
            self.note("removed", others[0], others[0].place, motions=motions)
        for egg in tokens:
            if egg.layer == "egg":
                self.note("broke", None, egg.place, eggs=[egg])
