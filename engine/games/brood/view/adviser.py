"""Asking for a hint, searching for it between frames, and putting it into words."""

from collections.abc import Callable

from engine.art.palette import ACCENT, TEXT, Colour
from engine.core.jobs import Job
from engine.core.words import tr
from engine.games.brood.bot.hints import Hint, hint
from engine.games.brood.rules.flight_words import DIRECTIONS
from engine.games.brood.rules.flights import Leap, flight_of
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.positions import AnyPosition
from engine.shell.play.view_services import ViewServices


class Adviser:
    """Looks for one hint at a time."""

    def __init__(self, app: ViewServices, game: Brood, *, given: Callable[[], None]) -> None:
        self._app = app
        self._game = game
        self._given = given
        self._job: Job[int, Hint] | None = None
        self.flight: tuple[int, int] | None = None
        """The cells where the advised flight starts and ends."""
        self._said = ""

    @property
    def is_thinking(self) -> bool:
        """Whether a search is under way."""
        return self._job is not None

    def ask(self, moves: list[str]) -> None:
        """Starts to search, from the position after these moves."""
        self._job = Job(hint(self._game, moves))

    def cancel(self) -> None:
        """Stops searching, and says so."""
        if self._job is not None:
            self._job = None
            self._app.notices.tell(tr("Hint cancelled"))
            self._app.log("hint cancelled")

    def forget(self) -> None:
        """Drops the search and the advice, because the position has changed."""
        self._job = None
        self.flight = None
        if self._app.notices.note == self._said:
            self._app.notices.note = ""

    def think(self, position: AnyPosition) -> None:
        """Searches for a frame's share of time."""
        if self._job is None:
            return
        if self._job.run_for():
            note = self._advise(self._job.result, position)
            self._job = None
            self._say(note, ACCENT)
            self._app.log(f"hint {note}")
        elif not self._app.notices.note:
            self._say(tr("Thinking… Press {key} to stop.", key=self._app.controls.label("pause")), TEXT)

    def _say(self, note: str, colour: Colour) -> None:
        self._said = note
        self._app.notices.tell(note, colour)

    def _advise(self, found: Hint, position: AnyPosition) -> str:
        """Marks the flight, if there is one, and gives the words."""
        verdict, moves = found.solution
        if not moves:
            is_proved = verdict == "unsolvable"
            return tr("This level cannot be won") if is_proved else tr("This position is too deep for a hint")
        self._given()
        if found.undo:
            return tr(
                "There is no win from here. Undo {count} moves.",
                one="There is no win from here. Undo {count} move.",
                count=found.undo,
            )
        prospect = tr("You can win in {count} moves.", one="You can win in {count} move.", count=len(moves))
        move = self._game.parse(moves[0])
        if move is None:
            return tr("Wait a turn. {prospect}", prospect=prospect)
        number, target = flight_of(self._game.board, position, move)
        self.flight = (position.birds[number].cell, target)
        if isinstance(move, Leap):
            return tr("Leap to the marked cell. {prospect}", prospect=prospect)
        return tr(
            "Fly {direction} {distance}. {prospect}",
            direction=DIRECTIONS[move.direction],
            distance=move.distance,
            prospect=prospect,
        )
