"""Lists in the summary's sentences."""

from collections.abc import Sequence

from detector.support.wording import series

_MOST_NAMED = 10


def few(names: Sequence[str]) -> str:
    """The first of them, and how many more there are."""
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return series([*names[:_MOST_NAMED], *more])
