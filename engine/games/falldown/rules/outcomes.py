"""How a finished run is ranked: by time if the level has a bottom, and by depth if it is endless."""

from engine.core.game import TICKS, Outcome, clock_text
from engine.core.units import SECONDS, Unit, id_from_words
from engine.games.falldown.rules.state import State
from schemas import falldown
from schemas.faults import counted

FLOORS = Unit(id="floors", words="floors")
_ALL_STARS = 3


def outcome_of(spec: falldown.Level, state: State) -> Outcome:
    """The result of a run."""
    if state.status == "won":
        return _reached_the_bottom(spec, state)
    if spec.floors:
        return _fell_short(spec.floors, state)
    return _endless(spec, state)


def _reached_the_bottom(spec: falldown.Level, state: State) -> Outcome:
    seconds = round(state.ticks / TICKS, 1)
    missed = [par for par in spec.par or () if seconds > par]
    details = [("Floors", str(state.depth))]
    if missed:
        details.append(("Next star at", f"{max(missed):g} s"))
    return Outcome(
        figure=seconds,
        unit=SECONDS.words,
        unit_id=SECONDS.id,
        stars=_ALL_STARS - len(missed),
        headline="You made it!",
        lower_is_better=True,
        details=tuple(details),
    )


def _fell_short(floors: int, state: State) -> Outcome:
    words = f"of {counted(floors, 'floor')}"
    return Outcome(
        figure=state.depth,
        unit=words,
        unit_id=id_from_words(words),
        stars=0,
        headline="Squashed!",
        counts=False,
        details=(("Time", clock_text(state.ticks)),),
    )


def _endless(spec: falldown.Level, state: State) -> Outcome:
    missed = [depth for depth in spec.stars if state.depth < depth]
    details = [("Time", clock_text(state.ticks))]
    if missed:
        details.append(("Next star at", f"{min(missed)} floors"))
    return Outcome(
        figure=state.depth,
        unit=FLOORS.words,
        unit_id=FLOORS.id,
        stars=_ALL_STARS - len(missed),
        headline="Squashed!",
        counts=state.depth > 0,
        details=tuple(details),
    )
