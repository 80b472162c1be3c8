"""Terms into an archive's tables, and out of them. Every change is one transaction.

A notebook's written answers are not stored apart. They are taken from it again when it is read.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from detector.errors import DetectorError
from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.past.connection import connect, has_schema
from detector.fingerprint.past.terms import Term, recipe
from detector.fingerprint.transcripts import Transcript
from detector.intake.teams import assign_teams
from detector.model.submissions import LeftOut, Person, SourceFile, Submission
from detector.parse.text.extracts import with_written_answers, without_written_answers
from detector.support.schemas import decode_json, encode_json

_NOTHING_MORE = "{}"


def _digest_of_files(files: Sequence[SourceFile]) -> str:
    """Return a hash of the files' paths and contents, which tells whether a work has changed."""
    contents = [
        (file.path, sha256(file.data).hexdigest()) for file in without_written_answers(files)
    ]
    return sha256(json.dumps(contents).encode()).hexdigest()


def _recipes_by_languages(term: Term) -> dict[frozenset[str], str]:
    """Return, for each set of languages that a work of the term has, today's `recipe` as JSON.

    A work's cached fingerprints are valid only if they were made with those versions.
    """
    used = {_languages(work) for work in term.submissions}
    return {own: json.dumps(recipe(own)) for own in used}


def _languages(work: Submission) -> frozenset[str]:
    """Return the languages of a work's files."""
    return frozenset(file.language for file in work.files)


class _About(Struct, omit_defaults=True):
    """A `work` row's `about`, as JSON."""

    name: str = ""
    people: tuple[Person, ...] = ()
    handed_in: datetime | None = None
    left_out: tuple[LeftOut, ...] = ()


class _Cached(Struct, array_like=True):
    """A `work_cache` row's `hashes`, as MessagePack."""

    setting: str
    hashes: bytes
    outline: bytes
    transcript: Transcript | None


def _encode_about(work: Submission) -> str:
    """Return a work's name, people, time and left-out files as JSON."""
    return encode_json(_About(work.name, work.people, work.handed_in, work.left_out))


def _decode_submission(
    id: str, student: str, files: Sequence[SourceFile], stored: str
) -> Submission:
    """Return a submission from its files and the JSON that was `stored` about it."""
    about = _About() if stored == _NOTHING_MORE else decode_json(stored, _About)
    return Submission(
        id=id,
        files=with_written_answers(files),
        left_out=about.left_out,
        name=about.name,
        people=about.people,
        handed_in=about.handed_in,
        student=student,
    )


def _starter_files(database: sqlite3.Connection, label: str) -> tuple[SourceFile, ...]:
    """Return the starter files that are stored for the term with this label."""
    rows = database.execute(
        "SELECT path, language, data FROM starter_file JOIN term ON term.id = term"
        " WHERE label = ? ORDER BY starter_file.rowid",
        [label],
    )
    files = [SourceFile(path, language, data) for path, language, data in rows]
    return with_written_answers(files, is_starter=True)


def _read_term(database: sqlite3.Connection, path: Path, number: int, label: str) -> Term:
    """Return one term of an archive, with its works, teams and still valid cached fingerprints.

    `number` is the term's id in the database, which is at `path`. A student's later versions get
    ids such as "ann (2)", and are in one team with the first.
    """
    files = defaultdict[int, list[SourceFile]](list)
    for work, name, language, data in database.execute(
        "SELECT work, path, language, data FROM work JOIN file ON work = id WHERE term = ?"
        " ORDER BY work, file.rowid",
        [number],
    ):
        files[work].append(SourceFile(name, language, data))
    rows = database.execute(
        "SELECT id, student, team, about, recipe, tokens, given_tokens, refused, hashes"
        " FROM work LEFT JOIN work_cache ON work = id WHERE term = ? ORDER BY id",
        [number],
    ).fetchall()
    works, versions, taken = [], Counter[str](), {row[1] for row in rows}
    teams = defaultdict[int | str, set[str]](set)
    for work, student, team, about, *_ in rows:
        id = student
        versions[student] += 1
        while versions[student] > 1 and (id := f"{student} ({versions[student]})") in taken:
            versions[student] += 1
        works.append(_decode_submission(id, student, files[work], about))
        teams[student].add(id)
        teams[team or student].add(id)
    works = assign_teams(works, (team for team in teams.values() if len(team) > 1))
    term = Term(label, tuple(works), _starter_files(database, label))
    wanted, known = _recipes_by_languages(term), {}
    for work, (*_, made_with, tokens, given_tokens, refused, hashes) in zip(
        works, rows, strict=True
    ):
        if made_with == wanted[_languages(work)]:
            reasons = {} if refused == _NOTHING_MORE else json.loads(refused)
            cached = msgspec.msgpack.decode(hashes, type=_Cached)
            known[work.id] = Fingerprinted(
                hashes=np.frombuffer(cached.hashes, "<u8"),
                tokens=tokens,
                given_tokens=given_tokens,
                refused={int(file): why for file, why in reasons.items()},
                packed_outline=cached.outline,
                transcript=cached.transcript,
                setting=cached.setting,
            )
    return replace(term, known=known, archive=path)


def read_archive(path: Path) -> list[Term]:
    """Return all the terms of an archive, in order of label."""
    with connect(path) as database:
        database.execute("BEGIN")  # one view of it, whoever writes meanwhile
        if not has_schema(database):
            return []
        terms = database.execute("SELECT id, label FROM term ORDER BY label").fetchall()
        return [_read_term(database, path, number, label) for number, label in terms]


def read_starter_files(path: Path, label: str) -> tuple[SourceFile, ...]:
    """Return the starter files of an archive's term; none if the term or archive does not exist."""
    if not path.exists():
        return ()
    with connect(path) as database:
        return _starter_files(database, label) if has_schema(database) else ()


def _write_cache(database: sqlite3.Connection, term: Term) -> None:
    """Store the term's known fingerprints for those of its works that the archive has."""
    recipes = _recipes_by_languages(term)
    database.executemany(
        "INSERT OR REPLACE INTO work_cache SELECT work.id, :recipe, :tokens, :given, :refused,"
        " :hashes FROM work JOIN term ON term.id = term LEFT JOIN work_cache ON work = work.id"
        " WHERE label = :label AND student = :student AND digest = :digest"
        " AND (recipe IS NOT :recipe OR hashes IS NOT :hashes)",
        (
            {
                "recipe": recipes[_languages(work)],
                "tokens": found.tokens,
                "given": found.given_tokens,
                "refused": json.dumps(found.refused),
                "hashes": msgspec.msgpack.encode(
                    _Cached(
                        found.setting,
                        found.hashes.astype("<u8").tobytes(),
                        found.packed_outline,
                        found.transcript,
                    )
                ),
                "label": term.label,
                "student": work.student or work.id,
                "digest": _digest_of_files(work.files),
            }
            for work in term.submissions
            if (found := term.known.get(work.id))
        ),
    )


def refresh_cache(term: Term) -> None:
    """Store a term's new fingerprints in its archive's cache, and ignore any failure."""
    if term.archive:
        with suppress(DetectorError), connect(term.archive, wait=1) as database:
            database.execute("BEGIN IMMEDIATE")
            _write_cache(database, term)
            database.commit()


def _insert_files(
    database: sqlite3.Connection, table: str, owner: int, files: Sequence[SourceFile]
) -> None:
    """Insert files into the `file` or `starter_file` table, under their work's or term's id."""
    rows = ((owner, file.path, file.language, file.data) for file in without_written_answers(files))
    database.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", rows)


def _contents(files: Sequence[SourceFile]) -> set[bytes]:
    """Return the bytes of each file that was handed in, whatever its name."""
    return {file.data for file in without_written_answers(files)}


def add_term(path: Path, term: Term) -> int:
    """Add a term's works to an archive, making it if need be, and return how many were new.

    A student's changed work is kept beside the earlier one. Raise DetectorError, and add nothing,
    if the archive has this label with other starter code.
    """
    with connect(path, create=True) as database:
        database.execute("BEGIN IMMEDIATE")
        database.execute("INSERT OR IGNORE INTO term (label) VALUES (?)", [term.label])
        [(number,)] = database.execute("SELECT id FROM term WHERE label = ?", [term.label])
        if not (starter := _starter_files(database, term.label)):
            _insert_files(database, "starter_file", number, term.starter_files)
        elif _contents(starter) != _contents(term.starter_files):
            raise DetectorError(
                f"{term.label} is in {path} with other starter code; use another label"
            )
        [(last_team,)] = database.execute("SELECT ifnull(max(team), 0) FROM work")
        teams, added = {"": -last_team}, 0
        for work in term.submissions:
            team = last_team + teams.setdefault(work.team, len(teams))
            new = database.execute(
                "INSERT OR IGNORE INTO work VALUES (NULL, ?, ?, ?, ?, ?)",
                [number, work.id, _digest_of_files(work.files), team, _encode_about(work)],
            )
            if new.rowcount and new.lastrowid:
                _insert_files(database, "file", new.lastrowid, work.files)
                added += 1
        _write_cache(database, term)
        database.commit()
    return added


def erase(path: Path, students: Sequence[tuple[str, str | None]]) -> int:
    """Delete some students' works from an archive for good, and return how many works that was.

    Each of `students` is a term's label and a student, or None for everyone in that term. A term
    that is left with no work is deleted too.
    """
    with connect(path) as database:
        database.execute("BEGIN IMMEDIATE")
        erased = database.executemany(
            "DELETE FROM work WHERE term = (SELECT id FROM term WHERE label = ?)"
            " AND student = ifnull(?, student)",
            students,
        ).rowcount
        database.execute("DELETE FROM term WHERE id NOT IN (SELECT term FROM work)")
        database.commit()
        database.execute("VACUUM")  # pages that were once rearranged may still hold stale copies
    return erased
