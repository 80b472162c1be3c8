"""What an instructor has to know about the class as a whole before reading its pairs."""

from collections.abc import Iterator, Sequence

import numpy as np

from detector.fingerprint.given.common import SMALLEST_CLASS
from detector.model.evidence import CommonCode
from detector.model.judging import Notice
from detector.score.cohort import Cohort
from detector.score.panel import Judged, Panel
from detector.score.thresholds import PROSE
from detector.support.arrays import quantile
from detector.support.wording import count

_SHORT = 150  # tokens; about half of an honest work is rare, and a flag then needs most of that
_SHORT_PROSE = 40  # words


def notices(
    cohort: Cohort, panel: Panel, pairs: Judged, common: Sequence[CommonCode]
) -> Iterator[Notice]:
    scorer, is_current = panel.main.scorer, ~cohort.roster.is_past
    tokens, size = np.array([found.tokens for found in cohort.found]), int(is_current.sum())
    given, unit, line = (
        ("question text", "words", "sentence")
        if scorer.medium is PROSE
        else ("starter code", "tokens", "line")
    )
    short = _SHORT_PROSE if scorer.medium is PROSE else _SHORT
    is_long = tokens >= short
    same = int(np.bincount(scorer.families.of[is_long & is_current]).max(initial=0))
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
    if ((pairs.score == 1) & (pairs.reason == 0) & ~cohort.roster.permits(pairs.a, pairs.b)).any():
        yield Notice(
            "short-identical",
            "Some pairs score 1 and are not flagged: what they share is too short, or too common in"
            " this class, to tell copying from coincidence.",
        )
    if len(tokens) < SMALLEST_CLASS:
        yield Notice(
            "small-class",
            f"With fewer than {SMALLEST_CLASS} submissions, no {given} is inferred. What was"
            " given counts as shared unless it is passed with --starter.",
        )
    if common:
        yield Notice(
            "common-code",
            f"What nearly everyone has (at least {count(sum(c.lines for c in common), line)}) was"
            f" treated as {given}, and counts in no score or percentage.",
        )
