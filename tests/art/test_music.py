"""The notation of music, what it sounds like, and how it reaches the speakers."""

import io
import re
import subprocess
import sys
import wave
from typing import get_args

import numpy as np
import pytest

from engine.art.music.arranging import notes_of
from engine.art.music.instruments import timbres
from engine.art.sound_files import playable, streamed
from engine.art.synth import compose
from engine.art.wav import RATE, wav_file
from engine.shell.platform import audio, music_player
from engine.shell.platform.menu_music import menu_music
from engine.shell.platform.music_player import FADE_SECONDS, EndlessSource
from schemas.common import Music
from schemas.music.lines import DRUMS
from schemas.music.tables import Instrument
from tests.content import SHIPPED, catalog_of, faults, underlined
from tests.desk import ROOT, until

OGG = (ROOT / "tests/art/sounds/tone.ogg").read_bytes()
EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs/music.md").read_text(encoding="utf-8"), re.DOTALL)[1]
PIECES = {ref: music for game in SHIPPED.games for ref, music in SHIPPED.every(game, Music).items() if music.form}
PIECES["menus"] = menu_music(SHIPPED)
C4 = 48


def solo(part, chords="C", *, voice=(), **keys):
    """One beat is a second."""
    voices = {"v": {"instrument": "organ", **dict(voice)}}
    sections = {"a": {"chords": chords, "parts": {"v": part}}, **keys.pop("sections", {})}
    return Music.model_validate({"tempo": 60, "form": "a", "voices": voices, "sections": sections, **keys})


def played(music):
    """Each note's start, its end, and its semitones above middle C."""
    return [(note.start, note.end, *(pitch - C4 for pitch in note.pitches)) for note in notes_of(music, "v")]


def samples_of(music):
    with wave.open(io.BytesIO(compose(music))) as sound:
        frames = sound.readframes(sound.getnframes())
        return np.frombuffer(frames, "<i2").reshape(-1, sound.getnchannels()) / np.float32(32768)


def test_steps_share_their_bar_and_a_hold_crosses_into_the_next():
    notes = played(solo("c4 . (d4 eb4) g4 | - c5+f#4", "C | C"))
    assert notes == [(0, 1, 0), (2, 2.5, 2), (2.5, 3, 3), (3, 6, 7), (6, 8, 6, 12)]


def test_a_short_part_repeats_and_follows_the_chords():
    notes = played(solo("0 3 7 x", "Dm | G7/B - - C"))
    assert [note[2:] for note in notes] == [(2,), (5,), (14,), (-3, 2, 5), (11,), (11,), (17,), (-5, 0, 4)]


def test_a_section_returns_with_changes():
    sections = {"b": {"like": "a", "transpose": 2}, "c": {"like": "b", "parts": {"v": "@low'"}}}
    notes = played(solo("e4 1", form="a b c", sections=sections, phrases={"low": "g3"}))
    assert notes == [(0, 2, 4), (2, 4, 0), (4, 6, 6), (6, 8, 2), (8, 12, 9)]


def test_a_full_swing_makes_two_thirds_and_a_third():
    starts = [note[0] for note in played(solo("(c4 c4) c4 . .", swing=1))]
    assert starts == pytest.approx([0, 2 / 3, 1])


def test_a4_is_440_hertz_and_pan_puts_it_on_one_side():
    left, right = samples_of(solo("a4", voice={"pan": -1}, echo=0)).T
    assert np.abs(np.fft.rfft(left)).argmax() * RATE / len(left) == pytest.approx(440, abs=1)
    assert not right.any()


def test_what_rings_past_the_end_is_heard_at_the_start():
    samples = samples_of(solo(". . . a4", voice={"instrument": "bell"}, echo=0))
    assert samples[: RATE // 10].std() > 0.01 and not samples[2 * RATE : 3 * RATE].any()


@pytest.mark.parametrize("part", ["x! x! x! x!", "c7+c1!", "."])
def test_the_loudest_volume_does_not_clip(part):
    assert np.abs(samples_of(solo(part, volume=1, echo=1, tempo=300))).max() < 0.96


def test_every_instrument_and_drum_starts_and_ends_in_silence():
    assert set(timbres()) == {*get_args(Instrument), *DRUMS.values()} - {"drums"}
    for timbre in timbres().values():
        note = timbre.note(timbre.pitch or 440, 0.5)
        assert note[0] == 0 and abs(note[-1]) < 0.001 < np.abs(note).max()


@pytest.mark.parametrize("ref", PIECES)
def test_a_shipped_piece_is_long_quiet_and_wide_and_has_no_click_at_its_loop(ref):
    samples = samples_of(PIECES[ref])
    assert len(samples) > 60 * RATE
    assert 0.02 < samples.std() < 0.05 and np.abs(samples).max() < 0.3  # A sound's tone is 0.4 unless it says.
    left, right = samples.T
    assert (left - right).std() > 0.2 * (left + right).std() and 0.7 < left.std() / right.std() < 1.4
    around_the_loop = np.concatenate([samples[-200:], samples[:200]])
    bends = np.abs(np.diff(around_the_loop, n=2, axis=0)).max(axis=1)
    assert bends[198:200].max() < 2 * np.delete(bends, [198, 199]).max()


def test_the_levels_of_each_game_play_at_least_two_pieces():
    heard = {SHIPPED.level(listing.id).spec.music for listing in SHIPPED.listings}
    assert heard <= PIECES.keys()
    assert all(sum(ref.startswith(game) for ref in heard) >= 2 for game in SHIPPED.games)


def test_the_example_in_the_docs_plays_sixteen_bars():
    assert faults(EXAMPLE) == []
    music = catalog_of(EXAMPLE).level("mod:drift").get(Music, "mod:snow")
    assert samples_of(music).shape == (16 * 2 * RATE, 2)


@pytest.mark.parametrize(
    ("right", "wrong", "marked", "words"),
    [
        ("a5 - e5", "a5 - e", "e", '"e" is not a note'),
        ("1 5 8 10 8 5", "1 5 8 10 8", "1 5 8 10 8", "5 steps, which do not fit 3 beats"),
        ("(e5 d5)", "(e5 d5", "(", "bracket has no partner"),
        ("C | Am | F | G7", "C | Amin | F | G7", "Amin", 'no kind of chord called "min"'),
        ('"C | Am | F | G7"', '"""\nC | Am\nF | H7\n"""', "H7", '"H7" is not a chord'),
        ("@theme | d5", "@them | d5", "@them", 'no phrase called "them"'),
        ("@theme | d5 - .", "@theme", '"@theme"', "plays 3 bars, but the chords have 4"),
        ("k z z", "k c4 z", "k c4 z", "its voice is drums"),
        ('bass = "1"', 'bass = "k"', "k", "its voice plays notes"),
        ("parts.bass", "parts.bas", "bas", 'no voice called "bas"'),
        ("again higher", "again hihger", "hihger", 'no section called "hihger"'),
        ('like = "again"', 'like = "higher"', '"higher"', 'no section called "higher" above'),
        ("again higher", "again " * 40, None, "the limit is 5"),
        ('form = "verse again higher verse"', "", None, "in which order"),
    ],
)
def test_a_fault_is_shown_where_it_is(right, wrong, marked, words):
    [fault] = faults(EXAMPLE.replace(right, wrong, 1))
    assert words in fault.message and fault.hint
    assert marked in (None, underlined(fault))


def test_all_faults_are_reported_together():
    text = EXAMPLE.replace("g5", "g").replace("| Am | F |", "| Am | Q |").replace("k z z", "k z")
    assert [underlined(fault) for fault in faults(text)] == ["g", "Q", "k z"]


def test_a_loop_still_needs_its_keys():
    [fault] = faults("[linx.music.hum]\nroot = 220\nbeat = 0.3\ntune = [0]")
    assert fault.message == 'the key "bass" is missing'


def test_a_pack_can_bring_the_music_of_the_menus():
    assert menu_music(catalog_of("[music.menus]\nroot = 99\nbeat = 1\ntune = [0]\nbass = [0]")).root == 99


def test_music_that_is_in_the_cache_needs_no_numpy():
    music = solo("c4", tempo=300)
    compose(music)
    script = (
        "import sys; from engine.art.synth import compose; from schemas.common import Music;"
        f"compose(Music.model_validate_json({music.model_dump_json()!r})); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_a_file_is_given_round_and_round_with_nothing_lost_or_added():
    with wave.open(io.BytesIO(playable(OGG))) as sound:
        once = sound.readframes(sound.getnframes())
    source = EndlessSource(streamed(OGG))
    heard = b"".join(source.get_audio_data(1000).data for _ in range(3 * len(once) // 1000))
    assert heard == (3 * once)[: len(heard)]
    assert EndlessSource(streamed(wav_file(b"", rate=RATE))).get_audio_data(1000) is None


def test_only_what_is_played_is_decoded():
    stream = streamed(wav_file(bytes(60 * RATE * 3), rate=RATE, sample_bytes=3))
    taken = []
    source = EndlessSource(stream._replace(blocks=lambda: (taken.append(block) or block for block in stream.blocks())))
    source.get_audio_data(1000)
    assert sum(map(len, taken)) < source.audio_format.bytes_per_second


@pytest.fixture
def speakers(monkeypatch):
    """Its `players` are all that it has started."""
    players = []

    class Player:
        deleted = False

        def queue(self, source):
            players.append(self)

        def play(self):
            pass

        def delete(self):
            self.deleted = True

    monkeypatch.setattr(audio.pyglet.media, "get_audio_driver", object)
    monkeypatch.setattr(music_player.pyglet.media, "Player", Player)
    speakers = audio.Audio({"mod:a.ogg": OGG, "mod:b.ogg": OGG, "mod:bad.ogg": OGG[:60]}.get)
    speakers.players = players
    return speakers


def test_one_piece_fades_into_the_next_at_the_volume_of_music(speakers):
    first, second = (Music(file=file, volume=0.3) for file in ("mod:a.ogg", "mod:b.ogg"))
    speakers.volume = 0
    speakers.music_volume = 0.5
    until(lambda: speakers.loop(first) or speakers.players, "the first piece")
    speakers.loop(first.model_copy(), FADE_SECONDS)
    until(lambda: speakers.loop(second) or speakers.players[1:], "the second piece")
    old, new = speakers.players
    volumes = [(old.volume, new.volume)]
    for _ in range(2):
        speakers.loop(second, FADE_SECONDS / 2)
        volumes.append((old.volume, new.volume))
    assert volumes == [(0.5, 0), (0.25, 0.25), (0, 0.5)]
    assert old.deleted and not new.deleted


@pytest.mark.parametrize("file", ["mod:bad.ogg", "mod:gone.ogg"])
def test_a_file_that_cannot_be_played_is_reported_once(speakers, file):
    until(lambda: speakers.loop(Music(file=file)) or speakers.notices, "a notice")
    speakers.loop(Music(file=file))
    [notice] = speakers.notices
    assert file in notice and not speakers.players
