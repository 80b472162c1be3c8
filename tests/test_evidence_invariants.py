"""What must hold of any evidence, however mangled the two works are."""

import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from classes import SAMPLES
from hypothesis import given, settings
from hypothesis import strategies as st

from detector.evidence.examination import Examination, examine
from detector.evidence.quirks import ClassNorms
from detector.evidence.token_batch import HolderCounts
from detector.fingerprint.batches import Batch
from detector.fingerprint.starter import Starter
from detector.model.evidence import opposite_places, stretches
from detector.model.submissions import SourceFile

SNIPPETS = Path(__file__).parent / "snippets"


def first_sample(name, suffix):
    return min((SAMPLES / name / "submissions").rglob(f"*{suffix}"))


ORIGINALS = [
    ("c", first_sample("c", ".c")),
    ("cpp", first_sample("c", ".c")),
    ("cpp", SNIPPETS / "cpp.cpp"),
    ("java", first_sample("java", ".java")),
    ("python", first_sample("python", ".py")),
    ("javascript", SNIPPETS / "javascript.js"),
    ("haskell", SNIPPETS / "haskell.hs"),
    ("sql", first_sample("sql", ".sql")),
    ("text", first_sample("essays-en", ".txt")),
    ("text", first_sample("essays-zh", ".txt")),
]
STRAYS = [*"{}();,.\"'#\n", "/*", "//", " int ", " else ", " 1.5 ", "é", "\u200b"]


def mutate(text, random):
    """Return the text after some edits, most of which break its syntax."""
    parts = re.findall(r"[A-Za-z_]+|\s+|.", text)
    for _ in range(random.randrange(12)):
        at = random.randrange(len(parts) or 1)
        end = at + random.choice([1, 1, 5, 40, 200])
        match random.choice(["delete", "repeat", "move", "insert", "rename", "drop a sign"]):
            case "delete":
                del parts[at:end]
            case "repeat":
                parts[at:at] = parts[at:end]
            case "move":
                parts = parts[:at] + parts[end:] + parts[at:end]
            case "insert":
                parts.insert(at, random.choice(STRAYS))
            case "rename":
                parts = [f"{p}x" if p.isalpha() and p in parts[at : at + 5] else p for p in parts]
            case "drop a sign":
                signs = [n for n, part in enumerate(parts) if part in ";{}()." and n >= at]
                if signs:
                    del parts[signs[0]]
    return "".join(parts)


def mutated_work(language, original, random):
    """Return a mutated work, cut anywhere into one or two files."""
    text = mutate(original.read_text("utf-8")[:3000], random)
    cut = random.randrange(len(text) + 1)
    texts = random.choice([[text], [text[:cut], text[cut:]]])
    return [
        SourceFile(f"{n}{original.suffix}", language, own.encode()) for n, own in enumerate(texts)
    ]


def check_side_a(evidence, listings):
    assert 0 <= evidence.matched_a <= 1
    spans = [region.a for region in evidence.regions]
    assert all(x.file < y.file or x.end <= y.start for x, y in pairwise(spans))
    for region in evidence.regions:
        assert 0 <= region.a.start < region.a.end <= len(listings[region.a.file].document.text)
        assert list(stretches(region.a, region.marks_a))[-1][2] == region.a.end
        places = [*opposite_places(region), (region.a.end, region.b.end)]
        assert all(i < x and j < y for (i, j), (x, y) in pairwise(places))
    assert all(0 <= row.share_a <= 1 for row in evidence.counterparts)
    for row in evidence.renaming:
        assert row.a != row.b
        assert any(row.a in listing.document.text for listing in listings)


@pytest.mark.parametrize(("language", "original"), ORIGINALS, ids=[p.name for _, p in ORIGINALS])
@settings(max_examples=8)
@given(seed=st.integers(0, 2**32))
def test_the_evidence_of_mutated_and_broken_works_is_well_formed(language, original, seed):
    random = Random(seed)
    works = [mutated_work(language, original, random) for _ in range(3)]
    batch = Batch([*works, works[0]], [Starter()] * 4)
    pairs = [(0, 1), (1, 2), (2, 0), (0, 3)]
    nothing = HolderCounts.empty()
    found = examine(Examination(batch, nothing, ClassNorms(0, nothing), pairs))
    for (a, b), pair in zip(pairs, found.pairs, strict=True):
        assert pair.evidence.turned().turned() == pair.evidence
        check_side_a(pair.evidence, found.listings[a])
        check_side_a(pair.evidence.turned(), found.listings[b])
    with_itself = found.pairs[-1]
    assert with_itself.a_coverage.matched.all()
    assert [unit.apart_from for unit in with_itself.evidence.identical] == ["nothing"]
