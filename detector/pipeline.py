"""The stages in order, from what `inputs` has read to the record of a scan."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from msgspec.structs import replace as changed

from detector.evidence import examine_pairs
from detector.evidence.drafts import add_draft_evidence
from detector.evidence.signatures import add_signatures
from detector.evidence.timeline import add_timelines
from detector.fingerprint.dispatch import fingerprint_all, total_bytes
from detector.fingerprint.given import Given, find_given
from detector.fingerprint.past.fingerprints import fingerprint_terms
from detector.fingerprint.starter import Starter
from detector.inputs import Inputs
from detector.model.cases import Case
from detector.model.evidence import Evidence, EvidenceFailure, Listing
from detector.model.judging import Notice
from detector.model.pairs import Pair, Pairs
from detector.model.progress import Progress
from detector.model.results import Entry, Results
from detector.model.settings import GIVEN_PASSAGE
from detector.parse.tokenizer import Parses
from detector.score.cases import make_cases
from detector.score.cohort import Cohort, encode_languages, make_cohort, require_two
from detector.score.draft_matches import DraftMatch, match_drafts
from detector.score.draft_rows import make_draft_rows
from detector.score.handouts import find_handouts
from detector.score.judge import PairJudge
from detector.score.listing import MOST_WITH_CLOSEST_PAGES
from detector.score.notices import describe_class, describe_stubs
from detector.score.parts import divide, find_questions
from detector.score.questions import ask_about_common_code, set_handouts_aside
from detector.score.ranking import Ranking, rank_pairs
from detector.score.records import (
    add_case_numbers,
    record_drafts,
    record_entries,
    record_pairs,
    record_parts,
)
from detector.support.pool import Pool

_MOST_BYTES_KEPT_PARSED = 40_000_000  # parses take four times as much; they spare a second parse
_MOST_UNFLAGGED_IN_FULL = 10  # the nearest misses; the other closest matches get a brief look

Choice = Callable[[Ranking, Cohort, PairJudge], Ranking]


@dataclass(frozen=True)
class RankedClass:
    """A class before any pair is looked at closely. A local site keeps it, to open any pair."""

    inputs: Inputs
    given: Given
    cohort: Cohort
    judge: PairJudge
    ranking: Ranking
    pairs: Pairs
    cases: tuple[Case, ...]
    entries: dict[str, Entry]
    draft_matches: dict[frozenset[str], DraftMatch]  # by the two ids


def _has_translations(inputs: Inputs) -> bool:
    """Return whether any work could be a translation of another, current or past."""
    everyone = chain(inputs.assignment.submissions, *(term.submissions for term in inputs.terms))
    return encode_languages(everyone) is not None


def fingerprint_class(inputs: Inputs, pool: Pool, progress: Progress) -> tuple[Given, Cohort]:
    """Return what was given, and the cohort: all current and past work with its fingerprints.

    Past work with no starter code of its own takes the class's, and the other way round.
    """
    works, neutral = list(inputs.assignment.submissions), _has_translations(inputs)
    given = find_given(works, inputs.starter_files, pool, neutral=neutral)
    terms = fingerprint_terms(inputs.terms, given.starter, pool, progress, neutral=neutral)
    has_starter = any(not file.path.startswith(GIVEN_PASSAGE) for file in inputs.starter_files)
    earlier = () if has_starter else filter(None, (term.starter for term in terms))
    starters = [Starter.joined([given.starter, *earlier])] * len(works)
    keeps = len(works) <= MOST_WITH_CLOSEST_PAGES  # then every work is read again for its page
    keeps &= sum(total_bytes(work.files) for work in works) <= _MOST_BYTES_KEPT_PARSED
    parses = (inputs.known_parses or [Parses() for _ in works]) if keeps else ()
    found = fingerprint_all(pool, works, starters, progress, neutral=neutral, parses=parses)
    for term in terms:
        works += term.works()
        found += [term.known[work.id] for work in term.submissions]
        starters += [term.starter or Starter()] * len(term.submissions)
    return given, make_cohort(works, found, starters, is_exported=any(term.salt for term in terms))


def rank_class(
    inputs: Inputs, pool: Pool, progress: Progress, require: Callable[[Cohort], None] = require_two
) -> RankedClass:
    """Return the class with its pairs scored, flagged and made into cases, but without evidence.

    `require` raises if the cohort is not fit to be compared.
    """
    given, cohort = fingerprint_class(inputs, pool, progress)
    require(cohort)
    progress("Scoring", 0, 1)
    sensitivity = inputs.settings.sensitivity
    sorting = find_questions(cohort)
    division = divide(cohort, sorting)
    questions = [ask_about_common_code(cohort, text) for text in given.in_doubt]
    if handouts := find_handouts(cohort, division):
        cohort, more_questions = set_handouts_aside(cohort, handouts, pool)
        questions += more_questions
        division = divide(cohort, sorting)
    judge = PairJudge(cohort, division, sensitivity)

    matches: dict[frozenset[str], DraftMatch] = {}
    if any(work.versions or work.set_aside for work in inputs.assignment.submissions):
        neutral = _has_translations(inputs)
        files = inputs.starter_files
        if rows := make_draft_rows(cohort, files, handouts, pool, progress, neutral=neutral):
            flags, matches = match_drafts(cohort, judge, rows, sensitivity)
            judge.adopt_draft_flags(flags)

    ranking = rank_pairs(judge, all_pairs=inputs.settings.all_pairs)
    pairs = record_drafts(record_pairs(cohort, judge, ranking), matches, cohort, judge)
    cases = make_cases(cohort, ranking.solutions, questions, pairs.main, judge.shared_files)
    entries = add_case_numbers(record_entries(cohort, judge, ranking), cases)
    return RankedClass(inputs, given, cohort, judge, ranking, pairs, cases, entries, matches)


def _add_starter_spans(
    entries: Mapping[str, Entry], listings: Mapping[str, Sequence[Listing]]
) -> dict[str, Entry]:
    """Return the entries, with where the starter code lies in those that have listings."""
    updated = dict(entries)
    for id, own in listings.items():
        spans = tuple(tuple(listing.starter.ravel().tolist()) for listing in own)
        updated[id] = replace(entries[id], starter_spans=spans)
    return updated


def _add_final_evidence(
    pair: Pair, evidence: Evidence | None, failure: EvidenceFailure | None
) -> Pair:
    """Return a pair with the evidence on its final versions, which a pair of drafts keeps apart."""
    if pair.final:
        return changed(pair, final=_add_final_evidence(pair.final, evidence, failure))
    return changed(pair, evidence=evidence, evidence_failure=failure)


def examine_class(
    scan: RankedClass,
    pool: Pool,
    progress: Progress,
    choose: Choice | None = None,
    *,
    report: bool = True,
) -> Results:
    """Return the record of a scan, after making the evidence for the pairs that `choose` picks.

    Without a `report`, the pairs that would get only a brief look for their page get none.
    """
    cohort, judge, assignment = scan.cohort, scan.judge, scan.inputs.assignment
    ranking, pairs = scan.ranking, scan.pairs
    if choose:
        ranking = choose(ranking, cohort, judge)
        pairs = record_drafts(
            record_pairs(cohort, judge, ranking), scan.draft_matches, cohort, judge
        )
    place = {member.id: number for number, member in enumerate(cohort.members)}
    chosen = {rank: pairs[rank] for rank in ranking.examined.tolist()}
    unflagged = [rank for rank, pair in chosen.items() if not (pair.flagged or pair.relation)]
    brief = [] if choose else unflagged[_MOST_UNFLAGGED_IN_FULL:]
    if not report:
        for rank in brief:
            del chosen[rank]
    sides = {rank: (place[pair.a], place[pair.b]) for rank, pair in chosen.items()}
    brief_sides = {sides[rank] for rank in brief if rank in sides}
    seen = examine_pairs(pool, cohort, judge.index, list(sides.values()), progress, brief_sides)
    examined_pairs = {
        rank: _add_final_evidence(
            pair, seen.evidence.get(sides[rank]), seen.failures.get(sides[rank])
        )
        for rank, pair in chosen.items()
    }
    listings = {cohort.members[member].id: own for member, own in seen.listings.items()}
    remarks = describe_class(cohort, judge, scan.ranking.pairs, scan.given.common_code)
    results = Results(
        name=assignment.name,
        layout=assignment.layout,
        settings=scan.inputs.settings,
        entries=_add_starter_spans(scan.entries, listings),
        left_out=assignment.left_out,
        pairs=pairs.with_replaced(examined_pairs),
        cases=scan.cases,
        standard=judge.main.state_standard(judge.strictness),
        notices=(
            *remarks,
            *describe_stubs(scan.entries.values()),
            *(Notice("input", note) for note in assignment.notes),
        ),
        common_code=scan.given.common_code,
        listings=listings,
        parts=record_parts(judge),
    )
    results = add_draft_evidence(results, scan.draft_matches, cohort, pool, progress)
    return add_timelines(add_signatures(results), judge.index, scan.given.starter, pool)


def run(
    inputs: Inputs,
    pool: Pool,
    progress: Progress,
    require: Callable[[Cohort], None] = require_two,
    choose: Choice | None = None,
    *,
    report: bool = True,
) -> Results:
    """Return the record of a scan of the inputs, made by every stage in turn.

    A command may `require` more of the cohort, and `choose` the pairs to list and examine.
    `report` says whether pages will be made of it.
    """
    scan = rank_class(inputs, pool, progress, require)
    return examine_class(scan, pool, progress, choose, report=report)
