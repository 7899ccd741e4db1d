"""A generated level as TOML."""

import tomlkit

from engine.core.grids import Cell
from engine.core.level import Level
from schemas import brood


def as_toml(level: Level, name: str, title: str) -> str:
    """A generated level as a designer would write it."""
    spec = level.spec_as(brood.Level)

    def piece(kind: str, at: Cell, last_key: str) -> str:
        short_name = tomlkit.item(kind.removeprefix(f"{level.game}:")).as_string()
        return f"  {{ kind = {short_name}, at = {list(at)}, {last_key} }},"

    eggs = sorted(spec.eggs, key=lambda egg: egg.at)
    lines = [
        f"[{level.game}.level.{tomlkit.key(name).as_string()}]",
        f"title = {tomlkit.item(title).as_string()}",
        'grid = """',
        *spec.grid,
        '"""',
        "birds = [",
        *(piece(bird.kind, bird.at, f'facing = "{bird.facing}"') for bird in spec.birds),
        "]",
        "eggs = [",
        *(piece(egg.kind, egg.at, f"turns = {egg.turns}") for egg in eggs),
        "]",
        f"hatch = {spec.hatch}",
        f"max_moves = {spec.max_moves}",
        f"fewest = {spec.fewest}",
    ]
    return "\n".join(lines) + "\n"
