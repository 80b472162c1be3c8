"""What the overview's template shows. Its lists are drawn by script, from script_data.py."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from detector.model.cases import CaseKind
from detector.model.results import Results
from detector.model.settings import Settings
from detector.model.submissions import LeftOut
from detector.report import sentences
from detector.report.html.pages import format_name
from detector.report.html.script_data import shorten_part_names
from detector.report.html.vocabulary import Vocabulary, choose_vocabulary
from detector.support.wording import count

_MOST_NEVER_WORK = 500  # left-out files; results.json has them all


@dataclass(frozen=True)
class Overview:
    """What the template of the report's first screen shows."""

    results: Results
    words: Vocabulary
    found: int
    compared: int
    also_compared: str
    cases: str  # how many there are of each kind
    part_labels: list[str]
    what_changed: str
    lost_pages: list[str]
    not_compared: list[tuple[str, str]]  # who, and why
    may_be_work: int
    left_out: list[tuple[str, LeftOut]]  # whose; those that may be work first
    more_left_out: int
    settings: list[tuple[str, str]]

    @property
    def headline(self) -> str:
        """Return the count of strong cases, or else of moderate ones, or that no one is flagged."""
        kinds = Counter(case.kind for case in self.results.cases)
        if strong := kinds[CaseKind.STRONG]:
            return f"{count(strong, 'strong case')} to read"
        if moderate := kinds[CaseKind.MODERATE]:
            return f"No strong case, and {count(moderate, 'lead')}"
        return "No one is flagged"

    @property
    def has_translation(self) -> bool:
        """Return whether any listed pair is flagged as a translation."""
        return any(pair.reason == "translated" for pair in self.results.pairs.main)


def _describe_settings(settings: Settings, words: Vocabulary) -> Iterator[tuple[str, str]]:
    """Yield a label and a value for each setting of the scan. Those not given may be empty."""
    more = f"\nand {len(settings.paths) - 5:,} more" if len(settings.paths) > 5 else ""
    yield "Input", "\n".join(settings.paths[:5]) + more
    yield words.given.capitalize(), "\n".join(settings.starter) or "none given"
    yield "Past work", "\n".join(settings.past)
    yield "Outside work", "\n".join(settings.outside)
    yield "Teams", settings.teams or ""
    yield "Language", settings.language or ("text" if words.prose else "detected for each file")
    yield "Include", "\n".join(settings.include)
    yield "Exclude", "\n".join(settings.exclude)
    yield "Sensitivity", settings.sensitivity


def make_overview(results: Results) -> Overview:
    """Return the figures, sentences and lists of the report's first screen."""
    entries, words = (
        sentences.drop_joined_attempts(results.entries.values()),
        choose_vocabulary(results),
    )
    current = [entry for entry in entries if not entry.submission.term]
    failed = sorted((e for e in entries if not e.is_compared), key=lambda e: e.submission.term)
    left_out = [(format_name(e.submission), f) for e in entries for f in e.submission.left_out]
    left_out += [("", file) for file in results.left_out]
    left_out.sort(key=lambda row: not row[1].may_be_work)
    may_be_work = sum(file.may_be_work for _, file in left_out)
    most = may_be_work + _MOST_NEVER_WORK
    return Overview(
        results=results,
        words=words,
        found=len(current),
        compared=sum(entry.is_compared for entry in current),
        also_compared=sentences.describe_other_work(results),
        cases=sentences.describe_cases(results),
        part_labels=shorten_part_names(results),
        what_changed=sentences.describe_changes(results.changes),
        lost_pages=list(sentences.describe_lost_pages(results)),
        not_compared=[
            (format_name(e.submission), sentences.explain_not_compared(e)) for e in failed
        ],
        may_be_work=may_be_work,
        left_out=left_out[:most],
        more_left_out=max(len(left_out) - most, 0),
        settings=[
            (name, value) for name, value in _describe_settings(results.settings, words) if value
        ],
    )
