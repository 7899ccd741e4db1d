"""The figures of a rating, on made-up runs whose right values follow from docs/balancing.md."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.tester import Trial
from engine.playtest.figures import difficulty_of, luck_of
from engine.playtest.suggestions import SECOND_AND_THIRD_STAR, Mark, limits_at
from engine.playtest.trials import strain_of_loss, strain_of_win


def win(figure, strain=0.0):
    return Trial(won=True, score=figure, figure=figure, seconds=1, strain=strain)


def loss(strain):
    return Trial(won=False, score=0, figure=None, seconds=1, strain=strain)


def wins(novice, average, expert):
    return {"novice": [*map(win, novice)], "average": [*map(win, average)], "expert": [*map(win, expert)]}


def test_strain_runs_from_a_safe_win_to_a_hopeless_loss():
    assert [strain_of_win(danger) for danger in (-1, 0, 0.5, 1, 9)] == [0, 0, 0.2, 0.4, 0.4]
    assert [strain_of_loss(progress) for progress in (1, 0.5, 0)] == pytest.approx([0.7, 0.85, 1])


def test_each_skill_counts_alike_however_many_runs_it_has():
    assert difficulty_of({"novice": [loss(0.9)] * 50, "average": [win(1, 0.3)], "expert": [win(1, 0)]}) == 40


@pytest.mark.parametrize(
    ("trials", "luck"),
    [
        (wins([1, 2], [3, 4], [5, 6]), 0),
        (wins([1, 9], [1, 9], [1, 9]), 1),
        (wins([5, 5], [5, 5], [5, 5]), 0),
        (wins([1, 4], [3, 5], [6, 7]), 0.17),  # One upset in twelve pairs.
        ({"novice": [loss(1)], "average": [loss(0.8)], "expert": [win(0)]}, 0),
    ],
)
def test_luck_is_twice_the_share_of_upsets(trials, luck):
    assert luck_of(trials, lower_is_better=False) == luck


def test_luck_knows_when_less_is_better():
    assert luck_of(wins([6], [4], [2]), lower_is_better=True) == 0


def test_limits_are_medians_rounded_in_the_players_favour():
    trials = wins([1], [100, 1270, 5000], [1, 3456, 9000])
    assert limits_at(SECOND_AND_THIRD_STAR, trials, lower_is_better=False) == [1200, 3400]
    trials = wins([999], [100, 121, 500], [40, 57.2, 90])
    assert limits_at(SECOND_AND_THIRD_STAR, trials, lower_is_better=True) == [130, 58]


def test_nothing_is_suggested_if_no_run_earned_anything():
    lost = {skill: [loss(1)] for skill in ("novice", "average", "expert")}
    assert limits_at(SECOND_AND_THIRD_STAR, lost, lower_is_better=False) is None


FIGURES = st.lists(st.floats(0, 1e6), max_size=5)


@given(FIGURES, FIGURES, FIGURES.filter(bool), st.booleans())
def test_each_limit_is_harder_than_the_last(novice, average, expert, lower_is_better):
    marks = [Mark("novice"), Mark("average"), Mark("expert"), Mark("expert", 0.1)]
    limits = limits_at(marks, wins(novice, average, expert), lower_is_better=lower_is_better)
    assert limits == sorted(set(limits), reverse=lower_is_better)
    assert min(limits) >= 1
