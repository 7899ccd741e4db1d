"""A bot for every way of moving. It sees what a player sees, and takes a person's time."""

from collections.abc import Iterator

from engine.core.game import TICKS
from engine.core.parts import BotMoves, moves_only
from engine.core.streams import Stream
from engine.games.monsters.rules.dealing import matching_moves
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.state import State

_CONSIDERED = 48


def play(game: Monsters, state: State, seed: int) -> Iterator[str]:
    """Yields the bot's moves, taking as long over each as it needs."""
    return moves_only(think(game, state, seed))


def think(game: Monsters, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends."""
    stream = Stream.named(seed, "bot")
    while True:
        yield f"wait {stream.between(*game.cabinet.rules.bot_seconds):.2f}"
        yield str(best_move(game, state, stream) or stream.choice(game.frame.moves()))


def best_move(game: Monsters, state: State, stream: Stream) -> Move | None:
    """The matching move that does most for the goal, and for the monsters nearest their end."""
    moves = list(matching_moves(game.cabinet, state))
    if len(moves) > _CONSIDERED:
        moves = [stream.choice(moves) for _ in range(_CONSIDERED)]
    return max(moves, key=lambda move: _worth(game, state, move), default=None)


def _worth(game: Monsters, state: State, move: Move) -> float:
    cabinet, flows = game.cabinet, game.frame.flows(move)
    kinds, sources = game.kinds_after(state, flows), {target: source for source, target in flows}
    short = {kind: max(0, count - state.by_kind[kind]) for kind, count in cabinet.wanted.items()}
    worth = 0.0
    for run in game.frame.runs(kinds):
        worth += 1 + len(run) / 10 + 2 * short.get(kinds[run[0]], 0) / max(1, *short.values(), 1)
        for source in (sources.get(index, index) for index in run) if cabinet.rules.timer == "lifetimes" else ():
            if source in game.frame.shows:
                seconds = (state.lives[source] - state.clock) / TICKS
                worth += 300 / (seconds * seconds + 10)
    return worth
