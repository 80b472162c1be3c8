"""Marks under any order of marking, merging and rescanning: a scan and a report agree."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import RING, STAGES

from detector.report.tables import decisions_csv
from detector.review.decisions import Decisions
from detector.review.marks import merge_marks
from detector.review.marks_file import parse_marks
from detector.review.results_file import read_results

COMPUTERS = ["laptop", "desktop", "lab"]
SUBJECTS = [["dmitri", "hana"], ["ana", "ben"], ["ana", "cem"], RING, [*RING, "dora"]]
DECISIONS = ["confirmed", "dismissed", "unsure"]

# Each stage has one page, which stands in for any computer by swapping its id with the page's.
AS_COMPUTER = """([computer, name, texts, action, ids, value]) => {
    const swapped = (text, from, to) => text.replaceAll(`"${from}"`, `"${to}"`);
    marks.clear();
    localStorage.clear();
    typedName = name;
    for (const text of texts) {
        mergeMarks(parseMarks(swapped(text, computer, browserId)).file.marks, () => true);
    }
    placeMarks();
    const members = ids.map((id) => studentsById.get(id));
    const links = members.slice(1).map((member) => [members[0], member]);
    const subject = { members, links, parts: [], sketch: [] };
    if (members.every(Boolean)) ({
        decide: () => decide(subject, value),
        settle: () => decide(subject, value, true),
        note: () => writeNote(subject, value),
        sign: () => signMarks(name),
        read() {},
    })[action]();
    return {
        file: swapped(JSON.stringify(marksFile()), browserId, computer),
        csv: decisionsCsv(),
        pairs: pairs.map(({ a, b }) => [a.id, b.id, decisionOn(a, b).decision]),
    };
}"""

actions = st.one_of(
    st.tuples(st.just("decide"), st.sampled_from([*DECISIONS, ""])),
    st.tuples(st.just("settle"), st.sampled_from(DECISIONS)),
    st.tuples(st.just("note"), st.sampled_from(["", '=why, "so"', "José\n张"])),
    st.tuples(st.just("sign"), st.sampled_from(["Ines", "INES", "Omar"])),
    st.tuples(st.just("load"), st.sampled_from(COMPUTERS)),
)
steps = st.tuples(*map(st.sampled_from, (COMPUTERS, list(STAGES), SUBJECTS)), actions)


@pytest.fixture(scope="module")
def reports(chromium, stage):
    """For each stage, its report open in a browser of its own, and its results."""
    pages, errors = {name: chromium.new_page() for name in STAGES}, []
    for name, page in pages.items():
        page.on("pageerror", errors.append)
        page.goto((stage(name) / "index.html").as_uri() + "#marks")
    yield {name: (page, read_results(stage(name))) for name, page in pages.items()}
    for page in pages.values():
        page.close()
    assert not errors


def decided(results, texts):
    files = {str(n): parse_marks(text.encode(), "a file") for n, text in enumerate(texts)}
    return Decisions(results, merge_marks(results, files))


@settings(max_examples=15)
@given(st.lists(steps, min_size=3, max_size=10), st.sampled_from(list(STAGES)), st.randoms())
def test_marks_merged_in_any_order_give_one_outcome(reports, history, last, random):
    held, names, saved = {name: [] for name in COMPUTERS}, dict.fromkeys(COMPUTERS, ""), []
    for computer, name, ids, (action, value) in history:
        page, results = reports[name]
        if action == "load":
            held[computer], action = held[computer] + held[value], "read"
        elif action == "sign":
            names[computer] = value
        before = held[computer]
        file = page.evaluate(AS_COMPUTER, [computer, names[computer], before, action, ids, value])[
            "file"
        ]
        held[computer] = [file]
        saved.append(file)
        if action == "settle" and results.entries.keys() >= set(ids) and len(ids) == 2:
            assert decided(results, [file]).decide_pair(*ids).decision in (value, "disputed")
        if action in ("sign", "note"):
            dated = [json.loads(text)["marks"] for text in [file, *before]]
            now, *earlier = ({(m["time"], m["decision"]) for m in marks} for marks in dated)
            assert now - {("", "")} <= set().union(*earlier)

    page, results = reports[last]
    latest = [text for texts in held.values() for text in texts]
    decisions, shuffled = decided(results, latest), random.sample(saved * 2, 2 * len(saved))
    assert decided(results, shuffled).outcomes() == decisions.outcomes()
    in_browser = page.evaluate(AS_COMPUTER, ["reader", "", shuffled, "read", [], ""])
    assert in_browser["csv"] == "".join(decisions_csv(decisions.outcomes()))
    for a, b, decision in in_browser["pairs"]:
        assert decisions.decide_pair(a, b).decision == decision
    assert decided(results, [in_browser["file"]]).outcomes() == decisions.outcomes()
