"""The index and the search for candidates, against an oracle that looks at everything."""

import numpy as np
import pytest
from classes import function, honest, program, renamed, write
from hypothesis import given
from hypothesis import strategies as st

from detector import pipeline
from detector.commands import start_pool
from detector.fingerprint.views import VIEW_SHIFT, View, in_view
from detector.inputs import read_inputs
from detector.model.progress import quietly
from detector.model.settings import Settings
from detector.score import candidates
from detector.score.index import Index
from detector.score.ranking import label_by_flags, rank_pairs
from detector.score.solutions import _join_sets
from detector.support.hashing import mix

PRINTS = st.lists(st.tuples(st.sampled_from(View), st.integers(0, 12)), max_size=40)


@given(st.lists(PRINTS, min_size=2, max_size=8), st.randoms())
def test_the_index_counts_what_sets_do(works, random):
    works = [sorted(int(in_view(view, mix(np.array([n])))[0]) for view, n in own) for own in works]
    index, sets = Index([np.array(own, np.uint64) for own in works]), list(map(set, works))
    holders = {value: sum(value in own for own in sets) for value in set().union(*sets)}
    assert dict(zip(index.hashes.tolist(), index.holders.tolist(), strict=True)) == {
        value: count for value, count in holders.items() if count > 1
    }
    weight = {value: random.randint(1, 255) for value in index.hashes.tolist()}
    weights = np.array(list(weight.values()), np.uint8)

    def by_view(values, of):
        return [
            sum(of(value) for value in values if value >> int(VIEW_SHIFT) == view) for view in View
        ]

    a, b = np.triu_indices(len(works), 1)
    shared = [by_view(sets[x] & sets[y], weight.get) for x, y in zip(a, b, strict=True)]
    assert index.sum_shared(a, b, weights).tolist() == shared
    assert index.sum_weights(weights).tolist() == [
        by_view(own, lambda v: weight.get(v, 0)) for own in sets
    ]
    assert index.sizes.tolist() == [by_view(own, lambda _: 1) for own in sets]


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    """A class in which each search has pairs that only it can find."""
    files = honest(250)
    # Rare fingerprints find these.
    files |= {
        f"taker{n}.py": program(f"taker{n}", 2) + renamed(function(f"{n}_0")) for n in range(20)
    }
    # These have no rare fingerprints in common; they are found as a family.
    files |= {f"leak{n}.py": program("leak") + function(f"leak{n}", 1) for n in range(140)}
    # Each has eleven closer matches than the link between the rings: that takes the closer search.
    for ring in "xy":
        for n in range(12):
            link = function("link", 2) * (n == 0)
            files[f"{ring}{n}.py"] = renamed(program(ring, 12), f"_{n}") + link
    folder = write(tmp_path_factory.mktemp("class"), files)
    with start_pool(1) as pool:
        return pipeline.rank_class(read_inputs(Settings((str(folder),)), ()), pool, quietly).judge


def missed(judge):
    """Return the pairs that judging every pair flags, but that are neither found nor in a leak."""
    found = rank_pairs(judge, all_pairs=False).pairs
    everything, label = (
        judge.judge(*np.triu_indices(judge.size, 1)),
        label_by_flags(found, judge.size),
    )
    wanted = everything[everything.flagged]
    in_crowd = np.bincount(label)[label] > candidates.LARGEST_FULL_GROUP
    wanted = wanted[~(in_crowd[wanted.a] & (label[wanted.a] == label[wanted.b]))]
    found = found[found.flagged]
    return set(zip(wanted.a, wanted.b, strict=True)) - set(zip(found.a, found.b, strict=True))


def test_the_searches_find_every_pair_that_judging_all_would_flag(judge):
    assert not missed(judge)


def test_the_search_by_rare_fingerprints_is_needed_to_find_every_flag(judge, monkeypatch):
    monkeypatch.setattr(candidates, "_QUICK", candidates._QUICK._replace(most_holders=0))
    assert missed(judge)


def test_a_ring_too_large_to_have_rare_fingerprints_is_one_solution(judge):
    assert max(len(own.members) for own in rank_pairs(judge, all_pairs=False).solutions) == 140


def join(*links):
    """Return the sets that some links make, best first, where no other pair stands out."""
    sets = _join_sets(list(links), lambda a, b: np.zeros(len(a), bool))
    return sorted({tuple(sorted(own)) for own in sets.values()})


def test_a_chain_of_weak_links_is_no_solution():
    assert join(*((n, n + 1) for n in range(7))) == [(0, 1), (2, 3), (4, 5), (6, 7)]


def test_a_work_that_matches_everyone_joins_no_rings_together():
    rings = [(1, 2), (1, 3), (2, 3), (4, 5), (4, 6), (5, 6), (7, 8)]
    assert join(*((0, n) for n in range(1, 9)), *rings) == [(0, 1, 2, 3), (4, 5, 6), (7, 8)]
