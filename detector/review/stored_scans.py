"""An earlier scan, read back from its results.json and, if it was anonymized, its key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import msgspec

from detector.errors import DetectorError
from detector.model.pairs import Pair
from detector.model.results import Standard
from detector.model.settings import Settings
from detector.review.key_file import Key, key_path, read_key
from detector.review.results_file import StoredResults, StoredSubmission, read_results


@dataclass(frozen=True)
class Scan:
    """The ids and names are the real ones, even if the report has pseudonyms."""

    folder: Path
    name: str
    time: str
    settings: Settings
    works: Mapping[str, StoredSubmission]  # each one's own `id` is the one in the report
    pairs: Sequence[Pair]
    standard: Standard
    pseudonyms: Mapping[str, str]  # empty unless it was anonymized
    stored: StoredResults  # as the report has it

    @property
    def flagged(self) -> list[tuple[str, str, float]]:
        return [(pair.a, pair.b, pair.score) for pair in self.pairs if pair.flagged]


def _unmasked(work: StoredSubmission, key: Key, real: Mapping[str, str]) -> StoredSubmission:
    who, nearest = key.students[real[work.id]], tuple((real[id], s) for id, s in work.nearest)
    return msgspec.structs.replace(work, name=who.name, people=who.people, nearest=nearest)


def read_scan(folder: Path) -> Scan:
    stored = read_results(folder)
    key = read_key(key_path(folder)) if stored.pseudonyms else None
    if key and key.id != stored.pseudonyms:
        raise DetectorError(f"{folder} is anonymized, and its key is not at {key_path(folder)}")
    pseudonyms = key.pseudonyms() if key else {}
    real = {shown: id for id, shown in pseudonyms.items()}
    real = real or {work.id: work.id for work in stored.submissions}
    modified = datetime.fromtimestamp((folder / "results.json").stat().st_mtime)
    try:
        return Scan(
            folder,
            stored.name,
            modified.astimezone().isoformat(" ", "seconds"),
            replace((key.scan if key else stored).settings, all_pairs=False),
            {real[w.id]: _unmasked(w, key, real) if key else w for w in stored.submissions},
            [msgspec.structs.replace(p, a=real[p.a], b=real[p.b]) for p in stored.pairs],
            stored.standard,
            pseudonyms,
            stored,
        )
    except KeyError as error:
        raise DetectorError(f"{folder} is damaged: it lacks {error}; scan again") from error
