"""Which tiles a click would reach, for the line that is drawn round them."""

from engine.games.paddletail.rules.events import Changed, Event, Gathered, Shifted, Turned
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import imagined
from engine.games.paddletail.rules.ruled_click import press
from engine.games.paddletail.rules.state import State
from engine.rules import phases

_TRIALS = 6


def ways_of(game: Paddletail, state: State, cell: int) -> list[list[int]]:
    """The cells of each way that a legal click might go. What rules would do is tried on imagined boards."""
    ways = {_tried(game, imagined(game.board, state, seed), cell) for seed in range(_TRIALS)}
    return [list(way) for way in sorted(ways)]


def _tried(game: Paddletail, trial: State, cell: int) -> tuple[int, ...]:
    events: list[Event] = []
    trial.clicks += 1
    phases.begin_move(game.book, trial.rules)
    press(game.world(trial, events), cell)
    reached = {cell}
    for event in events:
        if isinstance(event, Gathered):
            reached.update(event.cells, event.pieces)
        elif isinstance(event, Turned | Changed | Shifted):
            reached.update(event.tiles)
    return tuple(sorted(reached))
