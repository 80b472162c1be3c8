"""Why a pair is flagged or not, in words. They restate the stored figures, and decide nothing."""

from collections.abc import Iterator

from detector.model.judging import Basis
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
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


def name_neighbour(rank: int) -> str:
    """Return the words for a work's match of a rank from 1 to 10, as in "tenth-closest match"."""
    return f"{_ORDINALS.split()[rank - 1]}-closest match"


def _compare_with_neighbours(basis: Basis, results: Results) -> Iterator[str]:
    """Yield sentences on a pair's score, its works' scores with others, and what a flag takes.

    The scores with others are left out if the basis has none.
    """
    figures = f"{score(basis.score)} out of 1, with {count(basis.rare_tokens, 'point')}"
    if basis.part:
        yield f"In {basis.part} the pair scores {figures}."
    else:
        yield f"{'As a whole the' if results.parts else 'The'} pair scores {figures}."
    if basis.neighbour_score:
        where = " there" if basis.part else ""
        yield (
            f"With their {name_neighbour(basis.neighbour_rank)}es{where}, the two score about"
            f" {score(basis.neighbour_score)} on average."
        )
    enough = f", or {count(basis.enough_tokens, 'point')} at any score" * bool(basis.enough_tokens)
    yield (
        f"For these two, a flag takes a score of {score(basis.needed_score)} with"
        f" {count(basis.needed_tokens, 'point')}{enough}."
    )


def _state_flag(pair: Pair) -> str:
    """Return the sentence that says whether a pair is flagged, and for what."""
    parts = series(pair.flagged_parts or [""])
    if not pair.flagged:
        return (
            "It is not flagged, in any part or as a whole." if pair.parts else "It is not flagged."
        )
    if pair.reason == "translated":
        return "It is flagged as a translation: the figures above compare what the programs do."
    if pair.reason == "identical-file":
        return "It is flagged all the same, for an identical file that no other submission has."
    if pair.reason == "part":
        return f"It is flagged for {parts}."
    if parts and pair.basis:
        return f"It is flagged as a whole, and most of what the two share is in {parts}."
    return "It is flagged."


def explain_standing(
    pair: Pair, results: Results, fellows: int, words: Vocabulary
) -> Iterator[str]:
    """Yield the sentences that give a pair's score, and say whether and why it is flagged.

    `fellows` is how many submissions are in its case besides these two.
    """
    if pair.relation in ("partners", "own past work"):
        yield f"The pair scores {score(pair.score)} out of 1. Such a pair is never flagged."
    elif pair.basis:
        yield from _compare_with_neighbours(pair.basis, results)
        yield _state_flag(pair)
        yield _POINTS.format(unit=words.unit)
    else:  # results from before 0.3.0 have no basis
        yield f"The pair scores {score(pair.score)} out of 1."
        yield _state_flag(pair)
    if words is not CODE:  # there is a document, perhaps beside code
        yield _QUOTATIONS
    if fellows and pair.flagged:
        yield (
            f"Both are in a case of {fellows + 2:,} submissions. Where others have a passage too,"
            " they may be the rest of that case."
        )
