import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from detector.fingerprint.grams import grams
from detector.support.arrays import find_enclosers, find_innermost
from detector.support.graphs import label_components
from detector.support.hashing import hash_of, mix, segment_ends, winnow

symbols = st.lists(st.integers(0, 3), max_size=40)


def fingerprints(sequence, k, window):
    segment = np.zeros(len(sequence), int)
    at, hashes = grams(mix(np.array(sequence, int)), segment, k)
    kept = winnow(hashes, segment_ends(segment[at]), window)
    return dict(zip(at[kept].tolist(), hashes[kept].tolist(), strict=True))


@given(st.data(), st.integers(1, 6), st.integers(1, 6), symbols, symbols, symbols, symbols)
def test_winnowing_finds_every_shared_run_of_the_guaranteed_length(data, k, w, a, b, c, d):
    shared = data.draw(st.lists(st.integers(0, 3), min_size=w + k - 1, max_size=w + k - 1))
    first, second = fingerprints(a + shared + b, k, w), fingerprints(c + shared + d, k, w)
    ours = {hash for at, hash in first.items() if len(a) <= at < len(a) + w}
    theirs = {hash for at, hash in second.items() if len(c) <= at < len(c) + w}
    assert ours & theirs


def test_winnowing_keeps_about_two_in_every_window_plus_one():
    sequence = np.random.default_rng(0).integers(0, 50, 5000).tolist()
    assert 0.37 < len(fingerprints(sequence, 8, 4)) / 5000 < 0.43


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40), st.integers(1, 6))
def test_renamed_grams_are_equal_exactly_when_their_numbered_names_are(names, k):
    previous = [
        max((j for j in range(i) if names[j] == n), default=-1) for i, n in enumerate(names)
    ]
    zeros = np.zeros(len(names), int)
    at, hashes = grams(mix(zeros), zeros, k, np.array(previous))
    numbered = [tuple(names[i : i + k].index(name) for name in names[i : i + k]) for i in at]
    both = set(zip(numbered, hashes.tolist(), strict=True))
    assert len(both) == len(set(numbered)) == len(set(hashes.tolist()))


def test_hashes_are_the_documented_polynomial_on_every_machine():
    polynomial = sum(ord(c) * 0x9E3779B97F4A7C15**i for i, c in enumerate("while")) % 2**64
    assert hash_of("while") == mix(np.array([polynomial], np.uint64))[0]
    assert mix(np.array([0]))[0] == 0xE220A8397B1DCDAF  # SplitMix64's first output


@given(st.recursive(st.just([]), lambda inner: st.lists(inner, min_size=1, max_size=3)))
def test_innermost_and_enclosing_ranges_agree_with_a_plain_search(tree):
    found, owner = [], [-1]

    def visit(node, parent):
        number = len(found)
        found.append([len(owner), None, parent])
        for child in node:
            visit(child, number)
        owner.extend([number] * (len(node) % 2 == 0))
        found[number][1] = len(owner)

    visit(tree, -1)
    starts, ends, parents = np.array(found).T
    assert find_innermost(starts, ends, len(owner) + 1).tolist() == [*owner, -1]
    assert find_enclosers(starts, ends).tolist() == parents.tolist()


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=12))
def test_components_are_labelled_with_their_least_node(links):
    expected = list(range(12))
    for a, b in links:
        joined = {expected[a], expected[b]}
        expected = [min(joined) if label in joined else label for label in expected]
    assert label_components(12, *np.array(links, int).reshape(-1, 2).T).tolist() == expected
