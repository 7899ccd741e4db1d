"""Pictures are made ahead of need, after the first frame."""

from types import SimpleNamespace

from engine.art.poses import poses_in
from engine.shell.play.rehearsal import Rehearsal


def test_a_picture_has_the_poses_that_its_classes_name():
    shapes = '<g class="wing if-fly"/><g class="unless-fly unless-hits-2"/><g class="if-"/>'
    assert poses_in(f'<svg xmlns="http://www.w3.org/2000/svg">{shapes}</svg>'.encode()) == ("fly", "hits-2")
    assert poses_in(b"<svg damaged") == ()


def test_a_rehearsal_spares_the_first_frame_and_runs_again_once_pictures_are_forgotten():
    made = []

    def rehearse(painter):
        made.append(painter.generation)
        yield

    painter = SimpleNamespace(generation=0)
    rehearsal = Rehearsal(rehearse)
    rehearsal.go_on(painter)
    assert made == []
    for painter.generation in (0, 0, 1, 1, 1):
        rehearsal.go_on(painter)
    assert made == [0, 1]
