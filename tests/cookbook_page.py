"""Writes the cookbook's gallery from the cookbook itself."""

from itertools import groupby, takewhile

from editor.model.cookbook import recipes
from engine.registry import GAMES
from tests.desk import ROOT

INTRO = """# The cookbook

Each recipe is one TOML file: a mechanic in [the rule language](rules.md), and a small level that shows it. In the
editor, press **Cookbook** and then **Add**, and it is copied into your pack with its art. To try one from a checkout:

```sh
python run.py play {example} --content examples/cookbook
```

`python run.py docs` makes this page.
"""


def file_of(recipe):
    return f"{recipe.level.name.game}/{recipe.file_stem}"


def picture_of(recipe):
    return f"cookbook/{recipe.level.name.game}-{recipe.file_stem}.jpg"


def explanation(recipe):
    """The comment that its file opens with says how it works."""
    lines = (ROOT / "examples/cookbook" / f"{file_of(recipe)}.toml").read_text(encoding="utf-8").splitlines()
    comment = takewhile(lambda line: line.startswith("# ") and not line.startswith("#  "), lines)
    return " ".join(line.removeprefix("# ") for line in comment).rstrip(":") or recipe.about


def row(recipe):
    link = f"[{recipe.title}](../examples/cookbook/{file_of(recipe)}.toml)"
    return f"| ![{recipe.title}]({picture_of(recipe)}) | **{link}**<br>{explanation(recipe)}<br>`{recipe.level.ref}` |"


def cookbook_page():
    lines = [INTRO.format(example=recipes()[0].level.ref)]
    for game, group in groupby(recipes(), key=lambda recipe: recipe.level.name.game):
        lines += [f"## {GAMES[game].title}", "", "| level | recipe |", "|---|---|", *map(row, group), ""]
    return "\n".join(lines)
