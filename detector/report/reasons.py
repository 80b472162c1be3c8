"""A pair's evidence in words. They say what is alike, never who copied or that anyone did."""

from collections import Counter
from collections.abc import Iterator

from detector.output.wording import count, percent, score, series
from detector.results import Evidence, Pair, Standard

_NEARLY_ALL = 0.9
_APART_FROM = {
    "nothing": "",
    "layout": " apart from comments and layout",
    "names": " apart from names, comments and layout",
}
_APART_FROM_IN_PROSE = {
    "nothing": "",
    "layout": " apart from layout and punctuation",
    "names": " apart from small changes",
}
_DIFFERENCES = {
    "names": "Variables or functions have other names.",
    "literals": "Some numbers or messages differ.",
    "comments": "Some comments differ.",
    "layout": "Spacing and line breaks differ.",
    "look-alikes": "Some characters are invisible, or only look the same.",
    "order": "The same parts come in another order.",
    "files": "The parts are split among files differently.",
    "dead-code": "One side has extra code that does nothing.",
    "loops": "One kind of loop stands for another.",
    "forms": "Some steps are written in another way that does the same.",
}
QUIRKS = {
    "comment": "comment",
    "misspelling": "misspelling",
    "string": "message",
    "number": "number",
    "dead-code": "unused statement",
}
_RELATIONS = {
    "partners": "These two are permitted partners, so they are expected to be alike.",
    "past": "The second work is past work, not a submission to this assignment.",
    "own past work": "The second work is the same student's own past work.",
}


def unit(*, prose: bool) -> str:
    return "word" if prose else "token"


def _whole(evidence: Evidence, *, prose: bool) -> str | None:
    """How the two works differ, if they are the same as a whole."""
    if not evidence.identical or evidence.identical[0].level != "submission":
        return None
    return (_APART_FROM_IN_PROSE if prose else _APART_FROM)[evidence.identical[0].apart_from]


def _unique(evidence: Evidence) -> list[int]:
    return [region.tokens for region in evidence.regions if not region.others]


def one_line(evidence: Evidence, *, prose: bool) -> str:
    """The most telling facts."""
    facts = []
    if (apart := _whole(evidence, prose=prose)) is not None:
        facts.append(f"identical{apart}")
    elif min(evidence.matched_a, evidence.matched_b) >= _NEARLY_ALL:
        facts.append(f"nearly the same {'text' if prose else 'code'} throughout")
    elif evidence.identical:
        level = evidence.identical[0].level
        facts.append(count(sum(s.level == level for s in evidence.identical), f"matching {level}"))
    if unique := sum(_unique(evidence)):
        facts.append(f"{count(unique, unit(prose=prose))} that no one else has")
    elif not facts and evidence.regions:
        facts.append(f"up to {count(evidence.longest, unit(prose=prose))} in a row")
    if evidence.renaming and apart is None:
        facts.append(count(len(evidence.renaming), "different name"))
    if evidence.quirks and apart != "":
        kind = evidence.quirks[0].kind
        facts.append(count(sum(q.kind == kind for q in evidence.quirks), f"rare {QUIRKS[kind]}"))
    line = "; ".join(facts[: 3 if apart is None else 2]) or "no matching passage"
    return line[0].upper() + line[1:]


def likeness(
    pair: Pair, evidence: Evidence, names: tuple[str, str], *, prose: bool
) -> Iterator[str]:
    """What the two have in common."""
    word, regions = unit(prose=prose), evidence.regions
    if pair.relation:
        yield _RELATIONS[pair.relation]
    if not regions:
        yield "No passage of one work matches the other."
        return
    if (apart := _whole(evidence, prose=prose)) is not None:
        yield f"The two works are identical{apart}."
    else:
        yield (
            f"{percent(evidence.matched_a)} of the work of {names[0]} matches"
            f" {percent(evidence.matched_b)} of the work of {names[1]},"
            f" in {count(len(regions), 'passage')}."
        )
        yield from _identical_parts(evidence, prose=prose)
    if unique := _unique(evidence):
        amount = count(sum(unique), word)
        if len(unique) == len(regions):
            yield f"No one else has the matching {'text' if prose else 'code'} ({amount})."
        else:
            verb = "is" if len(unique) == 1 else "are"
            yield f"{len(unique):,} of the passages ({amount}) {verb} in no other submission."
    else:
        longest = max(regions, key=lambda region: region.tokens)
        yield (
            f"The longest passage has {count(longest.tokens, word)}. A typical part of it is also"
            f" in {count(longest.others, 'other submission')}."
        )
    if kinds := Counter(quirk.kind for quirk in evidence.quirks):
        details = series([count(number, QUIRKS[kind]) for kind, number in kinds.items()])
        yield f"They share {details} that few or no others have."


def _identical_parts(evidence: Evidence, *, prose: bool) -> Iterator[str]:
    if not evidence.identical:
        return
    levels = Counter(same.level for same in evidence.identical)
    parts = series([count(number, f"whole {level}") for level, number in levels.items()])
    most = max((same.apart_from for same in evidence.identical), key=list(_APART_FROM).index)
    apart = (_APART_FROM_IN_PROSE if prose else _APART_FROM)[most]
    yield f"{parts} {'is' if len(evidence.identical) == 1 else 'are'} identical{apart}."


def differences(evidence: Evidence) -> list[str]:
    return [_DIFFERENCES[disguise] for disguise in evidence.disguises]


def standing(pair: Pair, standard: Standard, fellows: int, *, prose: bool) -> Iterator[str]:
    """How the pair stands against the class, and what the flag asked of it.

    `fellows` is how many others are in its group.
    """
    word = unit(prose=prose)
    yield (
        f"The pair scores {score(pair.score)} out of 1. In this class, a work and its closest"
        f" unrelated match typically score {score(standard.typical_score)}."
    )
    needed = f"a score of {score(standard.score)} and {count(standard.rare_tokens, word)}"
    has = f"about {count(pair.rare_tokens, word)}"
    if pair.flagged and pair.score >= standard.score and pair.rare_tokens >= standard.rare_tokens:
        yield f"It is flagged. That takes {needed} of rare shared material; it has {has}."
    elif pair.flagged:
        yield (
            f"It is flagged because it shares long passages that few others have. From"
            f" {count(standard.passage_tokens, word)} of those, a pair is flagged at any score."
        )
    elif pair.relation in ("partners", "own past work"):
        yield "Such a pair is never flagged."
    else:
        yield (
            f"It is not flagged. That takes {needed} of rare shared material (it has {has}),"
            f" or {count(standard.passage_tokens, word)} in long, rare passages."
        )
    if fellows:
        yield (
            f"Both are in a group of {fellows + 2:,} similar submissions. Where others have a"
            " passage too, they may be the rest of that group."
        )
