"""A bot that plays Linx with a skill's traits."""

from collections.abc import Iterator

from engine.core.parts import BotMoves
from engine.core.streams import Stream
from engine.games.linx.bot.aiming import gives_a_direction, lifts, shoot
from engine.games.linx.bot.player import MOST_STILL_SHOTS
from engine.games.linx.bot.shot_choice import saves_shots, throw_away
from engine.games.linx.bot.skilled.habits import Habits
from engine.games.linx.bot.skilled.imagining import best_by_trial, needs_trials
from engine.games.linx.bot.skilled.puzzle_planning import plan_for
from engine.games.linx.bot.skilled.run_spotting import best_at_runs
from engine.games.linx.bot.skilled.sights import Sights
from engine.games.linx.bot.trials import Thought, Turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import State
from schemas.linx_playtest import Skill


def think(skill: Skill, game: Linx, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends, and `THINKING` while it works them out."""
    board = game.board
    habits = Habits(skill, Stream.named(seed, "slips"))
    is_a_puzzle = board.is_still and board.spec.shots is not None
    plan: list[Turn] = []
    turns = 0
    while not board.is_still or turns < MOST_STILL_SHOTS:
        while not state.held or not game.settled(state):
            yield "wait 0.1"
        yield from lifts(state)
        if is_a_puzzle:
            plan = yield from plan_for(game, state, habits, earlier=plan)
        turn = plan.pop(0) if plan else (yield from _choose(game, state, habits))
        yield from _carry_out(game, state, habits, turn)
        turns += 1
    return None


def _choose(game: Linx, state: State, habits: Habits) -> Thought[Turn]:
    board = game.board
    balls = habits.balls_in_mind(board, state)
    if needs_trials(board):
        turn = yield from best_by_trial(game, state, habits, balls)
    else:
        ideas = yield from best_at_runs(board, state, habits, Sights(board, state, habits), balls=balls, most=1)
        turn = ideas[0].turn if ideas else []
    if turn or saves_shots(board):
        return turn
    if habits.does(habits.skill.discards) and (miss := (yield from throw_away(board, state))):
        return miss
    return _anywhere(board, state, habits)


def _anywhere(board: Board, state: State, habits: Habits) -> Turn:
    """A shot at any ball, just to be rid of the loaded one."""
    places = [(path, along) for path, track in enumerate(state.tracks) for _, along in track.on_field()]
    return [shoot(board.point(*habits.chance.choice(places)))] if places else []


def _carry_out(game: Linx, state: State, habits: Habits, turn: Turn) -> Iterator[str]:
    """Makes a turn's moves with an unsteady hand, and then lets the time pass that it took."""
    board = game.board
    for text in turn:
        move = game.parse(text)
        if move.verb != "shoot":
            yield text
            continue
        target = habits.strayed(board, state, move.point)
        if state.held and gives_a_direction(board, state, target):
            yield shoot(target)
    seconds = habits.seconds_over_a_shot() + (habits.skill.placing if state.bars else 0)
    yield f"wait {seconds:.2f}"
