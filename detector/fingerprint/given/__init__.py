"""What a class was given, which counts for and against no one.

It is what --starter names, and the stretches that nearly everyone has (`common`). Both become one
Starter, and are removed alike. What only some of the class have is found later, by score/handouts.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from detector.errors import DetectorError
from detector.fingerprint.dispatch import starter_from
from detector.fingerprint.given.common import infer_common_code
from detector.fingerprint.starter import Starter
from detector.model.cases import SharedText
from detector.model.evidence import CommonCode
from detector.model.submissions import SourceFile, Submission
from detector.support.pool import Pool

_MOST_DESCRIBED = 30


@dataclass(frozen=True)
class Given:
    starter: Starter
    common_code: tuple[CommonCode, ...] = ()
    in_doubt: tuple[SharedText, ...] = ()  # common code of which there is enough to be a leak


def find_given(
    works: Sequence[Submission], starter_files: Sequence[SourceFile], pool: Pool, *, neutral: bool
) -> Given:
    """Return all that a class was given: the starter files' code, and what nearly all works have.

    Raise DetectorError if there are starter files but they hold no code. `neutral` adds the view
    across languages.
    """
    starter, causes = starter_from(pool, starter_files, neutral=neutral)
    if starter_files and not starter:
        raise DetectorError(f"the starter has no code{causes}")
    inferred = infer_common_code(works, starter, pool, neutral=neutral)
    stretches = sorted((s for own in inferred for s in own.stretches), key=lambda s: -s.lines)
    return Given(
        Starter.joined([starter, *(own.starter for own in inferred)]),
        tuple(stretches[:_MOST_DESCRIBED]),
        tuple(own.text for own in inferred if own.text),
    )
