import io
import wave
from array import array
from itertools import pairwise

import pytest

from engine.art.fonts import OWN_FONTS, at_size
from engine.art.letter_coverage import missing_letters
from engine.art.lettering import letter, shortened, width_of, wrapped
from engine.art.pictures import rasterise
from engine.art.recolouring import recoloured
from engine.art.synth import synthesise, transposed
from schemas.common import Tone


def test_poses_and_tint():
    shapes = '<rect class="unless-blink" width="4" height="4" fill="currentColor"/>'
    shapes += '<rect class="if-blink" display="none" width="4" height="4" fill="#00f"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4">{shapes}</svg>'.encode()
    assert rasterise(svg, 8, 8, tint="#ff0000").getpixel((4, 4)) == (255, 0, 0, 255)
    assert rasterise(svg, 8, 8, pose="blink").getpixel((4, 4)) == (0, 0, 255, 255)
    assert rasterise(svg, 40, 8).getbbox() == (16, 0, 24, 8)


def test_long_text_fits():
    assert width_of(shortened("W" * 300, "title", 21, 200), "title", 21) <= 200
    lines = wrapped("many words " * 50, "text", 17, 200, 3)
    assert len(lines) == 3
    assert lines[-1].endswith("…")
    assert all(width_of(line, "text", 17) <= 200 for line in lines)


def test_a_title_is_set_in_lato_only_if_fredoka_lacks_a_letter():
    assert letter("a¯", "title", 20) == letter("a¯", "bold", 20)
    assert letter("Möwe", "title", 20) != letter("Möwe", "bold", 20)


def test_an_accent_that_is_typed_apart_joins_its_letter():
    assert letter("e\u0301", "title", 20) == letter("é", "title", 20)
    assert missing_letters("e\u0301") == ""


def test_the_letters_that_no_font_has_are_named_once_each():
    assert missing_letters("Möwe — 夜の夜\n€") == "夜の"


@pytest.mark.parametrize(("semitones", "pitch"), [(0, 440), (12, 880)])
def test_a_tone_has_its_pitch(semitones, pitch):
    with wave.open(io.BytesIO(transposed(synthesise([Tone(pitch=440, seconds=1)]), semitones))) as sound:
        samples = array("h", sound.readframes(sound.getframerate() // 4))
    assert sum(a < 0 <= b for a, b in pairwise(samples)) == pytest.approx(pitch / 4, abs=1)


def test_a_tint_recolours_only_the_shades_that_a_picture_was_drawn_in():
    svg = '<svg data-tint="#0000ff"><a fill="#000080"/><a fill="#ffff00"/><use href="#0000ff"/></svg>'
    assert recoloured(svg, "#0000ff") == svg
    assert (
        recoloured(svg, "#ff0000").partition(">")[2]
        == '<a fill="#800000"/><a fill="#ffff00"/><use href="#0000ff"/></svg>'
    )


@pytest.mark.parametrize("face", ["title", "text", "bold"])
def test_a_line_is_as_wide_as_its_font_says_with_its_kerning(face):
    line = "AVATAR To. Wave, 11 fjords"
    assert width_of(line, face, 200) == at_size(OWN_FONTS[face], 200).getlength(line)
