"""The stages in order, from what `inputs` has read to the record of a scan."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from msgspec.structs import replace as changed

from detector.evidence import examine_pairs
from detector.fingerprint.dispatch import fingerprint_all, total_bytes
from detector.fingerprint.given import Given, find_given
from detector.fingerprint.past.fingerprints import fingerprint_terms
from detector.fingerprint.starter import Starter
from detector.inputs import Inputs
from detector.model.evidence import Listing
from detector.model.judging import Notice
from detector.model.progress import Progress
from detector.model.results import Entry, Group, Results
from detector.model.settings import GIVEN_PASSAGE
from detector.score.cohort import Cohort, cohort_of, language_bits, require_two
from detector.score.listing import MOST_WITH_CLOSEST_PAGES
from detector.score.notices import notices
from detector.score.panel import Panel
from detector.score.ranking import Ranking, rank
from detector.score.stubs import stub_notices
from detector.score.tabulating import (
    tabulate_entries,
    tabulate_groups,
    tabulate_pairs,
    tabulate_parts,
)
from detector.support.pool import Pool

_MOST_BYTES_KEPT_PARSED = 40_000_000  # parses take four times as much; they spare a second parse

Choice = Callable[[Ranking, Cohort, Panel], Ranking]


@dataclass(frozen=True)
class RankedClass:
    """A class before any pair is looked at closely. A local site keeps it, to open any pair."""

    inputs: Inputs
    given: Given
    cohort: Cohort
    panel: Panel
    ranking: Ranking
    groups: tuple[Group, ...]
    entries: dict[str, Entry]


def fingerprint_class(inputs: Inputs, pool: Pool, progress: Progress) -> tuple[Given, Cohort]:
    """Return what was given, and the cohort: all current and past work with its fingerprints.

    Past work with no starter code of its own takes the class's, and the other way round.
    """
    everyone = chain(inputs.assignment.submissions, *(term.submissions for term in inputs.terms))
    wanted, neutral = inputs.settings.include, language_bits(everyone) is not None
    given = find_given(
        inputs.assignment.submissions, inputs.starter_files, wanted, pool, neutral=neutral
    )
    terms = fingerprint_terms(
        inputs.terms, given.starter, pool, progress, wanted=wanted, neutral=neutral
    )
    has_starter = any(not file.path.startswith(GIVEN_PASSAGE) for file in inputs.starter_files)
    earlier = () if has_starter else filter(None, (term.starter for term in terms))
    works = list(given.works)
    starters = [Starter.joined([given.starter, *earlier])] * len(works)
    keeps = len(works) <= MOST_WITH_CLOSEST_PAGES  # then every work is read again for its page
    keeps &= sum(total_bytes(work.files) for work in works) <= _MOST_BYTES_KEPT_PARSED
    found = fingerprint_all(pool, works, starters, progress, neutral=neutral, keeps_parses=keeps)
    for term in terms:
        works += term.works()
        found += [term.known[work.id] for work in term.submissions]
        starters += [term.starter or Starter()] * len(term.submissions)
    return given, cohort_of(works, found, starters, is_exported=any(term.salt for term in terms))


def rank_class(
    inputs: Inputs, pool: Pool, progress: Progress, require: Callable[[Cohort], None] = require_two
) -> RankedClass:
    """Return the class with its pairs scored, flagged and grouped, but without evidence.

    `require` raises if the cohort is not fit to be compared.
    """
    given, cohort = fingerprint_class(inputs, pool, progress)
    require(cohort)
    progress("Scoring", 0, 1)
    panel = Panel(cohort, inputs.settings.sensitivity)
    ranking = rank(panel, all_pairs=inputs.settings.all_pairs)
    groups = tabulate_groups(cohort, ranking)
    entries = tabulate_entries(cohort, panel, ranking, groups)
    return RankedClass(inputs, given, cohort, panel, ranking, groups, entries)


def _keep_ranking(ranking: Ranking, *_: object) -> Ranking:
    """Return the ranking unchanged: the default choice of pairs to list and examine."""
    return ranking


def _add_starter_spans(
    entries: Mapping[str, Entry], listings: Mapping[str, Sequence[Listing]]
) -> dict[str, Entry]:
    """Return the entries, with where the starter code lies in those that have listings."""
    updated = dict(entries)
    for id, own in listings.items():
        spans = tuple(tuple(listing.starter.ravel().tolist()) for listing in own)
        updated[id] = replace(entries[id], starter_spans=spans)
    return updated


def examine_class(
    scan: RankedClass, pool: Pool, progress: Progress, choose: Choice = _keep_ranking
) -> Results:
    """Return the record of a scan, after making the evidence for the pairs that `choose` picks."""
    cohort, panel, assignment = scan.cohort, scan.panel, scan.inputs.assignment
    ranking = choose(scan.ranking, cohort, panel)
    pairs = tabulate_pairs(cohort, panel, ranking)
    place = {member.id: number for number, member in enumerate(cohort.members)}
    chosen = {rank: pairs[rank] for rank in ranking.examined.tolist()}
    sides = {rank: (place[pair.a], place[pair.b]) for rank, pair in chosen.items()}
    seen = examine_pairs(pool, cohort, panel.index, list(sides.values()), progress)
    examined_pairs = {
        rank: changed(
            pair,
            evidence=seen.evidence.get(sides[rank]),
            evidence_failure=seen.failures.get(sides[rank]),
        )
        for rank, pair in chosen.items()
    }
    listings = {cohort.members[member].id: own for member, own in seen.listings.items()}
    remarks = notices(cohort, panel, scan.ranking.pairs, scan.given.common_code)
    return Results(
        name=assignment.name,
        layout=assignment.layout,
        settings=scan.inputs.settings,
        entries=_add_starter_spans(scan.entries, listings),
        left_out=assignment.left_out,
        pairs=pairs.with_replaced(examined_pairs),
        groups=scan.groups,
        standard=panel.main.standard,
        notices=(
            *remarks,
            *stub_notices(scan.entries.values()),
            *(Notice("input", note) for note in assignment.notes),
        ),
        common_code=scan.given.common_code,
        listings=listings,
        parts=tabulate_parts(panel),
        given=scan.given.files,
    )


def run(
    inputs: Inputs,
    pool: Pool,
    progress: Progress,
    require: Callable[[Cohort], None] = require_two,
    choose: Choice = _keep_ranking,
) -> Results:
    """Return the record of a scan of the inputs, made by every stage in turn.

    A command may `require` more of the cohort, and `choose` the pairs to list and examine.
    """
    return examine_class(rank_class(inputs, pool, progress, require), pool, progress, choose)
