"""The class as the report's script reads it.

Rows, not objects, since there may be 100,000. scripts/roster.js names the columns.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import to_builtins

from detector.model.cases import Case, Fact
from detector.model.results import Entry, Pair, Results, Status
from detector.report import sentences
from detector.report.case_facts import CaseDescriber
from detector.report.html.pages import find_main_file, format_name, make_draft_data
from detector.report.html.reasons import summarize_evidence
from detector.report.html.vocabulary import choose_vocabulary
from detector.review.spellings import list_other_spellings, map_plain_letters
from detector.review.student_matching import MarkableStudent, StudentIndex, hash_drafts

_LETTERS_IN_LABEL = 3


def _collect_optional_facts(entry: Entry, student: MarkableStudent, news: str) -> dict[str, object]:
    """Return the facts about a student that most lack, such as a term, without the empty ones."""
    work = entry.submission
    logins = [person.login for person in work.people]
    names = [work.name or work.id, *(person.name for person in work.people)]
    fields = {
        "name": work.name,
        "term": work.term,
        "isOutside": work.is_outside,
        "handedIn": work.handed_in and work.handed_in.isoformat(" ", "minutes")[:16],
        "status": "" if entry.is_compared else entry.status_text,
        "isJoined": entry.status is Status.JOINED,
        "joinedTo": student.joined_to,
        "lost": [f"{file.path}: {file.reason}" for file in sentences.list_lost_work(entry)],
        "number": student.number,
        "email": student.email,
        "signs": student.work.signs,
        "spellings": sorted(
            set(logins).union(names[1:], *map(list_other_spellings, names)) - {"", work.name}
        ),
        "news": news,
    }
    return {name: value for name, value in fields.items() if value}


def _make_student_rows(results: Results, place: Mapping[str, int]) -> Iterator[list[object]]:
    """Yield a row for each submission. `place` gives each id's position among those rows."""
    students, news = StudentIndex(results), {}
    if changes := results.changes:
        news = dict.fromkeys(changes.new, "new") | dict.fromkeys(changes.changed, "changed")
    for id, entry in results.entries.items():
        student = students.by_id[id]
        closest = place[entry.closest] if entry.closest else -1
        yield [
            id,
            closest,
            round(entry.closest_score, 6),
            student.work.alias,
            student.versions,
            student.work.files,
            entry.tokens,
            _collect_optional_facts(entry, student, news.get(id, "")),
        ]


def _make_pair_rows(results: Results, place: Mapping[str, int]) -> Iterator[list[object]]:
    """Yield a row for each main pair. `place` gives each id's position among the students' rows."""
    new = set(results.changes.newly_flagged if results.changes else ())
    part_place = {part.name: number for number, part in enumerate(results.parts)}
    for rank, pair in zip(results.pairs.main_ranks, results.pairs.main, strict=True):
        parts = [(part_place[p.name], round(p.score, 6), int(p.flagged)) for p in pair.parts]
        row: list[object] = [place[pair.a], place[pair.b], pair.score, pair.strength]
        row += [pair.relation, parts, int((pair.a, pair.b) in new), hash_drafts(pair)]
        if seen := pair.evidence:
            words = choose_vocabulary(results.select_versions(pair), (pair.a, pair.b))
            reason = summarize_evidence(seen, find_main_file(pair, results), words)
            if pair.versions:
                reason = f"{reason.removesuffix('.')} ({pair.versions})"
            row += [rank + 1, seen.matched_a, seen.matched_b, reason]
        elif lost := sentences.describe_lost_page(pair):
            row += [None, None, None, lost.capitalize()]
        yield row


def _find_draft_link(case: Case, results: Results) -> Pair | None:
    """Return the best link of a case's first member, if it shows a draft of that member's."""
    first = case.members[0]
    link = next((link for link in case.links if first in link), None)
    pair = next((pair for pair in results.pairs.main if (pair.a, pair.b) == link), None)
    return pair if pair and pair.evidence and first in pair.drafts else None


def _make_case_data(
    case: Case, results: Results, place: Mapping[str, int], describer: CaseDescriber
) -> dict[str, object]:
    """Return a case for the script. `place` gives each id's position among the students' rows."""
    data: dict[str, object] = {
        "kind": case.kind,
        "isLeak": case.is_leak,
        "members": [place[id] for id in case.members],
        "links": [(place[a], place[b]) for a, b in case.links],
        "parts": case.parts,
        "facts": case.facts,
        "statements": describer.list_statements(case),
    }
    if case.shared:
        data["shared"] = to_builtins(case.shared)
    elif len(case.members) > 2:
        first = case.members[0]
        answers = results.entries[first].answers
        if Fact.DRAFT in case.facts and (pair := _find_draft_link(case, results)):
            data["draft"], answers = (
                make_draft_data(pair, first, results),
                pair.drafts[first].answers,
            )
        data["solution"] = [list(answer.span) for answer in answers if answer.part in case.parts]
    return data


def shorten_part_names(results: Results) -> list[str]:
    """Return a short label for each part: its own number, as 3 for q3.py, or its first letters.

    Parts that would get the same label keep their whole names.
    """
    names = [part.name for part in results.parts]
    labels = [
        ".".join(re.findall(r"\d+[a-z]?(?![a-z\d])|\d+", name)) or name[:_LETTERS_IN_LABEL]
        for name in names
    ]
    return [
        label if labels.count(label) == 1 else name
        for name, label in zip(names, labels, strict=True)
    ]


def make_class_data(results: Results) -> dict[str, Any]:
    """Return the students, pairs, cases and parts of a scan, as the report's script reads them."""
    place = {id: number for number, id in enumerate(results.entries)}
    describer = CaseDescriber(results, format_name)
    return {
        "students": list(_make_student_rows(results, place)),
        "pairs": list(_make_pair_rows(results, place)),
        "cases": [_make_case_data(case, results, place, describer) for case in results.cases],
        "parts": [part.name for part in results.parts],
        "partLabels": shorten_part_names(results),
        "shortIdentical": [
            (pair.a, pair.b) for pair in sentences.list_unflagged_identical(results)
        ],
        "flagScore": results.standard.score,
        "plainLetters": map_plain_letters(),
    }
