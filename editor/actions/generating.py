"""Replacing a level's board with a generated one, in any game that has a generator."""

import secrets
from functools import partial

from editor.model.operations import keys_of
from editor.model.subject import Subject
from editor.state.context import Context
from editor.state.options import option_for
from editor.state.questions import CANCEL, Answers, Button, ChoiceField, Field, Option, PicturesField, Question
from engine.core.errors import UserError
from engine.core.parts import LevelGenerator, Made, Order
from engine.packs.names import Key
from schemas.cosmetics import rule_fields

_SIZES = {"4x4": (4, 4), "3x4": (3, 4), "4x5": (4, 5), "5x5": (5, 5)}
_LENGTHS = ("5", "4", "3", "6", "7", "8")
_SEEDS = 10**9
_ANY = "any"
_DIFFICULTIES = {_ANY: "Any", **{str(difficulty): str(difficulty) for difficulty in range(10, 90, 10)}}
_SOON_UNTRUE = ("fewest",)
"""The keys that are left out, as the next edit would make them untrue."""
_FIELDS = (
    ChoiceField("size", "Size", {size: f"{rows} × {columns}" for size, (rows, columns) in _SIZES.items()}),
    ChoiceField("length", "Moves", {length: length for length in _LENGTHS}),
)


class Generating:
    """The work is the editor's long job."""

    def __init__(self, context: Context) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._ask = context.questions.ask
        self._job = context.job

    def can_generate(self) -> bool:
        """Whether the chosen definition is a level of a game that has a generator."""
        key = self._selection.key
        games = self._work.catalog.games
        return key is not None and key.name.type == "level" and games[key.name.game].parts.has_generator

    def generate(self) -> None:
        """Asks what is wanted of the chosen level, and begins."""
        key = self._selection.require_key()
        generator = self._work.catalog.games[key.name.game].parts.generator() if self.can_generate() else None
        if generator is None:
            raise UserError("choose a level of a game that can generate them")

        def begin(answers: Answers) -> None:
            order = _order_from(answers, seed=secrets.randbelow(_SEEDS))
            self._job.start(
                generator.generate(self._work.catalog, order),
                doing="Generating",
                then=partial(self._lay, key),
                progress_words=lambda attempts: f"tried {attempts.tried:,}",
            )

        subject = Subject(self._work, key)
        fields: list[Field] = [
            PicturesField("kinds", "Kinds to build it of. With none, a recipe chooses.", _kinds(subject, generator)),
            PicturesField("mechanics", "Mechanics to take up", _mechanics(subject)),
            *(field for field in _FIELDS if field.id in generator.takes),
            ChoiceField("difficulty", "Difficulty", _DIFFICULTIES),
        ]
        question = Question(
            title="Generate a level",
            words="It replaces this level's board and rules. Undo brings them back.",
            fields=[field for field in fields if not isinstance(field, PicturesField) or field.options],
            buttons=[Button("generate", "Generate", begin), CANCEL],
        )
        self._ask(question)

    def _lay(self, key: Key, made: Made) -> None:
        rule_keys = {"extends", *rule_fields(type(made.level.spec))}
        old_rules = [name for name in self._work.written(key).data or () if name in rule_keys]
        with self._work.step():
            for name, value in {**dict.fromkeys(old_rules), **made.keys}.items():
                self._work.put(key, (name,), None if name in _SOON_UNTRUE else value)
        self._status.tell(f"Generated: {made.summary}")


def _kinds(subject: Subject, generator: LevelGenerator) -> list[Option]:
    keys = [key for kind in generator.kind_types for key in keys_of(subject.catalog, subject.key.name.game, kind)]
    options = (option_for(subject, key, id=f"{key.ref} {key.name.type}") for key in keys)
    return [option for option in options if option.art]


def _mechanics(subject: Subject) -> list[Option]:
    return [option_for(subject, key, id=key.ref) for key in subject.own_first("mechanic")]


def _order_from(answers: Answers, *, seed: int) -> Order:
    difficulty = answers.get("difficulty", _ANY)
    return Order(
        seed=seed,
        kinds=_names_in(answers.get("kinds", "")) or None,
        size=_SIZES.get(answers.get("size", _ANY)),
        length=int(answers["length"]) if "length" in answers else None,
        hardness=0,
        difficulty=None if difficulty == _ANY else int(difficulty),
        mechanics=_names_in(answers.get("mechanics", "")),
    )


def _names_in(text: str) -> list[str]:
    return [name for name in text.split(",") if name]
