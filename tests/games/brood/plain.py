"""Random levels, and a plain breadth-first search over the game's own moves to hold the solver to."""

from random import Random

from engine.games.brood.rules.flights import legal
from engine.games.brood.rules.turn import Turn
from tests.content import SHIPPED, case

MOST_STATES = 600_000
FACINGS = ["north", "east", "south", "west"]
BIRDS = [name.name for name in SHIPPED.packs["brood"].tables if name.type == "bird"]
EGGS = [name.name for name in SHIPPED.packs["brood"].tables if name.type == "egg"]


def random_level(random, size, *, birds, eggs, hatch, moves, bird_kinds=BIRDS, egg_kinds=EGGS, stacked=False, **keys):
    cells = [[row, column] for row in range(size[0]) for column in range(size[1])]
    random.shuffle(cells)
    nests = random.choices(cells, k=eggs) if stacked else cells[birds : birds + eggs]
    return case(
        "brood",
        grid="\n".join(["." * size[1]] * size[0]),
        birds=[{"kind": random.choice(bird_kinds), "at": at, "facing": random.choice(FACINGS)} for at in cells[:birds]],
        eggs=[{"kind": random.choice(egg_kinds), "at": at, "turns": random.choice([1, 1, 2, 3])} for at in nests],
        hatch=hatch,
        max_moves=moves,
        **keys,
    )


def level_too_deep_to_solve():
    kinds = {"bird_kinds": ["plain"], "egg_kinds": ["simple", "plain"]}
    return random_level(Random(1), (8, 8), birds=4, eggs=30, hatch=22, moves=None, **kinds)


def fewest_by_moves(game):
    """By the texts of `legal`, as a script would. None if there is no win."""
    layer = [game.start(0)]
    seen = set()
    while layer:
        following = []
        for state in layer:
            for move in game.describe(state)["legal"]:
                after = game.copy(state)
                game.apply(after, game.parse(move))
                if after.status == "won":
                    return after.moves
                if after.status == "playing" and after.position not in seen:
                    seen.add(after.position)
                    following.append(after)
        layer = following
    return None


def fewest_by_tuples(board):
    """The same over bare tuples, as a baseline for speed. Gives the length and the number of states."""
    layer = [board.start]
    seen = {board.start}
    turn = Turn(board)
    for length in range(1, board.spec.max_moves + 1):
        following = []
        for position in layer:
            if len(seen) > MOST_STATES:
                return None, len(seen)
            for flight in legal(board, position):
                turn.play(position, flight)
                after = turn.position()
                lost = turn.rules.verdict == "lost"
                if not lost and after.hatched >= board.goal:
                    return length, len(seen)
                if not lost and after not in seen and length < board.spec.max_moves:
                    seen.add(after)
                    following.append(after)
        layer = following
    return None, len(seen)
