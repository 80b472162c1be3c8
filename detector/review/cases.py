"""Make a case: run a stored scan again for a few submissions, and check that nothing changed."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from detector import pipeline
from detector.dispatch import Progress
from detector.errors import DetectorError
from detector.output.single import write_case
from detector.output.stored import FORMAT_VERSION, file_hashes
from detector.output.wording import count
from detector.report.case import case_html
from detector.results import COMPARED, Results, Settings
from detector.review.anonymizing import Anonymizer
from detector.review.focus import Focus
from detector.review.key import key_path, read_key
from detector.workers import Pool

MOST_IN_CASE = 60


@dataclass(frozen=True)
class Scanned:
    """An earlier scan. The ids are the real ones, even if its report has pseudonyms."""

    settings: Settings
    time: str
    statuses: Mapping[str, str]
    hashes: Mapping[str, list[str]]
    tokens: Mapping[str, int]
    pseudonyms: Mapping[str, str]  # empty unless it was anonymized


def _settings(stored: Mapping[str, Any]) -> Settings:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    return Settings(**{**fields, "all_pairs": False})


def _read_scan(folder: Path) -> Scanned:
    path = folder / "results.json"
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] != FORMAT_VERSION:
            raise DetectorError(f"{path} is from another version of detector; scan again")
        settings, pseudonyms = stored["settings"], {}
        if stored["pseudonyms"]:
            key = read_key(key_path(folder))
            if key.id != stored["pseudonyms"]:
                raise DetectorError(
                    f"this report is anonymized, and its key is not at {key_path(folder)}"
                )
            settings, pseudonyms = key.scan["settings"], key.pseudonyms()
        real = {pseudonym: id for id, pseudonym in pseudonyms.items()}
        works = {real.get(work["id"], work["id"]): work for work in stored["submissions"]}
        return Scanned(
            _settings(settings),
            datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat(" ", "seconds"),
            {id: work["status"] for id, work in works.items()},
            {id: [file["sha256"] for file in work["files"]] for id, work in works.items()},
            {id: work["tokens"] for id, work in works.items()},
            pseudonyms,
        )
    except OSError as error:
        raise DetectorError(f"cannot read {path}: {error.strerror}") from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DetectorError(f"{path} is damaged, or not from a scan; scan again") from error


def _real_ids(scanned: Scanned, given: Sequence[str]) -> tuple[str, ...]:
    shown = {scanned.pseudonyms.get(id, id): id for id in scanned.statuses}
    for id in given:
        if id not in shown:
            hint = "".join(f"; is it {near!r}?" for near in get_close_matches(id, shown, 1))
            raise DetectorError(f"the report has no submission {id!r}{hint}")
        if (status := scanned.statuses[shown[id]]) != COMPARED:
            raise DetectorError(f"{id} was not compared ({status})")
    ids = tuple(dict.fromkeys(shown[id] for id in given))
    if not 2 <= len(ids) <= MOST_IN_CASE:
        raise DetectorError(f"a case takes from 2 to {MOST_IN_CASE} different submissions")
    return ids


def _others_changed(scanned: Scanned, results: Results, ids: Sequence[str]) -> int:
    """Refuses a case whose own works have changed. Others only move the figures a little."""
    hashes = file_hashes(results)
    changed = {id for id, before in scanned.hashes.items() if hashes.get(id) != before}
    for id in ids:
        shown = scanned.pseudonyms.get(id, id)
        if id in changed:
            raise DetectorError(f"the files of {shown} have changed since the scan; scan again")
        if results.entries[id].tokens != scanned.tokens[id]:
            raise DetectorError("the starter code, or detector itself, has changed; scan again")
    return len(changed)


def make_case(folder: Path, given: Sequence[str], output: Path, progress: Progress) -> list[str]:
    scanned = _read_scan(folder)
    ids = _real_ids(scanned, given)
    focus = Focus(frozenset(scanned.statuses), frozenset(ids))
    with Pool(None) as pool:
        results = pipeline.run(scanned.settings, pool, progress, [folder, output], focus)
    cautions = []
    if changed := _others_changed(scanned, results, ids):
        cautions.append(
            f"The class has changed since the scan ({count(changed, 'other submission')}), so"
            " figures may differ from the report's."
        )
    if scanned.pseudonyms:
        results = Anonymizer(results, scanned.pseudonyms).results()
    write_case(case_html(results, scanned=scanned.time, cautions=cautions), output)
    return cautions
