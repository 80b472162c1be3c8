"""results.json: the record of a scan without the submissions' code. docs/formats.md has the keys.

It is `Results` field for field, except that an entry is one flat row and only main pairs are kept.
"""

from dataclasses import fields
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec

from detector.errors import DetectorError
from detector.model.cases import Case, CaseKind
from detector.model.pairs import Pair, Pairs
from detector.model.results import Entry, Results, Status, describe_status, diagnose_uncompared
from detector.model.submissions import Submission
from detector.support.schemas import encode_json, read_document

RESULTS_FILE = "results.json"
_FORMAT_VERSION = 1
_DAMAGED = "is damaged, or not from a scan; scan again"
_NOT_STORED = ("listings", "draft_listings", "folder")
_STORED_FIELDS = [field for field in fields(Results) if field.name not in _NOT_STORED]
_KEY_OF_FIELD = {"entries": "submissions", "outcomes": "decisions"}  # where the two differ
# The fields of `Entry` that a row holds in another shape. Every other has a key of its own name.
_RESHAPED = ("submission", "status", "hashes", "starter_spans")
_PLAIN_ENTRY_FIELDS = [field.name for field in fields(Entry) if field.name not in _RESHAPED]


def _flatten_files(entry: Entry) -> list[dict[str, object]]:
    """Return the rows for a submission's files: path, language, hash and any starter spans."""
    rows = []
    for file, hash, spans in zip_longest(entry.submission.files, entry.hashes, entry.starter_spans):
        row = {"path": file.path, "language": file.language, "sha256": hash}
        rows.append(row | {"starter": spans} if spans else row)
    return rows


def _flatten_entry(entry: Entry, *, is_on_a_page: bool) -> dict[str, object]:
    """Return an entry's row of `submissions`. Answers are stored only where a page needs them."""
    work = entry.submission
    row: dict[str, object] = {
        "id": work.id,
        "status": entry.status_text,
        "group": entry.group,
        "name": work.name,
        "people": work.people,
        "handed_in": work.handed_in,
        "team": work.team,
        "term": work.term,
        "tokens": entry.tokens,
        "nearest": entry.nearest,
        "files": _flatten_files(entry),
        "left_out": work.left_out,
        "is_outside": work.is_outside,
        "answers": entry.answers if is_on_a_page else (),
    }
    return row | {name: getattr(entry, name) for name in _PLAIN_ENTRY_FIELDS if name not in row}


def encode_results(results: Results) -> str:
    """Return the text of results.json."""
    pairs = results.pairs.main
    on_pages = {id for pair in pairs if pair.evidence for id in (pair.a, pair.b)}
    values = {field.name: getattr(results, field.name) for field in _STORED_FIELDS}
    values["pairs"] = pairs
    values["entries"] = [
        _flatten_entry(entry, is_on_a_page=id in on_pages) for id, entry in results.entries.items()
    ]
    content = {_KEY_OF_FIELD.get(name, name): value for name, value in values.items()}
    return encode_json({"format_version": _FORMAT_VERSION, **content})


def _parse_status(text: str, work: Submission) -> Status:
    """Return the status that reads as `text`, or else the one that the work's files suggest."""
    for status in Status:
        if describe_status(status, work) == text:
            return status
    return diagnose_uncompared(work, has_tokens=False)


def _parse_entry(row: dict[str, Any]) -> Entry:
    """Return the entry that a row of `submissions` holds. Its files have no data."""
    files = row["files"]
    work = msgspec.convert(row | {"files": [file | {"data": b""} for file in files]}, Submission)
    reshaped = {
        "submission": work,
        "status": _parse_status(row["status"], work),
        "hashes": [file["sha256"] for file in files],
        "starter_spans": [file.get("starter", ()) for file in files],
    }
    return msgspec.convert(row | reshaped, Entry)


def _convert_group(group: dict[str, Any], pairs: Pairs) -> Case:
    """Return the case that stands for a group in the results of a release before 0.3.0."""
    members = msgspec.convert(group["members"], tuple[str, ...])
    inside = set(members)
    links = [pair for pair in pairs if pair.flagged and {pair.a, pair.b} <= inside]
    is_strong = any(pair.strength == "strong" for pair in links)
    return Case(
        number=int(group["number"]),
        kind=CaseKind.STRONG if is_strong else CaseKind.MODERATE,
        members=members,
        parts=tuple(dict.fromkeys(part for pair in links for part in pair.flagged_parts)),
        links=tuple((pair.a, pair.b) for pair in links),
        score=float(group["score"]),
    )


def _parse_results(content: dict[str, Any], folder: Path) -> Results:
    """Return the record in a parsed results.json. A field that the file lacks has its default."""
    entries = [_parse_entry(row) for row in content["submissions"]]
    values: dict[str, Any] = {
        "entries": {entry.submission.id: entry for entry in entries},
        "pairs": Pairs.from_list(msgspec.convert(content["pairs"], list[Pair])),
    }
    if "cases" not in content:
        values["cases"] = tuple(
            _convert_group(group, values["pairs"]) for group in content["groups"]
        )
    for field in _STORED_FIELDS:
        key = _KEY_OF_FIELD.get(field.name, field.name)
        if field.name not in values and key in content:
            values[field.name] = msgspec.convert(content[key], field.type)
    return Results(folder=folder, **values)


def read_results(folder: Path) -> Results:
    """Return the record that a scan wrote into a folder; raise if it is missing or damaged."""
    if not (path := folder / RESULTS_FILE).exists():
        raise DetectorError(f"cannot read {path}; give a folder that a scan wrote")
    content = read_document(path, dict[str, Any], "", _FORMAT_VERSION, _DAMAGED)
    try:
        results = _parse_results(content, folder)
    except (KeyError, TypeError, ValueError) as error:
        raise DetectorError(f"{path} {_DAMAGED}") from error
    named = {id for pair in results.pairs for id in (pair.a, pair.b)}
    named.update(id for entry in results.entries.values() for id, _ in entry.nearest)
    if unknown := named - results.entries.keys():
        raise DetectorError(f"{folder} is damaged: it lacks {min(unknown)!r}; scan again")
    return results


def read_scan_time(folder: Path) -> str:
    """Return when the results.json in a folder was written, in local time."""
    modified = datetime.fromtimestamp((folder / RESULTS_FILE).stat().st_mtime)
    return modified.astimezone().isoformat(" ", "seconds")
