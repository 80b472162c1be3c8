"""The platforms whose downloads come with a file that says whose each entry is."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.class_entries import may_be_handed_in
from detector.intake.folders import ClosedEntry, DirEntry, File, Folder
from detector.intake.names import normalize_name
from detector.intake.platforms.by_name import INDEX
from detector.intake.platforms.times import parse_time, parse_times
from detector.intake.spreadsheets import read_table
from detector.intake.students import (
    Attempt,
    Download,
    Student,
    common_prefix,
    handed_in_entries,
    plain_student,
)
from detector.model.settings import make_absolute
from detector.model.submissions import LeftOut, Person
from detector.parse.text.decoding import decode
from detector.support import limits

_RECORD = re.compile(r"^[\"']?(\w[^\n:\"']*)[\"']?:[ \t]*$", re.MULTILINE)
_SUBMITTERS = re.compile(r"^( +):submitters:[ \t]*\n((?:\1[ -].*\n){1,300})", re.MULTILINE)
_STARTER = "starter code, as info.csv says in its column `ignored`"
_TRUE = ("true", "1", "yes", "wahr", "vrai", "waar", "verdadero")  # as spreadsheets save it
_MISSING = "listed in info.csv, but not in the download"


def recognise_by_index(entries: Sequence[DirEntry]) -> Download | None:
    """Return the download if one of the entries lists whose the others are, or else None."""
    for index in entries:
        reader = _READERS.get(index.name.lower())
        if reader and isinstance(index, File):
            try:
                if index.size > limits.INDEX_BYTES:
                    raise UnreadableError(limits.larger_than(limits.INDEX_BYTES))
                download = reader(index.read(), [e for e in entries if e is not index])
            except UnreadableError as error:
                raise UnreadableError(f"{index.name} {error}") from error
            if download:
                return replace(download, left_out=(LeftOut(index.name, INDEX), *download.left_out))
    return None


def read_named_table(table: File, beside: Sequence[DirEntry]) -> Download | None:
    """Return the download that a table such as info.csv lists, or None if it lists no work.

    The user named the table, as Dolos has it, so only the files that it lists are work.
    """
    if table.size > limits.INDEX_BYTES:
        raise UnreadableError(limits.larger_than(limits.INDEX_BYTES))
    data = table.read()
    listed = {_listed_path(row) for row in _info_rows(data)}
    tops = {normalize_name(path.partition("/")[0]) for path in listed}
    entries = [entry for entry in beside if normalize_name(entry.name) in tops]
    download = _read_dodona(data, entries, only_listed=True)
    # A file may differ from its row in letter case. One that is missing may yet appear.
    on_disk = {normalize_name(path): path for path, _ in _walk_files(entries, "")}
    paths = {on_disk.get(normalize_name(path), path) for path in listed} | listed
    folder = make_absolute(table.location).parent
    inside = sorted(path for path in paths if ".." not in path.split("/") and path[0] != "/")
    return download and replace(download, listed_paths=tuple(str(folder / p) for p in inside))


def _read_gradescope(data: bytes, entries: Sequence[DirEntry]) -> Download | None:
    """Return the download that a submission_metadata.yml describes, or None if it fits none."""
    # Each record is cut out by its lines, and only its submitters are parsed: the autograder's
    # output is nearly all of the file, and where it breaks the YAML no student should be lost.
    pieces = _RECORD.split(decode(data) + "\n")
    records = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    if not any(entry.name in records or entry.name.startswith("submission_") for entry in entries):
        return None
    students = [_gradescope_student(entry, records.get(entry.name, "")) for entry in entries]
    present = {entry.name for entry in entries}
    reason = "listed in submission_metadata.yml, but not in the download"
    students += [
        _gradescope_student(ClosedEntry(name, reason), record)
        for name, record in records.items()
        if name not in present and name.startswith("submission_")
    ]
    return Download("Gradescope", tuple(students))


def _gradescope_student(entry: DirEntry, record: str) -> Student:
    """Return the student or group of one entry, from its record in Gradescope's metadata."""
    section = _SUBMITTERS.search(record)
    people = _parse_submitters(textwrap.dedent(section[2])) if section else ()
    if not section or not people:
        return plain_student(entry, entry.name)
    created = re.search(rf"^{section[1]}:created_at: *['\"]?(.*)", record, re.MULTILINE)
    number = "".join(re.findall(r"\d", entry.name))
    attempt = Attempt(
        handed_in_entries(entry), parse_time(created[1]) if created else None, int(number or 0)
    )
    name = " & ".join(person.name for person in people if person.name)
    key = sorted(person.email.lower() or person.number or entry.name for person in people)
    return Student(
        f"Gradescope {key}", f"{name or 'submission'}_{number}", (attempt,), name, people
    )


def _parse_submitters(section: str) -> tuple[Person, ...]:
    """Return the people in the YAML list of a record's submitters; none if it is damaged."""
    import yaml  # 8 ms

    try:
        # The base loader keeps every value as written, so a student number keeps its zeros.
        rows = yaml.load(section[:10_000], getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        fields = [[row.get(key, "").strip() for key in (":name", ":sid", ":email")] for row in rows]
    except (yaml.YAMLError, AttributeError, TypeError, RecursionError):
        return ()
    return tuple(Person(*("" if value in ("~", "null") else value for value in f)) for f in fields)


def _listed_path(row: dict[str, str]) -> str:
    """Return the `filename` of a row of info.csv, with forward slashes."""
    return row["filename"].replace("\\", "/").removeprefix("./")


def _read_dodona(
    data: bytes, entries: Sequence[DirEntry], only_listed: bool = False
) -> Download | None:
    """Return the download that an info.csv describes, or None if it lists no work."""
    rows = _info_rows(data)
    if not rows:
        return None
    files = dict(_walk_files(entries, ""))
    spelling = {normalize_name(path): path for path in files}
    listed = {}
    for row in rows:
        path = _listed_path(row)
        listed[path if path in files else spelling.get(normalize_name(path), path)] = row
    if not any(path in files and may_be_handed_in(files[path]) for path in listed):
        return None  # some other table of that name
    forgotten = [
        path for path, file in files.items() if path not in listed and may_be_handed_in(file)
    ]
    given = [path for path, row in listed.items() if row.get("ignored", "").lower() in _TRUE]
    listed = {path: row for path, row in listed.items() if path not in given}
    paths = [*listed, *(() if only_listed else forgotten)]
    shared = common_prefix(list(listed), "/").count("/")
    times = dict(
        zip(listed, parse_times([r.get("createdat", "") for r in listed.values()]), strict=True)
    )
    known: dict[str, Student] = {}
    students = []
    for path in paths:
        row = listed.get(path, {})
        owner = _find_owner(path, row.get("fullname", ""), shared)
        if row:
            student = known[owner] = _dodona_student(owner, row)
        else:  # a file that the table forgot belongs with the others of that name
            parts = path.rpartition(".")[0].split("/")
            owner = next((part for part in parts if part in known), owner)
            student = known.get(owner) or _dodona_student(owner, row)
        attempt = _dodona_attempt(
            path, times.get(path), owner, files.get(path, ClosedEntry(path, _MISSING))
        )
        students.append(replace(student, attempts=(attempt,)))
    rest = [LeftOut(path, "not listed in info.csv") for path in files.keys() - {*paths, *given}]
    rest += [LeftOut(path, _STARTER if path in files else _MISSING) for path in given]
    starter = tuple(files[path] for path in given if path in files)
    return Download("Dodona", tuple(students), tuple(rest), starter=starter)


def _info_rows(data: bytes) -> list[dict[str, str]]:
    """Return the rows of an info.csv by column name; none if it has no column `filename`."""
    table = read_table(data)
    for number, header in enumerate(table):
        if "filename" in (headings := header.headings()):
            rows = (dict(zip(headings, row.cells, strict=False)) for row in table[number + 1 :])
            return [
                {**row, "fullname": " ".join(row.get("fullname", "").strip("\0").split())}
                for row in rows
                if re.search(r"\w", row.get("filename", ""))
                and row["filename"].lower() != "filename"
            ]
    return []


def _walk_files(entries: Sequence[DirEntry], parent: str) -> Iterator[tuple[str, DirEntry]]:
    """Yield the path and entry of every file among the entries and in their folders."""
    for entry in entries:
        if not isinstance(entry, Folder):
            yield parent + entry.name, entry
        elif parent.count("/") < limits.FOLDER_DEPTH and not clutter.project_folder_reason(
            entry.name, ()
        ):
            yield from _walk_files(entry.entries(), f"{parent}{entry.name}/")


def _find_owner(path: str, name: str, shared: int) -> str:
    """Return the part of a path that stands for the student; a namesake's ends in "-1".

    That is the part with their `name`, or else the first after the `shared` ones that all have.
    """
    *folders, file = path.split("/")
    parts = [*folders, file.rpartition(".")[0] or file]
    own = (part for part in parts if name and re.sub(r"-\d+$", "", part) == name)
    return next(own, parts[min(shared, len(parts) - 1)])


def _dodona_student(owner: str, row: dict[str, str]) -> Student:
    """Return the student of a row of info.csv, as yet without attempts."""
    name = row.get("fullname", "")
    person = Person(name, email=row.get("email", ""), login=row.get("username", ""))
    key = person.login or person.email or row.get("id") or f"{owner} {name}"
    id = owner if not name or owner.startswith(name) else name
    return Student(f"Dodona {key}", id, (), name, (person,) if person != Person() else ())


def _dodona_attempt(path: str, time: datetime | None, owner: str, entry: DirEntry) -> Attempt:
    """Return one listed file as an attempt, under the same path as its other attempts.

    With every attempt exported, the file two-sum/Name.py becomes two-sum/Name/5512345.py.
    """
    numbered = re.fullmatch(r"(.+)/(\d+)(\.\w+)", path)
    if numbered and numbered[2] != owner:
        return Attempt((replace(entry, name=numbered[1] + numbered[3]),), time, int(numbered[2]))
    return Attempt((replace(entry, name=path),), time)


_READERS: dict[str, Callable[[bytes, Sequence[DirEntry]], Download | None]] = {
    "submission_metadata.yml": _read_gradescope,
    "info.csv": _read_dodona,
}
