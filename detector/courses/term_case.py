"""One case file on some students, for the whole term."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from detector.commands import start_pool
from detector.commands.case import ReopenedScan, require_usable_output
from detector.courses.assembly import assemble_course
from detector.courses.entries import COURSE_FILE
from detector.courses.findings import BrokenAssignment, Course, HandIn, Meeting, ScannedAssignment
from detector.courses.scanning import Scanned
from detector.courses.stamps import CourseFile, read_stamps
from detector.errors import DetectorError
from detector.model.progress import Progress
from detector.model.results import Results
from detector.report.html.case import SIGNATURE, render_case_file
from detector.report.html.case_facts import Exhibit, TermOverview
from detector.review.pseudonyms import read_key_of, read_scan, reveal
from detector.score.focus import MOST_WITH_EVERY_PAIR
from detector.support.graphs import find_spanning_links
from detector.support.pool import Pool
from detector.support.schemas import read_document
from detector.support.wording import series
from detector.support.writing import write_file

_Works = Mapping[str, Sequence[HandIn]]  # by the name of a student, or of past or outside work


def is_course_output(folder: Path) -> bool:
    """Return whether `detector course` wrote a folder, in this release or an earlier one."""
    return (folder / "unlinked.csv").is_file()


def _read_course(output: Path) -> tuple[Course, Mapping[str, Results]]:
    """Return the course that an output folder shows, and its scans by assignment."""
    remedy = "run the same `detector course` command again"
    if not (output / COURSE_FILE).is_file():
        raise DetectorError(f"{output} was written by an earlier detector; {remedy}")
    file = read_document(output / COURSE_FILE, CourseFile, "", 1, f"is damaged; {remedy}")
    scanned = Scanned(
        scans={name: read_scan(output / folder) for name, folder in file.folders.items()},
        sketches={name: stamp.sketch for name, stamp in read_stamps(output).of.items()},
        broken=[BrokenAssignment(name, "") for name in file.broken],
    )
    return assemble_course(file.name, scanned, {}, ()), scanned.scans


def _find_works(course: Course, given: str) -> tuple[str, Sequence[HandIn]]:
    """Return the name and works of the one student, or past work, that `given` stands for.

    That may be their name, number, address or login, or the id of one of their submissions.
    """
    if exact := [record for record in course.records if record.name == given]:
        return given, exact[0].hand_ins
    found, sources = [], {}
    for record in course.records:
        signs = [record.name, record.person.number, record.person.email, record.person.login]
        signs += [work.id for work in record.hand_ins]
        if given and given.casefold() in map(str.casefold, signs):
            found.append(record)
        for work in record.hand_ins:
            if any(not each.others and each.meeting.b == given for each in work.resemblances):
                sources[work.assignment] = HandIn(work.assignment, given, True, "compared", ())
    if len(found) == 1:
        return found[0].name, found[0].hand_ins
    if found:
        names = series([repr(record.name) for record in found])
        raise DetectorError(f"{given!r} could be any of {names}; give one of those names")
    if sources:
        return given, list(sources.values())
    near = get_close_matches(given, [record.name for record in course.records], 1)
    hint = f"is it {near[0]!r}?" if near else "students.csv has the names"
    raise DetectorError(f"the course has no student {given!r}; {hint}")


def _name_works(works: _Works, assignment: str) -> dict[str, str]:
    """Return, by id, whose each of those people's compared works in one assignment is."""
    names: dict[str, list[str]] = {}
    for name, hand_ins in works.items():
        for work in hand_ins:
            if work.assignment == assignment and work.is_compared:
                names.setdefault(work.id, []).append(name)
    return {id: series(own) for id, own in names.items()}


def _list_meetings(works: _Works, assignment: str) -> list[Meeting]:
    """Return the flagged, recurring, signed and marked pairs among those people, best first."""
    ids = _name_works(works, assignment)
    found = {
        frozenset((each.meeting.a, each.meeting.b)): each.meeting
        for hand_ins in works.values()
        for work in hand_ins
        for each in work.resemblances
        if work.assignment == assignment and each.meeting.b in ids
    }
    return sorted(
        found.values(), key=lambda m: (m.decision != "confirmed", m.standing != "flagged", -m.lead)
    )


def _describe_other_findings(
    works: _Works, students: Collection[str], assignment: str, meetings: Sequence[Meeting]
) -> Iterator[str]:
    """Yield what an assignment shows of those people besides the pairs that are printed.

    `students` are the course's: past and outside work is not missed where it is absent.
    """
    names = _name_works(works, assignment)
    for meeting in meetings:
        if meeting.decision == "dismissed":
            yield f"A reviewer dismissed what {names[meeting.a]} and {names[meeting.b]} share."
    linked = {id for meeting in meetings for id in (meeting.a, meeting.b)}
    if len(names) > 1 and not meetings:
        yield "The works were compared, and the program flags no two of them together."
    elif len(names) > 1 and (apart := [name for id, name in names.items() if id not in linked]):
        yield f"Not flagged with anyone else in this file: {series(apart)}."
    compared = {
        name
        for name, hand_ins in works.items()
        if any(work.assignment == assignment and work.is_compared for work in hand_ins)
    }
    if len(names) == 1 < len(compared):
        yield f"{series(sorted(compared))} handed in one work together."
    if missing := [name for name in works if name in students and name not in compared]:
        yield f"The program has no compared work that it could link to {series(missing)}."


def _make_exhibit(
    assignment: ScannedAssignment,
    names: Mapping[str, str],
    meetings: Sequence[Meeting],
    pool: Pool,
    progress: Progress,
) -> Exhibit:
    """Return what one assignment shows of those pairs, with each work under its student's name."""
    links = [(meeting.a, meeting.b) for meeting in meetings]
    ids = list(dict.fromkeys(id for link in links for id in link))
    if len(ids) > MOST_WITH_EVERY_PAIR:
        links = [links[place] for place in find_spanning_links(links)]
    stored = read_scan(assignment.folder)
    try:
        reopened = ReopenedScan(stored, read_key_of(stored), pool, progress)
        exhibit = reopened.make_exhibit(ids, links)
    except DetectorError as error:
        raise DetectorError(f"{assignment.name}: {error}") from error
    entries = dict(exhibit.results.entries)
    for id in ids:
        entries[id] = replace(
            entries[id], submission=replace(entries[id].submission, name=names[id])
        )
    return replace(
        exhibit,
        name=assignment.name,
        results=replace(exhibit.results, entries=entries),
        signatures=assignment.signatures,
    )


def render_term_case(
    course: Course, given: Sequence[str], pool: Pool, progress: Progress, *, full: bool = False
) -> tuple[str, list[str]]:
    """Return the HTML of one case file on some students' whole term, and the cautions in it."""
    works = dict(_find_works(course, each) for each in given)
    if len(works) < 2:
        raise DetectorError("a case takes two or more different students")
    students = {record.name for record in course.records}
    exhibits, remarks = [], {}
    for done, assignment in enumerate(course.assignments):
        progress("Reading the assignments", done, len(course.assignments))
        meetings = _list_meetings(works, assignment.name)
        others = _describe_other_findings(works, students, assignment.name, meetings)
        remarks[assignment.name] = list(others)
        if standing := [meeting for meeting in meetings if meeting.decision != "dismissed"]:
            names = _name_works(works, assignment.name)
            exhibits.append(_make_exhibit(assignment, names, standing, pool, progress))
    for each in course.broken:
        remarks[each.name] = ["This assignment could not be scanned."]
    term = TermOverview(course.name, tuple(works), remarks, course.milestones)
    cautions = [f"{each.name}: {caution}" for each in exhibits for caution in each.cautions]
    return render_case_file(exhibits, term, full=full), cautions


def make_term_case(
    folder: Path, given: Sequence[str], output: Path, progress: Progress, *, full: bool = False
) -> list[str]:
    """Write a case file on some students of the course in `folder`, and return its cautions."""
    course, scans = _read_course(folder)
    if not output.resolve().is_relative_to(folder.resolve()) or output.suffix != ".html":
        for scan in scans.values():  # no scan reads the course's own output
            require_usable_output(output, reveal(scan, read_key_of(scan)))
    with start_pool(None, eager=0) as pool:
        page, cautions = render_term_case(course, given, pool, progress, full=full)
    write_file(page, output, SIGNATURE, "a case file")
    return cautions
