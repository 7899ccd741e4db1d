"""The bot of a level that has rules of its own. It plans a puzzle, and otherwise tries each click."""

from math import inf

from engine.core.parts import BotMoves
from engine.core.streams import Stream
from engine.games.paddletail.bot.planning import is_a_puzzle, plan, position_of
from engine.games.paddletail.bot.trials import best_click
from engine.games.paddletail.bot.weariness import Weariness
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.imagining import as_seen
from engine.games.paddletail.rules.state import State

_MOST_MOVES = 1000
_MOVES_BETWEEN_FAILED_PLANS = 200


def pursue(game: Paddletail, state: State, seed: int) -> BotMoves:
    """Plays for the level's goals, on what the player has seen."""
    stream = Stream.named(seed, "bot")
    weariness = Weariness(game, stream)
    failed_plan_at = -inf
    for move in range(_MOST_MOVES):
        if move - failed_plan_at >= _MOVES_BETWEEN_FAILED_PLANS and is_a_puzzle(game, state):
            way = yield from plan(game, state, stream.bits())
            failed_plan_at = -inf if way else move
            for position, planned in way:
                if position != position_of(state):
                    break
                yield game.click_text(planned)
            if way:
                continue
        best = yield from best_click(game, as_seen(game.board, state), weariness.of_cells(state), stream.bits())
        yield weariness.move_for(best)
    return f"the bot did not meet the goals in {_MOST_MOVES:,} moves"
