"""A reference that students may read: hashes, and nothing else. docs/formats.md describes it."""

import re
import secrets
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import numpy as np
from msgspec import Struct

from detector.errors import DetectorError
from detector.fingerprint import FINGERPRINT_VERSION
from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.past.terms import Term, reader_versions, recipe
from detector.fingerprint.starter import Starter
from detector.fingerprint.views import exportable_hashes
from detector.intake.identity import personal_identifiers
from detector.model.submissions import TEXT, Person, SourceFile, Submission
from detector.parse.languages.naming import extension, possible_languages
from detector.support.arrays import Hashes, totals_before
from detector.support.schemas import decode_json, encode_json

MAGIC = b"detector export\0"  # the zero byte keeps git from changing line ends
FORMAT_VERSION = 1
_REMEDY = "export again, with `detector archive export ARCHIVE -o FILE`"
_VERSION = re.compile(r"\d[\w.!+]*")  # these are handed to pip, so nothing but a version


class _ExportedTerm(Struct):
    """What an export's header says of one term."""

    kinds: list[tuple[str, str]]  # extensions and their languages
    starter: int  # how many fingerprints it has
    works: list[tuple[list[str], int, int]]  # salted signs, team, and how many fingerprints


class _Header(Struct):
    """An export's first line, as JSON."""

    format_version: int
    recipe: dict[str, str]
    salt: str
    terms: list[_ExportedTerm]


def salted(salt: bytes, sign: str) -> str:
    """Return a salted hash of a student's login, number or address, as an export stores it."""
    return "#" + sha256(salt + sign.encode("utf-8", "replace")).hexdigest()[:20]


def _file_kinds(works: Iterable[Submission]) -> list[tuple[str, str]]:
    """Return the distinct extensions of the works' files, each with its language.

    An unknown extension is blanked, since it may be part of someone's name.
    """
    found = {(extension(file.path), file.language) for work in works for file in work.files}
    return sorted(
        {(kind if possible_languages(kind) else "", language) for kind, language in found}
    )


def encode_export(terms: Sequence[Term]) -> tuple[bytes, int]:
    """Return the bytes of an export of the terms, and how many works it has.

    Each term's fingerprints and starter must be known. A work that has no fingerprint fit for
    export is left out. The salt is random, so the bytes differ each time.
    """
    salt, described, arrays = secrets.token_bytes(16), [], list[Hashes]()
    languages: set[str] = set()
    for term in terms:
        kinds, teams, rows = _file_kinds(term.submissions), {"": 0}, []
        own = {language for _, language in kinds}
        only_discreet = partial(exportable_hashes, prose=TEXT in own)
        languages |= own
        hidden = [
            (sorted(salted(salt, s) for s in personal_identifiers(w)), w) for w in term.submissions
        ]
        arrays.append(given := only_discreet((term.starter or Starter()).fingerprints))
        for hashed, work in sorted(hidden, key=lambda row: row[0]):  # not in the order of names
            found = term.known[work.id]
            if len(hashes := only_discreet(found.hashes)):
                arrays.append(hashes)
                rows.append((hashed, teams.setdefault(work.team, len(teams)), len(hashes)))
        described.append(_ExportedTerm(kinds, len(given), rows))
    line = (
        MAGIC
        + encode_json(_Header(FORMAT_VERSION, recipe(languages), salt.hex(), described)).encode()
    )
    body = (
        line + b" " * (7 - len(line) % 8) + b"\n" + np.concatenate(arrays).astype("<u8").tobytes()
    )
    return body + zlib.crc32(body).to_bytes(8, "little"), len(arrays) - len(terms)


def _open_export(path: Path) -> tuple[_Header, Hashes]:
    """Return an export's header and hashes; raise DetectorError if it is damaged or outdated."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise DetectorError(f"cannot read {path}: {error.strerror}") from error
    if not data.startswith(MAGIC):
        raise DetectorError(f"{path} is not an export")
    try:
        header = decode_json(data[len(MAGIC) : (start := data.index(b"\n") + 1)], _Header)
        algorithm = header.recipe.get("algorithm")
        if (header.format_version, algorithm) != (FORMAT_VERSION, str(FINGERPRINT_VERSION)):
            raise DetectorError(f"{path} is from another version of detector; {_REMEDY}")
        if zlib.crc32(memoryview(data)[:-8]).to_bytes(8, "little") != data[-8:]:
            raise ValueError
        if not all(map(_VERSION.fullmatch, header.recipe.values())):
            raise ValueError
    except ValueError as error:
        raise DetectorError(f"{path} is damaged; {_REMEDY}") from error
    return header, np.frombuffer(data, "<u8", offset=start)


def _package_versions(header: _Header) -> Iterator[tuple[str, str, str]]:
    """Yield the name, exported version and installed version of each reader that an export names.

    Only packages that we use for the export's languages count, so an export cannot have anything
    else installed. Windows on Arm has the same segmenter under another name, which is passed over.
    """
    languages = (language for term in header.terms for _, language in term.kinds)
    for name, installed in reader_versions(languages).items():
        if name in header.recipe:
            yield name, header.recipe[name], installed


def requirements(path: Path) -> list[str]:
    """Return the pip requirements that pin the packages with which an export was made."""
    return [f"{name}=={needed}" for name, needed, _ in _package_versions(_open_export(path)[0])]


def _check_versions(path: Path, header: _Header) -> None:
    """Raise DetectorError if an export was made with other versions of the installed readers."""
    if other := [
        (name, needed, here) for name, needed, here in _package_versions(header) if needed != here
    ]:
        differences = "; ".join(f"{name} {needed}, not {here}" for name, needed, here in other)
        pins = " ".join(f"{name}=={needed}" for name, needed, _ in other)
        raise DetectorError(
            f"{path} was made with {differences}; run `pip install {pins}`, or {_REMEDY}"
        )


def read_export(path: Path) -> list[Term]:
    """Return the terms of an export, whose works have fingerprints but no code or names.

    Raise DetectorError if it is damaged, or was made with other versions than those installed.
    """
    header, hashes = _open_export(path)
    _check_versions(path, header)
    terms = []
    for term in header.terms:
        bounds = totals_before(np.array([term.starter, *(row[2] for row in term.works)]))
        given, *arrays = (hashes[first:last] for first, last in pairwise(bounds.tolist()))
        hashes = hashes[bounds[-1] :]
        files = tuple(SourceFile(kind, language, b"") for kind, language in term.kinds)
        works = tuple(
            Submission(
                f"work {number}",
                files,
                people=tuple(Person(login=sign) for sign in hashed),
                team=str(team or ""),
            )
            for number, (hashed, team, _) in enumerate(term.works, 1)
        )
        known = {
            w.id: Fingerprinted(own, len(own), 0, {}) for w, own in zip(works, arrays, strict=True)
        }
        starter = Starter(fingerprints=given) if len(given) else None
        terms.append(Term("export", works, (), starter, known, salt=bytes.fromhex(header.salt)))
    return terms
