"""The index and the search for candidates, against an oracle that looks at everything."""

import numpy as np
import pytest
from classes import function, honest, program, renamed, write
from detector.score.groups import NO_GROUP, group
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
from detector.score.ranking import rank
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
    assert index.shared(a, b, weights).tolist() == shared
    assert index.totals(weights).tolist() == [
        by_view(own, lambda v: weight.get(v, 0)) for own in sets
    ]
    assert index.sizes.tolist() == [by_view(own, lambda _: 1) for own in sets]


@pytest.fixture(scope="module")
def panel(tmp_path_factory):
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
            files[f"{ring}{n}.py"] = program(ring, 3) + program(f"{ring}{n}", 6) + link
    folder = write(tmp_path_factory.mktemp("class"), files)
    with start_pool(1) as pool:
        return pipeline.ranked(read_inputs(Settings((str(folder),)), ()), pool, quietly).panel


def missed(panel):
    """Pairs that judging every pair flags, and that are neither listed nor in one large group."""
    ranking = rank(panel, all_pairs=False)
    everything, found, label = (
        panel.judge(*np.triu_indices(panel.size, 1)),
        ranking.pairs,
        ranking.group,
    )
    wanted = everything[everything.reason > 0]
    in_crowd = (label != NO_GROUP) & (
        np.bincount(label + 1)[label + 1] > candidates.LARGEST_FULL_GROUP
    )
    wanted = wanted[~(in_crowd[wanted.a] & (label[wanted.a] == label[wanted.b]))]
    return set(zip(wanted.a, wanted.b, strict=True)) - set(
        zip(found.a[found.reason > 0], found.b[found.reason > 0], strict=True)
    )


def test_the_searches_find_every_pair_that_judging_all_would_flag(panel):
    assert not missed(panel)


@pytest.mark.parametrize("search", ["_OF_EVERYONE", "_OF_SUSPECTS"])
def test_and_each_search_is_needed_for_that(panel, monkeypatch, search):
    monkeypatch.setattr(candidates, search, getattr(candidates, search)._replace(most_holders=0))
    assert missed(panel)


def test_a_ring_too_large_to_have_rare_fingerprints_is_one_group(panel):
    assert np.bincount(rank(panel, all_pairs=False).group + 1)[1:].max() == 140


def groups_of(*links):
    """The links come best first."""
    a, b = np.array(links).T
    label = group(max(*a, *b) + 1, a, b, np.zeros(len(a), bool))
    return sorted(np.flatnonzero(label == own).tolist() for own in set(label) - {NO_GROUP})


def test_a_chain_of_weak_links_is_no_group():
    assert groups_of(*((n, n + 1) for n in range(7))) == [[0, 1], [2, 3], [4, 5], [6, 7]]


def test_a_work_that_matches_everyone_joins_no_groups():
    rings = [(1, 2), (1, 3), (2, 3), (4, 5), (4, 6), (5, 6), (7, 8)]
    found = groups_of(*((0, n) for n in range(1, 9)), *rings)
    assert found == [[0, 1, 2, 3], [4, 5, 6], [7, 8]]
