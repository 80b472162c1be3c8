"""Small runs of the benchmarks that check the evidence from outside."""

import sys
from collections import Counter
from dataclasses import replace

import pytest
from classes import SAMPLES
from msgspec.structs import replace as changed

import detector
from detector.model.evidence import Identical, Quirk, Renaming
from detector.model.pairs import Pairs

sys.path.append(str(SAMPLES.parent))
from benchmarks import highlights
from benchmarks.audit import audit


@pytest.fixture(scope="module")
def java():
    return detector.scan(SAMPLES / "java/submissions", starter=SAMPLES / "java/starter", jobs=1)


@pytest.mark.parametrize("sample", ["c", "python", "essays-en"])
def test_no_claim_of_the_evidence_is_false(sample):
    findings = audit(detector.scan(SAMPLES / sample / "submissions", jobs=1))
    assert findings.false == []
    assert min(findings.checked["rarity"], findings.checked["share"]) >= 5


def test_no_claim_is_false_around_starter_code(java):
    findings = audit(java)
    assert findings.false == []
    assert findings.checked["renaming"] >= 10


def test_the_audit_catches_each_kind_of_false_claim(java):
    seen = java.pairs[0].evidence
    first, second, *_ = seen.regions
    wrong = replace(
        seen,
        regions=(changed(first, others=first.others + 1), changed(second, marks_a="", b=first.b)),
        identical=(Identical("submission", "layout", None, None),),
        renaming=(Renaming("Till", "StringBuilder", 2),),
        quirks=(Quirk("dead-code", "", first.a, first.b, first.others),),
    )
    findings = audit(replace(java, pairs=Pairs.from_list([changed(java.pairs[0], evidence=wrong)])))
    kinds = {"rarity", "holders", "same", "share", "identity", "renaming", "unused"}
    assert {kind for kind, _ in findings.false} == kinds


@pytest.mark.parametrize("sample", ["c", "python"])
def test_what_is_highlighted_is_what_was_copied(sample):
    recipes = [
        {"rename", "dead-statements", "layout"},
        {"rename", "for-while", "compound-assignment", "reorder-functions", "unused-functions"},
    ]
    options = {"size": 8, "copies": 3, "min_lines": 20, "seed": 0}
    folder = SAMPLES / sample / "submissions"
    tally = sum((highlights.measure(folder, names, **options) for names in recipes), Counter())
    precision, recall, renamings = highlights.figures(tally)
    assert (precision >= 0.98, recall >= 0.9, renamings >= 0.99) == (True, True, True)
    assert tally["listed"] >= 20
