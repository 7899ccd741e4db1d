import io
import os
import subprocess
import sys
import wave
from itertools import combinations, pairwise
from math import dist
from random import Random
from unittest.mock import Mock

import pytest
from PIL import Image

from engine.art.palette import rgb
from engine.art.pictures import colour_for_colour_blindness, for_colour_blindness
from engine.art.synth import compose
from engine.core.errors import UserError
from engine.core.settings import Settings
from engine.shell.platform.controls import KEYS, Controls
from engine.shell.render.particles import Particles
from schemas import linx, monsters
from schemas.common import Music
from tests.content import SHIPPED
from tests.desk import ROOT


def test_random_clicks_and_keys_break_nothing(home):
    command = [sys.executable, "-m", "tests.shell.monkey", "1", "1500"]
    done = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "HOME": str(home)}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0 and "Play" in done.stdout, done.stderr


def test_remapping_keeps_the_arrows_for_menus_and_gives_the_replaced_key_away():
    controls = Controls()
    controls.use(controls.remapped("up", "H"))
    assert (controls.press("H"), controls.press("UP"), controls.press("W")) == ("up", "up", "hint")
    controls.use({})
    assert controls.keys == KEYS


def test_after_any_remapping_every_action_has_a_key_and_no_key_has_two_actions():
    controls, random = Controls(), Random(0)
    names = [name for names in KEYS.values() for name in names] + ["I", "J", "K"]
    for _ in range(2000):
        action, name = random.choice(list(KEYS)), random.choice(names)
        before = controls.keys
        try:
            controls.use(controls.remapped(action, name))
        except UserError:
            assert (name,) in before.values()
            continue
        assert all(
            "ESCAPE" in keys for other, keys in controls.keys.items() if "ESCAPE" in before[other] and name != "ESCAPE"
        )
        bound = [name for names in controls.keys.values() for name in names]
        assert controls.keys[action][0] == name and all(controls.keys.values()) and len(bound) == len(set(bound))


def test_a_window_that_no_longer_fits_is_shrunk():
    assert Settings(window=(3200, 1800)).window_within((1600, 1200)) == (1440, 810)
    assert Settings(window=(-5, 700)).window_within((1600, 1200)) == (480, 700)


# What each kind of colour blindness leaves of linear red, green and blue (Machado, Oliveira and Fernandes, 2009).
SIGHT = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def as_seen(colour, sight):
    """Its place in CIELAB."""

    def mixed(rows, parts):
        return [max(0, sum(a * b for a, b in zip(row, parts, strict=True))) for row in rows]

    light = mixed(SIGHT[sight], [(part / 255) ** 2.2 for part in colour[:3]])
    x, y, z = (
        part ** (1 / 3) for part in mixed(((0.434, 0.376, 0.19), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)), light)
    )
    return 116 * y, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHT)
@pytest.mark.parametrize(("game", "model"), [("linx", linx.Colour), ("monsters", monsters.Kind)])
def test_the_colour_blind_palette_keeps_pieces_apart_and_grey_grey(sight, game, model):
    def shifted(colour):
        return for_colour_blindness(Image.new("RGBA", (1, 1), colour)).getpixel((0, 0))

    assert shifted((120, 120, 120, 77)) == (120, 120, 120, 77)
    matched_by_colour = [kind for kind in SHIPPED.every(game, model).values() if getattr(kind, "can_match", True)]
    seen = [as_seen(shifted(kind.tint), sight) for kind in matched_by_colour]
    assert min(dist(a, b) for a, b in combinations(seen, 2)) > 15  # About 2 can just be noticed.


@pytest.mark.parametrize("sight", SIGHT)
def test_under_the_colour_blind_palette_no_ball_goes_dark_and_its_sparks_match_it(sight):
    for kind in SHIPPED.every("linx", linx.Colour).values():
        shifted = for_colour_blindness(Image.new("RGBA", (1, 1), kind.tint)).getpixel((0, 0))[:3]
        lightness = as_seen(shifted, sight)[0] - 16
        assert lightness > 35, kind.title  # The track's is about 20.
        assert tuple(round(255 * part) for part in colour_for_colour_blindness(rgb(kind.tint))) == shifted


def test_each_games_music_is_a_quiet_loop_of_its_own_length():
    for game in SHIPPED.games:
        music = SHIPPED.every(game, Music)[f"{game}:{game}"]
        with wave.open(io.BytesIO(compose(music))) as sound:
            samples = memoryview(sound.readframes(10**7)).cast("h")
            assert len(samples) == round(len(music.tune) * music.beat * sound.getframerate())
        assert 1000 < max(samples) < 11_000 and abs(samples[0] - samples[-1]) < 1500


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


def test_a_rule_that_says_nothing_floats_no_word():
    particles = Particles(calm=False)
    particles.say("", (600, 400))
    particles.draw(Mock())
    assert list(particles._words) == []
