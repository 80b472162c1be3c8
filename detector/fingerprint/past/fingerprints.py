"""Fingerprint past work, from the cache where there is one."""

from collections.abc import Sequence
from dataclasses import replace

from detector.fingerprint.dispatch import fingerprint_all
from detector.fingerprint.given import find_given
from detector.fingerprint.past import database
from detector.fingerprint.past.terms import Term, setting_of
from detector.fingerprint.starter import Starter
from detector.model.progress import Progress
from detector.support.pool import Pool

_SMALLEST_PAST_CLASS = 20  # fewer may be a few alike answers that someone collected


def _with_starter(term: Term, pool: Pool, neutral: bool) -> Term:
    """Return the term with its starter learnt, from its starter files and what its class shares.

    What is shared counts only in a large enough class, and never in outside work. An export's term
    is returned as it is.
    """
    if term.salt:
        return term
    is_class = len(term.submissions) >= _SMALLEST_PAST_CLASS and not term.is_outside
    works = term.submissions if is_class else ()
    given = find_given(works, term.starter_files, pool, neutral=neutral)
    return replace(term, starter=given.starter)


def fingerprint_terms(
    terms: Sequence[Term],
    fallback: Starter,
    pool: Pool,
    progress: Progress,
    *,
    neutral: bool = False,
) -> list[Term]:
    """Return the terms with their starters and all their works' fingerprints, cached or new.

    A term that has no starter takes `fallback`. New fingerprints are saved to their archive.
    """
    ready, missing = [], []
    for term in (_with_starter(term, pool, neutral) for term in terms):
        starter = term.starter or fallback
        setting = setting_of(starter, neutral)
        known = {id: own for id, own in term.known.items() if term.salt or own.setting == setting}
        missing += [(known, work, starter) for work in term.submissions if work.id not in known]
        # A cache that was made with a scan's own starter would be of no use to the next.
        is_worth_saving = len(known) < len(term.submissions) and (term.starter or not fallback)
        archive = term.archive if is_worth_saving else None
        ready.append(replace(term, starter=starter, known=known, archive=archive))

    works, starters = [work for _, work, _ in missing], [starter for *_, starter in missing]
    found = fingerprint_all(pool, works, starters, progress, neutral=neutral)
    for (known, work, starter), own in zip(missing, found, strict=True):
        known[work.id] = replace(own, setting=setting_of(starter, neutral))
    for term in ready:
        database.refresh_cache(term)
    return ready
