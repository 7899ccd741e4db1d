"""How a finished run is ranked: by time if the level has a bottom or goals, and by depth if it is endless."""

from engine.core.game import TICKS, Outcome, clock_text
from engine.core.units import SECONDS, Unit, id_from_words
from engine.core.words import number_phrase, phrase
from engine.games.falldown.rules.state import State
from schemas import falldown
from schemas.campaign import STARS_A_LEVEL

FLOORS = Unit(id="floors", words=phrase("floors", one="floor"))
SQUASHED = phrase("Squashed!")
_MADE_IT = phrase("You made it!")


def outcome_of(spec: falldown.Level, state: State, *, is_endless: bool) -> Outcome:
    """The result of a run."""
    if is_endless:
        return _endless(spec, state)
    if state.status == "won":
        return _reached_the_bottom(spec, state)
    return _fell_short(spec.floors, state)


def seconds_taken(state: State) -> float:
    """A run's time, as it is ranked."""
    return round(state.ticks / TICKS, 1)


def _headline(state: State) -> str:
    return _MADE_IT if state.status == "won" else state.rules.reason or SQUASHED


def _reached_the_bottom(spec: falldown.Level, state: State) -> Outcome:
    seconds = seconds_taken(state)
    missed = [par for par in spec.par or () if seconds > par]
    details: list[tuple[str, str]] = [(phrase("Floors"), str(state.depth))]
    if missed:
        details.append((phrase("Next star at"), phrase("{seconds} s", seconds=number_phrase(max(missed)))))
    return Outcome(
        figure=seconds,
        unit=SECONDS.words,
        unit_id=SECONDS.id,
        stars=STARS_A_LEVEL - len(missed),
        headline=_headline(state),
        lower_is_better=True,
        details=tuple(details),
    )


def _fell_short(floors: int | None, state: State) -> Outcome:
    words = phrase("of {count} floors", one="of {count} floor", count=floors) if floors else FLOORS.words
    return Outcome(
        figure=state.depth,
        unit=words,
        unit_id=id_from_words(words),
        stars=0,
        headline=_headline(state),
        counts=False,
        details=((phrase("Time"), clock_text(state.ticks)),),
    )


def _endless(spec: falldown.Level, state: State) -> Outcome:
    missed = [depth for depth in spec.stars if state.depth < depth]
    details: list[tuple[str, str]] = [(phrase("Time"), clock_text(state.ticks))]
    if missed:
        details.append((phrase("Next star at"), phrase("{count} floors", one="{count} floor", count=min(missed))))
    return Outcome(
        figure=state.depth,
        unit=FLOORS.words,
        unit_id=FLOORS.id,
        stars=STARS_A_LEVEL - len(missed),
        headline=_headline(state),
        counts=state.depth > 0,
        details=tuple(details),
    )
