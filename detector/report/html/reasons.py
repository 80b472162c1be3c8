"""A pair's evidence in words. They say what is alike, never who copied or that anyone did."""

from collections import Counter
from collections.abc import Iterator, Sequence

from detector.model.evidence import CHANGED, Evidence, Identical
from detector.model.results import Pair
from detector.model.submissions import Submission
from detector.report.html.page_tables import CounterpartRow
from detector.report.html.vocabulary import PROSE, Vocabulary
from detector.support.wording import count, describe_holders, describe_unit_holders, percent, series

_NEARLY_ALL = 0.9
_MOST_NAMED = 5
_RELATIONS = {
    "partners": "These two are permitted partners, so they are expected to be alike.",
    "past": "The second work is past work, not a submission to this assignment.",
    "outside": "The second work was given as outside work. It is no student's submission.",
    "own past work": "The second work is the same student's own past work.",
}


def _describe_whole_identity(evidence: Evidence, words: Vocabulary) -> str | None:
    """Return a phrase such as " apart from comments and layout" for two identical works.

    It is "" if they differ in nothing, and None if the whole works are not identical.
    """
    if not evidence.identical or evidence.identical[0].level != "submission":
        return None
    return words.apart_from[evidence.identical[0].apart_from]


def _list_unique_sizes(evidence: Evidence) -> list[int]:
    """Return the size in tokens of each passage of which no third work has most."""
    return [region.tokens for region in evidence.regions if region.is_unique]


def _count_identical_units(evidence: Evidence, words: Vocabulary, adjective: str) -> list[str]:
    """Return a phrase such as "3 identical functions" for each level that has identical units."""
    levels = Counter(words.noun(same.level) for same in evidence.identical)
    return [count(number, f"{adjective} {level}") for level, number in levels.items()]


def summarize_evidence(evidence: Evidence, main_file: str, words: Vocabulary) -> str:
    """Return up to three of a pair's most telling facts, as one line.

    `main_file` is the file that holds most of the match, or "". The pair's page states every figure
    of the line.
    """
    if not evidence.regions:
        return "No long matching passage" if evidence.is_brief else "No matching passage"
    facts = []
    if (apart := _describe_whole_identity(evidence, words)) is not None:
        facts.append(f"identical {words.work}{apart}" if words.prose else f"identical{apart}")
    elif words.prose and evidence.identical:
        facts += _count_identical_units(evidence, words, "identical")
    elif min(evidence.matched_a, evidence.matched_b) >= _NEARLY_ALL:
        facts.append(f"nearly the same {words.material} throughout")
    elif evidence.identical:
        facts.append(_count_identical_units(evidence, words, "matching")[0])
    if main_file and apart is None:
        facts.append(f"mostly in {main_file}")
    if unique := sum(_list_unique_sizes(evidence)):
        facts.append(f"{count(unique, words.unit)} that no one else has")
    elif not facts:
        facts.append(f"longest passage {count(evidence.longest, words.unit)}")
    if evidence.renaming and apart is None:
        facts.append(count(len(evidence.renaming), "different name"))
    if evidence.quirks and apart != "":
        kind = evidence.quirks[0].kind
        alike = sum(quirk.kind == kind for quirk in evidence.quirks)
        facts.append(count(alike, f"rare {words.noun(kind)}"))
    line = "; ".join(facts[: 3 if apart is None else 2])
    return line[0].upper() + line[1:]


def describe_circumstances(pair: Pair, a: Submission, b: Submission) -> Iterator[str]:
    """Yield a sentence on a pair's relation, if it has one, and one if it is a translation.

    A relation is that of partners, or that the second work is past or outside work.
    """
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


def describe_limits(evidence: Evidence, a: Submission, b: Submission) -> Iterator[str]:
    """Yield sentences on what a brief look leaves out, and on what "identical" does not cover."""
    if evidence.is_brief:
        yield (
            "This pair got only a brief look. Short or reworded matches were not sought, so more"
            " may match than is shown. Who else has each passage was not counted. A case file"
            " examines the pair in full."
        )
    if not evidence.identical:
        return
    if any(file.path.lower().endswith(".ipynb") for file in a.files + b.files):
        yield "A notebook's Markdown counts as comments, and its outputs are not compared."
    if evidence.identical[0].level == "submission" and (a.left_out or b.left_out):
        yield "Only the compared files are identical; others were handed in too."


def describe_likeness(
    evidence: Evidence,
    names: tuple[str, str],
    main_file: str,
    table: Sequence[CounterpartRow],
    words: Vocabulary,
) -> Iterator[str]:
    """Yield the sentences that say how much two works have in common, and who else has it.

    `names` are what to call the two sides, and `main_file` is the file that holds most of the
    match, or "". Identical files and functions take their names from `table`.
    """
    regions = evidence.regions
    if not regions:
        passage = "long matching passage" if evidence.is_brief else "matching passage"
        yield f"No {passage} was found in the two {words.work}s."
        return
    if (apart := _describe_whole_identity(evidence, words)) is not None:
        holders = describe_unit_holders(evidence.identical[0].others)
        yield f"The two {words.work}s are identical{apart}{holders and '; '}{holders}."
    else:
        yield (
            f"{percent(evidence.matched_a)} of the work of {names[0]} matches"
            f" {percent(evidence.matched_b)} of the work of {names[1]},"
            f" in {count(len(regions), 'passage')}."
        )
        if any(CHANGED in region.marks_a + region.marks_b for region in regions):
            yield "That includes places where a name, a value or the wording is changed."
        if evidence.renaming:
            yield f"The two have {count(len(evidence.renaming), 'different name')} in like places."
        if main_file:
            yield f"Most of the match is in one file, {main_file}."
        yield from _describe_identical_units(evidence, table, words)
    yield _describe_rarity(evidence, words)
    if kinds := Counter(quirk.kind for quirk in evidence.quirks):
        details = series([count(number, words.noun(kind)) for kind, number in kinds.items()])
        most = max(quirk.spread for quirk in evidence.quirks)
        who = f"at most {count(most, 'other')} {'has' if most == 1 else 'have'}"
        yield f"They share {details} that {who if most else 'no one else has'}."


def _describe_rarity(evidence: Evidence, words: Vocabulary) -> str:
    """Return a sentence on the passages that no one else has, or else on the longest passage."""
    if unique := _list_unique_sizes(evidence):
        amount = count(sum(unique), words.unit)
        if len(unique) == len(evidence.regions):
            return f"No one else has the matching {words.material} ({amount})."
        verb = "is" if len(unique) == 1 else "are"
        return f"{len(unique):,} of the passages ({amount}) {verb} in no other submission."
    longest = max(evidence.regions, key=lambda region: region.tokens)
    who = describe_holders(longest.others, longest.near, longest.similar)
    return f"The longest passage has {count(longest.tokens, words.unit)}{who and f' ({who})'}."


def _describe_identical_units(
    evidence: Evidence, table: Sequence[CounterpartRow], words: Vocabulary
) -> Iterator[str]:
    """Yield a sentence on the identical units of each level, and on how many others have them."""
    for level in dict.fromkeys(same.level for same in evidence.identical):
        units = [same for same in evidence.identical if same.level == level]
        phrases = (PROSE if level in ("paragraph", "sentence") else words).apart_from
        apart = phrases[max((unit.apart_from for unit in units), key=list(phrases).index)]
        names = [row.a for row in table if row.identical and row.level == level][:_MOST_NAMED]
        among = "" if len(names) == len(units) else "among them "
        which = f" ({among}{series(names)})" if names else ""
        amount = count(len(units), f"identical {words.noun(level)}")
        holders = _describe_holders_of_units(units)
        yield f"They have {amount}{which}{apart and ','}{apart}{holders and '; '}{holders}."


def _describe_holders_of_units(units: Sequence[Identical]) -> str:
    """Return a phrase on how many others have some identical units; "" if no one is known to."""
    held = sorted(unit.others for unit in units if unit.others > 0)
    if len(units) == 1 or not held:
        return describe_unit_holders(units[0].others)
    others = count(held[-1], "other")
    if held[0] < held[-1]:
        others = f"{held[0]:,} to {others}"
    which = "each" if len(held) == len(units) else f"{len(held):,}"
    verb = "are" if 1 < len(held) < len(units) else "is"
    return f"{which} of them {verb} also in the work of {others}"


def describe_differences(evidence: Evidence, words: Vocabulary) -> list[str]:
    """Return a sentence for each kind of difference between the two sides' matching passages."""
    return [words.differences[kind] for kind in evidence.disguises if kind in words.differences]
