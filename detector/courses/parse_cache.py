"""Keep an assignment's parse trees, so that a rerun parses only the work that has changed.

A tree holds the kinds and places of its nodes, and none of the text. The trees are kept in the
user's cache folder, since a course's output is mailed. Losing them costs only time.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, requires, version
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from detector.errors import DetectorError
from detector.fingerprint import FINGERPRINT_VERSION
from detector.model import DISTRIBUTION
from detector.model.submissions import Submission
from detector.parse.tokenizer import Parses
from detector.score.cohort import Cohort
from detector.support.writing import write_file

_DIGITS = 24  # of a hash; enough that no two are ever the same
_LEAST_BYTES = 2_000_000  # of trees; fewer are made again in a tenth of a second
_MOST_KEPT = 8  # assignments, the latest; late work comes within a few weeks


@cache
def _describe_parsers() -> str:
    """Return the versions of detector and of every library that it needs, parsers included."""
    versions = [sys.version, version(DISTRIBUTION), str(FINGERPRINT_VERSION)]
    for requirement in requires(DISTRIBUTION) or ():
        with suppress(PackageNotFoundError):  # it is for another platform, or for developers
            versions.append(version(re.split(r"[^\w-]", requirement)[0]))
    return " ".join(versions)


def _locate_cache(report_folder: Path) -> Path:
    """Return the file for the trees of the assignment whose report is in that folder."""
    key = sha256(ascii((str(report_folder), _describe_parsers())).encode()).hexdigest()
    return user_cache_path(DISTRIBUTION, appauthor=False) / f"{key[:_DIGITS]}.npz"


def _digest_files(work: Submission) -> str:
    """Return a short hash of a work's files, which unlike its id names no one."""
    return sha256(b"".join(file.data for file in work.files)).hexdigest()[:_DIGITS]


def load_parses(report_folder: Path, works: Sequence[Submission]) -> list[Parses]:
    """Return each work's trees from the assignment's last scan; none where they are not kept."""
    by_work = defaultdict[str, Parses](dict)
    with (
        suppress(OSError, ValueError, EOFError, BadZipFile),
        _locate_cache(report_folder).open("rb") as file,
    ):
        for name, rows in np.load(file).items():
            work, _, text = name.partition("-")
            by_work[work][bytes.fromhex(text)] = rows
    return [by_work[_digest_files(work)] for work in works]


def save_parses(report_folder: Path, cohort: Cohort) -> None:
    """Keep a class's trees for its next scan, and forget all but the latest assignments'."""
    arrays: dict[str, Any] = {}
    for work, found in zip(cohort.members, cohort.found, strict=True):
        digest = _digest_files(work) if found.parses else ""
        arrays |= {f"{digest}-{text.hex()}": rows for text, rows in found.parses.items()}
    if sum(rows.nbytes for rows in arrays.values()) < _LEAST_BYTES:
        return
    path, packed = _locate_cache(report_folder), BytesIO()
    np.savez(packed, **arrays)
    with suppress(DetectorError, OSError):
        write_file(packed.getvalue(), path, private=True)
        kept = sorted(path.parent.glob("*.npz"), key=lambda each: each.stat().st_mtime)
        for old in kept[:-_MOST_KEPT]:
            old.unlink()
