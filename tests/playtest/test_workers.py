"""Sharing work out gives what doing it here gives, and leaves no process behind."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from engine.core.errors import UserError
from engine.core.jobs import Job
from engine.playtest.workers import Workers


def square(number):
    yield
    return number * number


def fail():
    yield
    raise KeyError("no such ball")


def die():
    yield
    os._exit(9)


def dawdle():
    yield
    time.sleep(40)
    raise AssertionError("nobody dismissed this worker")


@pytest.mark.parametrize("count", [1, 2])
def test_results_come_in_the_order_of_their_tasks(count):
    with Workers(count) as workers:
        assert Job(workers.do([partial(square, number) for number in range(5)])).finish() == [0, 1, 4, 9, 16]


@pytest.mark.parametrize(("task", "error"), [(fail, KeyError), (die, UserError)])
def test_a_failure_comes_out_at_once_and_ends_the_other_workers(task, error):
    before = set(multiprocessing.active_children())
    with pytest.raises(error), Workers(2) as workers:
        Job(workers.do([dawdle, task])).finish()
    assert set(multiprocessing.active_children()) <= before


def test_a_death_is_noticed_when_workers_are_slow_to_start(monkeypatch):
    context = multiprocessing.get_context("spawn")
    start = context.Process.start

    def start_late(process):
        time.sleep(0.2)
        start(process)

    monkeypatch.setattr(context.Process, "start", start_late)
    monkeypatch.setattr("engine.playtest.workers.ProcessPoolExecutor", partial(ProcessPoolExecutor, mp_context=context))
    with pytest.raises(UserError), Workers(2) as workers:
        Job(workers.do([dawdle, die])).finish()
