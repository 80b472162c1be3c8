"""The first page of a case file: the facts, in words for someone who does not program."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from detector.model.results import Results
from detector.model.signatures import Signature
from detector.report.html.pages import Page, format_name
from detector.report.html.standing import name_neighbour
from detector.report.timeline import describe_shared_history
from detector.support.wording import count, percent, score, series

_MOST_QUOTED = 4  # lines that name a classmate; more would push the findings off the first page


@dataclass(frozen=True)
class Exhibit:
    """What one assignment contributes to a case file."""

    name: str
    results: Results  # with only the case's pairs, and only their works' listings
    scanned: str  # when its results were written
    cautions: tuple[str, ...]
    signatures: tuple[Signature, ...]  # may include some of other works, which are never shown

    def name_work(self, id: str) -> str:
        """Return the name under which the work with that id is shown."""
        return format_name(self.results.entries[id].submission)


@dataclass(frozen=True)
class TermOverview:
    """What a case file on a whole term has besides its exhibits."""

    name: str
    students: tuple[str, ...]
    remarks: Mapping[str, Sequence[str]]  # for every assignment, in order: what else it shows
    milestones: Sequence[Sequence[str]]  # sets of assignments that build on each other


class StatedFact(NamedTuple):
    """A fact as the first page lists it."""

    heading: str
    text: str
    quotation: str = ""  # a student's own line


def _state_signature(signature: Signature, exhibit: Exhibit) -> StatedFact:
    """Return the fact that a line of one student's work holds the name of another."""
    holder, owner = exhibit.name_work(signature.holder), exhibit.name_work(signature.owner)
    path = exhibit.results.entries[signature.holder].submission.files[signature.file].path
    where = f"In {exhibit.name}, the work of {holder} ({path}, line {signature.line})"
    if not signature.is_signed:
        return StatedFact("A mention", f"{where} names {owner}:", signature.text)
    what = f"the name or number of {owner}"
    if signature.is_learnt:
        what = f"the name or number with which {owner} signs other work of this term"
    return StatedFact("A classmate’s signature", f"{where} bears {what}:", signature.text)


def _state_signatures(exhibits: Sequence[Exhibit]) -> Iterator[StatedFact]:
    """Yield one line for each work that names another student of the case, signatures first."""
    found: dict[tuple[str, str, str], tuple[Signature, Exhibit]] = {}
    for exhibit in exhibits:
        for each in sorted(exhibit.signatures, key=lambda each: not each.is_signed):
            if exhibit.results.listings.keys() >= {each.holder, each.owner}:
                found.setdefault((exhibit.name, each.holder, each.owner), (each, exhibit))
    ordered = sorted(found.values(), key=lambda row: not row[0].is_signed)
    for signature, exhibit in ordered[:_MOST_QUOTED]:
        yield _state_signature(signature, exhibit)
    if rest := ordered[_MOST_QUOTED:]:
        where = series(list(dict.fromkeys(exhibit.name for _, exhibit in rest)))
        text = f"Another student of this file is named in {count(len(rest), 'more line')}"
        yield StatedFact("More names", f"{text}, in {where}.")


def _state_identical_files(exhibit: Exhibit) -> Iterator[StatedFact]:
    """Yield a fact for each set of the case's works that have the same files, as few others do."""
    results = exhibit.results
    paths = defaultdict[tuple[tuple[str, ...], int], dict[str, None]](dict)
    for file in (file for case in results.cases for file in case.identical):
        inside = [(id, place) for id, place in file.holders if id in results.listings]
        if len(inside) > 1:
            others = file.others + len(file.holders) - len(inside)
            id, place = inside[0]
            path = results.entries[id].submission.files[place].path
            paths[tuple(id for id, _ in inside), others][path] = None
    for (ids, others), same in paths.items():
        names = series([exhibit.name_work(id) for id in ids])
        text = f"In {exhibit.name}, {names} have the same"
        first = next(iter(same))
        who = count(others, "other submission") if others else "No other submission"
        who += " have" if others > 1 else " has"
        if len(same) == 1:
            text += f" file, {first}, character for character but for line ends. {who} it."
        else:
            text += f" {len(same)} files, such as {first}, character for character but for"
            text += f" line ends. {who} each."
        yield StatedFact("An identical file", text)


def _state_shared_commits(exhibit: Exhibit) -> Iterator[StatedFact]:
    """Yield a fact for each two of the case's works whose repositories share a student's commit."""
    results = exhibit.results
    for shared in dict.fromkeys(each for case in results.cases for each in case.shared_histories):
        if results.listings.keys() >= set(shared.holders):
            text = describe_shared_history(shared, exhibit.name_work)
            yield StatedFact(f"Shared commits in {exhibit.name}", text)


def _state_recurrence(exhibits: Sequence[Exhibit], term: TermOverview) -> Iterator[StatedFact]:
    """Yield a fact for each two students whose works are shown together in several assignments."""
    shown = defaultdict[tuple[str, ...], dict[str, bool]](dict)  # whether flagged, by assignment
    for exhibit in exhibits:
        for pair in exhibit.results.pairs:
            if pair.evidence and pair.evidence.regions:
                names = sorted((exhibit.name_work(pair.a), exhibit.name_work(pair.b)))
                shown[tuple(names)][exhibit.name] = pair.flagged
    for two, where in shown.items():
        if len(where) > 1:
            text = f"The works of {series(two)} share passages in {series(list(where))}."
            unflagged = [name for name in where if not where[name]]
            if not unflagged:
                text += " The program flags them in each."
            elif len(unflagged) == len(where):
                text += " The program flags them in none by itself."
            else:
                text += f" The program flags them in each but {series(unflagged)}."
            for chain in term.milestones:
                if len(built := [name for name in where if name in chain]) > 1:
                    text += (
                        f" {series(built)} build on each other, so one likeness can show in each."
                    )
            yield StatedFact("More than once", text)


def list_facts(exhibits: Sequence[Exhibit], term: TermOverview | None) -> Iterator[StatedFact]:
    """Yield what a case has besides similar work: signatures, same files or commits, recurrence."""
    yield from _state_signatures(exhibits)
    for exhibit in exhibits:
        yield from _state_identical_files(exhibit)
        yield from _state_shared_commits(exhibit)
    if term:
        yield from _state_recurrence(exhibits, term)


def describe_finding(page: Page) -> Iterator[str]:
    """Yield how much of a pair's works matches, how rare that is, and whether it is flagged."""
    seen, (a, b) = page.evidence, page.names
    if not seen.regions:
        yield f"No matching passage was found in the works of {a} and {b}."
    else:
        yield (
            f"{percent(seen.matched_a)} of the work of {a} matches {percent(seen.matched_b)} of"
            f" the work of {b}."
        )
        unique, passages = sum(not region.spread for region in seen.regions), len(seen.regions)
        if unique == passages:
            yield "No one else has what matches."
        elif unique:
            verb = "is" if unique == 1 else "are"
            yield f"Of the {passages} matching passages, {unique} {verb} in no other submission."
        else:
            yield "Others have each matching passage too, or parts like it."
    if page.pair.relation in ("past", "outside"):
        yield f"The second is {page.pair.relation} work, which was not handed in for this."
    parts = f", for {series(page.pair.flagged_parts)}" if page.pair.flagged_parts else ""
    yield f"The program flags the pair{parts}." if page.pair.flagged else "It is not flagged."


def compare_with_class(page: Page) -> Iterator[str]:
    """Yield a pair's score beside the score that its works have with ordinary classmates."""
    basis = page.pair.basis
    if not basis:
        yield f"The two works have a score of {score(page.pair.score)}."
        return
    where = f"In {basis.part}, the" if basis.part else "The"
    yield f"{where} two works have a score of {score(basis.score)}."
    if basis.neighbour_score:
        yield (
            f"For comparison, the two average about {score(basis.neighbour_score)} with their own"
            f" {name_neighbour(basis.neighbour_rank)}es in the class."
        )
