import pytest

from engine.core.bulk_draws import choices, fractions
from engine.core.streams import Stream


@pytest.mark.parametrize("count", [0, 1, 127, 128, 129, 1000])
@pytest.mark.parametrize("state", [0, 2**64 - 1, Stream.named(1, "drops").state])
def test_many_draws_are_the_same_as_one_by_one(state, count):
    at_once = Stream(state)
    one_by_one = Stream(state)
    for items in ("a", "abc", range(1000)):
        assert choices(at_once, items, count) == [one_by_one.choice(items) for _ in range(count)]
    assert fractions(at_once, count) == [one_by_one.fraction() for _ in range(count)]
    assert at_once == one_by_one
