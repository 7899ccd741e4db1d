"""Brood's generator, as the table of parts offers it."""

from dataclasses import replace
from itertools import islice

from engine.core.jobs import Job, Work
from engine.core.parts import Attempts, Definitions, Made, Order
from engine.games.brood.generator.level_text import keys_of, text_of
from engine.games.brood.generator.puzzle_maker import Progress, generate
from engine.games.brood.generator.requests import Request, recipes, request_for
from engine.playtest.generating import Keys, RecipeGenerator
from schemas import brood
from schemas.playtest import dialled

_POSITIONS_FOR_A_DRAFT = 600
_PAUSES_FOR_A_DRAFT = 900
"""A draft is given up after so much work. Another layout is likelier to lead somewhere."""


class BroodGenerator(RecipeGenerator[brood.Recipe]):
    """Makes puzzles whose shortest win has a given length, and in which every bird and given kind matters."""

    takes = frozenset({"kinds", "size", "length"})
    kind_types = ("bird", "egg")
    recipe_type = brood.Recipe
    _last: tuple[object, Keys | None] = (None, None)
    """What the last puzzle was made for, and the puzzle. A turn of the dial often changes only its spare moves."""

    def generate(self, content: Definitions, order: Order) -> Work[Attempts, Made]:
        if order.difficulty is not None or order.mechanics or order.recipe or order.is_awaited:
            return (yield from super().generate(content, order))
        choices = recipes(content)
        recipe = choices[min(int(len(choices) * order.hardness), len(choices) - 1)]
        request = _request(content, recipe, order, seed=order.seed, length=recipe.length)
        job = Job(generate(request, order.seed))
        for progress in job:
            yield _in_words(progress, wanted=request.length)
        return Made(job.result, keys_of(job.result), summary=f"won in {request.length} moves at the fewest")

    def draft(
        self, content: Definitions, recipe: brood.Recipe, order: Order, *, layout: int, hardness: float
    ) -> Work[object, Keys | None]:
        length = recipe.length
        spare = recipe.spare_moves
        if order.difficulty is not None or order.is_awaited:
            length = round(dialled(recipe.lengths or (length, length), hardness))
            spare = round(dialled(recipe.spares or (spare, spare), hardness))
        wanted = (recipe, order, layout, length)
        made_for, keys = self._last
        if made_for != wanted:
            keys = yield from _puzzle(_request(content, recipe, order, seed=layout, length=length), layout)
            self._last = (wanted, keys)
        return None if keys is None else keys | {"max_moves": keys["fewest"] + spare}

    def as_toml(self, made: Made, *, name: str, title: str) -> str:
        return text_of(made.keys, game=self.entry.name, name=name, title=title)


def _puzzle(request: Request, seed: int) -> Work[object, Keys | None]:
    """One with few solutions, unless that takes too long."""
    request = replace(request, most_solutions=request.recipe.solutions, most_positions=_POSITIONS_FOR_A_DRAFT)
    job = Job(generate(request, seed))
    yield from islice(job, _PAUSES_FOR_A_DRAFT)
    job.cancel()
    return keys_of(job.result) if job.done else None


def _request(content: Definitions, recipe: brood.Recipe, order: Order, *, seed: int, length: int) -> Request:
    names = order.kinds and [words.partition(" ")[0] for words in order.kinds]
    return request_for(content, recipe, seed, names=names, size=order.size, length=order.length or length)


def _in_words(progress: Progress, *, wanted: int) -> Attempts:
    cause = f"the longest win found took {progress.nearest}; ask for a shorter one or a larger board"
    if progress.nearest == wanted:
        cause = "in none did every bird and kind matter; ask for fewer kinds or a longer win"
    return Attempts(
        tried=progress.tried,
        best=f"the best so far takes {progress.nearest} of {wanted} moves",
        failure=f"no such puzzle of {wanted} moves turned up in {{waited}}: {cause}",
    )
