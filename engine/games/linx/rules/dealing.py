"""Dealing the string that a path starts with."""

from engine.core.streams import Stream
from engine.games.linx.rules.state import Section, State, Track
from schemas import linx
from schemas.linx import BALL


def ball_count(path: linx.Path) -> int:
    """How many balls a path's string has."""
    return path.balls or len(path.chain)


def deal_kinds(spec: linx.Level, path: linx.Path, stream: Stream) -> list[str]:
    """The path's own chain, lead first, and then random colours to make up its number."""
    previous = path.chain[-1] if path.chain else None
    return [*path.chain, *random_kinds(spec, stream, count=ball_count(path) - len(path.chain), previous=previous)]


def random_kinds(spec: linx.Level, stream: Stream, *, count: int, previous: str | None) -> list[str]:
    """Colours to follow a ball of some kind, in clumps."""
    kinds = []
    for _ in range(count):
        if previous is None or previous not in spec.colours or stream.fraction() >= spec.clump:
            others = [colour for colour in spec.colours if colour != previous]
            previous = stream.choice(others or spec.colours)
        kinds.append(previous)
    return kinds


def lay_track(rules: linx.Rules, state: State, path: linx.Path, kinds: list[str]) -> Track:
    """A string at its start: where the path puts it, or just out of sight and about to rush in."""
    balls = [state.new_ball(kind) for kind in kinds]
    if path.start is None:
        section = Section(front=-BALL, balls=balls)
        rush = min(len(balls), rules.rush) * BALL
    else:
        section = Section(front=path.start, balls=balls)
        rush = 0.0
    return Track(sections=[section] if balls else [], rush_left=rush, unseen=len(balls) - section.entered)
