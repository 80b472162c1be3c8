"""Why a pair is flagged or not, in words. They restate the stored reason, and decide nothing."""

from collections.abc import Iterator

from detector.model.judging import PartScore, Standard
from detector.model.pairs import Pair
from detector.model.results import Results
from detector.report.html.vocabulary import CODE, Vocabulary
from detector.support.wording import count, score, series

_POINTS = (
    "Points are an estimate of rare shared material, in which what many others have counts for"
    " less. They are not a count of {unit}s."
)
_QUOTATIONS = (
    "In a document, what is recognised as a quotation adds nothing to the score or the points,"
    " but it can be highlighted and counted as matching."
)


def _alike(needed: Standard) -> str:
    return f"a score of {score(needed.score)} with {count(needed.rare_tokens, 'point')}"


def _part(own: PartScore, results: Results) -> str:
    part = next(part for part in results.parts if part.name == own.name)
    return (
        f"In {own.name}, among {count(part.answers, 'answer')}, it scores {score(own.score)} with"
        f" {count(own.rare_tokens, 'point')}."
    )


def _why(pair: Pair, results: Results, words: Vocabulary) -> Iterator[str]:
    needed, parts = results.standard, [part for part in pair.parts if part.flagged]
    names = series([part.name for part in parts] or [""])
    if pair.relation in ("partners", "own past work"):
        yield "Such a pair is never flagged."
        return
    match pair.reason:
        case "alike":
            yield (
                f"It is flagged for its score. Here {_alike(needed)} is enough, and it has"
                f" {count(pair.rare_tokens, 'point')}."
            )
        case "form":
            yield (
                "It is flagged for what the two share once names and ways of writing are set aside."
                f" That comes to at least {count(needed.form_tokens, 'point')}, and the mean of"
                f" the score and the smaller {words.work}'s estimated share is at least"
                f" {score(needed.form)}."
            )
        case "same-form":
            yield (
                "It is flagged for what the two share once names and ways of writing are set aside."
                f" That comes to at least {count(needed.rare_tokens, 'point')}, and the smaller"
                f" {words.work}'s estimated share is at least {score(needed.same_form)}."
            )
        case "group":
            yield (
                "It is flagged because it comes within a tenth of a flag, and other flags have"
                " already put both in one group."
            )
        case "passages":
            yield (
                "It is flagged because it shares long passages that few others have. They come to"
                f" at least {count(needed.passage_tokens, 'point')}, which flags at any score."
            )
        case "translated":
            yield (
                "It is flagged as translated: the two are in different languages, and their steps"
                " are far more alike than is typical of such pairs here."
            )
            return
        case "part":
            yield f"It is flagged for {names}. Each part is judged against the answers to it."
        case "parts":
            yield (
                f"It is flagged for {names} together. Each by itself falls short, but reaches"
                " over seven tenths of a flag."
            )
        case _ if pair.flagged:  # 0.1.0 stored no reason
            yield "It is flagged."
            return
        case _ if results.parts:
            yield "It is not flagged, in any part or as a whole."
            return
        case _:
            yield (
                f"It is not flagged. The usual way to a flag here is {_alike(needed)}, and it has"
                f" {count(pair.rare_tokens, 'point')}."
            )
    yield from (_part(part, results) for part in parts)
    yield _POINTS.format(unit=words.unit)


def standing(
    pair: Pair, results: Results, usual: float | None, fellows: int, words: Vocabulary
) -> Iterator[str]:
    """How the pair stands against the class. `fellows` is how many others are in its group."""
    scores = f"The pair scores {score(pair.score)} out of 1."
    if usual is not None:
        scores += f" Here an unflagged work and its closest match typically score {score(usual)}."
    yield scores
    yield from _why(pair, results, words)
    if words is not CODE:  # there is a document, perhaps beside code
        yield _QUOTATIONS
    if fellows and pair.flagged:
        yield (
            f"Both are in a group of {fellows + 2:,} submissions that flags connect. Where others"
            " have a passage too, they may be the rest of that group."
        )
