"""Learn how each student signs from a term's work, where the download does not name them.

A scan keeps the few opening lines that may hold a name. What stands in one student's lines from
assignment to assignment, and hardly in anyone else's, is that student's signature.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from detector.evidence.signatures_judge import (
    SIGNING_WORDS,
    SharedWork,
    SignatureJudge,
    is_about_someone_else,
    sort_signatures,
)
from detector.evidence.signatures_lines import LONGEST_LINE, WORD, Line, split_words
from detector.evidence.signatures_names import (
    SHORTEST_NUMBER,
    Name,
    NameKind,
    list_given_names,
    parse_name,
)
from detector.model.results import Results
from detector.model.signatures import HeaderLine, Signature

_MOST_HOLDERS = 4  # of a word of a name: its owner and three others ...
_MOST_HOLDERS_SHARE = 0.03  # ... or this share of a large class, where first names repeat
_MOST_WORDS = 14  # in a line that signs
_MOST_WORDS_IN_NAME = 4
_MOST_KEPT = 4  # lines of one work
_FEWEST_ASSIGNMENTS = 3  # in which the owner signs so; two could both be copies of one friend's
_MOST_STRAY_USES = 1  # by works that share nothing with the owner's; a tutor's name has more

_ADDRESS_OR_NUMBER = re.compile(
    rf"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?<![\w.,])[A-Za-z]{{0,3}}\d{{{SHORTEST_NUMBER},12}}(?!\w|\.\d)"
)
_PHRASE = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]{2,})*")
_HAS_CODE = re.compile(r"[{}]|;$|\w\(|\w *= *\S|(?<!\")\"(?!\")")


@lru_cache(maxsize=10_000)
def _list_phrases(text: str) -> list[list[str]]:
    """Return a line's runs of words that only a space, hyphen or apostrophe parts.

    A word here has two or more letters, and no digit.
    """
    return [WORD.findall(phrase) for phrase in _PHRASE.findall(text)]


def _find_possible_names(text: str, common_words: set[str]) -> Iterator[str]:
    """Yield a line's long numbers and email addresses, and its runs of 2 to 4 capitalised words.

    A word in `common_words` ends a run. A number or address made only of such words is left out.
    """
    for found in _ADDRESS_OR_NUMBER.findall(text):
        if not common_words.issuperset(split_words(found)):
            yield found
    for phrase in _list_phrases(_ADDRESS_OR_NUMBER.sub(",", text)):
        run = list[str]()
        for word in [*phrase, ""]:
            if word and not word[0].islower() and split_words(word)[0] not in common_words:
                run.append(word)
                continue
            if 2 <= len(run) <= _MOST_WORDS_IN_NAME:
                yield " ".join(run)
            run = []


def _may_sign(line: Line) -> bool:
    """Return whether a line is a short opening comment without code, where an author may sign.

    It must stand above all code, or start with a word such as "author". Further down, a phrase that
    a student keeps using is a habit, such as "Helper Functions".
    """
    if not line.is_opening_comment:
        return False
    if not line.is_above_code:
        first = WORD.search(line.text)
        if not first or SIGNING_WORDS.isdisjoint(split_words(first[0])):
            return False
    return len(split_words(line.text)) <= _MOST_WORDS and not _HAS_CODE.search(line.text)


def choose_header_lines(heads: Mapping[str, Sequence[Line]]) -> dict[str, tuple[HeaderLine, ...]]:
    """Return, by id, the few opening comments of each work that may hold its author's name."""
    holders = Counter[str]()
    for lines in heads.values():
        holders.update(set(split_words("\n".join(line.text for line in lines))))
    most = max(_MOST_HOLDERS, _MOST_HOLDERS_SHARE * len(heads))
    common_words = {word for word, works in holders.items() if works > most}

    headers = {}
    for id, lines in heads.items():
        kept = dict[tuple[str, ...], HeaderLine]()
        for line in lines:
            if not _may_sign(line) or common_words.issuperset(split_words(line.text)):
                continue
            if names := tuple(_find_possible_names(line.text, common_words)):
                above = line.above[-LONGEST_LINE:] if WORD.search(line.above) else ""
                kept.setdefault(names, HeaderLine(line.file, line.number, line.text, above, names))
        headers[id] = tuple(kept.values())[:_MOST_KEPT]
    return headers


def _list_header_names(header: Sequence[HeaderLine]) -> Iterator[Name]:
    """Yield the names in a work's header lines, in order and marked as learnt.

    Lines that thank someone, or name a partner or a teacher, are passed over.
    """
    for line in header:
        introduction = line.above if line.above.endswith(":") else ""
        if not is_about_someone_else(split_words(f"{introduction} {line.text}")):
            for name in filter(None, map(parse_name, line.names)):
                yield name._replace(is_learnt=True)


def _learn_names(
    scans: Mapping[str, Results], students: Mapping[str, Mapping[str, str]]
) -> dict[str, set[Name]]:
    """Return, by student, the name, number and address with which they keep signing.

    `students` gives the student by assignment and id. A student gets at most one of each kind. They
    must use it in several assignments and in more than anyone else, and hardly any work that shares
    nothing with theirs may have it.
    """
    uses = defaultdict[Name, list[tuple[str, str]]](list)  # assignment and id
    in_order = defaultdict[str, list[Name]](list)
    for assignment, scan in scans.items():
        for id, entry in scan.entries.items():
            names = list(dict.fromkeys(_list_header_names(entry.header)))
            for name in names:
                uses[name].append((assignment, id))
            if id in students[assignment]:
                in_order[students[assignment][id]] += names
    shared = {assignment: SharedWork(scan) for assignment, scan in scans.items()}
    ids_of = defaultdict[tuple[str, str], list[str]](list)  # by assignment and student
    for assignment, student_of in students.items():
        for id, student in student_of.items():
            ids_of[assignment, student].append(id)

    def is_owner(student: str, name: Name) -> bool:
        """Return whether a student uses a name often and most, and strangers hardly ever do."""
        assignments, strays = defaultdict[str, set[str]](set), 0
        for assignment, id in uses[name]:
            assignments[students[assignment].get(id, id)].add(assignment)
            owners = ids_of[assignment, student]
            strays += not any(id == each or shared[assignment].joins(id, each) for each in owners)
        own = len(assignments.pop(student))
        is_foremost = all(own > len(others) for others in assignments.values())
        return own >= _FEWEST_ASSIGNMENTS and is_foremost and strays <= _MOST_STRAY_USES

    learnt = {}
    for student, names in in_order.items():
        first_of_kind = dict[NameKind, Name]()  # a second name is a tutor's or a partner's
        for name in names:
            if name.kind not in first_of_kind and is_owner(student, name):
                first_of_kind[name.kind] = name
        learnt[student] = set(first_of_kind.values())
    return learnt


def _find_learnt_signatures(
    scan: Results, learnt: Mapping[str, set[Name]]
) -> tuple[Signature, ...]:
    """Return a scan's own signatures, and those that the names in `learnt`, by id, add to them."""
    known = {signature for case in scan.cases for signature in case.signatures}
    places = {(each.holder, each.owner, each.file, each.line) for each in known}
    given = (
        {} if scan.pseudonyms else list_given_names([e.submission for e in scan.entries.values()])
    )
    names = {id: given.get(id, set()) | learnt.get(id, set()) for id in scan.entries}
    heads = {
        id: [Line(h.file, h.line, h.text, h.above, is_opening_comment=True) for h in entry.header]
        for id, entry in scan.entries.items()
    }
    judge = SignatureJudge(scan, names, heads)
    found = (signature for id in heads for signature in judge.find_signatures(id))
    new = (each for each in found if (each.holder, each.owner, each.file, each.line) not in places)
    return sort_signatures([*known, *new])


def find_term_signatures(
    scans: Mapping[str, Results], students: Mapping[str, Mapping[str, str]]
) -> dict[str, tuple[Signature, ...]]:
    """Return each assignment's signatures: its scan's own, and those learnt from the whole term.

    `students` gives, by assignment and id, the one name that a student has throughout the term.
    """
    students = {assignment: students.get(assignment, {}) for assignment in scans}
    learnt = _learn_names(scans, students)
    return {
        assignment: _find_learnt_signatures(
            scan, {id: learnt.get(student, set()) for id, student in students[assignment].items()}
        )
        for assignment, scan in scans.items()
    }
