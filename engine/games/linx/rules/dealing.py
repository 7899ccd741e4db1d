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
    kinds = list(path.chain)
    while len(kinds) < ball_count(path):
        previous = kinds[-1] if kinds else None
        if previous in spec.colours and stream.fraction() < spec.clump:
            kinds.append(kinds[-1])
        else:
            others = [colour for colour in spec.colours if colour != previous]
            kinds.append(stream.choice(others or spec.colours))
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
    return Track(sections=[section], rush_left=rush, unseen=len(balls) - section.entered)
