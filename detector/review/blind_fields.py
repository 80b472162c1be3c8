"""What anonymizing lets through, field by field. A field that is not listed here is hidden."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from detector.model.cases import Case, IdenticalFile, SharedText
from detector.model.drafts import ComparedDraft, DraftFile
from detector.model.evidence import (
    CommonCode,
    Counterpart,
    Evidence,
    Identical,
    Listing,
    Quirk,
    Region,
    Renaming,
    Source,
    Span,
)
from detector.model.judging import Answer, Basis, Notice, Part, PartScore, Standard
from detector.model.pairs import Pair, PairColumns, Pairs
from detector.model.results import Entry, Results
from detector.model.settings import Settings
from detector.model.signatures import Signature
from detector.model.submissions import Document, LeftOut, SourceFile, Stretch, Submission
from detector.model.timeline import Arrival, SharedHistory, Timeline

Record = TypeVar("Record")


class FieldRules(NamedTuple):
    """The fields of one class, by what anonymizing does with them. Spaces part the names."""

    kept: str = ""  # they name no one; a record among them is copied by its own rules
    ids: str = ""  # an id, or a set of ids, for which pseudonyms are put
    withheld: str = ""  # they may name someone: anonymizing.py masks them, or else they are lost


FIELD_RULES: dict[type, FieldRules] = {
    Results: FieldRules(
        kept="layout standard",
        withheld="name pseudonyms settings notices common_code entries left_out cases pairs parts"
        " outcomes changes listings draft_listings folder",
    ),
    Settings: FieldRules(
        kept="language sensitivity all_pairs",
        withheld="paths starter past include exclude teams outside past_labels further",
    ),
    Standard: FieldRules(kept="score rare_tokens neighbour_rank neighbour_score"),
    Basis: FieldRules(
        kept="score rare_tokens neighbour_rank neighbour_score needed_score needed_tokens"
        " enough_tokens",
        withheld="part",
    ),
    Notice: FieldRules(kept="kind", withheld="text"),
    CommonCode: FieldRules(kept="lines holders", withheld="file first_line"),
    Case: FieldRules(
        kept="number kind score lead facts decision",
        withheld="members parts links identical signatures shared timelines shared_histories",
    ),
    Timeline: FieldRules(ids="first", withheld="link arrivals"),
    Arrival: FieldRules(
        kept="growth place percents origin time", ids="id", withheld="label author"
    ),
    SharedHistory: FieldRules(kept="commits", ids="holders", withheld="label author"),
    IdenticalFile: FieldRules(kept="others", withheld="holders"),
    Signature: FieldRules(
        kept="file line is_signed is_learnt", ids="holder owner", withheld="text"
    ),
    SharedText: FieldRules(kept="lines sketch", withheld="files text"),
    Part: FieldRules(kept="is_prose answers standard", withheld="name"),
    Entry: FieldRules(
        kept="status tokens group hashes starter_spans",
        withheld="submission nearest answers header",
    ),
    Submission: FieldRules(
        kept="handed_in is_outside",
        ids="id",
        withheld="files left_out name people team term student versions set_aside",
    ),
    SourceFile: FieldRules(kept="language", withheld="path data"),
    LeftOut: FieldRules(kept="may_be_work", withheld="path reason"),
    Answer: FieldRules(kept="span", withheld="part"),
    Listing: FieldRules(kept="syntax starter", withheld="document"),
    Document: FieldRules(kept="cells stretches", withheld="text headings"),
    Stretch: FieldRules(kept="start end language"),
    Pairs: FieldRules(kept="main_ranks", withheld="whole columns"),
    PairColumns: FieldRules(
        kept="score jaccard rare_tokens relation reason strength", withheld="ids a b"
    ),
    Pair: FieldRules(
        kept="score flagged jaccard rare_tokens relation reason strength decision evidence_failure"
        " lead",
        withheld="a b evidence parts basis versions first draft_a draft_b final",
    ),
    ComparedDraft: FieldRules(kept="number origin time", withheld="label files answers"),
    DraftFile: FieldRules(kept="language sha256", withheld="path"),
    PartScore: FieldRules(kept="score rare_tokens flagged", withheld="name"),
    Evidence: FieldRules(
        kept="regions matched_a matched_b longest identical disguises counterparts sources_a"
        " sources_b is_brief",
        withheld="renaming quirks",
    ),
    Region: FieldRules(
        kept="a b tokens others similar near marks_a marks_b anchors", ids="holders"
    ),
    Span: FieldRules(kept="file start end"),
    Identical: FieldRules(kept="level apart_from a b others"),
    Counterpart: FieldRules(kept="level a b share_a share_b apart_from"),
    Renaming: FieldRules(kept="uses", withheld="a b"),
    Quirk: FieldRules(kept="kind a b others similar near", ids="holders", withheld="text"),
    Source: FieldRules(kept="share", ids="id"),
}


class BlindCopier:
    """Copies records by FIELD_RULES, with the given pseudonyms for their ids."""

    def __init__(self, pseudonyms: Mapping[str, str]) -> None:
        self._pseudonyms = pseudonyms

    def copy(self, record: Record, /, **masked: object) -> Record:
        """Return a record built anew from its kept fields, pseudonyms and the `masked` values."""
        rules = FIELD_RULES[type(record)]
        kept = {name: self._copy_kept(getattr(record, name)) for name in rules.kept.split()}
        ids = {name: self._replace_ids(getattr(record, name)) for name in rules.ids.split()}
        return type(record)(**kept, **ids, **masked)

    def _copy_kept(self, value: Any) -> Any:
        """Return a kept field's value, with each record in it copied by that record's rules."""
        if type(value) in FIELD_RULES:
            return self.copy(value)
        if isinstance(value, tuple):
            return tuple(self._copy_kept(item) for item in value)
        return value

    def _replace_ids(self, ids: str | tuple[str, ...]) -> str | tuple[str, ...]:
        """Return an id's pseudonym, or several ids' pseudonyms, sorted to hide the real order."""
        if isinstance(ids, str):
            return ids and self._pseudonyms[ids]
        return tuple(sorted(self._pseudonyms[id] for id in ids))
