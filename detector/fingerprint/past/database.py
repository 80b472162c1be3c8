"""Terms into an archive's tables, and out of them. Every change is one transaction."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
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
from detector.fingerprint.past.recipe import recipe
from detector.fingerprint.past.terms import Term
from detector.fingerprint.transcripts import Transcript
from detector.intake.teams import with_teams
from detector.model.submissions import LeftOut, Person, SourceFile, Submission
from detector.support.schemas import decoded, encoded

_NOTHING_MORE = "{}"


def _digest(files: Iterable[SourceFile]) -> str:
    contents = [(file.path, sha256(file.data).hexdigest()) for file in files]
    return sha256(json.dumps(contents).encode()).hexdigest()


def _recipe(term: Term) -> dict[frozenset[str], str]:
    """By a work's languages: what its cached fingerprints must have been made with."""
    used = {_languages(work) for work in term.submissions}
    return {own: json.dumps(recipe(own)) for own in used}


def _languages(work: Submission) -> frozenset[str]:
    return frozenset(file.language for file in work.files)


class _About(Struct, omit_defaults=True):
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


def _about(work: Submission) -> str:
    return encoded(_About(work.name, work.people, work.handed_in, work.left_out))


def _submission(id: str, student: str, files: Sequence[SourceFile], stored: str) -> Submission:
    about = _About() if stored == _NOTHING_MORE else decoded(stored, _About)
    who = about.name, about.people, about.handed_in
    return Submission(id, tuple(files), about.left_out, *who, student=student)


def _starter_files(database: sqlite3.Connection, label: str) -> tuple[SourceFile, ...]:
    rows = database.execute(
        "SELECT path, language, data FROM starter_file JOIN term ON term.id = term"
        " WHERE label = ? ORDER BY starter_file.rowid",
        [label],
    )
    return tuple(SourceFile(*row) for row in rows)


def _term(database: sqlite3.Connection, path: Path, number: int, label: str) -> Term:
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
        works.append(_submission(id, student, files[work], about))
        teams[student].add(id)
        teams[team or student].add(id)
    works = with_teams(works, (team for team in teams.values() if len(team) > 1))
    term = Term(label, tuple(works), _starter_files(database, label))
    wanted, known = _recipe(term), {}
    for work, (*_, made_with, tokens, given_tokens, refused, hashes) in zip(
        works, rows, strict=True
    ):
        if made_with == wanted[_languages(work)]:
            reasons = {} if refused == _NOTHING_MORE else json.loads(refused)
            cached = msgspec.msgpack.decode(hashes, type=_Cached)
            known[work.id] = Fingerprinted(
                np.frombuffer(cached.hashes, "<u8"),
                *(tokens, given_tokens, {int(file): why for file, why in reasons.items()}),
                *(cached.outline, cached.transcript, cached.setting),
            )
    return replace(term, known=known, archive=path)


def read_archive(path: Path) -> list[Term]:
    with connect(path) as database:
        database.execute("BEGIN")  # one view of it, whoever writes meanwhile
        if not has_schema(database):
            return []
        terms = database.execute("SELECT id, label FROM term ORDER BY label").fetchall()
        return [_term(database, path, *term) for term in terms]


def starter_of(path: Path, label: str) -> tuple[SourceFile, ...]:
    if not path.exists():
        return ()
    with connect(path) as database:
        return _starter_files(database, label) if has_schema(database) else ()


def _cache(database: sqlite3.Connection, term: Term) -> None:
    recipes = _recipe(term)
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
                "digest": _digest(work.files),
            }
            for work in term.submissions
            if (found := term.known.get(work.id))
        ),
    )


def refresh(term: Term) -> None:
    """Store fingerprints that were made anew. It is only a cache, so failing to is no fault."""
    if term.archive:
        with suppress(DetectorError), connect(term.archive, wait=1) as database:
            database.execute("BEGIN IMMEDIATE")
            _cache(database, term)
            database.commit()


def _insert_files(
    database: sqlite3.Connection, table: str, owner: int, files: Iterable[SourceFile]
) -> None:
    rows = ((owner, file.path, file.language, file.data) for file in files)
    database.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?)", rows)


def add(path: Path, term: Term) -> int:
    """How many works were new. A student's changed work is kept beside the earlier one."""
    with connect(path, create=True) as database:
        database.execute("BEGIN IMMEDIATE")
        database.execute("INSERT OR IGNORE INTO term (label) VALUES (?)", [term.label])
        [(number,)] = database.execute("SELECT id FROM term WHERE label = ?", [term.label])
        if not (starter := _starter_files(database, term.label)):
            _insert_files(database, "starter_file", number, term.starter_files)
        elif {file.data for file in starter} != {file.data for file in term.starter_files}:
            raise DetectorError(
                f"{term.label} is in {path} with other starter code; use another label"
            )
        [(last_team,)] = database.execute("SELECT ifnull(max(team), 0) FROM work")
        teams, added = {"": -last_team}, 0
        for work in term.submissions:
            team = last_team + teams.setdefault(work.team, len(teams))
            new = database.execute(
                "INSERT OR IGNORE INTO work VALUES (NULL, ?, ?, ?, ?, ?)",
                [number, work.id, _digest(work.files), team, _about(work)],
            )
            if new.rowcount and new.lastrowid:
                _insert_files(database, "file", new.lastrowid, work.files)
                added += 1
        _cache(database, term)
        database.commit()
    return added


def erase(path: Path, students: Sequence[tuple[str, str | None]]) -> int:
    """Delete by label and student, None being everyone. Returns how many works that was."""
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
