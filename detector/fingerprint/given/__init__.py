"""What a class was given, which counts for and against no one.

It is what --starter names, whole files that were handed back (`files`), and stretches that nearly
everyone has (`common`). All three become one Starter, and are removed alike.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from detector.errors import DetectorError
from detector.fingerprint.dispatch import starter_from
from detector.fingerprint.given.common import common_stretches
from detector.fingerprint.given.files import handed_back, without_libraries
from detector.fingerprint.starter import Starter
from detector.model.evidence import CommonCode
from detector.model.judging import GivenFile
from detector.model.submissions import SourceFile, Submission
from detector.support.pool import Pool


@dataclass(frozen=True)
class Given:
    works: tuple[Submission, ...]  # without their libraries
    starter: Starter
    files: tuple[GivenFile, ...] = ()
    common_code: tuple[CommonCode, ...] = ()


def find_given(
    works: Sequence[Submission],
    starter_files: Sequence[SourceFile],
    wanted: Sequence[str],
    pool: Pool,
    *,
    neutral: bool,
) -> Given:
    """`wanted` are the patterns of --include: a file that one spells out is compared after all."""
    starter, causes = starter_from(pool, starter_files, neutral=neutral)
    if starter_files and not starter:
        raise DetectorError(f"the starter has no code{causes}")
    names = {part.lower() for pattern in wanted for part in re.split(r"[/\\]", pattern)}
    works, libraries = without_libraries(works, names)
    unchanged = handed_back(works, names, starter_files)
    returned, _ = starter_from(pool, [file for file, _ in unchanged], neutral=neutral)
    starter = Starter.joined([starter, returned])
    inferred, common_code = common_stretches(works, starter, pool, neutral=neutral)
    files = (*(given for _, given in unchanged), *libraries)
    return Given(tuple(works), Starter.joined([starter, inferred]), files, common_code)
