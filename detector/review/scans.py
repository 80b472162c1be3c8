"""An earlier scan, read back from its results.json and, if it was anonymized, its key."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from detector.errors import DetectorError
from detector.output.stored import FORMAT_VERSION
from detector.results import Settings
from detector.review.key import Key, key_path, read_key
from detector.submissions import Person


@dataclass(frozen=True, slots=True)
class Work:
    shown: str  # its id in the report
    name: str
    people: tuple[Person, ...]
    status: str
    team: str
    term: str
    tokens: int
    hashes: list[str]
    nearest: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Scan:
    """The ids and names are the real ones, even if the report has pseudonyms."""

    folder: Path
    name: str
    time: str
    settings: Settings
    works: Mapping[str, Work]
    flagged: tuple[tuple[str, str, float], ...]
    typical_score: float
    flag_score: float
    pseudonyms: Mapping[str, str]  # empty unless it was anonymized


def _settings(stored: Mapping[str, Any]) -> Settings:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    return Settings(**{**fields, "all_pairs": False})


def _key(folder: Path, key_id: str) -> Key:
    key = read_key(key_path(folder))
    if key.id != key_id:
        raise DetectorError(f"{folder} is anonymized, and its key is not at {key_path(folder)}")
    return key


def _work(stored: Mapping[str, Any], who: Mapping[str, Any], real: Mapping[str, str]) -> Work:
    return Work(
        str(stored["id"]),
        str(who["name"]),
        tuple(Person(**{k: str(v) for k, v in person.items()}) for person in who["people"]),
        str(stored["status"]),
        str(stored["team"]),
        str(stored["term"]),
        int(stored["tokens"]),
        [str(file["sha256"]) for file in stored["files"]],
        tuple((real[id], float(score)) for id, score in stored["nearest"]),
    )


def _scan(folder: Path, stored: Mapping[str, Any], modified: float) -> Scan:
    key = _key(folder, stored["pseudonyms"]) if stored["pseudonyms"] else None
    pseudonyms = key.pseudonyms() if key else {}
    real = {shown: id for id, shown in pseudonyms.items()}
    real = real or {work["id"]: str(work["id"]) for work in stored["submissions"]}
    works = {
        id: _work(work, key.students[id] if key else work, real)
        for work in stored["submissions"]
        for id in [real[work["id"]]]
    }
    return Scan(
        folder,
        str(stored["name"]),
        datetime.fromtimestamp(modified).astimezone().isoformat(" ", "seconds"),
        _settings((key.scan if key else stored)["settings"]),
        works,
        tuple(
            (real[pair["a"]], real[pair["b"]], float(pair["score"]))
            for pair in stored["pairs"]
            if pair["flagged"]
        ),
        float(stored["standard"]["typical_score"]),
        float(stored["standard"]["score"]),
        pseudonyms,
    )


def read_scan(folder: Path) -> Scan:
    path = folder / "results.json"
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] != FORMAT_VERSION:
            raise DetectorError(f"{path} is from another version of detector; scan again")
        return _scan(folder, stored, path.stat().st_mtime)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise DetectorError(f"cannot read {path}; give a folder that a scan wrote") from error
    except OSError as error:
        raise DetectorError(f"cannot read {path}: {error.strerror}") from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DetectorError(f"{path} is damaged, or not from a scan; scan again") from error
