import shutil

import pytest
from classes import SAMPLES, flagged, function, program, renamed, shown

import detector
from detector import DetectorError

GIVEN = program("given", 8)
STARTER = {"given.py": GIVEN}


def test_given_code_counts_against_no_one(scan_class):
    results = scan_class({f"s{n}.py": GIVEN + function(n) for n in range(2)}, STARTER)
    assert not flagged(results)
    assert all(pair.score < 0.15 for pair in results.pairs)


def test_starter_code_does_not_dilute_a_copy_of_the_own_part(scan_class):
    own = function("own")
    pair = scan_class({"a.py": GIVEN + own, "b.py": renamed(own + GIVEN)}, STARTER).pairs[0]
    assert pair.flagged
    assert pair.score > 0.9
    assert min(pair.evidence.matched_a, pair.evidence.matched_b) > 0.9


def test_identical_work_in_the_starters_blanks_is_wholly_matched(scan_class):
    work = GIVEN.replace("    return", "    extra = table.pop(4) or [table]\n    return")
    results = scan_class({"a.py": work, "b.py": work}, STARTER)
    evidence = results.pairs[0].evidence
    assert evidence.matched_a == evidence.matched_b == 1
    texts = [shown(results, "a.py", region.a) for region in evidence.regions]
    assert all("extra" in text or "table" in text for text in texts)
    assert not any("def " in text for text in texts)


def test_short_leftover_pieces_are_still_starter(scan_class):
    simple = [line for line in GIVEN.split("\n") if line.startswith("    print")]
    holed = "\n".join(line for line in GIVEN.split("\n") if line not in simple)
    results = scan_class({"holed.py": holed, "a.py": program(1), "b.py": program(2)}, STARTER)
    assert results.entries["holed.py"].status == "only starter code"


def test_empty_tiny_and_starter_only_work_is_listed_and_never_flagged(scan_class):
    files = {"empty.py": "", "note.py": "# sorry\n", "x.py": "print(1)", "y.py": "print(1)"}
    results = scan_class(files | {"idle.py": GIVEN, "a.py": GIVEN + program(1)}, STARTER)
    compared = {id for id, entry in results.entries.items() if entry.status == "compared"}
    assert (len(results.entries), compared) == (6, {"a.py", "x.py", "y.py"})
    assert not flagged(results)


def test_a_starter_without_code_is_refused(scan_class):
    with pytest.raises(DetectorError, match=r"starter.* has no code"):
        scan_class({"a.py": program(1), "b.py": program(2)}, {"notes.bin": b"\0\1"})


def test_identical_works_match_wholly_around_the_starter(tmp_path):
    java = SAMPLES / "java"
    for work in sorted((java / "submissions").iterdir())[:3]:
        twin = shutil.copytree(work, tmp_path / f"twin-{work.name}")
        seen = detector.scan([work, twin], starter=java / "starter", jobs=1).pairs[0].evidence
        assert seen.matched_a == seen.matched_b == 1
        assert min(region.tokens for region in seen.regions) >= 3
