"""The game draws for the editor, in a process of its own."""

from random import Random

import pytest

from engine.core.autoplay import autoplay
from engine.core.session import Session
from engine.playtest.recorded_run import RecordedRun
from engine.registry import GAMES
from engine.shell.play_options import PlayOptions
from tests.editor.bench import Bench
from tests.editor.drafts import Draft

SIZE = [320, 180]


@pytest.mark.parametrize("game", GAMES)
def test_any_moment_of_a_run_leads_on_to_the_same_end(tmp_path, game):
    level = Draft(tmp_path, game).subject.level
    whole = Session(GAMES[game].rules(level), 3)
    autoplay(whole, GAMES[game].parts.bot(), until_proven=True)
    run = RecordedRun(GAMES[game], whole)
    for number in (0, Random(game).randrange(len(run.moments)), len(run.moments) - 1):
        session = run.session_at(number)
        assert run.number_of(session) == number
        taken_over = PlayOptions(seed=3, opening=tuple(session.script())).session_for(whole.game)
        assert taken_over.report() == session.report()
        assert taken_over.reloaded == (number > 0), "a run with a head start sets no record"
        session.play_all(list(run.rest_of(session)))
        assert session.report() == whole.report()


def test_it_draws_unsaved_edits_traces_a_lost_run_and_starts_again_after_it_has_ended(tmp_path):
    bench = Bench(tmp_path)
    try:
        before = bench.ask_studio("thumbnail", level="mine:case").picture
        bench.draft.use("gap", (150, 150))
        assert bench.ask_studio("thumbnail", level="mine:case").picture.tobytes() != before.tobytes()
        assert "no level called" in bench.ask_studio("thumbnail", level="mine:other").fault

        bench.draft.subject.put({("on_move",): [{"do": "lose", "reason": "Too slow"}]})
        bench.context.studio.close()
        run = bench.ask_studio("record", level="mine:case", skill="", deal=0, bot_seed=0, moves=["fly 0 east 1"])
        assert [line[-1].split()[0] for line in run.fields["trace"]] == ["Move", "on_move", "lose"]
        first, last = (bench.ask_studio("moment", number=number, size=SIZE) for number in (0, 1))
        assert (first.picture.size, last.fields["is_over"]) == (tuple(SIZE), True)
        assert first.picture.tobytes() != last.picture.tobytes()
        assert bench.ask_studio("opening", number=1).fields["moves"] == ["fly 0 east 1"]
        assert bench.ask_studio("sound", key=None, file="").fault == ""
    finally:
        bench.context.close()


def test_a_process_that_cannot_start_is_a_fault_and_is_tried_again(tmp_path, monkeypatch):
    bench = Bench(tmp_path)
    try:
        with monkeypatch.context() as patch:
            patch.setattr(bench.work.library, "command", lambda *_: [str(tmp_path / "missing")])
            assert "cannot start" in bench.ask_studio("thumbnail", level="mine:case").fault
        assert bench.ask_studio("thumbnail", level="mine:case").picture
    finally:
        bench.context.studio.close()
