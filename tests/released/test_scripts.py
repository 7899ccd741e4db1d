"""Scripts that were written for the release, or from the docs."""

import pickle
import re
import subprocess
import sys

import pytest

from engine.core.autoplay import prove
from engine.core.game import GameEntry
from engine.core.session import Session
from engine.registry import GAMES
from engine.shell.play.game_parts import parts_of
from tests.content import SHIPPED
from tests.desk import ROOT


def printed_by(script):
    return subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_the_docs_example_runs():
    [script] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "scripting.md").read_text(), re.DOTALL)
    rows = [line.split() for line in printed_by(script).splitlines()]
    assert [(seed, status) for seed, status, _ in rows] == [(str(seed), "won") for seed in range(5)]


@pytest.mark.parametrize("name", GAMES)
def test_an_entry_with_no_table_finds_its_parts_by_name(name):
    entry = GameEntry(name, "Title", "Blurb", "#ffffff")
    level = SHIPPED.level(next(listing.id for listing in SHIPPED.listings if listing.game == name))
    assert entry.types == GAMES[name].types
    assert prove(Session(entry.rules(level), level.spec.seed or 0), entry)[0]
    assert entry.part("view").VIEW is parts_of(entry).view() is parts_of(GAMES[name]).view()
    assert entry.has_part("menu") == (name == "brood")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("has_table", [True, False])
def test_a_run_and_its_bot_can_be_sent_to_another_process(name, has_table):
    entry = GAMES[name] if has_table else GameEntry(name, "Title", "Blurb", "#ffffff")
    level = SHIPPED.level(next(listing.id for listing in SHIPPED.listings if listing.game == name))
    here = Session(entry.rules(level), 1)
    there, bot, sent_entry = pickle.loads(pickle.dumps((here, entry.bot, entry)))
    assert sent_entry == entry
    assert next(bot(there.game, there.state, 1)) == next(entry.bot(here.game, here.state, 1))


def test_the_editors_model_and_every_part_but_the_views_load_no_window_library():
    script = """
import sys
import editor.model.verdicts, editor.model.workspace
from engine.registry import GAMES
for parts in (entry.parts for entry in GAMES.values()):
    parts.types(), parts.rules(), parts.bot(), parts.solver(), parts.generator()
print({"arcade", "pyglet", "dearpygui"} & sys.modules.keys())
"""
    assert printed_by(script) == "set()\n"
