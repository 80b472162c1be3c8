"""What an instructor has to know about the class as a whole before reading its cases."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median

import numpy as np

from detector.fingerprint.given.common import SMALLEST_CLASS
from detector.intake.names import list_names
from detector.model.evidence import CommonCode
from detector.model.judging import Notice
from detector.model.results import Entry
from detector.score.cohort import Cohort
from detector.score.judge import JudgedPairs, PairJudge
from detector.support.arrays import quantile
from detector.support.wording import count

_SHORT = 150  # tokens; about half of an honest work is rare, and a flag then needs most of that
_SHORT_PROSE = 40  # words
_FAR_SMALLER = 8  # times; a concise answer is seldom under a third of the usual one


def describe_class(
    cohort: Cohort, judge: PairJudge, pairs: JudgedPairs, common: Sequence[CommonCode]
) -> Iterator[Notice]:
    """Yield the notices on what limits this scan, most urgent first. They name no one."""
    scorer, tokens = judge.main.scorer, np.array([found.tokens for found in cohort.found])
    is_current = ~cohort.roster.is_past & (tokens > 0)  # some are members only for their drafts
    size = int(is_current.sum())
    given, unit, line, short = (
        ("question text", "words", "sentence", _SHORT_PROSE)
        if scorer.rule.is_prose
        else ("starter code", "tokens", "line", _SHORT)
    )
    same = int(np.bincount(scorer.families.centre[(tokens >= short) & is_current]).max(initial=0))
    if same > max(2, size / 2):
        yield Notice(
            "same-work",
            f"{same} of {size} submissions are much the same work. Is it the {given}, or a"
            " leaked solution? If it is the starter, scan again with --starter.",
        )
    if (typical := quantile(tokens[is_current], 0.5)) < short:
        yield Notice(
            "short-exercise",
            f"This exercise is short (typically {typical:.0f} {unit}). For most answers,"
            " copying cannot be told from coincidence, so even identical ones may not be flagged.",
        )
    if ((pairs.score == 1) & ~pairs.flagged & ~cohort.roster.permits(pairs.a, pairs.b)).any():
        yield Notice(
            "short-identical",
            "Some pairs score 1 and are not flagged: what they share is too short, or too common in"
            " this class, to tell copying from coincidence.",
        )
    if np.count_nonzero(tokens) < SMALLEST_CLASS:
        yield Notice(
            "small-class",
            f"With fewer than {SMALLEST_CLASS} submissions, what was given can seldom be told from"
            f" what was copied. Pass the {given} with --starter.",
        )
    if common:
        yield Notice(
            "common-code",
            f"What nearly everyone has (at least {count(sum(c.lines for c in common), line)}) was"
            f" treated as {given}, and counts in no score or percentage.",
        )


def describe_stubs(entries: Iterable[Entry]) -> Iterator[Notice]:
    """Yield a notice on tiny works whose author handed in other files too, if there are any.

    It names people, so it is of the kind "input", which an anonymized report keeps in its key.
    A student who simply did little is not named: nothing of theirs was missed.
    """
    current = [e for e in entries if e.is_compared and not e.submission.term]
    if len(current) < SMALLEST_CLASS:
        return
    usual = median(entry.tokens for entry in current)
    small = [e for e in current if e.tokens * _FAR_SMALLER < usual and e.submission.left_out]
    small.sort(key=lambda entry: (entry.tokens, entry.submission.id))
    if small:
        named = list_names([f"{entry.submission.id} ({entry.tokens:,})" for entry in small])
        yield Notice(
            "input",
            f"Far smaller than the usual {usual:,.0f} tokens, so see whether more was handed"
            f" in than was compared: {named}.",
        )
