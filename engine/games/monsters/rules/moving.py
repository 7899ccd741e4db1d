"""Monsters going from cell to cell as the player moves them, each with its life."""

from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import give_lives, take_drops
from engine.games.monsters.rules.state import State


def kinds_after(board: Board, state: State, flows: list[Flow]) -> list[int]:
    """The kinds just after a move, before anything is cleared."""
    grid = board.grid
    kinds = state.kinds.copy()
    for source, target in flows:
        holds_a_monster = grid.has_ring or source in grid.shows
        kinds[target] = state.kinds[source] if holds_a_monster else state.next
    return kinds


def may_be_false(board: Board, state: State) -> bool:
    """Whether a move that matches nothing would stand."""
    no_match = board.rules.no_match
    return no_match == "keep" or (no_match == "allowance" and state.allowance > 0)


def let_stand(board: Board, state: State, flows: list[Flow], kinds: list[int], *, is_false: bool) -> None:
    """Makes a move, whose `kinds_after` are given."""
    state.kinds = kinds
    state.moves += 1
    if is_false and board.rules.no_match == "allowance":
        state.allowance -= 1
    _carry_lives(board, state, flows)
    if state.own:
        _carry_specials_and_counters(state, flows)
    if board.verb == "shift":
        take_drops(board, state, 1)


def _carry_specials_and_counters(state: State, flows: list[Flow]) -> None:
    for target, own, special in [(target, state.own[source], state.specials[source]) for source, target in flows]:
        state.own[target] = own
        state.specials[target] = special


def _carry_lives(board: Board, state: State, flows: list[Flow]) -> None:
    """Each life goes with its monster. It stands still as that is hidden, and runs on, or starts, as it comes out."""
    if board.rules.timer != "lifetimes":
        return
    shows = board.grid.shows
    before = state.lives.copy()
    for source, target in flows:
        life = before[source]
        if (source in shows) == (target in shows):
            state.lives[target] = life
        elif source in shows:
            state.lives[target] = life - state.clock
        elif life:
            state.lives[target] = life + state.clock
        else:
            give_lives(board, state, [target])
