import io
import os
import subprocess
import sys
import wave
from datetime import date
from itertools import pairwise

from PIL import Image

from engine.art.pictures import for_colour_blindness
from engine.art.synth import compose
from engine.core.settings import Settings
from engine.shell.controls import KEYS, Controls
from engine.shell.daily import challenge
from engine.shell.particles import Particles
from schemas.common import Music
from tests.content import SHIPPED
from tests.desk import ROOT


def test_random_clicks_and_keys_break_nothing(home):
    command = [sys.executable, "-m", "tests.shell.monkey", "1", "1500"]
    done = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "HOME": str(home)}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0 and "Play" in done.stdout, done.stderr


def test_remapping_never_leaves_an_action_without_a_key():
    controls = Controls()
    controls.use(controls.remapped("up", "H"))
    assert (controls.press("H"), controls.press("UP"), controls.press("W")) == ("up", "hint", "up")
    controls.use({})
    assert controls.keys == KEYS


def test_a_window_that_no_longer_fits_is_shrunk():
    assert Settings(window=(3200, 1800)).window_within((1600, 1200)) == (1440, 810)
    assert Settings(window=(-5, 700)).window_within((1600, 1200)) == (480, 700)


def test_the_colour_blind_palette_parts_red_from_green_by_blue_and_keeps_grey():
    def shifted(colour):
        return for_colour_blindness(Image.new("RGBA", (1, 1), colour)).getpixel((0, 0))

    assert shifted((120, 120, 120, 77)) == (120, 120, 120, 77)
    assert shifted((220, 60, 60, 255))[2] - shifted((60, 200, 60, 255))[2] > 120


def test_each_games_music_is_a_quiet_loop_of_its_own_length():
    for game in SHIPPED.games:
        [music] = SHIPPED.every(game, Music).values()
        with wave.open(io.BytesIO(compose(music))) as sound:
            samples = memoryview(sound.readframes(10**7)).cast("h")
            assert len(samples) == round(len(music.tune) * music.beat * sound.getframerate())
        assert 1000 < max(samples) < 11_000 and abs(samples[0] - samples[-1]) < 1500


def test_the_daily_challenge_takes_its_seed_from_the_date():
    assert [
        (found[0].game, found[1]) for game in SHIPPED.games if (found := challenge(SHIPPED, game, date(2027, 1, 2)))
    ] == [(game, 20270102) for game in SHIPPED.games]


def test_guides_name_the_players_own_keys():
    controls, words = Controls(), "Use {arrows} and {confirm}; {braces} stay."
    assert controls.spelt_out(words) == "Use the arrow keys and Space; {braces} stay."
    controls.use({"up": ["I"], "left": ["J"], "down": ["K"], "right": ["L"], "confirm": ["LSHIFT"]})
    assert controls.spelt_out(words) == "Use I J K L and Left Shift; {braces} stay."


def test_floating_words_never_cover_each_other():
    particles = Particles(calm=False)
    for _ in range(5):
        particles.say("Chain!", (600, 400), size=20)
    heights = sorted(at[1] for _, at, *_ in particles._words)
    assert len(heights) == 5 and min(below - above for above, below in pairwise(heights)) >= 20
