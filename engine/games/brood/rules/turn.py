"""One turn of Brood: fly, land, brood, and then `on_move`. Play and the solver both run this."""

from collections.abc import Sequence
from itertools import islice

from engine.games.brood.rules.barriers import Journey, has_cradle, journey, line_to_push
from engine.games.brood.rules.meadow import Token
from engine.games.brood.rules.own_effects import BROODING
from engine.games.brood.rules.positions import FACINGS, NOBODY, NOWHERE, AnyPosition, Flight
from engine.games.brood.rules.tables import Tables
from engine.games.brood.rules.world import BroodWorld
from engine.rules import phases
from engine.rules.world import Frame
from schemas.rules.language import NONE

_WAITED = {"direction": NONE, "length": 0, "waited": True}


def take_turn(board: Tables, before: AnyPosition, flight: Flight) -> tuple[AnyPosition, str]:
    """The position after a legal move, and why an effect has lost the game, if one has."""
    turn = Turn(board)
    turn.play(before, flight)
    return turn.position(), turn.rules.reason if turn.rules.verdict == "lost" else ""


class Turn(BroodWorld):
    """One can play turn after turn, each from any position."""

    def play(self, before: AnyPosition, flight: Flight) -> None:
        """Makes a legal move."""
        self.load(before)
        number, target = flight
        if self.book.active:
            self._play_by_the_book(number, target)
            return
        if number != NOBODY:
            bird = self.bird(number)
            self._take_off(bird, facts={})
            self._come_down(bird, target)
            self.fire("on_land", bird)
        self._brood_all(len(before.birds))

    def _play_by_the_book(self, number: int, target: int) -> None:
        brooders = len(self.birds)
        bird = None
        facts = _WAITED
        phases.begin_move(self.book, self.rules)
        if number != NOBODY:
            bird = self.bird(number)
            direction, length = self.geometry.way(bird.place, target)
            facts = {"direction": direction, "length": length, "waited": False}
            self._fly(bird, target, journey(direction, length, cause="flight"))
        self._brood_all(brooders)
        phases.end_move(self, bird, facts)

    def _fly(self, bird: Token, target: int, facts: Journey) -> None:
        start = bird.place
        self._take_off(bird, facts)
        is_still_bound = not bird.gone and bird.place == start and target not in self.perches()
        line = line_to_push(self, bird, target, facts["direction"]) if is_still_bound else None
        if line is None:  # Its own taking off has stopped it.
            self._put_down_carried(bird.place)
            return
        carried = self.carried
        self._come_down(bird, target)
        pushed = self.shift(line) if line else []
        fallen = self.drop([bird, *(thing for thing, _ in line)])
        self.fire_at("on_leave", start, bird, facts)
        self._pass_over(bird, start, facts)
        if pushed or fallen:
            push = journey(facts["direction"], length=1, cause="push")
            self.hit([thing for thing, _ in line], bird, push)
            self.follow_up(pushed, fallen, push)
        if bird not in fallen:
            for token in (bird, *carried):
                self.arrived(token, target, facts)
        if not bird.gone:
            self.fire("on_land", bird, facts)

    def _take_off(self, bird: Token, facts: Journey) -> None:
        rules = self.book.of_kinds.get("on_leave")
        if rules and (rule := rules.get(("bird", bird.kind))):
            self.run(rule, Frame(self, bird, bird, facts=facts))

    def _come_down(self, bird: Token, target: int) -> None:
        start = bird.place
        bird.place = target
        self.store(bird)
        carried = self._put_down_carried(target) if self.carried else ()
        if self.events is not None:
            self.note("flew", bird, start, to=target, eggs=carried)

    def _put_down_carried(self, place: int) -> Sequence[Token]:
        carried = self.carried
        self.carried = ()
        if self.is_turf(place):
            self.put_eggs(carried, place)
        return carried

    def _pass_over(self, bird: Token, start: int, facts: Journey) -> None:
        if self.book.listens("on_pass"):
            for place in islice(self.geometry.ray(start, facts["direction"]), facts["length"] - 1):
                self.fire_at("on_pass", place, bird, facts)

    def _brood_all(self, brooders: int) -> None:
        """Chicks that are born in this turn do not brood yet."""
        birds = self.birds
        nests = self.nests
        stacks = self.stacks
        for number in range(brooders):
            cell = birds[number].cell
            if cell in nests or stacks.get(cell):
                self._brood(self.bird(number), cell)

    def _brood(self, bird: Token, cell: int) -> None:
        board = self.board
        for egg in self.eggs_at(cell).copy():  # Eggs that are laid in the meantime are not brooded yet.
            if bird.gone or bird.place != cell:
                return
            is_ignored = board.egg_number[egg.kind] in board.ignored[self.birds[bird.number].kind]
            if is_ignored or egg.gone or egg.place != cell:
                continue
            self._count_down(bird, egg)
            self._fire_brooding("on_brood", bird, egg)
            if egg.turns == 0 and not (egg.gone or bird.gone) and egg.place == bird.place == cell:
                self._hatch(bird, egg)

    def _count_down(self, bird: Token, egg: Token) -> None:
        before = egg.turns
        warmth = self.number("warmth", 1) if self.rules.changes else 1
        egg.turns = before - warmth if before > warmth else 0
        if egg.turns and self.events is not None:
            self.note("brooded", bird, egg.place, eggs=[Token("egg", egg.kind, egg.place, turns=before)])

    def _hatch(self, bird: Token, egg: Token) -> None:
        board = self.board
        kind = board.egg_number[egg.kind]
        if not board.eggs[kind].hatches:
            return
        chick = None
        to = NOWHERE
        if (chick_kind := board.chicks[kind]) is not None:
            to = self.faced(bird)
            if to != NOWHERE:
                self.cradles.append(to)
            if not has_cradle(self, chick_kind, to):
                self.note("blocked", bird, egg.place, to=to, eggs=[egg])
                return
            chick = self.add_bird(chick_kind, to, bird.facing)
        self.stacks[egg.place].remove(egg)
        egg.gone = True
        self.hatched += 1
        if self.events is not None:
            self.note("hatched", bird, egg.place, to=to, eggs=[egg])
        self._fire_brooding("on_hatch", bird, egg)
        if chick is not None and self.book.active and self.birds[chick].cell != NOWHERE:
            self.appeared(self.bird(chick))

    def faced(self, bird: Token) -> int:
        """The turf in front of a bird, or NOWHERE."""
        if not self.book.active:
            return self.board.faced[bird.place][bird.facing]
        place = self.geometry.step(bird.place, FACINGS[bird.facing])
        return place if place is not None and self.is_turf(place) else NOWHERE

    def _fire_brooding(self, trigger: str, bird: Token, egg: Token) -> None:
        """On the egg, on the bird as it was before the egg acted, and then on the mechanics and the level."""
        book = self.book
        if of_kinds := book.of_kinds.get(trigger):
            of_the_bird = of_kinds.get(("bird", bird.kind))
            if of_the_egg := of_kinds.get(("egg", egg.kind)):
                self.run(of_the_egg, Frame(self, egg, egg, other=bird, facts={BROODING: (bird, egg)}))
            if of_the_bird:
                self.run(of_the_bird, Frame(self, bird, bird, other=egg, facts={BROODING: (bird, egg)}))
        for rule in book.general.get(trigger, ()):
            self.run(rule, Frame(self, egg, egg, other=bird, facts={BROODING: (bird, egg)}))
