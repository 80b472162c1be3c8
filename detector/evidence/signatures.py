"""Find the works that bear the name of a classmate with whom they share work."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from msgspec.structs import replace as changed

from detector.evidence.signatures_judge import SignatureJudge, sort_signatures
from detector.evidence.signatures_learnt import choose_header_lines
from detector.evidence.signatures_lines import Line, find_lines_with, list_head_lines
from detector.evidence.signatures_names import NameKind, list_given_names
from detector.model.cases import Case, Fact
from detector.model.results import Results
from detector.model.signatures import Signature
from detector.score.cases import number_cases
from detector.score.records import add_case_numbers


def _find_signatures(results: Results, heads: Mapping[str, Sequence[Line]]) -> Iterator[Signature]:
    """Yield the lines in which a current work in a case names a classmate who shares work.

    The names are those that the download gives. `heads` has the top lines of each work, by id. The
    rest of a work is searched only for the names of those in its pairs and small cases.
    """
    names = list_given_names([entry.submission for entry in results.entries.values()])
    judge = SignatureJudge(results, names, heads)
    in_cases = {id for case in results.cases if not case.is_question for id in case.members}
    for holder in heads:
        if holder not in in_cases or results.entries[holder].submission.term:
            continue
        # Only the tops of files are searched for the many names of a leak.
        sharers = judge.shared.find_close_sharers(holder)
        sought = {name for id in sharers for name in names.get(id, ())}
        words = {max(name.words, key=len) for name in sought if name.kind is not NameKind.WORD}
        lines = find_lines_with(words, results.listings.get(holder, ())) if words else ()
        yield from judge.find_signatures(holder, lines)


def _add_to_case(case: Case, signatures: Sequence[Signature]) -> Case:
    """Return a copy of a case with those signatures, and Fact.SIGNATURE first if one is signed."""
    facts = (Fact.SIGNATURE,) if any(each.is_signed for each in signatures) else ()
    return changed(case, signatures=sort_signatures(signatures), facts=(*facts, *case.facts))


def _share_out(signatures: Iterator[Signature], cases: Sequence[Case]) -> Iterator[Case]:
    """Yield every case, with the signatures whose holder and owner are both its members.

    Where the two have no case together, the holder's first case gets the signature, if there is
    one. A question gets none.
    """
    numbers_of = defaultdict[str, list[int]](list)
    for case in cases:
        for id in () if case.is_question else case.members:
            numbers_of[id].append(case.number)
    by_case = defaultdict[int, list[Signature]](list)
    for signature in signatures:
        holders = numbers_of[signature.holder]
        together = [number for number in holders if number in numbers_of[signature.owner]]
        for number in together or holders[:1]:
            by_case[number].append(signature)
    return (_add_to_case(case, by_case[case.number]) for case in cases)


def add_signatures(results: Results) -> Results:
    """Return a new scan's record with each case's signatures, and the cases numbered anew.

    Each entry also gets the header lines from which a course learns how its student signs.
    """
    heads = {
        id: list_head_lines(entry.submission, results.listings.get(id, ()))
        for id, entry in results.entries.items()
        if entry.is_compared and (id in results.listings or not entry.submission.term)
    }
    headers = choose_header_lines(heads)
    entries = {
        id: entry if entry.submission.term else replace(entry, header=headers.get(id, ()))
        for id, entry in results.entries.items()
    }
    cases = number_cases(_share_out(_find_signatures(results, heads), results.cases))
    return replace(results, entries=add_case_numbers(entries, cases), cases=cases)
