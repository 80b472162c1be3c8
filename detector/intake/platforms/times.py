"""The time of a hand-in, as platforms write it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMERIC = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T-]+(\d\d?)[:-]?(\d\d)(?:[:-](\d\d))?)?")
_COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)(?:[ T_-]?(\d\d)(\d\d)(\d\d)?)?")
# "Oct 3, 2026 914 PM" and "3 October 2026 21_14". The hour is not padded: 105 is 1:05.
_WORDED = re.compile(
    r"(?:(?P<day>\d\d?) )?(?P<month>[a-z]{3})[a-z]*\.?,? (?:(?P<late_day>\d\d?),? )?"
    r"(?P<year>\d{4}),? (?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)(?::(?P<second>\d\d))?(?!\d)"
)
_HALF_DAY = re.compile(r"\d\s?([ap])\.?m\b")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(.*)")
_SERIAL = re.compile(r"[3-7]\d{4}(?:[.,]\d{1,15})?")  # a spreadsheet's count of days
_SERIAL_START = datetime(1899, 12, 30)


def parse_times(column: Sequence[str]) -> list[datetime | None]:
    """Return the times in a spreadsheet's column. One 23/10/2026 shows how to read 03/10/2026."""
    dates = [_YEAR_LAST.fullmatch(text.strip()) for text in column]
    day_first = any(date and (int(date[1]) > 12 or date[2] == ".") for date in dates)
    month_first = any(date and int(date[3]) > 12 for date in dates)

    def parsed(text: str, date: re.Match[str] | None) -> datetime | None:
        """Return one cell's time; `date` is its match as a date with the year last."""
        if _SERIAL.fullmatch(text):
            return _SERIAL_START + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
        if date and day_first != month_first:
            day, month = (date[1], date[3]) if day_first else (date[3], date[1])
            return parse_time(f"{date[4]}-{month}-{day}{date[5]}")
        return parse_time(text)

    return list(map(parsed, column, dates))


def parse_time(text: str) -> datetime | None:
    """Return a time as the platform wrote it, or None if it is unclear, as 03/10/2026 is."""
    text = text.strip()[:100]
    if numeric := _NUMERIC.match(text) or _COMPACT.match(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in numeric.groups())
    elif (worded := _WORDED.match(text.lower())) and worded["month"] in _MONTHS:
        year, month = int(worded["year"]), _MONTHS.index(worded["month"]) + 1
        day = int(worded["day"] or worded["late_day"] or 0)
        hour, minute, second = (int(worded[part] or 0) for part in ("hour", "minute", "second"))
    else:
        return None
    if half := _HALF_DAY.search(text.lower()):
        hour = hour % 12 + (12 if half[1] == "p" else 0)
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
