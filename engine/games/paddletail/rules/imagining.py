"""A game as its player could suppose it to be. Bots and previews try clicks on this, so that they cannot peek."""

from dataclasses import replace

from engine.core.streams import Stream
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.dealing import random_holding
from engine.games.paddletail.rules.state import State, Tile


def copy_of(state: State) -> State:
    """One that shares nothing which can change."""
    return replace(
        state,
        tiles=state.tiles.copy(),
        drop_stream=Stream(state.drop_stream.state),
        turn_stream=Stream(state.turn_stream.state),
        basket=state.basket.copy(),
        gathered=state.gathered.copy(),
        rules=state.rules.copy(),
    )


def is_unknown(board: Board, tile: Tile) -> bool:
    """Whether a tile might hold something that has not been seen."""
    return not (tile.seen or board.spec.see_through) and board.can_hold[tile.terrain] and board.has_resources


def as_seen(board: Board, state: State) -> State:
    """Where tiles are see-through, a copy in which every one has been seen. Otherwise the state itself."""
    if not board.spec.see_through:
        return state
    twin = copy_of(state)
    twin.tiles = [tile if tile.seen else tile._replace(seen=True) for tile in state.tiles]
    return twin


def imagined(board: Board, state: State, seed: int) -> State:
    """A copy in which unseen resources, scripted drops and all that is still to be drawn are drawn afresh."""
    twin = copy_of(state)
    twin.drop_stream = Stream.named(seed, "imagined drops")
    twin.turn_stream = Stream.named(seed, "imagined turns")
    twin.rules.hide_chance(seed)
    twin.dropped = max(twin.dropped, len(board.drops))
    for cell, tile in enumerate(state.tiles):
        if is_unknown(board, tile):
            supposed = random_holding(board, twin, tile.terrain)
            twin.tiles[cell] = tile.holding(supposed.resource, quality=supposed.quality)
    return twin
