"""Assignments that build on each other, in which one resemblance would be seen again and again.

They are told by the lines that only one student has: a new task has next to none of the last one's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from itertools import combinations
from zlib import crc32

from detector.model.submissions import Submission

_SKETCH = 400  # lines; estimates a share to within about 0.05
_SHORTEST_LINE = 16  # shorter ones coincide, even where only one student has them
_FEWEST_COMPARED = 30
_CARRIED_OVER = 0.25  # of the earlier assignment's lines; unrelated real tasks show 0.01


def sketch_own_lines(works: Iterable[Submission]) -> tuple[int, ...]:
    """Return the lowest hashes of the lines that only one of the works has."""
    holders = Counter[bytes]()
    for work in works:
        holders.update({line.strip() for file in work.files for line in file.data.splitlines()})
    own = (line for line, count in holders.items() if count == 1 and len(line) >= _SHORTEST_LINE)
    return tuple(nsmallest(_SKETCH, map(crc32, own)))


def estimate_carried_over(a: Sequence[int], b: Sequence[int]) -> float:
    """Return about what share of the lines behind the smaller sketch the other has too."""
    known = min((sketch[-1] for sketch in (a, b) if len(sketch) == _SKETCH), default=1 << 32)
    ours, theirs = ({hash for hash in sketch if hash <= known} for sketch in (a, b))
    return len(ours & theirs) / max(min(len(ours), len(theirs)), _FEWEST_COMPARED)


def find_milestones(sketches: Mapping[str, Sequence[int]]) -> Iterator[tuple[str, str]]:
    """Yield each two assignments of which one carries over much of the other's work."""
    for a, b in combinations(sketches, 2):
        if estimate_carried_over(sketches[a], sketches[b]) >= _CARRIED_OVER:
            yield a, b
