"""A fault in making evidence costs only the pairs concerned."""

import os
from itertools import combinations

import pytest
from classes import honest, write

import detector
from detector.commands import start_pool
from detector.evidence import examine_pairs
from detector.evidence.examination import examine
from detector.model.evidence import EvidenceFailure
from detector.support.worker import announce

A, B, C, D = NAMES = [f"honest00{n}.py" for n in range(4)]


def names_in(task):
    return [files[0].path for files in task.batch.files]


def reaches_a_with_b(task):
    """Announce the pair of A and B, if the task has it."""
    names = names_in(task)
    for item, (a, b) in enumerate(task.pairs, task.first_pair_item):
        if {names[a], names[b]} == {A, B}:
            announce(item)
            return True
    return False


def raise_in_one_pair(task):
    if reaches_a_with_b(task):
        raise ValueError("a fault of ours")
    return examine(task)


def die_in_one_pair(task):
    if reaches_a_with_b(task):
        os._exit(9)
    return examine(task)


def stall_in_one_pair(task):
    is_stuck = reaches_a_with_b(task)
    while is_stuck:
        pass
    return examine(task)


def raise_in_reading_one_work(task):
    if A in names_in(task):
        raise ValueError("a fault of ours")
    return examine(task)


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    """The cohort and the index of a class of four."""
    seen = []

    def spy(pool, cohort, index, *rest):
        seen.extend((cohort, index))
        return examine_pairs(pool, cohort, index, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("detector.pipeline.examine_pairs", spy)
        detector.scan(write(tmp_path_factory.mktemp("class"), honest(4)), jobs=1)
    return seen


@pytest.mark.parametrize(
    ("faulty", "lost", "failure"),
    [
        (raise_in_one_pair, [{A, B}], EvidenceFailure.FAULT),
        (die_in_one_pair, [{A, B}], EvidenceFailure.FAULT),
        (stall_in_one_pair, [{A, B}], EvidenceFailure.TIME_LIMIT),
        (raise_in_reading_one_work, [{A, B}, {A, C}, {A, D}], EvidenceFailure.FAULT),
    ],
)
def test_a_fault_costs_only_the_pairs_concerned(scored, monkeypatch, faulty, lost, failure):
    cohort, index = scored
    ids, pairs = [member.id for member in cohort.members], list(combinations(range(4), 2))
    with start_pool(1) as pool:
        sound = examine_pairs(pool, cohort, index, pairs, lambda *_: None)
        monkeypatch.setattr("detector.evidence.examine", faulty)
        if failure == EvidenceFailure.TIME_LIMIT:
            monkeypatch.setattr("detector.support.limits.PAIR_EVIDENCE_SECONDS", 0.5)
        seen = examine_pairs(pool, cohort, index, pairs, lambda *_: None)
    assert sound.failures == {}
    assert seen.failures == {(a, b): failure for a, b in pairs if {ids[a], ids[b]} in lost}
    assert seen.evidence == {p: sound.evidence[p] for p in pairs if p not in seen.failures}
    assert set(seen.listings) == {member for pair in seen.evidence for member in pair}
