"""A bot that plays like a person of some skill: it overlooks matches, forgets, guesses and slips."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.core.grids import SIDES
from engine.core.jobs import Work
from engine.core.parts import THINKING, BotMoves
from engine.core.streams import Stream
from engine.games.monsters.bot.glance import Glance
from engine.games.monsters.bot.trials import any_legal_move, imagined, worth_of
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.imagined_turn import ImaginedTurn
from engine.games.monsters.rules.move_patterns import Move, beside
from engine.games.monsters.rules.move_search import MoveSearch
from engine.games.monsters.rules.moving import may_be_false
from engine.games.monsters.rules.state import State
from engine.playtest.goals import goal_progress
from schemas.monsters_playtest import Skill

_CELLS_BETWEEN_PAUSES = 8000
"""Weighing a move takes longer on a larger board, so there it pauses after fewer."""
_RULE_MOVE_WORTH = 10.0
"""At a glance, for a move that a rule lets stand with no match."""
_SET_UP_DISCOUNT = 0.5
"""A match that takes two moves is worth this share of one that is there now."""
_MOST_FOLLOW_UPS = 12
_URGENT_RESCUE = 1.5
"""A rescue that is worth this much is worth a false move."""
_NEAR = 2
"""A set-up for a rescue is at most so many rows and columns from the monster."""


def think_with(skill: Skill, game: Monsters, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends, or it loses heart."""
    player = _Player(skill, game, state, Stream.named(seed, "skilled bot"))
    best_progress = 0.0
    fruitless_moves = 0
    while fruitless_moves < skill.stamina:
        yield from player.take_turn()
        progress = goal_progress(game.world(state))
        fruitless_moves = 0 if progress > best_progress or progress == 1 else fruitless_moves + 1
        best_progress = max(best_progress, progress)
    return f"the bot gave up after {skill.stamina} moves that brought the goal no nearer"


class _Player:
    """It reads the live state, but never the ring, the drops or the streams."""

    def __init__(self, skill: Skill, game: Monsters, state: State, stream: Stream) -> None:
        self._skill = skill
        self._game = game
        self._board = game.board
        self._state = state
        self._stream = stream
        self._remembered: dict[int, int] = {}
        """The kinds that it saw go behind the frame, by cell."""
        self._pause_every = max(1, _CELLS_BETWEEN_PAUSES // game.board.grid.size)
        book = game.book
        self._needs_trials = bool(book.goals or book.fails or book.of_kinds or book.general)

    def take_turn(self) -> BotMoves:
        """Looks until it has a move, and makes it."""
        skill = self._skill
        for _ in self._board.finder.study():
            yield THINKING
        for looks in range(1, skill.patience + 1):
            pace = self._stream.between(1 - skill.unevenness, 1 + skill.unevenness)
            yield f"wait {skill.reaction * pace:.2f}"
            search = self._search(self._remembered)
            if move := (yield from self._choose(search, sight=min(1.0, looks * skill.sight))):
                break
        else:
            move = yield from self._guess()
        if move and self._stream.fraction() < skill.slips:
            move = self._slip(move, search)
        if move:
            yield from self._make(move)
        return None

    def _search(self, ring: dict[int, int]) -> MoveSearch:
        search = MoveSearch(self._board, self._state, sees_the_ring=False)
        search.suppose(ring)
        return search

    def _choose(self, search: MoveSearch, *, sight: float) -> Work[None, Move | None]:
        glance = Glance.of(self._board, self._state, search.keys, self._skill)
        worths = yield from self._notice(search, glance, sight=sight)
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)
        best_worth = max(worths.values(), default=0.0)
        urgency = max(glance.rescues.values(), default=0.0)
        is_stumped = not ranked or (urgency >= _URGENT_RESCUE and best_worth < urgency + 1)
        if is_stumped and self._skill.set_ups and may_be_false(self._board, self._state):
            set_up = yield from self._set_up(search, glance, to_beat=best_worth)
            if set_up:
                return set_up
        shortlist = ranked[: self._skill.trials]
        if self._needs_trials and len(shortlist) > 1:
            return (yield from self._best_by_trial(shortlist))
        return ranked[0] if ranked else None

    def _notice(self, search: MoveSearch, glance: Glance, *, sight: float) -> Work[None, dict[Move, float]]:
        """The standing moves that one look finds, with their worth at a glance."""
        candidates = list(search.candidates())
        looked_at = int(sight * len(candidates) + self._stream.fraction())
        worths: dict[Move, float] = {}
        for number, move in enumerate(islice(self._at_random(candidates), looked_at), 1):
            flows = search.flows(move)
            if search.stands(flows):
                worths[move] = glance.worth(flows) or _RULE_MOVE_WORTH
                if len(worths) >= self._skill.notices:
                    break
            if number % self._pause_every == 0:
                yield THINKING
        return worths

    def _set_up(self, search: MoveSearch, glance: Glance, *, to_beat: float) -> Work[None, Move | None]:
        """The false move that hides a monster in danger, or that makes the best match possible next."""
        finder = self._board.finder
        there_already = set(finder.matching(glance.keys))
        best = None
        for move in islice(self._at_random(self._moves_near_danger(glance)), self._skill.set_ups):
            yield THINKING
            flows = search.flows(move)
            if not flows or search.stands(flows):
                continue
            then = glance.after(flows)
            follow_ups = (other for other in finder.matching(then.keys) if other not in there_already)
            next_worths = (then.worth(search.flows(other)) for other in islice(follow_ups, _MOST_FOLLOW_UPS))
            worth = glance.worth(flows) + _SET_UP_DISCOUNT * max(next_worths, default=0.0)
            if worth > to_beat:
                best = move
                to_beat = worth
        return best

    def _moves_near_danger(self, glance: Glance) -> list[Move]:
        """All moves, if nobody is in danger."""
        moves = self._board.moves
        if not glance.rescues:
            return moves.copy()
        row, column = self._board.places[max(glance.rescues, key=glance.rescues.__getitem__)]
        return [move for move in moves if abs(move.anchor[0] - row) <= _NEAR and abs(move.anchor[1] - column) <= _NEAR]

    def _best_by_trial(self, moves: Sequence[Move]) -> Work[None, Move]:
        board = self._board
        start = imagined(board, self._state, seed=self._stream.bits())
        for index, kind in self._remembered.items():
            start.kinds[index] = kind
        worths = {}
        for move in moves:
            yield THINKING
            trial = start.copy()
            if board.book.active:
                ImaginedTurn(board, trial, waves=self._skill.foresight).move(move)
            else:
                self._game.apply(trial, move)
            worths[move] = worth_of(self._game.world(trial))
        return max(worths, key=worths.__getitem__)

    def _guess(self) -> Work[None, Move | None]:
        """A move that would match if the right kind were behind the frame, or else any."""
        board = self._board
        if board.grid.has_ring:
            hoped_for = dict.fromkeys(board.grid.ring, self._stream.choice(board.dealt_kinds))
            search = self._search(hoped_for | self._remembered)
            glance = Glance.of(board, self._state, search.keys, self._skill)
            if hunches := (yield from self._notice(search, glance, sight=self._skill.sight)):
                return max(hunches, key=hunches.__getitem__)
        return any_legal_move(board, self._state, self._stream)

    def _slip(self, move: Move, search: MoveSearch) -> Move:
        """The same way from the next cell, or another way from the same."""
        nearby = [Move(move.way, beside(move.anchor, side)) for side in SIDES]
        nearby += [Move(way, move.anchor) for way in self._board.grid.families if way != move.way]
        return self._stream.choice([other for other in nearby if search.flows(other)] or [move])

    def _make(self, move: Move) -> Iterator[str]:
        state = self._state
        grid = self._board.grid
        flows = self._game.flows(state, move)
        if not flows:  # A timer has changed the board while it thought.
            return
        known = {source: state.kinds[source] for source, _ in flows if source in grid.shows} | self._remembered
        moves_before = state.moves
        yield str(move)
        if not grid.has_ring:
            return
        if state.moves > moves_before:
            moved = {target: known.get(source) for source, target in flows}
            after = {**self._remembered, **moved}
            self._remembered = {
                index: kind for index, kind in after.items() if kind is not None and index not in grid.shows
            }
        kept = (index for index in self._remembered if self._stream.fraction() < self._skill.memory)
        self._remembered = {index: self._remembered[index] for index in kept}

    def _at_random(self, moves: list[Move]) -> Iterator[Move]:
        """Takes moves out of a list, one at a time, as few are wanted of many."""
        while moves:
            place = self._stream.below(len(moves))
            moves[place], moves[-1] = moves[-1], moves[place]
            yield moves.pop()
