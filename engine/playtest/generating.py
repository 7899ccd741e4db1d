"""Making a level to a difficulty: a game drafts one from a recipe, the bots play it, and the dials are turned."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from engine.core.errors import UserError
from engine.core.game_entry import GameEntry
from engine.core.jobs import Job, Work
from engine.core.level import Level, bare
from engine.core.parts import Attempts, Definitions, LevelGenerator, Made, Order
from engine.core.streams import Stream
from engine.packs.toml_writing import table_text
from engine.playtest.figures import difficulty_of
from engine.playtest.judgement import judge
from engine.playtest.rating import Playtest, Rating, rate
from engine.playtest.workers import Workers
from schemas.base import fold
from schemas.faults import counted, quoted, suggest
from schemas.playtest import BaseRecipe

R = TypeVar("R", bound=BaseRecipe)
T = TypeVar("T")

Keys = dict[str, Any]
"""A level's table, as a designer would write it."""

TOLERANCE = 10
"""No level is kept that rates further than this from what was asked."""
_NEAR_ENOUGH = 6
"""One that rates this near ends the search. The rest of the tolerance is room for other seeds to differ."""
_GLANCE_SEEDS = 3
_WORTH_RATING = 12
"""A draft is rated in full only if a glance at it comes this near."""
_TURNS_FOR_A_LAYOUT = 4
_DRAFT = "generated"


class RecipeGenerator(LevelGenerator, Generic[R]):
    """A game gives `draft`, and this does the rest."""

    recipe_type: type[R]
    takes = frozenset({"kinds"})

    def __init__(self, entry: GameEntry) -> None:
        self.entry = entry

    @abstractmethod
    def draft(
        self, content: Definitions, recipe: R, order: Order, *, layout: int, hardness: float
    ) -> Work[object, Keys | None]:
        """A level's keys, or None if this layout leads nowhere.

        All its chance comes from the seed `layout`. For one layout, more hardness (0 to 1) makes a harder level.
        The recipe has the order's mechanics too. They are added to the keys afterwards.
        """

    def with_kinds(self, recipe: R, kinds: Mapping[str, list[str]]) -> R:
        """A recipe that uses some kinds, which are given by their type. It may raise a UserError."""
        return recipe

    def generate(self, content: Definitions, order: Order) -> Work[Attempts, Made]:
        with Workers(order.workers) as workers:
            return (yield from _Search(self, content, order, workers).run())

    def as_toml(self, made: Made, *, name: str, title: str) -> str:
        return table_text((self.entry.name, "level", name), {"title": title, **made.keys})

    def short(self, ref: str) -> str:
        """A `pack:name` as a level would write it."""
        return ref.removeprefix(f"{self.entry.name}:")

    def recipes_for(self, content: Definitions, order: Order) -> list[R]:
        """The recipes that may meet an order, in the order that they are tried, each with the order's mechanics."""
        game = self.entry.name
        known = content.every(game, self.recipe_type)
        if order.recipe is not None:
            recipes = [known[ref_called(order.recipe, known, noun="recipe")]]
        else:
            wanted = 100 * order.hardness if order.is_awaited else order.difficulty
            suited = [recipe for recipe in known.values() if _suits(recipe, wanted)]
            recipes = Stream.named(order.seed, "recipes").shuffled(suited or list(known.values()))
        if not recipes:
            raise UserError(f"no pack has a sound [{game}.recipe] to make levels from")
        mechanics = content.every(game, self.entry.types["mechanic"]) if order.mechanics else {}
        asked = [ref_called(name, mechanics, noun="mechanic") for name in order.mechanics]
        kinds = self._kinds_in(content, order)

        def as_ordered(recipe: R) -> R:
            all_mechanics = tuple(dict.fromkeys([*recipe.mechanics, *asked]))
            return self.with_kinds(recipe, kinds).model_copy(update={"mechanics": all_mechanics})

        return [as_ordered(recipe) for recipe in recipes]

    def _kinds_in(self, content: Definitions, order: Order) -> dict[str, list[str]]:
        """The `pack:name`s that an order asks for, by their type. A name may be followed by its type."""
        kinds: dict[str, list[str]] = {kind: [] for kind in self.kind_types}
        if not order.kinds:
            return kinds
        entry = self.entry
        known = {kind: content.every(entry.name, entry.types[kind]) for kind in self.kind_types}
        for words in dict.fromkeys(order.kinds):
            name, _, said = words.partition(" ")
            types = {ref: kind for kind in reversed(self.kind_types) if said in ("", kind) for ref in known[kind]}
            ref = ref_called(name, types, noun=" or ".join(self.kind_types))
            kinds[types[ref]].append(ref)
        return kinds


def ref_called(name: str, known: Mapping[str, object], *, noun: str) -> str:
    """The `pack:name` that someone means, with or without its pack, or raises a UserError."""
    for ref in known:
        if fold(name) in (ref, bare(ref)):
            return ref
    raise UserError(f"there is no {noun} called {quoted(name)}; {suggest(name, map(bare, known))}")


def _suits(recipe: BaseRecipe, difficulty: float | None) -> bool:
    return difficulty is None or min(recipe.difficulties) <= difficulty <= max(recipe.difficulties)


class _Draft(NamedTuple):
    keys: Keys
    playtest: Playtest


class _Winnable(NamedTuple):
    keys: Keys
    rating: Rating


@dataclass
class _Dial:
    """Closes in on the hardness that gives one layout a difficulty."""

    hardness: float
    too_easy: float = 0.0
    too_hard: float = 1.0
    turns: int = 0

    def turn(self, by: float) -> None:
        """`by` is how much harder the level should be, as a share of the whole scale."""
        if by > 0:
            self.too_easy = self.hardness
        else:
            self.too_hard = self.hardness
        wanted = min(1.0, max(0.0, self.hardness + by))
        is_untried = self.too_easy < wanted < self.too_hard or (self.turns == 0 and wanted in (0.0, 1.0))
        self.hardness = wanted if is_untried else (self.too_easy + self.too_hard) / 2
        self.turns += 1

    @property
    def is_spent(self) -> bool:
        """Whether this layout has had its chance."""
        return self.turns >= _TURNS_FOR_A_LAYOUT or self.too_easy >= self.too_hard


class _Search(Generic[R]):
    """Nothing in it depends on the clock or on the number of workers, so the same order gives the same level."""

    def __init__(self, generator: RecipeGenerator[R], content: Definitions, order: Order, workers: Workers) -> None:
        self._generator = generator
        self._entry = generator.entry
        self._content = content
        self._order = order
        self._workers = workers
        self._tried = 0
        self._best: _Winnable | None = None
        self._seen: list[float] = []
        """The difficulty of each draft that was measured, winnable or not."""
        self._last_failure = "the recipe gave no level"

    def run(self) -> Work[Attempts, Made]:
        order = self._order
        recipes = self._generator.recipes_for(self._content, order)
        layouts = Stream.named(order.seed, "layouts")
        hardness = order.hardness if order.difficulty is None else order.difficulty / 100
        number = 0
        while self._goes_on(recipes):
            recipe = recipes[number % len(recipes)]
            layout = layouts.bits()
            dial = _Dial(hardness)
            while self._goes_on(recipes) and not dial.is_spent:
                self._tried += 1
                draft = yield from self._reporting(self._draft(recipe, layout, dial.hardness))
                if draft is None:
                    break
                points_too_easy = yield from self._reporting(self._try(draft))
                dial.turn(points_too_easy / 100)
            hardness = dial.hardness
            number += 1
        if self._best is None or self._miss(self._best) > TOLERANCE:
            raise UserError(self._failure(counted(self._tried, "try", "tries")))
        return self._made(self._best)

    def _goes_on(self, recipes: Sequence[R]) -> bool:
        is_met = self._best is not None and self._miss(self._best) <= _NEAR_ENOUGH
        return not is_met and self._tried < recipes[0].tries

    def _draft(self, recipe: R, layout: int, hardness: float) -> Work[object, _Draft | None]:
        generator = self._generator
        keys = yield from generator.draft(self._content, recipe, self._order, layout=layout, hardness=hardness)
        if keys is None:
            return None
        if mechanics := [*map(generator.short, recipe.mechanics), *keys.get("mechanics", ())]:
            keys = {**keys, "mechanics": list(dict.fromkeys(mechanics))}
        level = self._content.draft(self._entry.name, _DRAFT, keys)
        if errors := [fault for fault in self._entry.rules.inspect(level) if not fault.warning]:
            self._last_failure = errors[0].message
            return None
        return _Draft(keys, Playtest.of(self._content, self._entry, level))

    def _try(self, draft: _Draft) -> Work[object, float]:
        """Keeps a draft if it is the best so far. Gives how much harder it should be."""
        wanted = self._order.difficulty
        playtest = draft.playtest
        if wanted is not None:
            yield from playtest.play(playtest.runs(_GLANCE_SEEDS), self._workers)
            glance = difficulty_of(playtest.trials(_GLANCE_SEEDS))
            if abs(wanted - glance) > _WORTH_RATING:
                self._seen.append(glance)
                return wanted - glance
        if not (yield from self._can_be_won(playtest.level)):
            return -TOLERANCE
        [rating] = yield from rate([playtest], self._workers, seeds=_GLANCE_SEEDS if self._order.is_awaited else None)
        self._seen.append(rating.difficulty)
        winnable = _Winnable(draft.keys, rating)
        if self._best is None or self._miss(winnable) < self._miss(self._best):
            self._best = winnable
        return 0.0 if wanted is None else wanted - rating.difficulty

    def _can_be_won(self, level: Level) -> Work[object, bool]:
        judgement = yield from judge(self._entry.parts, self._entry.rules(level))
        if not judgement.passes:
            self._last_failure = judgement.story
        return judgement.passes

    def _miss(self, winnable: _Winnable) -> float:
        wanted = self._order.difficulty
        return 0.0 if wanted is None else abs(winnable.rating.difficulty - wanted)

    def _made(self, best: _Winnable) -> Made:
        keys = {**best.keys, **best.rating.suggested}
        level = self._content.draft(self._entry.name, _DRAFT, keys)
        return Made(level, keys, summary=f"it can be won, and its difficulty is {best.rating.difficulty:.0f}")

    def _reporting(self, work: Work[object, T]) -> Work[Attempts, T]:
        nearest = self._nearest_seen()
        best = "none is rated yet" if nearest is None else f"the nearest so far rates {nearest:.0f}"
        attempts = Attempts(self._tried, best=best, failure=self._failure("{waited}"))
        job = Job(work)
        for _ in job:
            yield attempts
        return job.result

    def _nearest_seen(self) -> float | None:
        wanted = self._order.difficulty or 0
        return min(self._seen, key=lambda difficulty: abs(difficulty - wanted), default=None)

    def _failure(self, effort: str) -> str:
        wanted = self._order.difficulty
        nearest = self._nearest_seen()
        if wanted is None or nearest is None:
            cause = f"; in the last, {self._last_failure}" if self._tried > 1 else ""
            return f"no level that can be won turned up in {effort}{cause}"
        return (
            f"no level that can be won and rates within {TOLERANCE} of {wanted:g} turned up in {effort}: "
            f"the nearest rated {nearest:.0f}; ask for a difficulty nearer that, or for another recipe or seed"
        )
