"""What the solver can tell a designer of a puzzle: its shortest wins, its traps, and what a win does not need."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.core.jobs import Work
from engine.core.level import Level, bare
from engine.core.tester import Findings
from engine.games.brood.bot.shortest_wins import MOST_COUNTED, count_shortest_wins
from engine.games.brood.rules.flights import legal, move_text
from engine.games.brood.rules.game import Brood, State
from engine.games.brood.rules.solver import search
from schemas.brood import PlacedBird, PlacedEgg, PlacedThing
from schemas.faults import counted

_POSITIONS_TO_SOLVE = 400_000
_TURNS_TO_COUNT = 400_000
_POSITIONS_FOR_TRAPS = 60_000
_POSITIONS_FOR_PARTS = 90_000
_LEAST_SHARE = 200
"""So many positions are allowed for one question, however many share the allowance."""
_MOST_QUESTIONS = 300


class Trap(NamedTuple):
    """The first point of a shortest win at which another move throws the level away."""

    move: int
    choices: int
    fatal: int
    """How many of the choices are proved to leave no win."""
    at_once: int
    """How many of those end the level there and then."""


class _Variant(NamedTuple):
    lacks: str
    level: Level


def study(game: Brood) -> Work[object, Findings]:
    """Every search has an allowance, so the findings are the same on any computer."""
    board = game.board
    solution = yield from search(board, board.start, board.spec.max_moves, _POSITIONS_TO_SOLVE)
    if solution.verdict != "solved":
        is_proved = solution.verdict == "unsolvable"
        sentence = "The solver proves that it cannot be won." if is_proved else "It is too deep for the solver."
        return Findings({"fewest": None, "solutions": 0 if is_proved else None}, [sentence])
    fewest = len(solution.moves)
    solutions = (yield from count_shortest_wins(board, fewest, turns=_TURNS_TO_COUNT)) if fewest else 1
    trap = yield from first_trap(game, solution.moves)
    unneeded = yield from unneeded_parts(game, fewest)
    figures = {"fewest": fewest, "solutions": solutions, "trap": trap and trap._asdict(), "unneeded": unneeded}
    sentences = [_of_wins(fewest, solutions), _of_trap(trap)]
    if unneeded:
        sentences.append(f"A shortest win does not need: {'; '.join(unneeded)}.")
    return Findings(figures, sentences, suggested={"fewest": fewest} if fewest else {})


def first_trap(game: Brood, win: Sequence[str]) -> Work[object, Trap | None]:
    """Follows a win, trying every other move on the way."""
    state = game.start(seed=0)
    questions = 0
    for number, right_move in enumerate(win, start=1):
        flights = legal(game.board, state.position)
        questions += len(flights)
        if questions > _MOST_QUESTIONS and number > 1:
            break
        allowance = max(_LEAST_SHARE, _POSITIONS_FOR_TRAPS // len(flights) // 2**number)
        fatal = 0
        at_once = 0
        for flight in flights:
            after = game.copy(state)
            game.apply(after, game.parse(move_text(game.board, state.position, flight)))
            if after.status == "lost":
                at_once += 1
            elif after.status == "playing" and (yield from _is_hopeless(game, after, allowance)):
                fatal += 1
        if fatal or at_once:
            return Trap(move=number, choices=len(flights), fatal=fatal + at_once, at_once=at_once)
        game.apply(state, game.parse(right_move))
    return None


def unneeded_parts(game: Brood, fewest: int) -> Work[object, list[str]]:
    """Each piece or mechanic without which a shortest win is proved to be just as long."""
    variants = list(_variants(game))[:_MOST_QUESTIONS]
    unneeded = []
    for lacks, level in variants:
        board = Brood(level).board
        allowance = max(_LEAST_SHARE, _POSITIONS_FOR_PARTS // len(variants))
        solution = yield from search(board, board.start, fewest, allowance)
        if solution.verdict == "solved" and len(solution.moves) == fewest:
            unneeded.append(lacks)
    return unneeded


def _is_hopeless(game: Brood, state: State, allowance: int) -> Work[object, bool]:
    solution = yield from search(game.board, state.position, game.moves_left(state), allowance)
    return solution.verdict == "unsolvable"


def _variants(game: Brood) -> Iterator[_Variant]:
    """The level without each of its parts in turn. As many eggs must still hatch."""
    spec = game.board.spec

    def without(key: str, number: int) -> Level:
        parts = getattr(spec, key)
        changes: dict[str, Any] = {key: parts[:number] + parts[number + 1 :], "hatch": game.board.goal or None}
        return replace(game.level, spec=spec.model_copy(update=changes))

    for number, mechanic in enumerate(spec.mechanics):
        yield _Variant(f"the mechanic {bare(mechanic)}", without("mechanics", number))
    layers: dict[str, Sequence[PlacedBird | PlacedEgg | PlacedThing]]
    layers = {"bird": spec.birds, "egg": spec.eggs, "thing": spec.things}
    for noun, pieces in layers.items():
        for number, piece in enumerate(pieces):
            row, column = piece.at
            yield _Variant(f"the {bare(piece.kind)} {noun} at {row},{column}", without(f"{noun}s", number))


def _of_wins(fewest: int, solutions: int | None) -> str:
    shortest = f"The shortest win takes {counted(fewest, 'move')}"
    if solutions is None:
        return f"{shortest}; it is too deep to count how many there are."
    ways = f"{MOST_COUNTED:,} or more ways" if solutions == MOST_COUNTED else counted(solutions, "way")
    return f"{shortest}, in {ways}."


def _of_trap(trap: Trap | None) -> str:
    if trap is None:
        return "No wrong move was found that loses."
    return (
        f"A wrong move can lose from move {trap.move}: "
        f"at least {trap.fatal} of the {trap.choices} there, {trap.at_once} of them at once."
    )
