"""Give each case with any history its timelines, and each of its pairs who had the work first.

The shared work is the rare fingerprints that two works both have, in the view that ignores names.
Only the histories of cases' members are parsed.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import permutations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from detector.evidence.timeline_order import Record, had_it_before, list_states, make_arrival
from detector.fingerprint.batches import Batch, read_batch
from detector.fingerprint.crash_retry import run_with_retries
from detector.fingerprint.dispatch import slice_into_batches
from detector.fingerprint.starter import Starter
from detector.fingerprint.views import View, of_views
from detector.intake.history.sharing import find_shared_commits
from detector.model.cases import Case
from detector.model.drafts import ComparedDraft
from detector.model.pairs import Pair, Pairs
from detector.model.results import Entry, Results
from detector.model.submissions import SourceFile, Version
from detector.model.timeline import MOST_OF_THE_WORK, SharedHistory, Timeline
from detector.score.index import Index
from detector.support.arrays import Hashes, Ints, find_sorted, unpack_columns
from detector.support.limits import MB
from detector.support.pool import Pool

_MOST_BYTES = 20 * MB  # of one history's different files: 400 versions of a file of 1,500 lines
_FEWEST_SHARED = 10  # fingerprints, or about three statements; shares of fewer are chance
_MOST_OTHERS = 2  # outside the case; what more have may be in anyone's early version
_MOST_OTHERS_SHARE = 0.02  # of the class, where that is more


class _FilePrints(NamedTuple):
    """A file's fingerprints in the view that ignores names."""

    hashes: Hashes
    starts: Ints  # the character at which each begins


def _fingerprint_lone_files(batch: Batch) -> list[_FilePrints | None]:
    """Return the fingerprints of each file of a batch, or None for one that cannot be read."""
    read = read_batch(batch)
    prints = read.prints[of_views(read.prints.hashes, [View.RENAMED])]
    files, starts = unpack_columns(prints.place)
    return [
        None if n in read.refused else _FilePrints(prints.hashes[files == n], starts[files == n])
        for n in range(len(batch.files))
    ]


def _fingerprint_files(
    files: Sequence[SourceFile], starter: Starter, pool: Pool
) -> dict[SourceFile, _FilePrints]:
    """Return the fingerprints of those files that can be read, without the starter's."""
    batches: list[Batch] = []
    for is_prose in (False, True):
        works = [[file] for file in files if file.is_prose == is_prose]
        for part in slice_into_batches(works, pool):
            batches.append(Batch(works[part], [starter] * len(works[part])))
    found = {}
    for number, answers in run_with_retries(pool, _fingerprint_lone_files, batches):
        for [file], prints in zip(batches[number].files, answers, strict=True):
            if prints is not None:
                found[file] = prints
    return found


def _list_files(versions: Iterable[Version]) -> list[SourceFile]:
    """Return the different files of some versions, in the order in which they first appear."""
    return list(dict.fromkeys(file for version in versions for file in version.files))


class _TimelineMaker:
    """Makes the timelines of links among some works, whose versions it parses once."""

    def __init__(
        self, entries: Mapping[str, Entry], index: Index, starter: Starter, pool: Pool
    ) -> None:
        self._entries, self._index = entries, index
        self._states = {}
        files = [file for entry in entries.values() for file in entry.submission.files]
        for id, entry in entries.items():
            states = list_states(entry.submission)
            if sum(len(file.data) for file in _list_files(states)) <= _MOST_BYTES:
                self._states[id] = states
                files += _list_files(states)
        self._prints = _fingerprint_files(list(dict.fromkeys(files)), starter, pool)
        self._by_content = {(sha256(f.data).hexdigest(), f.path): f for f in self._prints}

    def _collect_prints(self, files: Iterable[SourceFile]) -> set[int]:
        """Return the fingerprints of all the files together."""
        found = (self._prints[file] for file in files if file in self._prints)
        return {hash for prints in found for hash in prints.hashes.tolist()}

    def _collect_matched_prints(
        self, id: str, draft: ComparedDraft | None, parts: Sequence[str]
    ) -> set[int]:
        """Return the fingerprints of a work's draft, or else its final files, in any given parts.

        Files that were set aside are in no version, and have none.
        """
        entry = self._entries[id]
        files: Sequence[SourceFile | None] = entry.submission.files
        if draft:
            files = [self._by_content.get((file.sha256, file.path)) for file in draft.files]
        if not parts:
            return self._collect_prints(filter(None, files))
        found: set[int] = set()
        for answer in (draft or entry).answers:
            file, span = files[answer.span.file], answer.span
            if answer.part in parts and file in self._prints:
                hashes, starts = self._prints[file]
                found.update(hashes[(span.start <= starts) & (starts < span.end)].tolist())
        return found

    def _keep_rare(self, prints: set[int], case: Case, link: tuple[str, str]) -> set[int]:
        """Return the fingerprints that few outside a case have, and no template of a link's."""
        given = (v for id in link for v in self._states.get(id, ()) if v.is_given)
        hashes = np.fromiter(prints - self._collect_prints(_list_files(given)), np.uint64)
        most = len(case.members) + max(_MOST_OTHERS, _MOST_OTHERS_SHARE * self._index.size)
        places, is_indexed = find_sorted(self._index.hashes, hashes)
        is_common = self._index.holders[places[is_indexed]] > most
        return set(hashes.tolist()) - set(hashes[is_indexed][is_common].tolist())

    def _find_shared(self, case: Case, pair: Pair) -> set[int]:
        """Return the rare fingerprints of the work on which a pair's flag rests in a case."""
        shared = self._collect_matched_prints(pair.a, pair.draft_a, case.parts)
        shared &= self._collect_matched_prints(pair.b, pair.draft_b, case.parts)
        return self._keep_rare(shared, case, (pair.a, pair.b))

    def _measure_record(self, id: str, shared: set[int]) -> Record | None:
        """Return how much of the shared work each version of a work has.

        Return None for past work, and for a history that was not read in full.
        """
        versions = self._states.get(id, ())
        files = _list_files(versions)
        if self._entries[id].submission.term or any(file not in self._prints for file in files):
            return None
        held = {file: self._collect_prints([file]) & shared for file in files}
        shares = [
            len({hash for file in version.files for hash in held[file]}) / len(shared)
            for version in versions
        ]
        return Record(id, versions, shares) if max(shares, default=0) >= MOST_OF_THE_WORK else None

    def make_timeline(self, case: Case, pair: Pair) -> Timeline | None:
        """Return the timeline of one of a case's links; None if it shares too little to trace."""
        shared = self._find_shared(case, pair)
        if len(shared) < _FEWEST_SHARED:
            return None
        measured = (self._measure_record(id, shared) for id in (pair.a, pair.b))
        records = [record for record in measured if record]
        first = ""
        for early, late in permutations(records, 2):
            if had_it_before(early, late):
                first = early.id
        arrivals = sorted(map(make_arrival, records), key=lambda arrival: arrival.id != first)
        return Timeline((pair.a, pair.b), tuple(arrivals), first) if arrivals else None


def _find_shared_histories(entries: Mapping[str, Entry]) -> dict[frozenset[str], SharedHistory]:
    """Return the students' own commits that two current works both have, by the two ids."""
    works = [entry.submission for entry in entries.values() if not entry.submission.term]
    histories = {work.id: work.versions for work in works}
    found = {}
    for shared in find_shared_commits(histories, {work.id: work.files for work in works}):
        holders, latest = (shared.a, shared.b), shared.commits[-1]
        found[frozenset(holders)] = SharedHistory(
            holders, len(shared.commits), latest.label, latest.author
        )
    return found


def _fill_first(pairs: Pairs, cases: Sequence[Case]) -> Pairs:
    """Return the pairs with `first` set where all the cases that a pair links agree on it."""
    firsts = defaultdict[tuple[str, str], set[str]](set)
    for case in cases:
        by_link = {timeline.link: timeline.first for timeline in case.timelines}
        for link in case.links:
            firsts[link].add(by_link.get(link, ""))
    agreed = {link: ids.pop() for link, ids in firsts.items() if len(ids) == 1}
    return pairs.with_replaced(
        {
            rank: changed(pair, first=agreed[pair.a, pair.b])
            for rank, pair in pairs.whole.items()
            if (pair.a, pair.b) in agreed
        }
    )


def add_timelines(results: Results, index: Index, starter: Starter, pool: Pool) -> Results:
    """Return a new scan's record with its cases' timelines and shared commits, and `Pair.first`.

    `index` tells what is rare in the class. A class with no history comes back as it is.
    """
    entries = results.entries
    pairs = {
        (pair.a, pair.b): pair
        for pair in results.pairs.main
        if pair.flagged and any(entries[id].submission.versions for id in (pair.a, pair.b))
    }
    if not pairs:
        return results
    links = [link for case in results.cases for link in case.links if link in pairs]
    maker = _TimelineMaker({id: entries[id] for ids in links for id in ids}, index, starter, pool)
    histories = _find_shared_histories(entries)
    cases = []
    for case in results.cases:
        timelines = (maker.make_timeline(case, pairs[link]) for link in case.links if link in pairs)
        members = set() if case.is_question else set(case.members)
        shared = tuple(history for holders, history in histories.items() if holders <= members)
        cases.append(
            changed(case, timelines=tuple(filter(None, timelines)), shared_histories=shared)
        )
    return replace(results, cases=tuple(cases), pairs=_fill_first(results.pairs, cases))
