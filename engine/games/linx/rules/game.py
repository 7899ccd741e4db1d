"""The rules of Linx, as the engine sees them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from engine.core.errors import IllegalMove
from engine.core.game import TICKS, Event, Game, Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_move, read_number, read_point
from engine.core.streams import Stream
from engine.games.linx.rules import deflectors
from engine.games.linx.rules.board import Course
from engine.games.linx.rules.checks import ball_count, faults_in
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.events import Bounced, Fired, Placed, Swapped
from engine.games.linx.rules.rolling import pulling, roll, rolling_speed
from engine.games.linx.rules.shooter import restock
from engine.games.linx.rules.shot_flight import aimed, fly
from engine.games.linx.rules.shot_landing import land
from engine.games.linx.rules.state import TOUCH, Bar, Section, State, Track
from schemas import linx
from schemas.faults import Fault
from schemas.linx import BALL

_FORMS = {"shoot": "X,Y", "swap": "", "place": "X,Y DEGREES", "lift": "X,Y", "wait": "SECONDS"}


class Move(NamedTuple):
    """A move, read."""

    verb: str
    point: Point = (0.0, 0.0)
    degrees: float = 0.0


class Linx(Game[State, Move]):
    """A string of balls rolls from home to the end, and the player shoots runs out of it."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.course = Course(level)

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        state = State([], Stream.named(seed, "ammo"), Stream.named(seed, "specials"), made=0)
        for index, path in enumerate(self.course.spec.paths):
            kinds = self._string(path, Stream.named(seed, f"string {index}"))
            section = Section(-BALL if path.start is None else path.start, [state.new_ball(k) for k in kinds])
            rush = min(len(kinds), self.course.rules.rush) * BALL if path.start is None else 0.0
            state.tracks.append(Track([section], rush, unseen=len(kinds) - section.entered))
        state.armed = not any(track.rush_left for track in state.tracks)
        restock(self.course, state)
        return state

    def parse(self, text: str) -> Move:
        verb, words = read_move(text, _FORMS)
        return Move(verb, read_point(words[0]), *map(read_number, words[1:])) if words else Move(verb)

    def apply(self, state: State, move: Move) -> Sequence[Event]:
        if move.verb == "place":
            deflectors.place(self.course, state, Bar(*move.point, move.degrees % 360))
        elif move.verb == "lift":
            deflectors.lift(state, move.point)
        elif not state.armed:
            raise IllegalMove("the shooter is not armed until the opening rush is over")
        elif move.verb == "shoot":
            return self._shoot(state, move.point)
        elif len(state.held) < 2:
            raise IllegalMove("there is no next ball to swap with")
        else:
            state.held.reverse()
            return [Swapped()]
        return [Placed(move.point)]

    def tick(self, state: State) -> Sequence[Event]:
        course = self.course
        running = state.running
        events = self._fly_shots(state) if state.shots else []
        for path in range(len(state.tracks)):
            events += roll(course, state, path)
        if running and running is state.running:
            running.ticks_left -= 1
            state.running = running if running.ticks_left else None
        if not state.armed and not any(track.rush_left for track in state.tracks):
            state.armed = True
            restock(course, state)
        spent = state.fired == course.spec.shots and self.settled(state)
        if state.status == "playing" and (spent or self.at_the_end(state)):
            state.status = "lost"
        return events

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.score

    def describe(self, state: State) -> dict[str, Any]:
        balls = []
        for path, track in enumerate(state.tracks):
            for ball, along in track.on_field():
                x, y = self.course.point(path, along)
                balls.append({"kind": self._label(ball.kind), "x": round(x, 3) + 0.0, "y": round(y, 3) + 0.0})
        loaded, following = (*(self._label(held.kind) for held in state.held), None, None)[:2]
        rushing = any(track.rush_left for track in state.tracks)
        return {
            "balls": balls,
            "waiting": sum(track.waiting for track in state.tracks),
            "loaded": loaded,
            "next": following,
            "hidden": state.blind_shots > 0,
            "speed": self.course.rules.rush_speed if rushing else rolling_speed(self.course, state),
            "shots": [
                {"kind": self._label(shot.ball.kind), "x": round(shot.x, 3), "y": round(shot.y, 3)}
                for shot in state.shots
            ],
            "deflectors": [{"x": bar.x, "y": bar.y, "degrees": bar.degrees} for bar in state.bars],
        }

    def outcome(self, state: State) -> Outcome:
        won = state.status == "won"
        stars = 1 + sum(state.score >= needed for needed in self.course.spec.stars or (0, 0)) if won else 0
        headline = "Cleared!" if won else "Swallowed!" if self.at_the_end(state) else "Out of shots"
        details = [("Shots", state.fired), ("Longest chain", state.longest_chain), ("Gap shots", state.gap_shots)]
        if won and stars < 3 and self.course.spec.stars:
            details.append(("Next star at", self.course.spec.stars[stars - 1]))
        rows = tuple((name, f"{value:,}") for name, value in details)
        return Outcome(state.score, "points", stars, headline, counts=won, details=rows)

    def at_the_end(self, state: State) -> bool:
        """Whether a lead ball has reached the end of its path."""
        for path, track in enumerate(state.tracks):
            if track.sections and track.sections[0].front >= self.course.curves[path].length - TOUCH:
                return True
        return False

    def settled(self, state: State) -> bool:
        """Whether no shot is in the air and no gap is being pulled shut."""
        return not state.shots and not any(any(pulling(self.course, track.sections)) for track in state.tracks)

    def _string(self, path: linx.Path, stream: Stream) -> list[str]:
        spec, kinds = self.course.spec, list(path.chain)
        while len(kinds) < ball_count(path):
            if kinds and kinds[-1] in spec.colours and stream.fraction() < spec.clump:
                kinds.append(kinds[-1])
            else:
                others = [colour for colour in spec.colours if [colour] != kinds[-1:]]
                kinds.append(stream.choice(others or spec.colours))
        return kinds

    def _shoot(self, state: State, target: Point) -> list[Event]:
        if not state.held:
            raise IllegalMove("the shooter has no shots left")
        if distance(self.course.spec.shooter, target) < TOUCH:
            raise IllegalMove("that is the shooter's own place, which gives no direction")
        shot = aimed(self.course, state.new_ball(state.held.pop(0).kind), target)
        state.shots.append(shot)
        state.fired += 1
        state.blind_shots = max(0, state.blind_shots - 1)
        restock(self.course, state)
        return [Fired((shot.dx, shot.dy))]

    def _fly_shots(self, state: State) -> list[Event]:
        events: list[Event] = []
        flying = []
        for shot in state.shots:
            flight = fly(self.course, state, shot, self.course.rules.shot_speed / TICKS)
            events += map(Bounced, flight.bounces)
            if flight.strike and state.status == "playing":
                events += land(self.course, state, shot, flight.strike)
            elif not flight.gone:
                flying.append(shot)
        state.shots = flying
        return events

    def _label(self, kind: str) -> str:
        return self.level.label(linx.Colour if kind in self.course.colours else linx.Special, kind)


GAME = Linx
