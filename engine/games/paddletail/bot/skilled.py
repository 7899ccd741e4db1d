"""A bot that forages like a person: it forgets, overlooks clicks, and thinks only so far ahead."""

from math import ceil, inf

from engine.core.jobs import Work
from engine.core.parts import THINKING, BotMoves
from engine.core.streams import Stream
from engine.games.paddletail.bot import trials
from engine.games.paddletail.bot.appraisal import CELLS_BETWEEN_PAUSES, Appraisal
from engine.games.paddletail.bot.foresight import foresee
from engine.games.paddletail.bot.memory import Memory
from engine.games.paddletail.bot.planning import Planned, is_a_puzzle, plan, position_of
from engine.games.paddletail.bot.wanted_tiles import wanted_tiles, with_wanted_tiles, worth_of_showing
from engine.games.paddletail.bot.weariness import Weariness
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import imagined
from engine.games.paddletail.rules.state import State
from schemas.paddletail_playtest import Skill

_PATIENCE_IN_A_PLAIN_ROUND = 2000
"""Any play ends one in time, so this is only for a board whose sets can never show."""
_FEWEST_NOTICED = 4
_MOVES_BETWEEN_FAILED_PLANS = 25
_FIRST_LOOK_WORTH = 0.5
"""How much a click's first look still counts once it is played out. It evens out the luck of a few guesses."""
_PIECE_WORTH = 8
"""In points, where only clicks are graded and so every piece is as good as another."""


def forage(skill: Skill, game: Paddletail, state: State, seed: int) -> BotMoves:
    """Plays for the level's goals and grade, on what it remembers."""
    stream = Stream.named(seed, "skill")
    memory = Memory(game.board, skill, stream)
    forager = _Forager(skill, game, stream)
    patience = skill.patience if game.book.active else _PATIENCE_IN_A_PLAIN_ROUND
    furthest = -inf
    idle_moves = 0
    while idle_moves < patience:
        yield (yield from forager.next_move(memory.recall(state)))
        progress = trials.merit(game, state) if game.book.active else len(state.basket)
        idle_moves = 0 if progress > furthest else idle_moves + 1
        furthest = max(furthest, progress)
    return f"the bot gave up after {patience:,} moves that brought it no nearer"


class _Forager:
    """Chooses moves. Every state that it is given is a recalled one."""

    def __init__(self, skill: Skill, game: Paddletail, stream: Stream) -> None:
        self._skill = skill
        self._game = game
        self._stream = stream
        self._weariness = Weariness(game, stream)
        self._way: list[Planned] = []
        self._plans_again_at = 0
        self._bonuses: list[float] = []
        self._wanted: dict[int, float] = {}
        self._aims_are_for: object = None
        """The basket and the lie of the land when those two were worked out."""

    def next_move(self, state: State) -> Work[None, str]:
        game = self._game
        if game.book.active and (planned := (yield from self._planned_click(state))) is not None:
            return game.click_text(planned)
        whims = self._whims(state)
        if game.book.active:
            appeal = yield from self._appeal_by_trial(state, whims)
        else:
            appeal = yield from self._appeal_at_sight(state, whims)
        return self._weariness.move_for(max(appeal, key=appeal.__getitem__, default=None))

    def _planned_click(self, state: State) -> Work[None, int | None]:
        if self._way and self._way[0].position != position_of(state):
            self._way = []
        if not self._way and state.clicks >= self._plans_again_at and is_a_puzzle(self._game, state):
            self._way = yield from plan(self._game, state, self._stream.bits(), most_trials=self._skill.plans)
            if not self._way:  # Each failure makes it slower to try again.
                self._plans_again_at = 2 * state.clicks + _MOVES_BETWEEN_FAILED_PLANS
        return self._way.pop(0).cell if self._way else None

    def _whims(self, state: State) -> dict[int, float]:
        """The clicks that it notices, each with what misjudgement and weariness add to its appeal."""
        skill = self._skill
        stream = self._stream
        cells = stream.shuffled(trials.legal_clicks(self._game, state))
        noticed = cells[: max(_FEWEST_NOTICED, ceil(skill.notices * len(cells)))]
        weariness = self._weariness.of_cells(state)
        return {cell: skill.misjudges * stream.between(-1, 1) - weariness.get(cell, 0.0) for cell in noticed}

    def _guesses(self, state: State) -> list[State]:
        return [imagined(self._game.board, state, self._stream.bits()) for _ in range(self._skill.guesses)]

    def _appeal_at_sight(self, state: State, whims: dict[int, float]) -> Work[None, dict[int, float]]:
        """In a level with no rules of its own, only a bot that looks ahead plays clicks out."""
        board = self._game.board
        evening_out = self._evening_out()
        appraisal = Appraisal(board, state.tiles, evening_out)
        appeal = {}
        for count, cell in enumerate(whims, start=1):
            appeal[cell] = appraisal.gain(cell) + whims[cell]
            if count % CELLS_BETWEEN_PAUSES == 0:
                yield THINKING
        if self._skill.foresees_combos:
            return (yield from self._foreseen(self._guesses(state), appeal, whims, evening_out))
        return appeal

    def _evening_out(self) -> list[float]:
        """Where only clicks are graded, the bonuses that make every piece worth the same."""
        board = self._game.board
        return [_PIECE_WORTH - resource.value if board.by_clicks else 0 for resource in board.resources]

    def _foreseen(
        self, guesses: list[State], appeal: dict[int, float], whims: dict[int, float], bonuses: list[float]
    ) -> Work[None, dict[int, float]]:
        """The likeliest clicks, each judged by its first look and by what it leads to."""
        game = self._game
        cells = trials.likeliest(game, guesses[0], appeal, tries=self._skill.tries)
        piece_worth = _PIECE_WORTH if game.board.by_clicks else None
        ahead = yield from foresee(game, guesses, cells, bonuses=bonuses, piece_worth=piece_worth)
        return {cell: ahead[cell] + whims[cell] + _FIRST_LOOK_WORTH * appeal[cell] for cell in cells}

    def _appeal_by_trial(self, state: State, whims: dict[int, float]) -> Work[None, dict[int, float]]:
        game = self._game
        guesses = self._guesses(state)
        situation = (len(state.basket), [tile.terrain for tile in state.tiles])
        if self._aims_are_for != situation:
            self._aims_are_for = situation
            self._bonuses = yield from trials.bonuses_for_goals(game, guesses[0])
            self._wanted = yield from wanted_tiles(game, guesses[0])
        bonuses = with_wanted_tiles(self._bonuses, game.board, state, self._wanted)
        bonuses = [bonus + even for bonus, even in zip(bonuses, self._evening_out(), strict=False)]
        appeal = yield from trials.appeal_of_sets(game, state, list(whims), bonuses)
        for cell in appeal:
            appeal[cell] += whims[cell]
            if self._wanted:
                appeal[cell] += worth_of_showing(game.board, state, cell, self._wanted)
        if self._skill.foresees_combos and bonuses:
            return (yield from self._foreseen(guesses, appeal, whims, bonuses))
        # With no sets to go by, no click looks likelier than another.
        tries = self._skill.tries if self._bonuses else max(self._skill.tries, trials.MOST_TRIES)
        return (yield from trials.tried_out(game, guesses, appeal, tries=tries))
