import pytest

from engine.art.synth import compose, composing, synthesise
from engine.core.jobs import Job
from engine.shell.platform import audio
from engine.shell.platform.audio import Audio, Composer
from schemas.common import Music, Sound, Tone


def tune(root):
    return Music(root=root, beat=0.15, tune=(0, 0, 4, 7), bass=(0, 7))


def test_composing_reports_each_note_that_is_struck():
    job = Job(composing(tune(221)))
    assert list(job) == pytest.approx([0.2, 0.4, 0.6, 0.8, 1])
    assert job.result == compose(tune(221))


def test_a_composer_stops_when_its_music_is_no_longer_wanted(monkeypatch):
    closed = []

    def endless(music):
        try:
            while True:
                yield 0.5
        finally:
            closed.append(music)

    monkeypatch.setattr(audio, "composing", endless)
    composer = Composer(tune(222), read=lambda name: None)
    while composer.job.progress is None:
        assert composer.finished() is None
    composer.cancel()
    assert closed == [tune(222)]


def test_a_device_that_fails_is_reported_once(monkeypatch):
    class Unplugged:
        def play(self):
            raise OSError("unplugged")

    monkeypatch.setattr(audio.pyglet.media, "get_audio_driver", object)
    monkeypatch.setattr(audio, "_loaded", lambda wav: Unplugged())
    speakers = Audio(lambda name: None)
    speakers.play("focus")
    speakers.play("choose")
    [notice] = speakers.notices
    assert "unplugged" in notice


def test_a_file_that_cannot_be_decoded_is_reported_and_its_tones_are_played():
    speakers = Audio(lambda name: b"fLaC and no more")
    sound = Sound(file="mod:ding.flac", tones=(Tone(),))
    assert speakers.wav(sound) == synthesise(sound.tones)
    [notice] = speakers.notices
    assert "mod:ding.flac" in notice
