"""The key to an anonymized report, which is kept beside its folder and never in it."""

import json
import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from detector.errors import DetectorError
from detector.results import Results

FORMAT = "detector-key"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Key:
    id: str  # random; the report and its marks carry it
    students: Mapping[str, Mapping[str, Any]]  # by real id, with those of earlier scans
    scan: Mapping[str, Any]  # what the report hides about the latest scan

    def pseudonyms(self) -> dict[str, str]:
        return {id: student["pseudonym"] for id, student in self.students.items()}


def key_path(folder: Path) -> Path:
    folder = Path(os.path.abspath(folder))  # noqa: PTH100 (a link keeps its name)
    return folder.parent / f"{folder.name}-key.json"


def read_key(path: Path) -> Key:
    """A new, empty key if there is none yet."""
    try:
        content = json.loads(path.read_bytes())
        if content["format"] != FORMAT:
            raise ValueError
        if content["format_version"] > FORMAT_VERSION:
            raise DetectorError(f"{path} was written by a newer detector; upgrade to read it")
        key = Key(content["id"], content["students"], content["scan"])
        if len(set(key.pseudonyms().values())) < len(key.students):
            raise ValueError
    except FileNotFoundError:
        return Key(secrets.token_hex(8), {}, {})
    except OSError as error:
        raise DetectorError(f"cannot read {path}: {error.strerror}") from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DetectorError(f"{path} is not a key to pseudonyms; move it, or use -o") from error
    return key


def key_for(folder: Path) -> Key:
    """The key to go on with. Without it, a rerun would silently give everyone another name."""
    path = key_path(folder)
    key, in_use = read_key(path), None
    with suppress(OSError), (folder / "results.json").open("rb") as results:
        in_use = re.search(rb'"pseudonyms":"(\w+)"', results.read(10_000))
    if in_use and in_use[1].decode() != key.id:
        raise DetectorError(
            f"the key to {folder} is not at {path}; put it back to keep the pseudonyms, or use -o"
        )
    return key


def extended(key: Key, results: Results) -> Key:
    """Newcomers get random numbers, which tell neither their place in the alphabet nor lateness."""
    pseudonyms = key.pseudonyms()
    taken = set(pseudonyms.values())
    least = 10 ** max(3, len(str(len(taken | results.entries.keys()))))
    students = dict(key.students)
    for id, entry in results.entries.items():
        while id not in pseudonyms:
            if (drawn := f"anon-{least + secrets.randbelow(9 * least)}") not in taken:
                taken.add(drawn)
                pseudonyms[id] = drawn
        students[id] = {
            "pseudonym": pseudonyms[id],
            "name": entry.submission.name,
            "people": [asdict(person) for person in entry.submission.people],
            "status": entry.status,
        }
    scan = {
        "settings": asdict(results.settings),
        "notes": [notice.text for notice in results.notices if notice.kind == "input"],
        "left_out": [asdict(file) for file in results.left_out],
    }
    return Key(key.id, students, scan)


def write_key(key: Key, path: Path) -> None:
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **vars(key)}
    text = json.dumps(content, indent=1, ensure_ascii=False)
    aside = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        aside.touch(0o600)
        aside.write_text(text, "utf-8", "backslashreplace")
        aside.replace(path)
    except OSError as error:
        raise DetectorError(f"cannot write the key to {path}: {error.strerror}") from error
    finally:
        aside.unlink(missing_ok=True)
