"""A click's events as beats. What rules do to different tiles, one straight after another, is shown at once."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.games.paddletail.rules.events import Changed, Clicked, Dealt, Event, Fell, Gathered, Marked, Shifted, Turned
from engine.rules.events import RuleEvent


class Cues(NamedTuple):
    """What takes no time, between two other beats."""

    events: list[Marked | RuleEvent]


Beat = Turned | Gathered | Fell | Dealt | Changed | Shifted | Cues


def beats_of(events: Iterable[Event]) -> list[Beat]:
    """The beats, in order."""
    beats: list[Beat] = []
    motion: Beat | None = None
    marked: set[int] = set()
    for event in events:
        if isinstance(event, Marked | RuleEvent):
            if not beats or not isinstance(beats[-1], Cues):
                beats.append(Cues([]))
            assert isinstance(beats[-1], Cues)
            beats[-1].events.append(event)
            marked.update(event.tiles if isinstance(event, Marked) else ())
        elif not isinstance(event, Clicked) and not _joins_in(event, motion, marked):
            motion = _with_tables_of_its_own(event)
            marked = set()
            beats.append(motion)
    return beats


def _with_tables_of_its_own(beat: Beat) -> Beat:
    if isinstance(beat, Shifted):
        return beat._replace(tiles=dict(beat.tiles), came=dict(beat.came))
    return beat._replace(tiles=dict(beat.tiles)) if isinstance(beat, Turned | Changed) else beat


def _joins_in(event: Beat, motion: Beat | None, marked: set[int]) -> bool:
    """Adds an event to the last motion, if it is of the same sort and concerns other cells."""
    if not isinstance(event, Turned | Changed | Shifted) or not isinstance(motion, type(event)):
        return False
    assert isinstance(motion, Turned | Changed | Shifted)
    if getattr(event, "layer", "") != getattr(motion, "layer", ""):
        return False
    if any(cell in motion.tiles or cell in marked for cell in event.tiles):
        return False
    motion.tiles.update(event.tiles)
    if isinstance(event, Shifted) and isinstance(motion, Shifted):
        motion.came.update(event.came)
    return True
