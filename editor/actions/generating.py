"""Replacing a level's board with a generated one, in any game that has a generator."""

from dataclasses import dataclass

import tomli

from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, ChoiceField, Question, TextField
from engine.core.errors import UserError
from engine.core.jobs import Job
from engine.core.level import Level
from engine.core.parts import Attempts, LevelGenerator, Order
from engine.packs.names import Key

_SIZES = {"4x4": (4, 4), "3x4": (3, 4), "4x5": (4, 5), "5x5": (5, 5)}
_LENGTHS = ("5", "4", "3", "6", "7", "8")
_DESIGNERS_OWN = ("title",)
"""The keys that stay as they were."""
_SOON_UNTRUE = ("fewest",)
"""The keys that are left out, as the next edit would make them untrue."""


@dataclass(frozen=True)
class _Run:
    key: Key
    generator: LevelGenerator
    job: Job[Attempts, Level]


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
            order = Order(
                seed=self._work.version,
                kinds=answers["kinds"].replace(",", " ").split(),
                size=_SIZES[answers["size"]],
                length=int(answers["length"]),
                hardness=0,
            )
            self._run = _Run(key, generator, Job(generator.generate(self._work.catalog, order)))
            self.carry_on()  # An order that cannot be met is refused now, while it can be asked for again.

        sizes = {size_id: f"{rows} × {columns}" for size_id, (rows, columns) in _SIZES.items()}
        question = Question(
            title="Generate a level",
            words="Name kinds of pieces, with spaces between them, or none.",
            fields=[
                TextField("kinds", "Kinds that must matter"),
                ChoiceField("size", "Size", sizes),
                ChoiceField("length", "Moves", {length: length for length in _LENGTHS}),
            ],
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
        text = run.generator.as_toml(run.job.result, name="made", title="")
        made = tomli.loads(text)[run.key.name.game]["level"]["made"]
        with self._work.step():
            for name, value in made.items():
                if name not in _DESIGNERS_OWN:
                    self._work.put(run.key, (name,), None if name in _SOON_UNTRUE else value)
        self._status.tell("Generated")
