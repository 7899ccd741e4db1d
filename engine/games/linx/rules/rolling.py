"""The string's movement in one tick: rolling, pushing, pulling and joining."""

from engine.core.game import TICKS, Event
from engine.games.linx.rules.board import Course
from engine.games.linx.rules.clearing import enter, react
from engine.games.linx.rules.events import Joined
from engine.games.linx.rules.state import TOUCH, Ball, Section, State
from schemas.linx import BALL


def rolling_speed(course: Course, state: State) -> float:
    """The speed of the section nearest home, once the rush is over."""
    return course.spec.speed * state.running.factor + 0.0 if state.running else course.spec.speed


def roll(course: Course, state: State, path: int) -> list[Event]:
    """Moves the string on one path."""
    track = state.tracks[path]
    sections = track.sections
    if not sections:
        track.rush_left = 0.0
        return []
    if track.rush_left > 0:
        advance = min(track.rush_left, course.rules.rush_speed / TICKS)
        track.rush_left = track.rush_left - advance if track.rush_left - advance > TOUCH else 0.0
    else:
        advance = rolling_speed(course, state) / TICKS
    # Rolled back, the string stops just out of sight, so that it is never long in coming out again.
    home = sections[-1]
    pulled = pulling(course, sections) if len(sections) > 1 else []
    home.front = max(-BALL, home.front + advance)
    events: list[Event] = []
    if pulled:
        for section, pull in zip(sections, pulled, strict=False):
            section.front += -course.rules.pull_speed / TICKS if pull else min(0.0, advance)
        joins = close_up(sections, pulled)
        for ball, along, pull in joins:
            events.append(Joined(course.point(path, along), pull))
            if pull:
                events += react(course, state, path, ball)
    if course.minds_entry and track.waiting < track.unseen:
        newcomers = [ball for section in track.sections for ball in section.balls[-track.unseen :]]
        newcomers = newcomers[-track.unseen :][: track.unseen - track.waiting]
        track.unseen = track.waiting
        for ball in newcomers:
            events += enter(course, state, path, ball)
    return events


def pulling(course: Course, sections: list[Section]) -> list[bool]:
    """For each gap, lead first, whether it is being pulled shut."""
    return [course.pulls(sections[index], sections[index + 1]) for index in range(len(sections) - 1)]


def close_up(sections: list[Section], pulled: list[bool]) -> list[tuple[Ball, float, bool]]:
    """Merges sections that touch, pushing the one ahead.

    For each join, lead first, gives the ball behind it, its place, and whether the gap was being pulled.
    """
    joins = []
    for index in range(len(sections) - 1, 0, -1):
        ahead, behind = sections[index - 1], sections[index]
        if ahead.back - behind.front <= BALL + TOUCH:
            joins.append((behind.balls[0], behind.front + BALL / 2, pulled[index - 1]))
            ahead.front = behind.front + len(ahead.balls) * BALL
            ahead.balls += behind.balls
            del sections[index]
    return joins[::-1]
