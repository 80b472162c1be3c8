"""`--anonymize`."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from classes import program, renamed, rows, write
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from reviewing import go, press, save
from terminal import run

import detector
from detector.model.cases import Case, CaseKind, Fact, SharedText
from detector.model.results import Entry, Status
from detector.model.submissions import Origin, Person, SourceFile, Submission, Version
from detector.review.anonymizing import anonymize
from detector.review.blind_paths import BlindPaths
from detector.review.key_file import read_key
from detector.review.masking import MASK, Masker
from detector.review.pseudonyms import extend_key

HEADER = """# Written with care for the course, says Ngozi Okonkwo (48213), nokonkwo@uni.example
# A strange remark that only ngozi would make, from /home/nkay/lab
# Author: Unlisted Helper
# with Quirin Absentee k7654321
def okonkwo_total(ngoziCount):
    return ngoziCount + ngoziCount * 3, "by OKONKWO"
"""
SECRETS = (
    "ngozi okonkwo 48213 nkay unlisted uni.example zielinski zieliński 48377 wojtek tanaka haruki"
    " 48400 9910457 petrova irina 48555 absentee strayson ferreira 48666"
    " quirin 7654321"
)


@pytest.fixture(scope="module")
def anonymized(tmp_path_factory, election):
    root = tmp_path_factory.mktemp("ferreira")
    copy = f"{HEADER}# Wojtek Zieliński\n{election['farid']}"
    files = {
        "okonkwongozi_48213_9910457_NgoziLab.py": HEADER + election["bianca"],
        "zielinskiwojtek_LATE_48377_9911902_main.py": copy,
        "zielinskiwojtek_LATE_48377_9911903_Wojtek and Strayson.rar": "Rar!",
        "tanakaharuki_48400_9911950_haruki.rar": "Rar!",
        "petrovairina_48555_9911960_main.py": f"# PETROVA, Irina\n{election['caleb']}",
        "ferreiraines_48666_9911970_main.py": election["grace"],
    }
    inputs = write(root / "download", files)
    (root / "teams.csv").write_text("petrovairina_48555,ferreiraines_48666,Absentee\n")
    arguments = [
        "scan",
        inputs,
        "-o",
        root / "report",
        "--anonymize",
        "--teams",
        root / "teams.csv",
    ]
    done = run(*arguments, "--exclude", "okonkwo*.log", "--jobs", 1)
    assert done.returncode == 0, done.stderr
    return root, done.stdout.replace(str(root), "")


def pseudonyms(root):
    students = json.loads((root / "report-key.json").read_text("utf-8"))["students"]
    return {id: student["pseudonym"] for id, student in students.items()}


def leaks(text):
    text = re.sub(r"\\u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), text)
    text = re.sub(r'[0-9a-f]{12,}|"ranges":"[^"]*"|\d\.\d+', "", text).lower()
    return [secret for secret in SECRETS.split() if secret in text]


def test_no_anonymized_output_names_anyone(anonymized):
    root, printed = anonymized
    assert "anon-" in printed
    assert not leaks(printed)
    files = [file for file in (root / "report").rglob("*") if file.is_file()]
    assert any(file.parent.name == "works" for file in files)
    for file in files:
        assert not leaks(file.name + file.read_text("utf-8")), file


def test_a_case_keeps_the_pseudonyms_and_needs_the_key(visit, anonymized, tmp_path):
    root, _ = anonymized
    ids = [pseudonyms(root)[id] for id in ("okonkwongozi_48213", "zielinskiwojtek_48377")]
    detector.case(root / "report", ids, tmp_path / "case.html")
    assert not leaks((tmp_path / "case.html").read_text("utf-8"))
    page = visit(tmp_path / "case.html")
    expect(page.locator("article h2")).to_contain_text(" and ".join(sorted(ids)))
    expect(page.locator(".line", has_text="_total(").first).to_contain_text(f"def {MASK * 7}_total")
    (tmp_path / "results.json").write_bytes((root / "report" / "results.json").read_bytes())
    with pytest.raises(detector.DetectorError, match="its key is not at"):
        detector.case(tmp_path, ids, tmp_path / "case.html")


def test_pseudonyms_evidence_and_marks_hold_when_a_late_student_arrives(
    visit, scanned, election, tmp_path
):
    page = visit(scanned[0], "#pair/dmitri.py/hana.py")
    press(page, "", "Ask Dmitri")
    save(page, tmp_path / "marks.json")
    write(tmp_path, {f"{name}.py": text for name, text in election.items()})
    options = {"output": tmp_path / "report", "anonymize": True, "marks": tmp_path / "marks.json"}
    results = detector.scan(tmp_path, jobs=1, **options)
    before = pseudonyms(tmp_path)

    hidden = {frozenset((pair.a, pair.b)): pair for pair in results.pairs}
    for pair in scanned[1].pairs:
        twin = hidden[frozenset((before[pair.a], before[pair.b]))]
        assert twin.a < twin.b
        assert (twin.score, twin.flagged) == (pair.score, pair.flagged)
        if pair.flagged:
            side = 0 if twin.a == before[pair.a] else 1
            assert {(r.a, r.b)[side] for r in twin.evidence.regions} == {
                r.a for r in pair.evidence.regions
            }

    write(tmp_path, {"aaron.py": election["amara"]})
    results = detector.scan(tmp_path, jobs=1, **options)
    after = pseudonyms(tmp_path)
    assert after.items() > before.items()
    assert list(results.entries) == sorted(after.values())
    assert len(after) == len(election) + 1
    row = visit(tmp_path / "report", "#marks", like=page).locator(".row")
    expect(row).to_contain_text([f"Ask {MASK * 6}"])
    expect(row).to_contain_text(after["hana.py"])

    (tmp_path / "report-key.json").unlink()
    with pytest.raises(detector.DetectorError, match="put it back"):
        detector.scan(tmp_path, jobs=1, **options)


def test_names_are_masked_in_a_classmates_work_and_in_notes(visit, tmp_path):
    """Canvas runs each name together, and half of this class is called David."""
    davids = ["smithdavid", "jonesdavid", "browndavid", "leviidavid"]
    files = {
        f"{who}_70{n}_900{n}_DavidTest.py": f"class DavidTest: pass\n{program(n)}"
        for n, who in enumerate(davids)
    }
    thanks = "# thanks to Ngozi, wojtek and Li for the idea\n"
    files |= {
        "okonkwongozi_711_9011_main.py": program("o"),
        "zielinskiwojtek_712_9012_main.py": program("z"),
        "wuli_713_9013_main.py": program("w"),
        "petrovairina_714_9014_main.py": thanks + renamed(program(0)),
    }
    folder, report = write(tmp_path / "class", files), tmp_path / "report"
    [pair, *_] = detector.scan(folder, output=report, anonymize=True, jobs=1).pairs
    page = visit(report, f"#pair/{pair.a}/{pair.b}")
    expect(page.locator(".pane", has_text="for the idea")).to_be_visible()
    names = re.compile(r"david|ngozi|wojtek|\bLi\b", re.IGNORECASE)
    assert not names.search(page.inner_text("#pair"))
    press(page, "c", "David says that Ngozi helped")
    saved = save(page, tmp_path / "marks.json")
    detector.scan(folder, output=report, anonymize=True, marks=saved, jobs=1)
    for file in filter(Path.is_file, report.rglob("*")):
        assert not re.search("david|ngozi|wojtek", file.read_text("utf-8"), re.IGNORECASE), file


def test_a_notebooks_markdown_is_masked_as_a_comment_is(tmp_path):
    def notebook(seed, markdown):
        cells = [("markdown", markdown), ("code", program(seed))]
        cells = [{"cell_type": kind, "source": text} for kind, text in cells]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})

    files = {f"s{n}.ipynb": notebook(n, "# Lab") for n in range(4)}
    files["s4.ipynb"] = notebook(0, "# Lab\nName: Unlisted Helper\nFrom nkay@uni.example, gladly")
    detector.scan(write(tmp_path / "lab", files), output=tmp_path / "out", anonymize=True, jobs=1)
    text = "".join(path.read_text("utf-8") for path in (tmp_path / "out" / "works").iterdir())
    assert "gladly" in text
    assert not leaks(text)


def test_a_rerun_with_names_is_kept_out_of_the_blind_folder(anonymized):
    root, _ = anonymized
    with pytest.raises(detector.DetectorError, match="add --anonymize"):
        detector.scan(root / "download", output=root / "report", jobs=1)


def test_one_command_ends_a_blind_review_under_real_names(visit, scan_stage, tmp_path):
    scan_stage("first", tmp_path / "report", anonymize=True)
    hidden, page = pseudonyms(tmp_path), visit(tmp_path / "report")
    for a, b, keys in (("ana", "ben", "gc"), ("dmitri", "hana", "d")):
        go(page, f"#pair/{hidden[a]}/{hidden[b]}")
        press(page, keys, f"{hidden[a]} was first")
    marks = save(page, tmp_path / "marks.json")
    done = run("decisions", "report", marks, cwd=tmp_path)
    assert "3 confirmed and 2 dismissed" in done.stdout, done.stderr
    listed = rows(tmp_path / "detector-decisions" / "decisions.csv")
    assert [row["id"] for row in listed] == ["ana", "ben", "cem", "dmitri", "hana"]
    assert listed[-1]["notes"] == "unsigned: dmitri was first"
    [case] = (tmp_path / "detector-decisions").glob("case-*.html")
    text = visit(case).inner_text("main")
    assert "cem" in text
    assert "anon-" not in text
    for inside in ("report", "report/named"):
        with pytest.raises(detector.DetectorError, match="choose another"):
            detector.decisions(tmp_path / "report", marks, tmp_path / inside)
    (tmp_path / "report-key.json").unlink()
    with pytest.raises(detector.DetectorError, match="its key is not at"):
        detector.decisions(tmp_path / "report", marks, tmp_path / "out")


def masker_for(*people, code=b""):
    files = (SourceFile("main.py", "python", code),)
    works = [Submission(f"s{n}", files, people=(person,)) for n, person in enumerate(people)]
    return Masker([Entry(work, Status.COMPARED) for work in works])


@pytest.mark.parametrize(
    "spelling",
    [
        "José Núñez",
        "JOSE NUNEZ",
        "Nu\u0301n\u0303ez",
        "joseNunez",
        "nunezjose",
        "jn417",
        "王小明",
        "20260117",
        "Lukasz Walecki",
        "WALECKI",
        "Soren",
        "sorensolution",
        "Soeren",
        "Isil",
        "Li Wu",
        "wu li",
        "Djordje",
        "Ivan Petrov",
    ],
)
def test_every_spelling_of_a_name_is_masked(spelling):
    names = "王小明", "Łukasz Wałęcki", "Søren Işıl", "Li Wu", "Đorđe Ilić", "Иван Петров"
    masker = masker_for(Person("José Núñez", "20260117", login="jn417"), *map(Person, names))
    assert masker.mask(f"由{spelling}写_x") == f"由{re.sub('[^ ]', MASK, spelling)}写_x"


def test_a_name_that_is_an_ordinary_word_stays_in_code():
    masker = masker_for(Person("Max Long"), *[Person()] * 3, code=b"long y = max(a, b);")
    line = "long y = max(a, maxLong); // Max"
    masked = masker.mask(line, is_code=lambda position: position < line.index("//"))
    assert masked == f"long y = max(a, {MASK * 7}); // {MASK * 3}"


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.sampled_from(["Ana", "ß", "İ", "😀", "\n", " ", "@author ", "a@b.cd", "ﬁ", "1"]))
)
def test_masking_keeps_every_position_in_the_text(parts):
    text = "".join(parts)
    masked = masker_for(Person("Ana ßİ")).mask(text)
    assert all(x in (y, MASK) for x, y in zip(masked, text, strict=True))
    assert masked.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("id", "line"),
    [
        ("garcialopezjosemaria_11", "José María García López"),
        ("fernandezdiazjuancarlos_12", "Juan Carlos Fernández Díaz"),
        ("fernandezdiazjuancarlos_12", "juan carlos fernández díaz"),
        ("ruizdelacruzanasofia_13", "Ana Sofía Ruiz de la Cruz"),
        ("muellerjuergen_14", "Jürgens"),
        ("mllerjrgenpeter_15", "Jürgens"),
    ],
)
def test_no_part_of_a_long_or_inflected_canvas_name_is_shown(id, line):
    masker = Masker([Entry(Submission(id, ()), Status.COMPARED)])
    assert masker.mask(f"# {line} Lösung") == f"# {re.sub('[^ ]', MASK, line)} Lösung"


def test_a_blind_case_keeps_its_facts_and_nothing_that_tells_who(tmp_path):
    """One student's name is in a signature, an identical file, a question and what was left out."""
    people = ["Ada Kowal", "Bram Okafor", "Cleo Marsh", "Dov Ferrer", "Enid Vance", "Zed Moreau"]
    files = {f"{who}_70{n}_assignsubmission_file/a.py": program(n) for n, who in enumerate(people)}
    for who in ("Ada Kowal_700", "Zed Moreau_705"):
        files[f"{who}_assignsubmission_file/kowal.py"] = f"# Author: Ada Kowal\n{program('k')}"
    real = detector.scan(write(tmp_path / "lab", files), output=tmp_path / "named", jobs=1)
    [case] = real.cases
    named = SourceFile("kowal.py", "python", b"# Kowal")
    entry = real.entries[case.members[0]]
    version = Version("Kowal's", Origin.COMMIT, None, (named,), author="Ada Kowal")
    work = replace(entry.submission, versions=(version,), set_aside=(named,))
    asked = SharedText(("kowal.py",), "# from Ada Kowal", 1, ())
    question = Case(2, CaseKind.QUESTION, tuple(real.entries), ("Kowal's part",), shared=asked)
    entries = {**real.entries, work.id: replace(entry, submission=work)}
    real = replace(real, entries=entries, cases=(case, question))

    key = extend_key(read_key(tmp_path / "none"), real)
    for number, student in enumerate(key.students.values()):
        student.pseudonym = f"anon-{9 - number}"  # against the alphabet
    blind = anonymize(real, key)
    assert not re.search("kowal|moreau", repr(blind), re.IGNORECASE)
    assert blind.cases[0].facts == (Fact.SIGNATURE, Fact.IDENTICAL)
    assert blind.cases[0].signatures[0].text == f"# Author: {MASK * 3} {MASK * 5}"
    assert all(list(each.members) == sorted(each.members) for each in blind.cases)


def test_a_file_name_that_a_chain_of_cases_shares_is_not_taken_for_a_common_one():
    files = (SourceFile("nkay.py", "python", b""),)
    entries = [Entry(Submission(id, files), Status.COMPARED) for id in "abcd"]
    cases = [Case(n, CaseKind.STRONG, tuple(ids)) for n, ids in enumerate(("ab", "bc", "cd"), 1)]
    assert BlindPaths(entries, Masker(entries, cases)).mask_path("nkay.py", {}) == "file-1.py"
