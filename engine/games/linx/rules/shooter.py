"""What the shooter holds, and how it is dealt."""

from engine.games.linx.rules.board import Course
from engine.games.linx.rules.state import Held, State


def colours_in_play(course: Course, state: State) -> list[str]:
    """The colours on a path or still to enter."""
    kinds = {ball.kind for track in state.tracks for section in track.sections for ball in section.balls}
    return [colour for colour in course.colours if colour in kinds]


def restock(course: Course, state: State) -> None:
    """After the string or the shooter has changed: judges a win, fills the shooter, and drops lost colours."""
    colours = colours_in_play(course, state)
    if not colours:
        state.status = "won"
    if not colours or not state.armed:
        return
    for held in state.held:
        if not held.scripted and held.kind not in colours:
            held.kind = state.ammo_stream.choice(colours)
    while len(state.held) < 2 and state.dealt != course.spec.shots:
        scripted = state.dealt < len(course.spec.ammo)
        kind = course.spec.ammo[state.dealt] if scripted else state.ammo_stream.choice(colours)
        state.held.append(Held(kind, scripted))
        state.dealt += 1
