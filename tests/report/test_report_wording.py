"""Sentences that must say no more than the scan found."""

from classes import SAMPLES, honest, program, renamed, write
from playwright.sync_api import expect
from test_invented_classes import in_java

import detector
from detector.report.html.standing import explain_standing
from detector.report.html.vocabulary import CODE, CODE_AND_PROSE
from detector.support.wording import score


def test_hatching_does_not_say_that_the_other_side_lacks_the_text(visit, scanned):
    page = visit(scanned[0], "#pair/dmitri.py/hana.py")
    expect(page.locator(".key .alone")).to_have_text("not paired")
    expect(page.locator(".legend")).to_contain_text("paired with nothing on the other side")


def test_the_score_is_given_as_one_way_to_a_flag(visit, scanned):
    page = visit(scanned[0], "#pair/dmitri.py/hana.py")
    expect(page.locator(".standing")).to_contain_text("points at any score")
    rule = page.text_content("#scan")
    assert "not a count of tokens" in rule
    assert "own works, are never flagged" in rule
    assert "translations" not in rule


def test_a_translated_pairs_page_says_that_it_is_a_translation(visit, tmp_path):
    java = {f"other{n}.java": in_java(program(n + 50)) for n in range(4)}
    files = honest(6) | java | {"copy.java": in_java(renamed(program(0)))}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/copy.java/honest000.py")
    expect(page.locator(".evidence")).to_contain_text(
        "One work is in java and the other in python. They were compared as translations"
    )
    expect(page.locator(".standing")).to_contain_text("It is flagged as a translation")
    expect(page.locator("#scan")).to_contain_text("as translations, with other figures")


def test_a_sheet_gives_what_flags_a_pair_in_each_part(visit, tmp_path):
    results = detector.scan(SAMPLES / "sheet" / "submissions", output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#scan")
    assert results.parts
    for part in results.parts:
        expect(page.locator("#scan li", has_text=f"{part.name} (")).to_contain_text(
            f"a score of {score(part.standard.score)} with {part.standard.rare_tokens}"
        )
    expect(page.locator("#scan")).to_contain_text(
        "Each part is also judged against the answers to it"
    )


def test_a_shared_quotation_is_said_to_match_and_not_to_score(visit, tmp_path):
    essays = sorted((SAMPLES / "essays-en" / "submissions").iterdir())
    quoted = (
        "\n\n“Whoever sails by the stars must first learn patience, because clouds arrive unbidden,"
        " tides ignore timetables, and the horizon keeps its secrets until dawn”\n"
    )
    files = {f"{n}.txt": p.read_text("utf-8") + quoted * (n < 2) for n, p in enumerate(essays)}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/0.txt/1.txt")
    expect(page.locator(".pane mark", has_text="Whoever sails")).to_have_count(2)
    expect(page.locator(".standing")).to_contain_text("a quotation adds nothing to the score")


def test_quotations_are_mentioned_only_where_there_is_a_document(scanned):
    results = scanned[1]
    for words in (CODE, CODE_AND_PROSE):
        said = " ".join(explain_standing(results.pairs[0], results, 0, words))
        assert ("quotation" in said) == (words is CODE_AND_PROSE)


def test_grey_is_not_said_to_be_given_to_everyone_as_it_stands(visit, scanned):
    legend = visit(scanned[0], "#pair/dmitri.py/hana.py").locator(".legend")
    expect(legend).to_contain_text("like what the instructor supplied, what nearly everyone has")
