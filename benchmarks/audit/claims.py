"""Each thing that a pair's page states, and whether the files bear it out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache

from detector.model.evidence import Evidence, Identical, Quirk, Region, Renaming, Span
from detector.model.results import Pair, Results

from .works import File, Token, Work, letters

Claim = tuple[str, bool, str]  # its kind, whether it is true, and what it says

# A grammar reads a few things as more or fewer tokens than a pattern does: macros, `-1`, `>>`.
SHARE_TOLERANCE = 0.03
# A third work that has this share of a passage's characters, in runs of some length and in one
# place, has most of it beyond doubt. The scan draws its own line lower.
NEAR_SHARE = 0.85
_SHORTEST_RUN = 10  # characters
_NAME = re.compile(r"[^\W\d]\w*")
_NO_TYPES = "return new throw throws else case import extends implements in not and or if while"
_KEYWORDS = {"if", "else", "for", "while", "do", "return", "int", "char", "double", "float", "void"}


def _find_marked_tokens(file: File, span: Span, marks: str, kinds: str) -> list[Token]:
    """Return the tokens of one side of a region whose mark is among the letters of `kinds`."""
    tokens, at = [], span.start
    for kind, length in re.findall(r"(\D)(\d+)", f"{marks}s{span.end}"):
        end = min(at + int(length), span.end)
        tokens += file.between(at, end) if kind in kinds else []
        at = end
    return tokens


def _defines(work: Work, name: str) -> bool:
    """Return whether a name follows a type, stands in a declaration, or is given a value."""
    word = rf"(?!(?:{_NO_TYPES.replace(' ', '|')}) )[^\W\d]\w*"
    typed = rf" (?:{word}|[\]>}}])(?: [*&.])* {name} "
    listed = (
        rf" (?:{word}|>)(?: \*)* \w+ (?:[^;]* )?[,(](?: [*&])* {name} (?:[,;=\[):]|in |\( \w+ \))"
    )
    assigned = rf" {name}(?: , \w+)* = "
    looped = rf" for(?: [\[(])?(?: \w+ ,)* {name}(?: , \w+)*(?: [\])])? in "
    return any(re.search(form, work.bare) for form in (typed, listed, assigned, looped))


def _hide_names(tokens: Sequence[Token]) -> list[str]:
    """Return the tokens' texts, with "x" for every word that is no keyword."""
    return ["x" if _NAME.fullmatch(t.text) and t.text not in _KEYWORDS else t.text for t in tokens]


def _measure_near_share(text: str, work: str) -> float:
    """Return the largest share of a text's characters that a work has in one place."""
    step = max(_SHORTEST_RUN, len(text) // 40)
    offsets = range(0, len(text) - _SHORTEST_RUN + 1, step)
    found = [(work.find(text[at : at + _SHORTEST_RUN]), at) for at in offsets]
    starts = [place - at for place, at in found if place >= 0]
    if 2 * len(starts) < len(found):
        return 0
    best, margin = 0.0, len(text) // 3 + _SHORTEST_RUN
    for start in {start // margin * margin for start in starts}:
        stretch = work[max(start - margin, 0) : start + len(text) + 2 * margin]
        if 2 * sum(text[at : at + _SHORTEST_RUN] in stretch for at in offsets) < len(offsets):
            continue
        blocks = SequenceMatcher(None, text, stretch, autojunk=False).get_matching_blocks()
        best = max(best, sum(b.size for b in blocks if b.size >= _SHORTEST_RUN) / len(text))
    return best


class Auditor:
    def __init__(self, works: Mapping[str, Work], results: Results) -> None:
        self._works, self._results = works, results
        self._holders = cache(self._find_holders)

    def _find_holders(self, text: str, *, is_code: bool) -> set[str]:
        """Return the ids of the works whose code, or whose letters, hold a text."""
        works = self._works.items()
        return {id for id, work in works if text in (work.code if is_code else work.letters)}

    def _list_versions(self, pair: Pair, row: Region | Quirk) -> set[tuple[str, bool]]:
        """Return each side's text of a region or quirk, and whether it is looked for as code."""
        versions = set()
        for id, span in ((pair.a, row.a), (pair.b, row.b)):
            file = self._works[id].files[span.file]
            is_code = isinstance(row, Region) or row.kind in ("number", "dead-code")
            if is_code and not file.is_prose:
                versions.add((file.code(span.start, span.end), True))
            else:
                versions.add((letters(file.text[span.start : span.end]), False))
        return versions

    def _check_rarity(self, pair: Pair, row: Region | Quirk) -> Claim:
        """Check the stated number of others who have a region or quirk."""
        holders = set[str]()
        for text, is_code in self._list_versions(pair, row):
            holders |= self._holders(text, is_code=is_code)
        holders -= {pair.a, pair.b}
        is_true = row.others == len(holders) and holders >= set(row.holders)
        return "rarity", is_true, f"{row.others} others have {row.a}; {len(holders)} do"

    def _check_uniqueness(self, pair: Pair, region: Region) -> Claim:
        """Check that no third work has nearly all of a region that is said to be in no other."""
        for text, is_code in self._list_versions(pair, region):
            for id, work in self._works.items():
                if id in (pair.a, pair.b):
                    continue
                share = _measure_near_share(text, work.code if is_code else work.letters)
                if share >= NEAR_SHARE:
                    return "unique", False, f"no one else has {region.a}; {id} has {share:.0%}"
        return "unique", True, f"no one else has {region.a}"

    def _check_unit_holders(self, pair: Pair, row: Identical) -> Claim:
        """Check the stated number of others who have an identical file, function or work."""
        holders = set[str]()
        for id, span in ((pair.a, row.a), (pair.b, row.b)):
            having = set(self._works)
            for file, start, end in self._locate_unit(id, row, span):
                text = letters(file.text[start:end]) if file.is_prose else file.code(start, end)
                having &= self._holders(text, is_code=not file.is_prose)
            holders |= having
        number = len(holders - {pair.a, pair.b})
        return "holders", row.others == number, f"{number} others have {row}"

    def _locate_unit(
        self, id: str, row: Identical, span: Span | None
    ) -> list[tuple[File, int, int]]:
        """Return the files and the ranges of characters that make one side of an identical unit."""
        files = self._works[id].files
        if span and row.level != "file":
            return [(files[span.file], span.start, span.end)]
        return [(file, 0, len(file.text)) for file in ([files[span.file]] if span else files)]

    def _check_sameness(self, pair: Pair, region: Region) -> Claim:
        """Check that what a region marks as the same is there on both sides."""
        ours, theirs = (
            Counter(
                "".join(
                    t.text
                    for t in _find_marked_tokens(self._works[id].files[span.file], span, marks, "s")
                ).lower()
            )
            for id, span, marks in (
                (pair.a, region.a, region.marks_a),
                (pair.b, region.b, region.marks_b),
            )
        )
        odd = "".join(((ours - theirs) + (theirs - ours)).elements())
        return "same", not re.search(r"\w", odd), f"{region.a} is the same but for {odd[:40]!r}"

    def _check_share(self, id: str, evidence: Evidence) -> Claim:
        """Check the stated share of side a that matches, against the tokens that are marked."""
        files, listings = self._works[id].files, self._results.listings[id]
        own = sum(file.count(file.tokens) for file in files)
        for file, listing in zip(files, listings, strict=True):
            own -= sum(len(file.between(start, end)) for start, end in listing.starter.tolist())
        matched = sum(
            files[r.a.file].count(_find_marked_tokens(files[r.a.file], r.a, r.marks_a, "sc"))
            for r in evidence.regions
        )
        is_near = abs(matched / own - evidence.matched_a) <= SHARE_TOLERANCE
        is_true = is_near and sum(source.share for source in evidence.sources_a) <= 1
        return "share", is_true, f"{evidence.matched_a} of {id} matches; {matched / own:.4f} does"

    def _is_renamed(self, id: str, evidence: Evidence, row: Renaming) -> bool:
        """Return whether side a defines a name, and has it marked changed as often as is said."""
        work = self._works[id]
        marked = sum(
            len(re.findall(rf"\b{re.escape(row.a)}\b", token.text))
            for r in evidence.regions
            for token in _find_marked_tokens(work.files[r.a.file], r.a, r.marks_a, "c")
        )
        return marked >= row.uses and _defines(work, re.escape(row.a))

    def _neighbours(self, id: str, name: str) -> set[tuple[int, str]]:
        """Return the tokens that stand before and after the uses of a name, without names."""
        found = set()
        for file in self._works[id].files:
            for at in (n for n, token in enumerate(file.tokens) if token.text == name):
                found |= set(enumerate(_hide_names(file.tokens[max(at - 1, 0) : at + 2 : 2])))
        return found

    def _check_identity(self, pair: Pair, row: Identical) -> Claim:
        """Check that two units are identical, apart from what the evidence says."""
        sides = []
        for id, span in ((pair.a, row.a), (pair.b, row.b)):
            units = []
            for file, start, end in self._locate_unit(id, row, span):
                tokens = file.between(start, end)
                if row.apart_from == "nothing":
                    units.append(file.text[start:end])
                elif file.is_prose:
                    units.append(letters("".join(token.text for token in tokens)))
                elif tokens:
                    words = (
                        _hide_names(tokens)
                        if row.apart_from == "names"
                        else [t.text for t in tokens]
                    )
                    units.append("".join("".join(words).split()))
            sides.append(sorted(units))
        return "identity", sides[0] == sides[1], f"{row}"

    def _is_unused(self, id: str, span: Span) -> bool:
        """Return whether a statement only gives a value to a name that is used nowhere else."""
        work = self._works[id]
        words = [token.text for token in work.files[span.file].between(span.start, span.end)]
        is_inert = words.count("=") == 1 and {"(", "++", "--"}.isdisjoint(words)
        return is_inert and work.bare.count(f" {words[words.index('=') - 1]} ") == 1

    def claims(self, pair: Pair) -> Iterator[Claim]:
        """Yield each claim of a pair's evidence, with whether the files bear it out."""
        seen = pair.evidence
        assert seen
        turned = seen.turned()
        if not seen.is_brief:
            yield from (self._check_rarity(pair, row) for row in (*seen.regions, *seen.quirks))
            yield from (self._check_unit_holders(pair, row) for row in seen.identical)
        yield from (self._check_uniqueness(pair, row) for row in seen.regions if row.is_unique)
        yield from (self._check_sameness(pair, region) for region in seen.regions)
        yield from (self._check_share(pair.a, seen), self._check_share(pair.b, turned))
        yield from (self._check_identity(pair, row) for row in seen.identical)
        for row, back in zip(seen.renaming, turned.renaming, strict=True):
            is_true = self._is_renamed(pair.a, seen, row) and self._is_renamed(pair.b, turned, back)
            alike = self._neighbours(pair.a, row.a) & self._neighbours(pair.b, row.b)
            yield "renaming", is_true and bool(alike), f"{row}"
        for quirk in (quirk for quirk in seen.quirks if quirk.kind == "dead-code"):
            is_true = self._is_unused(pair.a, quirk.a) and self._is_unused(pair.b, quirk.b)
            yield "unused", is_true, quirk.text
