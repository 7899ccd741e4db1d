"""Finding a game's skills among the packs."""

from typing import Any

from engine.core.errors import UserError
from engine.core.game_entry import GameEntry
from engine.core.level import bare
from engine.core.parts import Definitions, ThinkingBot
from engine.core.tester import Tester
from schemas.base import fold
from schemas.faults import quoted, suggest
from schemas.playtest import SKILLS, BaseSkill


def tester_of(entry: GameEntry) -> Tester[Any, Any, Any]:
    """A game's tester, or raises a UserError."""
    tester = entry.parts.tester()
    if tester is None:
        raise UserError(f"{entry.title} has no bots of different skills")
    return tester


def skill_called(content: Definitions, entry: GameEntry, name: str) -> BaseSkill:
    """The skill `pack:name`. A bare name means the game's own before any other pack's."""
    known: dict[str, BaseSkill] = content.every(entry.name, tester_of(entry).skill_type)
    wanted = fold(name)
    namesakes = (ref for ref in known if bare(ref) == wanted)
    for ref in (wanted, f"{entry.name}:{wanted}", *namesakes):
        if ref in known:
            return known[ref]
    hint = "`tumblebox check` shows what has broken it" if wanted in SKILLS else suggest(wanted, map(bare, known))
    raise UserError(f"{entry.title} has no skill called {quoted(name)}; {hint}")


def three_skills(content: Definitions, entry: GameEntry) -> dict[str, BaseSkill]:
    """The skills that levels are rated by, from the weakest."""
    return {name: skill_called(content, entry, name) for name in SKILLS}


def bot_called(content: Definitions, entry: GameEntry, skill: str | None) -> ThinkingBot[Any, Any]:
    """The bot of a skill, or with none the game's usual bot."""
    if skill is None:
        return entry.parts.bot()
    return tester_of(entry).bot(skill_called(content, entry, skill))
