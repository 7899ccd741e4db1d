"""One run of a bot, and the strain that it was under."""

from typing import Any

from engine.core.autoplay import bot_run
from engine.core.game_rules import TICKS, Game
from engine.core.jobs import Work
from engine.core.parts import BotMoves
from engine.core.session import Session
from engine.core.tester import Tester, Trial
from schemas.playtest import BaseSkill

CLOSEST_WIN = 0.4
"""The strain of a win with nothing to spare."""
CLOSEST_LOSS = 0.7
"""The strain of a loss with all but nothing left to do."""


def trial_run(
    tester: Tester[Any, Any, Any], session: Session[Any], skill: BaseSkill, *, bot_seed: int
) -> Work[int, None]:
    """Has a skill play a session for as long as a trial may last, and reports the tick."""
    think = tester.bot(skill)
    longest = tester.longest_run(session.game)

    def bot(game: Game[Any, Any, Any], state: Any, _: int) -> BotMoves:
        return think(game, state, bot_seed)

    for tick in bot_run(session, bot):
        yield tick
        if longest is not None and tick >= longest * TICKS:
            return


def play_trial(
    tester: Tester[Any, Any, Any], game: Game[Any, Any, Any], skill: BaseSkill, *, deal: int, bot_seed: int
) -> Work[int, Trial]:
    """Plays the level from the seed `deal`, and reports the tick."""
    session = Session(game, deal)
    worst_danger = 0.0
    last_moment = None
    for tick in trial_run(tester, session, skill, bot_seed=bot_seed):
        if (moment := (tick, len(session.log))) != last_moment:
            last_moment = moment
            worst_danger = max(worst_danger, tester.danger(game, session.state))
        yield tick

    state = session.state
    won = tester.has_won(game, state)
    usual_strain = strain_of_win(worst_danger) if won else strain_of_loss(tester.progress(game, state))
    return Trial(
        won=won,
        score=game.score(state),
        figure=tester.figure(game, state),
        seconds=session.tick / TICKS if game.realtime else len(session.log) * skill.reaction,
        strain=tester.strain(game, state, skill, usual=usual_strain),
    )


def strain_of_win(danger: float) -> float:
    """It grows with the worst danger that the run was in."""
    return CLOSEST_WIN * _as_share(danger)


def strain_of_loss(progress: float) -> float:
    """It grows with what was left undone."""
    return 1 - (1 - CLOSEST_LOSS) * _as_share(progress)


def _as_share(number: float) -> float:
    return min(1.0, max(0.0, number))
