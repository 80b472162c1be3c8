"""docs/contributing.md and the manual's links stay true. As a script, prints the walk-through."""

import re
import tomllib
from itertools import groupby
from pathlib import Path

from detector.fingerprint import fingerprint
from detector.fingerprint.views import View, of_views
from detector.parse.tokenizer import FileText, tokenize
from detector.support.hashing import hash_of

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/contributing.md").read_text("utf-8")
VIEWS = View.VERBATIM, View.RENAMED, View.CHAIN, View.FORM, View.PASSAGE, View.COMMENTS


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)\n```$", PAGE)


def statements(tokens, source):
    """Tokens keep only a hash of their text, so each is looked up among the source's."""
    spellings = {
        int(hash_of(word)): word for word in [*re.findall(r"\w+|[<>+]=|\S", source), "<", "++"]
    }
    rows = groupby(zip(tokens.statement, tokens.text.tolist(), strict=True), lambda row: row[0])
    return [" ".join(spellings[text] for _, text in row) for _, row in rows]


def walk_through():
    sources = blocks("python")
    streams = [tokenize([FileText(0, "python", source)]) for source in sources]
    forms = (statements(own.form, source) for own, source in zip(streams, sources, strict=True))
    prints = [fingerprint(own).hashes for own in streams]
    counts = ["view       original  copy  shared"]
    for view in VIEWS:
        a, b = (set(own[of_views(own, [view])].tolist()) for own in prints)
        counts.append(f"{view.name:10} {len(a):8} {len(b):5} {len(a & b):7}")
    side_by_side = [f"{ours:40}{theirs}" for ours, theirs in zip(*forms, strict=True)]
    return list(map("\n".join, (statements(streams[0].written, sources[0]), side_by_side, counts)))


def test_the_walk_through_shows_real_output():
    assert blocks("text") == walk_through()


def test_the_documented_package_tree_is_in_the_order_of_the_import_layers():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    tree = PAGE.partition("\n    detector/\n")[2].partition("\n    templates/")[0]
    assert re.findall(r"(?m)^ {6}(\w+)(?:/|\.py)", tree) == [
        "__init__",
        *re.findall(r"\w+", " ".join(layers)),
    ]


def read_without_code(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def list_anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", read_without_code(page))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_in_the_manual_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("sample_*/*.md")]:
        for link in re.findall(r"\]\((?!https:)(\S+?)\)", read_without_code(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in list_anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


if __name__ == "__main__":
    print(*walk_through(), sep="\n\n")
