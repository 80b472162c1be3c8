"""Take possible handouts out of a class's fingerprints, and make a question of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from detector.fingerprint.given.shared_text import read_shared_text
from detector.fingerprint.starter import Starter
from detector.fingerprint.transcripts import letters_of
from detector.model.cases import SharedText
from detector.score.cohort import Cohort
from detector.score.handouts import Handout
from detector.support.arrays import distinct
from detector.support.pool import Pool

_LINES_SOUGHT = 7  # of common code, to tell who has it; each student has changed a few


@dataclass(frozen=True)
class Question:
    parts: tuple[str, ...]
    holders: tuple[int, ...]  # current works; the text stands as the first has it
    text: SharedText


def ask_about_common_code(cohort: Cohort, text: SharedText) -> Question:
    """Return the question on what nearly everyone has, with those who have most of its lines."""
    lines = sorted(
        {letters_of(line) for line in text.text.splitlines()}, key=lambda x: (-len(x), x)
    )
    lines = lines[:_LINES_SOUGHT]
    held = {
        work: sum(line in transcript.letters for line in lines)
        for work, transcript in enumerate(cohort.transcripts)
        if transcript and not cohort.roster.is_past[work]
    }
    holders = sorted((work for work in held if 2 * held[work] > len(lines)), key=lambda w: -held[w])
    return Question((), tuple(holders), text)


def set_handouts_aside(
    cohort: Cohort, handouts: Sequence[Handout], pool: Pool
) -> tuple[Cohort, list[Question]]:
    """Return the cohort without the handouts, and a question on each that current work has."""
    starters, questions = list(cohort.starters), []
    for handout in handouts:
        if not (holders := handout.holders.tolist()):
            continue
        files = [f for f in cohort.members[holders[0]].files if f.is_prose == handout.is_prose]
        if found := read_shared_text(pool, files, cohort.starters[holders[0]], handout.hashes):
            as_starter, text = found
            joined = {
                own: Starter.joined([own, as_starter]) for own in {starters[n] for n in holders}
            }
            for work in holders:
                starters[work] = joined[starters[work]]
            questions.append(
                Question((handout.part,) if handout.part else (), tuple(holders), text)
            )
    hashes = distinct(np.concatenate([handout.hashes for handout in handouts]))
    found_without = [own.without_fingerprints(hashes) for own in cohort.found]
    return replace(cohort, found=found_without, starters=starters), questions
