"""A backdrop that is painted again only in part shows what a whole painting would."""

import subprocess
import sys

from tests.desk import ROOT

PLAY_AND_COMPARE = """
from engine.shell.start import photograph
from tests.benchmarks.measure import hidden_window, show
from tests.content import case, start

window = hidden_window()
play = show(window, start(case("paddletail", rows=5, cols=5)))
for move in ("click 1,1", "click 3,2"):
    play.playback.move(move)
    for _ in range(4):
        window.app.update(0.15)
        touched_up = photograph(window, (400, 300))
        window.painter._backdrops.pop("pieces")
        assert photograph(window, (400, 300)) == touched_up
assert len(play.run.session.log) == 2
"""


def test_paddletail_paints_again_every_tile_that_has_changed():
    subprocess.run([sys.executable, "-c", PLAY_AND_COMPARE], cwd=ROOT, check=True, timeout=120)
