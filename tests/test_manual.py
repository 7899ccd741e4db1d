"""The manual's links lead somewhere, and what it shows of the program is what the program does."""

import re
from functools import partial

import pytest

from engine.registry import GAMES
from tests.content import write
from tests.manual import DOCS, PAGES, examples_in
from tests.rules.toy import board_of, play


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_areas_are_as_they_are_drawn():
    [drawing] = [text for text in examples_in(DOCS / "rules.md", "text") if text.startswith("self")]
    for area, *rows in zip(*map(str.split, drawing.splitlines()), strict=True):
        keys = f'on_tap = [{{ do = "remove", target = "{area}" }}]'
        left = "/".join(rows).replace(".", "a").replace("x", ".")
        assert board_of(play("aaaaa/aaaaa/aaaaa", keys, "tap 1,2")) == left, area


def test_the_trace_of_the_first_mechanic_is_as_it_is_shown(tumblebox, tmp_path):
    first_mechanic, *_ = examples_in(DOCS / "rules.md")
    [shown] = [text for text in examples_in(DOCS / "rules.md", "text") if text.startswith("at the start")]
    write(tmp_path, {"thirsty.toml": first_mechanic})
    assert tumblebox("sim", "thirsty.toml", "--bot", "--trace", cwd=tmp_path).stderr == shown


def test_the_first_mod_is_shared_by_its_steps(tumblebox, tmp_path):
    run = partial(tumblebox, cwd=tmp_path)
    level, bird, *_ = examples_in(DOCS / "modding.md")
    run("pack", "new", "night-garden")
    write(tmp_path, {"night-garden/garden.toml": level + bird})
    for sample in (*GAMES, "campaign"):
        (tmp_path / "night-garden" / f"{sample}.toml").unlink()
    run("pack", "zip", "night-garden", "-o", "night-garden.zip")
    assert run("check", "night-garden.zip", "--play").stdout == "1 pack, 2 levels: 0 errors, 0 warnings\n"
