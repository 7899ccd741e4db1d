"""Removing a run, making a special, and the effects of specials."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from engine.core.game import TICKS, Event
from engine.games.linx.rules.board import Course
from engine.games.linx.rules.colour_runs import Run, run_across
from engine.games.linx.rules.events import Cleared, Made, Recoloured, Triggered
from engine.games.linx.rules.shooter import restock
from engine.games.linx.rules.state import Ball, Running, Section, State
from schemas.linx import BALL, Award, Blast, Blind, ChangeSpeed, ClearColour, Effect, Recolour


def clear_run(
    course: Course, state: State, path: int, section: Section, run: Run, chain: int = 0, through_gap: bool = False
) -> list[Event]:
    """Removes a run with all that its specials take, and leaves a new special if it was long enough."""
    rules = course.rules
    state.chain, state.longest_chain = chain, max(state.longest_chain, chain)
    state.gap_shots += through_gap
    prize = None
    if run.size >= rules.special_run and course.odds:
        prize = state.new_ball(state.special_stream.weighted(course.odds))
    removal = _Removal(course, state, path, section, run.colour, run.first, run.last)
    removal.doom(run.first, run.last)
    bonus = (rules.chain_points if chain else 0) + (rules.gap_points if through_gap else 0)
    at = course.point(path, section.place(run.last))
    events = removal.carry_out(prize, bonus, chain, through_gap)
    if prize is not None:
        events += [Made(prize.id, at), *enter(course, state, path, prize, run.colour)]
    restock(course, state)
    return events


def react(course: Course, state: State, path: int, behind_join: Ball) -> list[Event]:
    """A chain reaction, if a run spans the join that a pull has just closed."""
    found = state.tracks[path].find(behind_join)
    run = found and run_across(course, *found)
    if not found or not run or run.size < course.rules.run:
        return []
    return clear_run(course, state, path, found[0], run, chain=state.chain + 1)


def enter(course: Course, state: State, path: int, ball: Ball, colour: str = "") -> list[Event]:
    """What a ball does when it enters the string. Out of home, its colour is that of the ball ahead."""
    special = course.specials.get(ball.kind)
    if not special or not special.on_enter or not (found := state.tracks[path].find(ball)):
        return []
    section, index = found
    ahead = (other.kind for other in reversed(section.balls[:index]) if other.kind in course.colours)
    removal = _Removal(course, state, path, section, colour or next(ahead, ""), index, index)
    removal.trigger(index, special.on_enter)
    events = removal.carry_out()
    restock(course, state)
    return events


class _Removal:
    """Works out all that goes together, then removes it, then applies the other effects, lead first."""

    def __init__(
        self, course: Course, state: State, path: int, section: Section, colour: str, first: int, last: int
    ) -> None:
        self.course, self.state, self.path, self.section, self.colour = course, state, path, section, colour
        self.first, self.last = first, last
        self.run_last = last
        self.middle = course.point(path, section.place(first + (last - first) // 2))
        self.doomed: set[int] = set()
        self.pending: list[tuple[int, Sequence[Effect]]] = []
        self.colour_goes = False

    def trigger(self, index: int, effects: Sequence[Effect]) -> None:
        self.pending.append((index, effects))

    def doom(self, first: int, last: int) -> None:
        first, last = max(0, first), min(self.section.entered - 1, last)
        for index in range(first, last + 1) if not self.doomed else self._beyond(first, last):
            ball = self.section.balls[index]
            self.doomed.add(ball.id)
            if special := self.course.specials.get(ball.kind):
                self.trigger(index, special.on_clear)
        self.first, self.last = first, last

    def _beyond(self, first: int, last: int) -> list[int]:
        return [*range(first, self.first), *range(self.last + 1, last + 1)]

    def carry_out(
        self, prize: Ball | None = None, bonus: int = 0, chain: int = 0, through_gap: bool = False
    ) -> list[Event]:
        for _, effects in self.pending:  # The list grows as blasts reach further specials.
            for effect in effects:
                if isinstance(effect, Blast):
                    self.doom(self.first - effect.reach, self.last + effect.reach)
                self.colour_goes |= isinstance(effect, ClearColour)
        triggered = [
            (self.section.balls[index].kind, self.course.point(self.path, self.section.place(index)), effects)
            for index, effects in sorted(self.pending, key=lambda pair: pair[0])
            if effects
        ]
        gone = self._remove(prize)
        points = len(gone) * self.course.rules.ball_points + bonus
        self.state.score += points
        events: list[Event] = [Cleared(gone, self.middle, points, chain, through_gap)] if gone else []
        for kind, at, effects in triggered:
            events.append(Triggered(kind, at, any(isinstance(e, Blast | ClearColour) for e in effects)))
            for effect in effects:
                events += self._apply(kind, effect)
        return events

    def _remove(self, prize: Ball | None) -> tuple[tuple[str, tuple[float, float]], ...]:
        gone = []
        for path, track in enumerate(self.state.tracks):
            for ball, along in track.on_field():
                if ball.id in self.doomed or (self.colour_goes and ball.kind == self.colour):
                    self.doomed.add(ball.id)
                    gone.append((ball.kind, self.course.point(path, along)))
        if prize is not None:
            self.section.balls[self.run_last] = prize
        for track in self.state.tracks:
            track.sections = [piece for section in track.sections for piece in self._pieces(section)]
        return tuple(gone)

    def _pieces(self, section: Section) -> list[Section]:
        pieces, front = [], section.front
        for doomed, group in groupby(section.balls, key=lambda ball: ball.id in self.doomed):
            balls = list(group)
            if not doomed:
                pieces.append(Section(front, balls))
            front -= len(balls) * BALL
        return pieces

    def _apply(self, special: str, effect: Effect) -> list[Event]:
        state = self.state
        match effect:
            case Blast() | ClearColour():
                pass
            case ChangeSpeed(factor=factor, seconds=seconds):
                ticks = max(1, round(seconds * TICKS))
                state.running = Running(special, factor, ticks, ticks)
            case Blind(shots=shots):
                state.blind_shots, state.blinded_by = max(state.blind_shots, shots), special
            case Award(points=points):
                state.score += points
            case Recolour(every=every):
                changed = []
                for track in state.tracks:
                    for ball, _ in list(track.on_field())[every - 1 :: every]:
                        if ball.kind in self.course.colours:
                            ball.kind = state.special_stream.choice(self.course.spec.colours)
                            changed.append(ball.id)
                return [Recoloured(tuple(changed))]
            case _:
                assert_never(effect)
        return []
