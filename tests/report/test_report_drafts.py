"""The pages of a pair whose flag rests on a draft, in a browser."""

from classes import pair_of, program, renamed
from repositories import write_history
from terminal import run

import detector
from detector.review.student_matching import hash_drafts


def test_a_page_opens_the_draft_that_matched_and_steps_to_the_final_version(visit, tmp_path):
    for n in range(10):
        write_history(tmp_path / f"lab/s{n}", {3: program(n)})
    write_history(tmp_path / "lab/zed", {7: renamed(program(0)), 8: program(99)})
    results = detector.scan(tmp_path / "lab", output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report")
    page.evaluate("location.hash = addressOf(studentsById.get('s0'), studentsById.get('zed'))")
    theirs = page.locator(".pane").last
    assert "not what was handed in last" in page.locator(".version").inner_text()
    assert "part_0_0_x" in theirs.inner_text()

    page.get_by_role("button", name="Show the final versions").click()
    page.get_by_role("button", name="Show what matched").wait_for()
    assert "part_99_0" in theirs.inner_text()

    mark = page.evaluate("""() => {
        const two = ["s0", "zed"].map((id) => studentsById.get(id));
        decide(pairSubject(two), "dismissed");
        const [{ decision }, [mark]] = [decisionOn(...two), everyMark()];
        recordMarks([{ ...mark, drafts: ["another"], time: timeAfter(mark.time) }]);
        return { drafts: mark.drafts, before: decision, after: decisionOn(...two).decision };
    }""")
    drafts = [hash_drafts(pair_of(results, "s0", "zed"))]
    assert mark == {"drafts": drafts, "before": "dismissed", "after": ""}
    page.get_by_text("now flagged for other versions or files").wait_for()

    run("case", tmp_path / "report", "s0", "zed", "-o", tmp_path / "case.html", "--full")
    printed = visit(tmp_path / "case.html")
    assert "part_0_0_x" in printed.locator(".lined-up").first.inner_text()
