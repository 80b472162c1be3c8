"""What a page says where a side is not the work that was handed in last."""

from collections.abc import Iterator

from detector.model.drafts import ComparedDraft
from detector.model.pairs import Pair
from detector.model.submissions import Origin
from detector.support.wording import score


def add_draft_label(name: str, draft: ComparedDraft | None) -> str:
    """Return a work's name with which of its versions is meant, unless that is the final one."""
    return f"{name} ({draft.label})" if draft else name


def _describe_draft(name: str, draft: ComparedDraft) -> str:
    """Return the sentences that say what is shown in place of a student's final work."""
    if draft.origin is None:
        return (
            f"For {name}, the match is in files that were handed in, but set aside because they"
            " look like a library or a tool’s output. If they are that, both may have the code"
            " from the same public source."
        )
    if draft.origin is Origin.NAME:
        return (
            f"For {name}, the match is in {draft.label}, not in what was taken to be handed in"
            " last. That both are one student’s is a guess from their names."
        )
    return f"For {name}, the match is in {draft.label}. That is not what was handed in last."


def describe_drafts(pair: Pair, names: tuple[str, str]) -> Iterator[str]:
    """Yield sentences on the drafts that a pair's flag rests on, and on its final versions."""
    for name, draft in zip(names, (pair.draft_a, pair.draft_b), strict=True):
        if draft:
            yield _describe_draft(name, draft)
    if pair.final:
        is_set_aside = any(draft.origin is None for draft in pair.drafts.values())
        rest = "Without those files, the two works" if is_set_aside else "The final versions"
        yield f"{rest} score {score(pair.final.score)}, and are not flagged."
