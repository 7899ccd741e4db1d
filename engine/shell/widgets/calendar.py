"""A month as a grid of days, and dates in the player's language."""

from calendar import monthrange
from datetime import date

from engine.core.words import phrase, tr
from engine.shell.render.layout import Rect

WEEKDAYS = (phrase("Mon"), phrase("Tue"), phrase("Wed"), phrase("Thu"), phrase("Fri"), phrase("Sat"), phrase("Sun"))
_MONTHS = (
    phrase("January"),
    phrase("February"),
    phrase("March"),
    phrase("April"),
    phrase("May"),
    phrase("June"),
    phrase("July"),
    phrase("August"),
    phrase("September"),
    phrase("October"),
    phrase("November"),
    phrase("December"),
)
_WEEKS = 6
_GAP = 8


def day_text(day: date) -> str:
    """Such as `3 May`."""
    return tr("{day} {month}", day=day.day, month=_MONTHS[day.month - 1])


def month_text(day: date) -> str:
    """Such as `May 2027`."""
    return tr("{month} {year}", month=_MONTHS[day.month - 1], year=str(day.year))


def months_on(day: date, by: int) -> date:
    """The first day of a later month, or of an earlier one."""
    year, month = divmod(len(_MONTHS) * day.year + day.month - 1 + by, len(_MONTHS))
    return date(year, month + 1, 1)


def days_of_month(day: date, room: Rect) -> dict[date, Rect]:
    """Where each lies. Weeks begin on Monday."""
    first_weekday, length = monthrange(day.year, day.month)
    across = room.width / len(WEEKDAYS)
    down = room.height / _WEEKS
    days = {}
    for number in range(length):
        week, weekday = divmod(first_weekday + number, len(WEEKDAYS))
        cell = Rect(room.left + across * weekday, room.top + down * week, across, down)
        days[day.replace(day=number + 1)] = cell.grown(-_GAP / 2)
    return days
