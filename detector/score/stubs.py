"""Work that is far smaller than the class's usual. The rest of it may lie where we do not look."""

from collections.abc import Iterable, Iterator
from statistics import median

from detector.intake.names import list_names
from detector.model.results import Entry, Notice
from detector.score.roster import SMALLEST_CLASS

_FAR_SMALLER = 8  # times; a concise answer is seldom under a third of the usual one


def stub_notices(entries: Iterable[Entry]) -> Iterator[Notice]:
    """Of the kind "input", which an anonymized report keeps in its key, since they name people."""
    current = [e for e in entries if e.is_compared and not e.submission.term]
    if len(current) < SMALLEST_CLASS:
        return
    usual = median(entry.tokens for entry in current)
    small = [entry for entry in current if entry.tokens * _FAR_SMALLER < usual]
    # First those who handed in more than was compared.
    small.sort(key=lambda e: (not e.submission.left_out, e.tokens, e.submission.id))
    if small:
        named = list_names([f"{entry.submission.id} ({entry.tokens:,})" for entry in small])
        yield Notice(
            "input",
            f"Far smaller than the usual {usual:,.0f} tokens, so see whether more was handed"
            f" in than was compared: {named}.",
        )
