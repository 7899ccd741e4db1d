"""A generated level as TOML."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from engine.core.level import Level
from engine.packs.toml_writing import value_text
from schemas import brood


def keys_of(level: Level) -> dict[str, Any]:
    """A generated level's table, with no title."""
    spec = level.spec_as(brood.Level)

    def short(ref: str) -> str:
        return ref.removeprefix(f"{level.game}:")

    eggs = sorted(spec.eggs, key=lambda egg: egg.at)
    keys = {
        "grid": "".join(f"{row}\n" for row in spec.grid),
        "birds": [{"kind": short(bird.kind), "at": list(bird.at), "facing": bird.facing} for bird in spec.birds],
        "eggs": [{"kind": short(egg.kind), "at": list(egg.at), "turns": egg.turns} for egg in eggs],
        "hatch": spec.hatch,
        "max_moves": spec.max_moves,
        "fewest": spec.fewest,
    }
    return keys | {"mechanics": list(map(short, spec.mechanics))} if spec.mechanics else keys


def text_of(keys: Mapping[str, Any], *, game: str, name: str, title: str) -> str:
    """A table as TOML, with a line for each piece."""
    lines = [f"[{game}.level.{tomlkit.key(name).as_string()}]", f"title = {tomlkit.item(title).as_string()}"]
    for key, value in keys.items():
        if key == "grid":
            lines.append(f'grid = """\n{value}"""')
        elif key in ("birds", "eggs"):
            lines += [f"{key} = [", *(f"  {value_text(piece)}," for piece in value), "]"]
        else:
            lines.append(f"{key} = {value_text(value)}")
    return "\n".join(lines) + "\n"
