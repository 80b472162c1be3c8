"""results.json: everything that a scan found, without the submissions' code."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from detector.results import Entry, Evidence, Identical, Pair, Quirk, Region, Results, Span

FORMAT_VERSION = 1

Json = dict[str, Any]


def _span(span: Span | None) -> Json | None:
    return None if span is None else {"file": span[0], "start": span[1], "end": span[2]}


def _placed(record: Region | Identical | Quirk) -> Json:
    fields: Json = dict(zip(record._fields, record, strict=True))
    fields["a"], fields["b"] = _span(record.a), _span(record.b)
    return fields


def _evidence(evidence: Evidence) -> Json:
    return {
        "matched_a": evidence.matched_a,
        "matched_b": evidence.matched_b,
        "longest": evidence.longest,
        "regions": list(map(_placed, evidence.regions)),
        "identical": list(map(_placed, evidence.identical)),
        "renaming": [row._asdict() for row in evidence.renaming],
        "disguises": evidence.disguises,
        "quirks": list(map(_placed, evidence.quirks)),
    }


def _pair(pair: Pair) -> Json:
    return {
        "a": pair.a,
        "b": pair.b,
        "score": pair.score,
        "flagged": pair.flagged,
        "jaccard": pair.jaccard,
        "rare_tokens": pair.rare_tokens,
        "relation": pair.relation,
        "evidence": pair.evidence and _evidence(pair.evidence),
    }


def file_hashes(results: Results) -> dict[str, list[str]]:
    return {
        id: [sha256(file.data).hexdigest() for file in entry.submission.files]
        for id, entry in results.entries.items()
    }


def _entry(entry: Entry, hashes: Sequence[str]) -> Json:
    work = entry.submission
    return {
        "id": work.id,
        "status": entry.status,
        "group": entry.group,
        "name": work.name,
        "people": [asdict(person) for person in work.people],
        "handed_in": work.handed_in and work.handed_in.isoformat(),
        "team": work.team,
        "term": work.term,
        "tokens": entry.tokens,
        "nearest": entry.nearest,
        "files": [
            {"path": file.path, "language": file.language, "sha256": digest}
            for file, digest in zip(work.files, hashes, strict=True)
        ],
        "left_out": [asdict(file) for file in work.left_out],
    }


def results_json(results: Results, hashes: Mapping[str, Sequence[str]], pseudonyms: str) -> str:
    return json.dumps(
        {
            "format_version": FORMAT_VERSION,
            "name": results.name,
            "layout": results.layout,
            "pseudonyms": pseudonyms,
            "settings": asdict(results.settings),
            "standard": asdict(results.standard),
            "notices": [asdict(notice) for notice in results.notices],
            "common_code": [asdict(code) for code in results.common_code],
            "submissions": [_entry(entry, hashes[id]) for id, entry in results.entries.items()],
            "left_out": [asdict(file) for file in results.left_out],
            "groups": [asdict(group) for group in results.groups],
            "pairs": [_pair(pair) for pair in results.pairs.at(results.pairs.main)],
        },
        separators=(",", ":"),
        check_circular=False,
    )
