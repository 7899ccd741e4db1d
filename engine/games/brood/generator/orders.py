"""Brood's generator, as the table of parts offers it."""

import tomli

from engine.core.jobs import Job, Work
from engine.core.parts import Attempts, Definitions, LevelGenerator, Made, Order
from engine.games.brood.generator.level_text import as_toml
from engine.games.brood.generator.puzzle_maker import Progress, generate
from engine.games.brood.generator.requests import recipes, request_for


class BroodGenerator(LevelGenerator):
    """Makes puzzles whose shortest win has a given length, and in which every bird and given kind matters."""

    takes = frozenset({"kinds", "size", "length"})

    def generate(self, content: Definitions, order: Order) -> Work[Attempts, Made]:
        choices = recipes(content)
        recipe = choices[min(int(len(choices) * order.hardness), len(choices) - 1)]
        request = request_for(content, recipe, order.seed, names=order.kinds, size=order.size, length=order.length)
        job = Job(generate(request, order.seed))
        for progress in job:
            yield _in_words(progress, wanted=request.length)
        level = job.result
        keys = tomli.loads(as_toml(level, "made", ""))[level.game]["level"]["made"]
        del keys["title"]
        return Made(level, keys, summary=f"won in {keys['fewest']} moves at the fewest")

    def as_toml(self, made: Made, *, name: str, title: str) -> str:
        return as_toml(made.level, name, title)


def _in_words(progress: Progress, *, wanted: int) -> Attempts:
    cause = f"the longest win found took {progress.nearest}; ask for a shorter one or a larger board"
    if progress.nearest == wanted:
        cause = "in none did every bird and kind matter; ask for fewer kinds or a longer win"
    return Attempts(
        tried=progress.tried,
        best=f"the best so far takes {progress.nearest} of {wanted} moves",
        failure=f"no such puzzle of {wanted} moves turned up in {{waited}}: {cause}",
    )
