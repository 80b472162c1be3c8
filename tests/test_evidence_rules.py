"""One small pair of works for each rule of the alignment, which fails without that rule."""

import numpy as np
from classes import function

from detector.evidence.alignment import Alignment
from detector.evidence.examination import Examination, examine
from detector.evidence.passages import MatchedPassage
from detector.evidence.patchwork import measure_coverage
from detector.evidence.quirks import ClassNorms
from detector.evidence.token_batch import HolderCounts
from detector.fingerprint.batches import Batch
from detector.fingerprint.starter import Starter
from detector.model.evidence import CHANGED, ONLY_HERE, SAME, opposite_places, stretches
from detector.model.submissions import SourceFile

WORK = function("rules", 6)


def evidence_of(a, b, language="python"):
    """Each work is a text, or a list of them."""
    works = [
        [SourceFile(f"file{n}", language, text.encode()) for n, text in enumerate(texts)]
        for texts in ([work] if isinstance(work, str) else work for work in (a, b))
    ]
    nothing = HolderCounts.empty()
    task = Examination(Batch(works, [Starter()] * 2), nothing, ClassNorms(0, nothing), [(0, 1)])
    return examine(task).pairs[0].evidence


def marked_in_b(a, b, kind, language="python"):
    return [
        b[start:end].strip()
        for region in evidence_of(a, b, language).regions
        for own, start, end in stretches(region.b, region.marks_b)
        if own == kind
    ]


def test_a_run_of_tokens_matches_inside_statements_that_differ():
    shared = "max(best, step) * size[rest] - table[item] ** 2 + count // 3 - min(left, right) % 7"
    a = f"print(alpha, 'one', 'two', 'three', beta, gamma, delta, 11, 12, 13, 14, {shared})\n"
    b = f"assert {shared} in [red, 'four', 'five', green, blue, black, white, 21, 22, 23]\n"
    assert marked_in_b(a, b, SAME) == [shared]


def test_a_phrase_matches_inside_sentences_that_differ():
    shared = "it was not at all what we had been told it would be"
    a = f"Although careful chemists repeated every titration twice {shared}."
    b = f"Sadly {shared} because winter storms flooded several northern harbours."
    assert marked_in_b(a, b, SAME, "text") == [shared]


def test_a_sentence_in_another_order_is_found_by_its_keywords():
    a = "Heavy winter storms flooded several northern harbours and destroyed many fishing boats."
    b = "Many fishing boats were destroyed, as heavy winter storms flooded northern harbours."
    assert evidence_of(a, b, "text").matched_b > 0.7


def test_small_words_beside_matching_keywords_match_too():
    rest = "swung slowly above a wooden bench in our cold laboratory."
    assert evidence_of(f"The pendulum {rest}", f"The pendulums {rest}", "text").matched_b == 1


def test_code_in_equivalent_forms_matches_though_no_statement_has_the_same_shape():
    a = "while (a < n) { a = a + b; b = b - c; c = c + a; n = n - b; g(a > c, n > b); }"
    b = "while (n > a) { a += b; b -= c; c += a; n -= b; g(c < a, b < n); }"
    a, b = f"int f(int a, int b, int c, int n) {{ {a} }}", f"void h() {{ {b} }}"
    assert evidence_of(a, b, "c").matched_b > 0.7


def test_renamed_code_that_has_no_effect_matches_by_its_shape():
    a = "def f():\n left = [1, 2, 3]\n right = [left, left, 4]\n both = [left, right, 5]\n"
    b = a.replace("left", "one").replace("right", "two").replace("both", "all")
    assert evidence_of(a, b.replace("1", "7").replace("4", "8").replace("5", "9")).matched_b == 1


def test_a_value_that_one_side_names_first_matches_with_its_use():
    value = "p * q + p // 3 - q % 7 + p ** 2"
    a = f"def g(p, q):\n print(p, q, p - q, q * 2)\n return {value}\n"
    b = a.replace(f"return {value}", f"result = {value}\n return result")
    assert evidence_of(a, b).matched_b == 1


def test_a_short_run_whose_names_contradict_the_rest_is_chance():
    shared = "def f(low, high):\n print(low * 2, high // 3, low - 1, high ** 2, low % high)\n"
    line = "show({0} * 3 + {1} - {0} // 4, {0})\n"
    a = [shared, line.format("low", "high")]
    assert len(evidence_of(a, [shared, line.format("near", "high")]).regions) == 1
    a = [shared, line.format("far", "high")]
    assert len(evidence_of(a, [shared, line.format("near", "high")]).regions) == 2


def test_a_closing_brace_after_padding_matches_with_its_block():
    a = "int f(int n) { int s = 0; while (n > 0) { s += n * n; n -= 2; } return s * s + n; }"
    b = a.replace("n -= 2; ", 'n -= 2; puts("mine"); ')
    assert marked_in_b(a, b, ONLY_HERE, "c") == ['puts("mine");']


def test_a_comment_with_most_of_its_words_kept_is_marked_as_changed():
    first, rest = WORK.split("\n", 1)
    a, b = (f"{first}\n    # add up all the {word} first\n{rest}" for word in ("rows", "lines"))
    assert marked_in_b(a, b, CHANGED) == ["# add up all the lines first"]


def test_the_sides_are_lined_up_again_after_added_lines():
    first, rest = WORK.split("\n", 1)
    b = f"{first}\n\n\n{rest}"
    [region] = evidence_of(WORK, b).regions
    assert opposite_places(region)[1:] == [(WORK.index(rest.lstrip()), b.index(rest.lstrip()))]


def test_matches_with_much_other_code_between_them_are_two_regions():
    first, second = function("first"), function("second")
    assert len(evidence_of(first + second, first + WORK + second).regions) == 2


def test_other_numbers_are_named_as_a_disguise():
    a = "def f(x):\n return [x * 11, x + 12, x - 13, x // 14, x % 15, x ** 16]\n"
    assert evidence_of(a, a.replace("1", "2")).disguises == ("literals",)


def test_one_file_split_in_two_is_named_as_a_disguise():
    parts = [function("first"), function("second")]
    assert evidence_of("".join(parts), parts).disguises == ("files",)


def test_only_the_three_largest_of_many_short_everyday_matches_are_shown():
    lines = ["a = [b, c, d, e, f, 1]", "g(h + i * j - k / 2)", "del m[n][o], p.q.r[3]"]
    lines += ["assert s < t < u or v and not w > 4", "x @= {y: z, 5: -y, 6: ~z}"]
    a = "".join(f"{line}\n{function(f'a{n}')}" for n, line in enumerate(lines))
    b = "import os\n" * 200 + "".join(f"{line}\n" + "import re\n" * 20 for line in lines)
    assert len(evidence_of(a, b).regions) == 3


def test_neither_a_short_passage_nor_a_common_one_makes_a_source_of_a_patchwork():
    rare = MatchedPassage(0, 50, 0, 50, size=50, links=[], similar=1)
    common = MatchedPassage(50, 100, 50, 100, size=50, links=[], similar=9)
    short = MatchedPassage(100, 115, 100, 115, size=15, links=[], similar=0)
    tokens, every = np.arange(115), np.ones(115, bool)
    ours, _ = measure_coverage(
        Alignment([rare, common, short], tokens, tokens, every, every, every)
    )
    assert ours.rare.nonzero()[0].tolist() == list(range(50))


def test_a_light_run_is_not_linked_between_the_answers_to_different_questions():
    first, second = function("first"), function("second")
    line = "show(near * 3 + far - near // 4, near)\n"
    regions = evidence_of([first + line, second], [first, second + line]).regions
    assert {(region.a.file, region.b.file) for region in regions} == {(0, 0), (1, 1)}
