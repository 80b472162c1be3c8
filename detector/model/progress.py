"""How a long job says where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # stage, done, total


def quietly(stage: str, done: int, total: int) -> None:
    """Do nothing with a report of progress: the default for `progress`."""
