"""Levels that are made for a player: the daily challenge, and the stages of an endless climb."""

import re
from datetime import date
from pathlib import Path
from typing import Any

import tomli

from engine.core.errors import UserError
from engine.core.game import GameEntry
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.parts import Order
from engine.core.profile import Climb
from engine.core.streams import Stream
from engine.core.words import Phrase, phrase
from engine.packs.catalog import Catalog

DAILY = "daily"
"""The name of each game's daily level."""
_STAGE = re.compile(r"[^:]+:endless-(\d+)")
_SEEDS_TRIED = 3
_PACING = Path(__file__).with_name("pacing.toml")


def daily_level(catalog: Catalog, entry: GameEntry, day: date) -> Work[None, Level]:
    """It is made from the built-in packs alone, so that it is the same for everyone."""
    built_in = Catalog([pack for pack in catalog.packs.values() if pack.builtin], catalog.games)
    seed = int(day.strftime("%Y%m%d"))
    hardness = _pacing()["hardness_by_weekday"][day.weekday()]
    return _made(built_in, entry, seed=seed, hardness=hardness, name=DAILY, title=phrase("Daily challenge"))


def endless_level(catalog: Catalog, entry: GameEntry, climb: Climb) -> Work[None, Level]:
    """The present stage of a climb. The recipes of every pack take part."""
    hardness = 1 - _pacing()["ease_kept"] ** (climb.stage - 1)
    name = f"endless-{climb.stage}"
    return _made(catalog, entry, seed=climb.seed + climb.stage, hardness=hardness, name=name, title=phrase("Endless"))


def stage_id(game: str, stage: int) -> str:
    """The id of the level of a stage."""
    return f"{game}:endless-{stage}"


def stage_of(level_id: str) -> int:
    """The stage that a level is, or 0."""
    match = _STAGE.fullmatch(level_id)
    return int(match[1]) if match else 0


def _pacing() -> dict[str, Any]:
    return tomli.loads(_PACING.read_text(encoding="utf-8"))


def _made(
    catalog: Catalog, entry: GameEntry, *, seed: int, hardness: float, name: str, title: Phrase
) -> Work[None, Level]:
    """It has the deal on which it was proved to be winnable."""
    generator = entry.parts.generator()
    assert generator is not None
    seeds = Stream.named(seed, f"{entry.name} {name}")
    tries_left = _SEEDS_TRIED
    while True:
        job = Job(generator.generate(catalog, Order(seed=seeds.bits(), hardness=hardness, is_awaited=True)))
        try:
            for _ in job:
                yield
        except UserError:
            tries_left -= 1
            if not tries_left:
                raise
        else:
            return catalog.draft(entry.name, name, {**job.result.keys, "title": title.template, "seed": 0})
