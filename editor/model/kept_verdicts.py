"""Whole verdicts, kept between launches under the rules that they are about."""

from functools import cache
from importlib.metadata import version

from pydantic import TypeAdapter

from editor.model.judging import Skills, Verdict
from engine.art import cache as kept
from engine.core.errors import UserError
from engine.core.level import Level
from engine.packs.catalog import Catalog
from engine.playtest.skills import three_skills

_FORMAT = 1


def skills_for(catalog: Catalog, level: Level) -> Skills:
    """What a level is rated by. If a pack has broken one of the three, which its problems say, it is not rated."""
    try:
        return three_skills(catalog, catalog.games[level.game])
    except UserError:
        return {}


def label_for(level: Level, skills: Skills) -> bytes:
    """What a verdict is kept under. Another title or picture leaves it the same, and another release does not."""
    traits = [skill.model_dump_json() for skill in skills.values()]
    return f"verdict {_FORMAT} {_release()} {level.rules_digest} {traits}".encode()


def recall(label: bytes) -> Verdict | None:
    """The one that is kept, if any."""
    text = kept.recall(label)
    return _adapter().validate_json(text) if text else None


def keep(label: bytes, verdict: Verdict) -> None:
    """Keeps a verdict, once it is whole."""
    if verdict.is_whole:
        kept.keep(label, _adapter().dump_json(verdict))


@cache
def _adapter() -> TypeAdapter[Verdict]:
    return TypeAdapter(Verdict)


@cache
def _release() -> str:
    return version("tumblebox")
