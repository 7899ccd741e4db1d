"""A bot that plays like a person of some skill, floor after floor."""

from collections.abc import Generator

from engine.core.parts import THINKING, BotMoves
from engine.core.streams import Stream
from engine.games.falldown.bot.crossing import Crossing, Presses
from engine.games.falldown.bot.manoeuvres import imagined_copy, moves_for
from engine.games.falldown.bot.planning import plan, presses_along
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.outcomes import SQUASHED
from engine.games.falldown.rules.state import State
from schemas.falldown_playtest import Skill

_PRESSES_A_PAUSE = 20


def think_with(skill: Skill, game: Falldown, state: State, seed: int) -> BotMoves:
    """Yields moves until the game ends, or it gives a floor up."""
    slips = Stream.named(seed, "slips")
    while state.status == "playing":
        depth = state.depth
        for press in _cross_floor(skill, game, state, slips):
            if press is THINKING:
                yield THINKING
            else:
                yield from moves_for(press, state)
        if state.depth == depth and state.status == "playing":
            return f"the bot found no way down from floor {depth + 1}"
    return None


def _cross_floor(skill: Skill, game: Falldown, state: State, slips: Stream) -> Presses:
    crossing = Crossing(game, state, skill, slips)
    yield crossing.first_glance()
    rehearses = skill.rehearses and game.book.active and crossing.goes_on
    if not rehearses or (yield from _goes_well_in_its_head(skill, game, state, slips)):
        yield from crossing.until_stuck()
    while crossing.goes_on:
        legs = yield from plan(game, state, slips.bits(), most_tried=skill.positions)
        if not legs:
            break
        yield from presses_along(legs, state)
    yield from crossing.to_the_end()


def _goes_well_in_its_head(skill: Skill, game: Falldown, state: State, slips: Stream) -> Generator[None, None, bool]:
    """Whether it would get down without puzzling the floor out. That is no help against the panel."""
    imagined = imagined_copy(state, slips.bits())
    crossing = Crossing(game, imagined, skill, Stream(slips.bits()))
    crossing.first_glance()
    for number, press in enumerate(crossing.until_stuck()):
        if press is THINKING or number % _PRESSES_A_PAUSE == 0:
            yield THINKING
        if press is not THINKING:
            imagined.keys = press.keys
            for _ in range(press.ticks):
                if imagined.status == "playing" and imagined.depth == state.depth:
                    game.tick(imagined)
    if imagined.status == "lost":
        return imagined.rules.reason == SQUASHED
    return imagined.status == "won" or imagined.depth > state.depth
