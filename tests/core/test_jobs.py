import gc

import pytest

from engine.core.jobs import Job


def counting(to, tidied=None):
    try:
        yield from range(1, to + 1)
        return f"counted to {to}"
    finally:
        if tidied is not None:
            tidied.append(True)


def test_a_job_with_no_time_takes_one_step_and_reports_it():
    job = Job(counting(2))
    steps = [(job.run_for(0), job.progress) for _ in range(3)]
    assert steps == [(False, 1), (False, 2), (True, 2)]
    assert job.result == "counted to 2"


def test_a_loop_that_breaks_off_leaves_the_job_to_be_finished():
    job = Job(counting(5))
    for progress in job:
        if progress == 2:
            break
    assert list(job) == [3, 4, 5]
    assert job.finish() == "counted to 5"


def test_a_cancelled_job_tidies_up_and_has_no_result():
    tidied = []
    job = Job(counting(5, tidied))
    job.run_for(0)
    job.cancel()
    assert tidied == [True]
    assert not job.run_for(1)
    with pytest.raises(RuntimeError, match="not run to its end"):
        job.finish()


def test_an_error_in_the_work_reaches_whoever_runs_it():
    job = Job(1 / number for number in (1, 0))
    with pytest.raises(ZeroDivisionError):
        job.finish()
    assert gc.isenabled()
