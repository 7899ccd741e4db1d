"""The bot that plays Pebbles."""

from engine.games.pebbles.rules import Pebbles, State

from engine.core.parts import BotMoves


def think(game: Pebbles, state: State, seed: int) -> BotMoves:
    """Takes all that it may."""
    while True:
        yield f"take {game.most(state)}"
