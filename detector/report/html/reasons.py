"""A pair's evidence in words. They say what is alike, never who copied or that anyone did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from detector.model.evidence import CHANGED, Evidence
from detector.model.results import Pair
from detector.model.submissions import Submission
from detector.report.html.page_tables import CounterpartRow
from detector.report.html.vocabulary import PROSE, Vocabulary
from detector.support.wording import count, percent, rarity, series

_NEARLY_ALL = 0.9
_MOST_NAMED = 5
_RELATIONS = {
    "partners": "These two are permitted partners, so they are expected to be alike.",
    "past": "The second work is past work, not a submission to this assignment.",
    "outside": "The second work was given as outside work. It is no student's submission.",
    "own past work": "The second work is the same student's own past work.",
}


def _whole(evidence: Evidence, words: Vocabulary) -> str | None:
    """How the two works differ, if they are the same as a whole."""
    if not evidence.identical or evidence.identical[0].level != "submission":
        return None
    return words.apart_from[evidence.identical[0].apart_from]


def _unique(evidence: Evidence) -> list[int]:
    return [region.tokens for region in evidence.regions if not region.spread]


def _identical_counts(evidence: Evidence, words: Vocabulary, adjective: str) -> list[str]:
    levels = Counter(words.noun(same.level) for same in evidence.identical)
    return [count(number, f"{adjective} {level}") for level, number in levels.items()]


def one_line(evidence: Evidence, main_file: str, words: Vocabulary) -> str:
    """The most telling facts."""
    facts = []
    if (apart := _whole(evidence, words)) is not None:
        facts.append(f"identical {words.work}{apart}" if words.prose else f"identical{apart}")
    elif words.prose and evidence.identical:
        facts += _identical_counts(evidence, words, "identical")
    elif min(evidence.matched_a, evidence.matched_b) >= _NEARLY_ALL:
        facts.append(f"nearly the same {words.material} throughout")
    elif evidence.identical:
        facts.append(_identical_counts(evidence, words, "matching")[0])
    if main_file and apart is None:
        facts.append(f"mostly in {main_file}")
    if unique := sum(_unique(evidence)):
        facts.append(f"{count(unique, words.unit)} that no one else has")
    elif not facts and evidence.regions:
        facts.append(f"longest passage {count(evidence.longest, words.unit)}")
    if evidence.renaming and apart is None:
        facts.append(count(len(evidence.renaming), "different name"))
    if evidence.quirks and apart != "":
        kind = evidence.quirks[0].kind
        alike = sum(quirk.kind == kind for quirk in evidence.quirks)
        facts.append(count(alike, f"rare {words.noun(kind)}"))
    line = "; ".join(facts[: 3 if apart is None else 2]) or "no matching passage"
    return line[0].upper() + line[1:]


def circumstances(pair: Pair, a: Submission, b: Submission) -> Iterator[str]:
    if pair.relation:
        yield _RELATIONS[pair.relation]
    if pair.reason == "translated":
        ours, theirs = (
            series(sorted({f.language for f in work.files if not f.is_prose})) for work in (a, b)
        )
        yield (
            f"One work is in {ours} and the other in {theirs}. They were compared as translations,"
            " so the highlighted passages may show only a part of what is alike."
        )


def limits(evidence: Evidence, a: Submission, b: Submission) -> Iterator[str]:
    """What "identical" does not cover."""
    if not evidence.identical:
        return
    if any(file.path.lower().endswith(".ipynb") for file in a.files + b.files):
        yield "A notebook's Markdown counts as comments, and its outputs are not compared."
    if evidence.identical[0].level == "submission" and (a.left_out or b.left_out):
        yield "That is of the compared files; others were handed in too."


def likeness(
    evidence: Evidence,
    names: tuple[str, str],
    main_file: str,
    table: Sequence[CounterpartRow],
    words: Vocabulary,
) -> Iterator[str]:
    """What the two have in common."""
    word, regions = words.unit, evidence.regions
    if not regions:
        yield f"No matching passage was found in the two {words.work}s."
        return
    if (apart := _whole(evidence, words)) is not None:
        yield f"The two {words.work}s are identical{apart}."
    else:
        yield (
            f"{percent(evidence.matched_a)} of the work of {names[0]} matches"
            f" {percent(evidence.matched_b)} of the work of {names[1]},"
            f" in {count(len(regions), 'passage')}."
        )
        if any(CHANGED in region.marks_a + region.marks_b for region in regions):
            yield "That includes places where a name, a value or the wording is changed."
        if main_file:
            yield f"Most of the match is in one file, {main_file}."
        yield from _identical_parts(evidence, table, words)
    if unique := _unique(evidence):
        amount = count(sum(unique), word)
        if len(unique) == len(regions):
            yield f"No one else has the matching {words.material} ({amount})."
        else:
            verb = "is" if len(unique) == 1 else "are"
            yield f"{len(unique):,} of the passages ({amount}) {verb} in no other submission."
    else:
        longest = max(regions, key=lambda region: region.tokens)
        who = rarity(longest.others, longest.similar)
        yield f"The longest passage has {count(longest.tokens, word)} ({who})."
    if kinds := Counter(quirk.kind for quirk in evidence.quirks):
        details = series([count(number, words.noun(kind)) for kind, number in kinds.items()])
        most = max(quirk.others for quirk in evidence.quirks)
        who = f"at most {count(most, 'other')} {'has' if most == 1 else 'have'}"
        yield f"They share {details} that {who if most else 'no one else has'}."


def _identical_parts(
    evidence: Evidence, table: Sequence[CounterpartRow], words: Vocabulary
) -> Iterator[str]:
    for level in dict.fromkeys(same.level for same in evidence.identical):
        units = [same.apart_from for same in evidence.identical if same.level == level]
        phrases = (PROSE if level in ("paragraph", "sentence") else words).apart_from
        apart = phrases[max(units, key=list(phrases).index)]
        names = [row.a for row in table if row.identical and row.level == level][:_MOST_NAMED]
        among = "" if len(names) == len(units) else "among them "
        which = f" ({among}{series(names)})" if names else ""
        amount = count(len(units), f"identical {words.noun(level)}")
        yield f"They have {amount}{which}{apart and ','}{apart}."


def differences(evidence: Evidence, words: Vocabulary) -> list[str]:
    return [words.differences[kind] for kind in evidence.disguises if kind in words.differences]
