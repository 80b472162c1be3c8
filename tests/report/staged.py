"""A scan whose cases are set by hand, so that tests of the review do not depend on the flag."""

from dataclasses import replace

from classes import program, renamed, write
from msgspec.structs import replace as changed

import detector
from detector.model.cases import Case, CaseKind, Fact, IdenticalFile, SharedText
from detector.model.judging import Part, PartScore
from detector.model.pairs import Pairs
from detector.model.signatures import Signature

SKETCH = (1, 2, 3, 4, 5, 6)
PARTS = ("q2.py", "q3.py")
# The pairs that are flagged, and in which parts. ben and cem share a case, and are not flagged.
FLAGGED = {("ana", "ben"): PARTS, ("ana", "cem"): PARTS[:1], ("dev", "eli"): PARTS[1:]}
CASES = (
    Case(
        1,
        CaseKind.STRONG,
        ("ana", "ben", "cem"),
        PARTS[:1],
        links=(("ana", "ben"), ("ana", "cem")),
        facts=(Fact.SIGNATURE, Fact.IDENTICAL),
        identical=(IdenticalFile((("ana", 0), ("cem", 0)), others=0),),
        signatures=(
            Signature("ben", "ana", 0, 1, "# Author: <b>Ana</b>", is_signed=True),
            Signature("cem", "ana", 0, 2, "# I worked with Ana", is_signed=False),
        ),
    ),
    Case(2, CaseKind.STRONG, ("ana", "ben"), PARTS[1:], links=(("ana", "ben"),)),
    Case(
        3,
        CaseKind.QUESTION,
        ("fay", "gus", "hal"),
        shared=SharedText(("work.py",), "def lecture(<b>):\n    pass", 2, SKETCH),
    ),
    Case(4, CaseKind.MODERATE, ("dev", "eli"), PARTS[1:], links=(("dev", "eli"),)),
)


def scan_with_staged_cases(folder):
    """Return the results of a small class, with CASES and FLAGGED in place of what was found."""
    works = {name: program(name) for name in ("fay", "gus", "hal", "ida")}
    works |= {name: renamed(program("one"), f"_{name}") for name in ("ana", "ben", "cem")}
    works |= {name: renamed(program("two"), f"_{name}") for name in ("dev", "eli")}
    files = {f"{name}/work.py": text for name, text in works.items()}
    results = detector.scan(write(folder, files), jobs=1)

    def stage(pair):
        if not (flagged := FLAGGED.get((pair.a, pair.b))):
            return changed(pair, flagged=False, strength="", reason="")
        parts = tuple(PartScore(name, 0.9, 80, name in flagged) for name in PARTS)
        strength = "strong" if pair.a == "ana" else "moderate"
        return changed(pair, flagged=True, strength=strength, parts=parts)

    return replace(
        results,
        cases=CASES,
        pairs=Pairs.from_list(map(stage, results.pairs)),
        parts=tuple(Part(name, False, len(works), results.standard) for name in PARTS),
    )
