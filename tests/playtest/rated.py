"""Rating a level that a test has written."""

from engine.core.jobs import Job
from engine.playtest.rating import Playtest, rate
from engine.playtest.workers import Workers
from engine.registry import GAMES
from schemas.playtest import SKILLS
from tests.content import SHIPPED, catalog_of


def rating_of(text, *, seeds):
    """Of a Level, or of the level `case` in a text."""
    level = catalog_of(text).level("mod:case") if isinstance(text, str) else text
    [rating] = Job(rate([Playtest.of(SHIPPED, GAMES[level.game], level)], Workers(), seeds=seeds)).finish()
    return rating


def strains(rating):
    """The mean of each skill, from the weakest."""
    return [sum(trial.strain for trial in rating.trials[skill]) / len(rating.trials[skill]) for skill in SKILLS]


def few_runs(game, runs=2):
    """Patches that make ratings quick."""
    return "".join(f'[[patch]]\ntarget = "{game}.skill.{skill}"\nset = {{ runs = {runs} }}\n' for skill in SKILLS)
