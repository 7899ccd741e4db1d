"""Replacing a level's board with a generated one, in any game that has a generator."""

from dataclasses import dataclass

from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, ChoiceField, Question, TextField
from engine.core.errors import UserError
from engine.core.jobs import Job
from engine.core.parts import Attempts, LevelGenerator, Made, Order
from engine.packs.names import Key
from schemas.cosmetics import rule_fields

_SIZES = {"4x4": (4, 4), "3x4": (3, 4), "4x5": (4, 5), "5x5": (5, 5)}
_LENGTHS = ("5", "4", "3", "6", "7", "8")
_ANY = "any"
_DIFFICULTIES = {_ANY: "Any", **{str(difficulty): str(difficulty) for difficulty in range(10, 90, 10)}}
_SOON_UNTRUE = ("fewest",)
"""The keys that are left out, as the next edit would make them untrue."""
_FIELDS: tuple[TextField | ChoiceField, ...] = (
    TextField("kinds", "Kinds that must matter"),
    ChoiceField("size", "Size", {size: f"{rows} × {columns}" for size, (rows, columns) in _SIZES.items()}),
    ChoiceField("length", "Moves", {length: length for length in _LENGTHS}),
    ChoiceField("difficulty", "Difficulty", _DIFFICULTIES),
    TextField("mechanics", "Mechanics"),
)
_ASKED_OF_ALL = ("difficulty", "mechanics")


@dataclass(frozen=True)
class _Run:
    key: Key
    generator: LevelGenerator
    job: Job[Attempts, Made]


class Generating:
    """The work is a Job, which the loop runs a little of in each frame."""

    def __init__(self, context: Context) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._ask = context.questions.ask
        self._run: _Run | None = None

    @property
    def busy(self) -> bool:
        """Whether a level is being made."""
        return self._run is not None

    def generator_for(self, key: Key) -> LevelGenerator | None:
        """What can make a definition, if anything can."""
        return self._work.catalog.games[key.name.game].parts.generator() if key.name.type == "level" else None

    def generate(self) -> None:
        """Asks what is wanted of the chosen level, and begins."""
        key = self._selection.require_key()
        if (generator := self.generator_for(key)) is None:
            raise UserError("choose a level of a game that can generate them")

        def begin(answers: Answers) -> None:
            order = _order_from(answers, seed=self._work.version)
            self._run = _Run(key, generator, Job(generator.generate(self._work.catalog, order)))
            self.carry_on()  # An order that cannot be met is refused now, while it can be asked for again.

        question = Question(
            title="Generate a level",
            words="It replaces this level's board and rules. Write names with spaces between them, or none.",
            fields=[field for field in _FIELDS if field.id in generator.takes or field.id in _ASKED_OF_ALL],
            buttons=[Button("generate", "Generate", begin), CANCEL],
        )
        self._ask(question)

    def carry_on(self) -> None:
        """Works for a frame's share of time. A job that raises is over."""
        if (run := self._run) is None:
            return
        self._run = None
        if run.job.run_for():
            self._lay(run)
            return
        self._run = run
        if run.job.progress:
            self._status.show(f"Generating: tried {run.job.progress.tried:,}. Esc stops it.")

    def stop(self) -> None:
        """Gives up, and leaves the level as it was."""
        if self._run:
            self._run.job.cancel()
            self._run = None
            self._status.tell("Stopped generating")

    def _lay(self, run: _Run) -> None:
        made = run.job.result
        rule_keys = {"extends", *rule_fields(type(made.level.spec))}
        old_rules = [name for name in self._work.written(run.key).data or () if name in rule_keys]
        with self._work.step():
            for name, value in {**dict.fromkeys(old_rules), **made.keys}.items():
                self._work.put(run.key, (name,), None if name in _SOON_UNTRUE else value)
        self._status.tell(f"Generated: {made.summary}")


def _order_from(answers: Answers, *, seed: int) -> Order:
    difficulty = answers.get("difficulty", _ANY)
    return Order(
        seed=seed,
        kinds=_names_in(answers["kinds"]) if "kinds" in answers else None,
        size=_SIZES.get(answers.get("size", _ANY)),
        length=int(answers["length"]) if "length" in answers else None,
        hardness=0,
        difficulty=None if difficulty == _ANY else int(difficulty),
        mechanics=_names_in(answers.get("mechanics", "")),
    )


def _names_in(text: str) -> list[str]:
    return text.replace(",", " ").split()
