"""The rules of Monsters, as the engine sees them."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.errors import IllegalMove
from engine.core.game import TICKS, Event, Game, Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_cell, read_choice, read_move, read_whole
from engine.core.streams import Stream
from engine.games.monsters.rules.board import Cabinet
from engine.games.monsters.rules.cascade import cascade
from engine.games.monsters.rules.checks import faults_in
from engine.games.monsters.rules.dealing import deal, draw_next, matching_moves, new_life, take_next
from engine.games.monsters.rules.move_patterns import OPPOSITE, SIDES, Cell, Move, Way
from engine.games.monsters.rules.state import Dealt, Moved, State, look
from schemas.faults import Fault

_FORMS = {"swap": "R,C R,C", "push": "R,C SIDE", "shift": "SIDE N SIDE N", "rotate": "R,C cw|ccw"}


class Monsters(Game[State, Move]):
    """The player moves monsters so that three or more of a kind line up."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.cabinet = Cabinet(level)
        self.frame = self.cabinet.frame
        self.verb = self.cabinet.rules.move.partition("-")[0]
        self.open_ended = self.cabinet.spec.endless

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        cabinet, frame, spec = self.cabinet, self.frame, self.cabinet.spec
        streams = Stream.named(seed, "drops"), Stream.named(seed, "lives")
        state = State([0] * frame.size, [0] * frame.size, *streams, [0] * len(cabinet.kinds), spec.allowance)
        draw_next(cabinet, state)
        for index in frame.ring if frame.has_ring else ():
            state.kinds[index] = state.drop_stream.choice(cabinet.pool)
        ring = bool(spec.full_board)
        for row, refs in enumerate(cabinet.drawing):
            for column, ref in enumerate(refs):
                state.kinds[frame.index(row - ring, column - ring)] = cabinet.number[ref]
        if not cabinet.drawing:
            deal(cabinet, state)
        for index in frame.visible:
            state.lives[index] = new_life(cabinet, state)
        state.deadline = round(TICKS * spec.gauge[0])
        self._judge(state)
        return state

    def parse(self, text: str) -> Move:
        verb, words = read_move(text, {self.verb: _FORMS[self.verb], "wait": "SECONDS"})
        if verb == "shift":
            return self._shift(*words)
        cell = self._cell(words[0])
        if verb == "rotate":
            return Move(Way(verb, read_choice(words[1], ("cw", "ccw"), "way to turn")), cell)
        if verb == "push":
            return Move(Way(verb, read_choice(words[1], SIDES, "side")), cell)
        first, second = sorted((cell, self._cell(words[1])))
        for side in ("east", "south"):
            if (second[0] - first[0], second[1] - first[1]) == SIDES[side]:
                return Move(Way(verb, side), first)
        raise IllegalMove("only two monsters that share a side can swap")

    def apply(self, state: State, move: Move) -> Sequence[Event]:
        cabinet, frame = self.cabinet, self.frame
        if not (flows := frame.flows(move)):
            raise IllegalMove(self._objection(move))
        before, kinds = look(state), self.kinds_after(state, flows)
        runs = frame.runs(kinds)
        if not runs and not self._may_be_false(state):
            return [Moved(flows, move.way.out, before, None)]
        state.kinds, state.moves = kinds, state.moves + 1
        state.allowance -= not runs and cabinet.rules.no_match == "allowance"
        for source, target in flows:
            life = before.lives[source]
            if source in frame.shows:
                state.lives[target] = (
                    life if target in frame.shows or cabinet.rules.timer != "lifetimes" else life - state.clock
                )
            elif target in frame.shows:
                state.lives[target] = life + state.clock if life else new_life(cabinet, state)
            else:
                state.lives[target] = life
        if move.way.verb == "shift":
            take_next(cabinet, state)
        return [
            Moved(flows, move.way.out, before, look(state)),
            *cascade(cabinet, state, runs, move.way),
            *self._judge(state),
        ]

    def kinds_after(self, state: State, flows: list[tuple[int, int]]) -> list[int]:
        """The board just after a move, before anything is cleared."""
        kinds, frame = state.kinds.copy(), self.frame
        for source, target in flows:
            kinds[target] = state.kinds[source] if frame.has_ring or source in frame.shows else state.next
        return kinds

    def tick(self, state: State) -> Sequence[Event]:
        if self.cabinet.rules.timer != "none":
            state.clock += 1
            if state.clock >= state.deadline:
                state.status = "lost"
        return ()

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.score

    def describe(self, state: State) -> dict[str, Any]:
        cabinet, frame, letters = self.cabinet, self.frame, self.cabinet.letters
        text = "".join(letters[kind] for kind in state.kinds)
        rows = [text[start : start + frame.stride] for start in range(0, frame.size, frame.stride)]
        board = [row[1:-1] for row in rows[1:-1]]
        return {
            "board": board,
            "full_board": rows if frame.has_ring else board,
            "matches": sum(state.by_kind),
            "by_kind": dict(zip(letters, state.by_kind, strict=True)),
            "next": letters[state.next],
            "allowance": state.allowance if cabinet.rules.no_match == "allowance" else 0,
            "time_left": None if cabinet.rules.timer == "none" else (state.deadline - state.clock) / TICKS,
        }

    def outcome(self, state: State) -> Outcome:
        spec, won = self.cabinet.spec, state.status == "won"
        stars = 1 + sum(state.moves <= most for most in spec.stars or (state.moves,) * 2) if won else 0
        details = [("Matches", sum(state.by_kind)), ("Moves", state.moves), ("Longest cascade", state.longest_cascade)]
        if won and stars < 3 and spec.stars:
            details.append(("Moves for the next star", spec.stars[stars - 1]))
        headline = "Sorted!" if won else "No move left" if state.stuck else "Out of time"
        if spec.endless:
            stars = sum(self.cabinet.goal_met([made // times for made in state.by_kind]) for times in (1, 2, 4))
            headline = "Well played!" if state.status == "playing" else headline
        rows = tuple((name, f"{value:,}") for name, value in details)
        return Outcome(state.score, "points", stars, headline, counts=won or spec.endless, details=rows)

    def unproven(self, state: State) -> str:
        return "" if self.cabinet.goal_met(state.by_kind) else super().unproven(state)

    def _may_be_false(self, state: State) -> bool:
        no_match = self.cabinet.rules.no_match
        return no_match == "keep" or (no_match == "allowance" and state.allowance > 0)

    def _judge(self, state: State) -> list[Event]:
        cabinet, events = self.cabinet, list[Event]()
        if cabinet.rules.timer == "lifetimes":
            state.deadline = min(map(state.lives.__getitem__, self.frame.visible))
        if not cabinet.spec.endless and cabinet.goal_met(state.by_kind):
            state.status = "won"
        elif not self._may_be_false(state) and not any(matching_moves(cabinet, state)):
            if state.dropped >= len(cabinet.drops):
                deal(cabinet, state)
                events.append(Dealt(look(state)))
            if not any(matching_moves(cabinet, state)):
                state.status, state.stuck = "lost", True
        return events

    def _cell(self, word: str) -> Cell:
        row, column = read_cell(word)
        if not (0 <= row < self.frame.rows and 0 <= column < self.frame.columns):
            raise IllegalMove(f"{row},{column} is off the board, which is {self.frame.rows} by {self.frame.columns}")
        return row, column

    def _shift(self, side: str, first: str, out: str, second: str) -> Move:
        frame, lines = self.frame, {}
        for name, word in ((read_choice(out, SIDES, "side"), second), (read_choice(side, SIDES, "side"), first)):
            upright = bool(SIDES[name][0])
            if not 0 <= (number := read_whole(word)) < (frame.columns if upright else frame.rows):
                raise IllegalMove(f"there is no arrow {number} on the {name} side")
            lines[upright] = number
        if out == side or (out == OPPOSITE[side] and read_whole(first) != read_whole(second)):
            raise IllegalMove("the out arrow must be opposite the in arrow, or at a right angle if bends are allowed")
        row = lines.get(False, frame.rows - 1 if out == "south" else 0)
        return Move(Way("shift", side, out), (row, lines.get(True, frame.columns - 1 if out == "east" else 0)))

    def _objection(self, move: Move) -> str:
        if move.way.verb == "shift":
            return "in these rules the out arrow must be opposite the in arrow"
        index = self.frame.index(*move.anchor)
        if any(line[0] == index for line in self.frame.lines[move.way.side]):
            return "that monster already stands at that side"
        return "in these rules only a monster on the edge can be picked"


GAME = Monsters
