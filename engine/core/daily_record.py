"""The days on which a player has won a daily challenge, and streaks of them."""

from collections.abc import Collection
from datetime import date, timedelta

from engine.core.profile import Progress

_DAY = timedelta(days=1)


def today() -> date:
    """By the player's own clock."""
    return date.today()


def days_won(progress: Progress) -> set[date]:
    """A daily challenge's record is kept under its level's key, with `@` and the date."""
    days = set()
    for key, record in progress.levels.items():
        _, mark, day = key.rpartition("@")
        if mark and (record.won or record.stars):
            days.add(date.fromisoformat(day))
    return days


def streak_on(today: date, days: Collection[date]) -> int:
    """How many days in a row have been won, up to today. Today's challenge may be still to come."""
    day = today if today in days else today - _DAY
    length = 0
    while day - length * _DAY in days:
        length += 1
    return length


def longest_streak(days: Collection[date]) -> int:
    """The most days that were ever won in a row."""
    return max((streak_on(day, days) for day in days if day + _DAY not in days), default=0)
