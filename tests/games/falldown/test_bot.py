from itertools import takewhile

from engine.core.parts import THINKING
from engine.games.falldown.bot.player import think
from tests.content import case, start


def test_the_bot_pauses_while_it_finds_its_way_through_a_large_maze():
    session = start(case("falldown", rows=40, cols=40))
    pauses = list(takewhile(lambda move: move is THINKING, think(session.game, session.state, 0)))
    cells_between_pauses = 40 * 40 / len(pauses)
    assert cells_between_pauses <= 400
