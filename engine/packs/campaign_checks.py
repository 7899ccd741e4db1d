"""What makes no sense in a campaign as a whole. It is judged as written, so that a missing level hides nothing."""

from collections.abc import Iterator, Mapping
from math import isfinite
from typing import Any, NamedTuple

from engine.packs.names import Names
from schemas.base import speaker
from schemas.campaign import STARS_A_LEVEL
from schemas.faults import Fault, counted, quoted
from schemas.gameless import NO_GAME


class _Chapter(NamedTuple):
    place: int
    stars: int
    levels: dict[int, str]
    """By their place in its list."""


def campaign_faults(names: Names, pack: str, keys: Mapping[str, Any]) -> Iterator[Fault]:
    """Levels that are listed twice, and chapters that can never open."""
    tables = keys.get("chapters")
    if not isinstance(tables, list) or not all(map(_has_a_list_of_levels, tables)):
        return  # Validation says what is wrong, and no count of stars could be trusted.
    chapters = [_chapter(names, pack, place, table) for place, table in enumerate(tables)]
    yield from _repeats(chapters)
    yield from _never_opening(chapters)


def _has_a_list_of_levels(table: object) -> bool:
    levels = table.get("levels") if isinstance(table, dict) else None
    return isinstance(levels, list) and bool(levels) and all(isinstance(level, str) for level in levels)


def _chapter(names: Names, pack: str, place: int, table: dict[str, Any]) -> _Chapter:
    stars = table.get("stars")
    refs = (names.full_name(NO_GAME, ("level",), level, speaker(level) or pack) for level in table["levels"])
    return _Chapter(
        place, int(stars) if isinstance(stars, int | float) and isfinite(stars) else 0, dict(enumerate(refs))
    )


def _repeats(chapters: list[_Chapter]) -> Iterator[Fault]:
    """A repeat is taken out of its chapter, as it is on the map."""
    seen = set()
    for chapter in chapters:
        for place, ref in list(chapter.levels.items()):
            if ref in seen:
                del chapter.levels[place]
                message = f"the level {quoted(ref)} is already in this campaign, so it is left out here"
                hint = "to play it twice, make a level that extends it"
                yield Fault(message, hint, ("chapters", chapter.place, "levels", place), warning=True)
            seen.add(ref)


def _never_opening(chapters: list[_Chapter]) -> Iterator[Fault]:
    """A chapter that is at fault is taken as mended, so that those behind it are judged for themselves."""
    within_reach = 0
    for chapter in sorted(chapters, key=lambda chapter: chapter.stars):
        if chapter.stars > within_reach:
            needs = f"this chapter can never open: it needs {counted(chapter.stars, 'star')}"
            if within_reach:
                message = f"{needs}, and the chapters that open before it hold only {within_reach}"
                hint = f"ask for at most {within_reach}; each level holds {STARS_A_LEVEL}"
            else:
                message = f"{needs}, and no chapter is open from the start"
                hint = "give the first chapter stars = 0"
            yield Fault(message, hint, ("chapters", chapter.place, "stars"))
        within_reach += STARS_A_LEVEL * len(chapter.levels)
