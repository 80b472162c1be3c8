"""The report's words for code, and for documents."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from detector.model.results import Results

_TOKEN = re.compile(r"([\u3400-\u9fff])|[^\W\u3400-\u9fff]+")
_WORKS_SAMPLED = 20
_CHARACTERS_SAMPLED = 2000


@dataclass(frozen=True)
class Vocabulary:
    """The words in which a report speaks of one kind of work."""

    prose: bool
    language: str  # for the browser's choice of type; empty if unknown
    unit: str
    material: str
    work: str
    given: str
    nouns: Mapping[str, str]  # for the levels of what is identical, and the kinds of quirk
    apart_from: Mapping[str, str]  # from the least difference to the greatest
    differences: Mapping[str, str]  # by disguise

    def noun(self, kind: str) -> str:
        """Return the word for a level of identical material, or for a kind of rare detail."""
        return self.nouns.get(kind, kind)


CODE = Vocabulary(
    prose=False,
    language="",
    unit="token",
    material="code",
    work="work",
    given="starter code",
    nouns={"string": "message", "dead-code": "unused variable", "misspelling": "odd spelling"},
    apart_from={
        "nothing": "",
        "layout": " apart from comments and layout",
        "names": " apart from names, comments and layout",
    },
    differences={
        "names": "Some variables or functions have other names.",
        "literals": "Some numbers or strings differ.",
        "comments": "Some comments differ.",
        "layout": "Spacing and line breaks differ.",
        "look-alikes": "Some characters are invisible, only look the same, or differ in accents.",
        "order": "Some matching parts come in another order.",
        "files": "The parts are split among files differently.",
        "dead-code": "One side has extra code that appears to have no effect.",
        "loops": "One kind of loop stands for another.",
        "forms": "Some statements are written in another form.",
    },
)
PROSE = Vocabulary(
    prose=True,
    language="",
    unit="word",
    material="text",
    work="document",
    given="given text",
    nouns={"file": "document", "misspelling": "odd spelling"},
    apart_from={
        "nothing": "",
        "layout": " apart from layout, capitals and punctuation",
        "names": " apart from small changes",
    },
    differences={
        "literals": "Some numbers differ.",
        "layout": "Spacing and punctuation differ.",
        "look-alikes": CODE.differences["look-alikes"],
        "order": "Some matching passages come in another order.",
        "files": "The passages are split among documents differently.",
        "forms": "Some sentences are worded differently.",
    },
)
CODE_AND_PROSE = replace(
    CODE,
    material="material",
    apart_from={
        "nothing": "",
        "layout": " apart from comments, layout, and capitals and punctuation in text",
        "names": " apart from names, comments, layout and small changes in text",
    },
    differences={**CODE.differences, "forms": "Some statements or sentences are put another way."},
)
CHINESE = replace(PROSE, language="zh", unit="character")


def choose_vocabulary(results: Results, ids: Iterable[str] | None = None) -> Vocabulary:
    """Return the words for code, prose or both, as suits the works with those ids.

    Without `ids`, the class's works that have listings decide. Only the first few are looked at.
    """
    ids = list(islice(results.listings if ids is None else ids, _WORKS_SAMPLED))
    works = (results.entries[id].submission for id in ids or results.entries)
    kinds = {file.is_prose for work in works for file in work.files}
    if False in kinds:
        return CODE_AND_PROSE if True in kinds else CODE
    return choose_prose_vocabulary(
        listing.document.text for id in ids for listing in results.listings[id]
    )


def choose_prose_vocabulary(texts: Iterable[str]) -> Vocabulary:
    """Return the words for Chinese documents if those texts mostly are, or else for other prose."""
    tokens = [han for text in texts for han in _TOKEN.findall(text, 0, _CHARACTERS_SAMPLED)]
    return CHINESE if 2 * sum(map(bool, tokens)) > len(tokens) else PROSE
