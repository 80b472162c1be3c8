"""Results without names. Every output is made from results, so none has to hide anything itself."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath

import numpy as np

from detector.evidence.signatures_judge import sort_signatures
from detector.evidence.signatures_learnt import choose_header_lines
from detector.evidence.signatures_lines import list_head_lines
from detector.model.cases import Case, SharedText
from detector.model.drafts import SET_ASIDE, ComparedDraft, name_drafts
from detector.model.evidence import Evidence, Listing
from detector.model.pairs import Pair, PairColumns, Pairs
from detector.model.results import Entry, Notice, Results
from detector.model.settings import Settings
from detector.model.signatures import Signature
from detector.model.submissions import LeftOut, Origin
from detector.parse.tokens import Kind
from detector.review.blind_fields import BlindCopier
from detector.review.blind_paths import BlindPaths
from detector.review.blind_timelines import mask_shared_histories, mask_timelines
from detector.review.key_file import Key
from detector.review.known_names import list_related_works
from detector.review.masking import MASK, Masker
from detector.score.cases import number_cases
from detector.score.records import add_case_numbers

_HIDDEN = "(in the key)"
# An entry's name is a student's, and a commit's id can be looked up.
_DRAFT_LABELS = {
    Origin.ATTEMPT: "another attempt",
    Origin.NAME: "another entry",
    Origin.COMMIT: "another commit",
    None: SET_ASIDE,
}
_NOTES_MOVED = "Notes on how the input was read may name people, so they are in the key."


def _make_code_test(listing: Listing) -> Callable[[int], bool]:
    """Return a test of whether a position in a file is in code, and not in a comment or string."""
    kind, stretches = listing.syntax[:, 2], listing.document.stretches
    free = listing.syntax[(kind == Kind.STRING) | (kind == Kind.COMMENT)]

    def is_code(position: int) -> bool:
        """Return whether a position in the file is outside comments, strings and text cells."""
        if stretches is not None and not any(s.start <= position < s.end for s in stretches):
            return False  # such as a notebook's Markdown
        before = np.searchsorted(free[:, 0], position, "right") - 1
        return bool(before < 0 or free[before, 1] <= position)

    return is_code


def _find_names_in_drafts(results: Results) -> dict[str, list[str]]:
    """Return, by id, what may be names in the headers of the drafts that pages show."""
    if not results.draft_listings:
        return {}
    # The final works are there to show which words of a header are everyone's.
    heads = {
        id: list_head_lines(results.entries[id].submission, listings)
        for id, listings in results.listings.items()
    }
    owners = {}
    for pair in results.pairs.whole.values():
        shown = results.select_versions(pair)
        for id, draft in pair.drafts.items():
            key = f"{id}\n{draft.number}"
            owners[key] = id
            heads[key] = list_head_lines(shown.entries[id].submission, shown.listings[id])
    names, headers = defaultdict[str, list[str]](list), choose_header_lines(heads)
    for key, id in owners.items():
        names[id] += [name for line in headers[key] for name in line.names]
    return names


class _Anonymizer:
    """Gives masked values for the fields that blind_fields.py withholds."""

    def __init__(self, results: Results, key: Key) -> None:
        self._results, self._key_id, self._pseudonyms = results, key.id, key.pseudonyms()
        self._copy = BlindCopier(self._pseudonyms).copy
        entries = results.entries
        self._masker = Masker(list(entries.values()), results.cases)
        self._related = list_related_works(results.cases)
        self._places_among_related = defaultdict[str, tuple[int, ...]](tuple)
        for place, members in enumerate(self._related):
            for id in members:
                self._places_among_related[id] += (place,)
        self._names_by_places: dict[tuple[int, ...], set[str]] = {}  # one set serves a whole leak
        self._mask_path = BlindPaths(entries.values(), self._masker).mask_path
        self._part_names = self._masker.map_part_names(results.parts)
        self._names_in_drafts = _find_names_in_drafts(results)
        self._listings = {id: self._mask_listings(id, results) for id in results.listings}
        self._draft_listings: dict[tuple[str, int], tuple[Listing, ...]] = {}
        for pair in results.pairs.whole.values():
            for id, draft in pair.drafts.items():
                if (id, draft.number) not in self._draft_listings and pair.evidence:
                    listings = self._mask_listings(id, results.select_versions(pair))
                    self._draft_listings[id, draft.number] = listings
        self._scores = {(pair.a, pair.b): pair.score for pair in results.pairs.main}
        # Current work comes first in a pair. The old order is the real alphabet's, so it must go.
        self._side_order = {
            id: (bool(entry.submission.term), self._pseudonyms[id]) for id, entry in entries.items()
        }

    def _collect_names(self, ids: Iterable[str]) -> set[str]:
        """Return the names of some works' students, and the parts of those names."""
        works = (self._results.entries[id].submission for id in ids)
        return {name for work in works for name in self._masker.known.find_own_names(work)}

    def _find_close_names(self, id: str) -> set[str]:
        """Return the names of a work's students and of all its cases' members.

        A copy keeps its source's name, so these are masked even in code.
        """
        if not (places := self._places_among_related[id]):
            return self._collect_names([id])
        if places not in self._names_by_places:
            members = {member for place in places for member in self._related[place]}
            self._names_by_places[places] = self._collect_names(members)
        return self._names_by_places[places]

    def _list_signed_names(self, id: str) -> list[str]:
        """Return what may be names in a work's header, whether or not the download has them."""
        names = [name for line in self._results.entries[id].header for name in line.names]
        return names + self._names_in_drafts.get(id, [])

    def _mask_part(self, name: str) -> str:
        """Return a part's name as the report shows it, even if the part itself is not judged."""
        return self._part_names.get(name) or self._masker.mask(name)

    def _mask_listings(self, id: str, results: Results) -> tuple[Listing, ...]:
        """Return the listings that some results have of a work, with the names in them masked."""
        files = zip(results.entries[id].submission.files, results.listings[id], strict=True)
        return tuple(self._mask_listing(id, own, is_prose=file.is_prose) for file, own in files)

    def _mask_listing(self, id: str, listing: Listing, *, is_prose: bool) -> Listing:
        """Return the listing of a work's file with the names in its text masked."""
        text, names = listing.document.text, self._find_close_names(id)
        signed = self._list_signed_names(id)
        if is_prose:
            text = self._masker.mask(text, names, signed=signed)
        else:
            text = self._masker.mask(text, names, _make_code_test(listing), signed)
        return self._copy(listing, document=self._copy(listing.document, text=text))

    def _mask_left_out(self, file: LeftOut, numbers: dict[str, int]) -> LeftOut:
        """Return a left-out file with no name in its path or its reason."""
        reason = re.sub(
            r"^the same as .*", "the same as another file", file.reason, flags=re.DOTALL
        )
        path = self._mask_path(file.path, numbers)
        return self._copy(file, path=path, reason=self._masker.mask(reason))

    def _mask_entry(self, entry: Entry) -> Entry:
        """Return an entry under its pseudonym, with masked paths and without its files' data."""
        work, numbers, pseudonyms = entry.submission, dict[str, int](), self._pseudonyms
        texts = [listing.document.text for listing in self._listings.get(work.id, ())]
        paths = [
            self._mask_path(file.path, numbers, texts[number] if texts else "")
            for number, file in enumerate(work.files)
        ]
        submission = self._copy(
            work,
            files=tuple(
                self._copy(file, path=path, data=b"")
                for file, path in zip(work.files, paths, strict=True)
            ),
            left_out=tuple(self._mask_left_out(file, numbers) for file in work.left_out),
            team=pseudonyms.get(work.team, work.team and pseudonyms[work.id]),
            term=work.term and self._masker.mask(work.term),
        )
        return self._copy(
            entry,
            submission=submission,
            nearest=tuple((pseudonyms[id], score) for id, score in entry.nearest),
            answers=tuple(
                self._copy(answer, part=self._mask_part(answer.part)) for answer in entry.answers
            ),
        )

    def _mask_identifier(self, identifier: str, id: str) -> str:
        """Return a name from a work's code, masked as it is in that work's listing."""
        return self._masker.mask(identifier, self._find_close_names(id), lambda position: True)

    def _mask_draft(self, id: str, draft: ComparedDraft) -> ComparedDraft:
        """Return a draft of a work with no name in its label, its paths or its parts."""
        listings, numbers = self._draft_listings.get((id, draft.number)), dict[str, int]()
        texts = [own.document.text for own in listings] if listings else [""] * len(draft.files)
        return self._copy(
            draft,
            label=_DRAFT_LABELS[draft.origin],
            files=tuple(
                self._copy(file, path=self._mask_path(file.path, numbers, text))
                for file, text in zip(draft.files, texts, strict=True)
            ),
            answers=tuple(self._copy(own, part=self._mask_part(own.part)) for own in draft.answers),
        )

    def _mask_evidence(self, evidence: Evidence, pair: Pair) -> Evidence:
        """Return the evidence on a pair with pseudonyms, and its quotations masked."""
        a, b, quirks = pair.a, pair.b, []
        drafted = pair.draft_a and self._draft_listings[a, pair.draft_a.number]
        for quirk in evidence.quirks:
            file, start, _ = quirk.a
            listing = (drafted or self._listings[a])[file]
            text = listing.document.text[start : start + len(quirk.text)]
            if text.strip(MASK):
                quirks.append(self._copy(quirk, text=text))
        renaming = tuple(
            self._copy(row, a=self._mask_identifier(row.a, a), b=self._mask_identifier(row.b, b))
            for row in evidence.renaming
        )
        return self._copy(evidence, quirks=tuple(quirks), renaming=renaming)

    def _mask_pair(self, pair: Pair) -> Pair:
        """Return a pair under pseudonyms, with its sides in the order of those."""
        a, b = sorted((pair.a, pair.b), key=self._side_order.__getitem__)
        evidence = pair.evidence and self._mask_evidence(pair.evidence, pair)
        drafts = {id: self._mask_draft(id, draft) for id, draft in pair.drafts.items()}
        return self._copy(
            pair,
            a=self._pseudonyms[a],
            b=self._pseudonyms[b],
            first=pair.first and self._pseudonyms[pair.first],
            versions=name_drafts(*((self._pseudonyms[id], drafts.get(id)) for id in (a, b))),
            draft_a=drafts.get(a),
            draft_b=drafts.get(b),
            final=pair.final and self._mask_pair(pair.final),
            evidence=evidence.turned() if evidence and a != pair.a else evidence,
            parts=tuple(self._copy(part, name=self._mask_part(part.name)) for part in pair.parts),
            basis=pair.basis
            and self._copy(pair.basis, part=self._part_names.get(pair.basis.part, "")),
        )

    def _mask_signature(self, signature: Signature) -> Signature:
        """Return a signature under pseudonyms, with the names in its line masked."""
        names = self._collect_names((signature.holder, signature.owner))
        signed = self._list_signed_names(signature.holder)
        return self._copy(signature, text=self._masker.mask(signature.text, names, signed=signed))

    def _mask_shared_text(self, shared: SharedText, holders: Sequence[str]) -> SharedText:
        """Return what a question asks about, with no name in its text or its paths."""
        numbers: dict[str, int] = {}
        signed = [name for id in holders for name in self._list_signed_names(id)]
        return self._copy(
            shared,
            files=tuple(self._mask_path(path, numbers) for path in shared.files),
            text=self._masker.mask(shared.text, self._collect_names(holders[:1]), signed=signed),
        )

    def _mask_links(self, links: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
        """Return a case's links under pseudonyms, best first, and in the order of those if tied."""
        rows = []
        for link in links:
            a, b = sorted(link, key=self._side_order.__getitem__)
            rows.append((-self._scores.get(link, 0), self._pseudonyms[a], self._pseudonyms[b]))
        return tuple((a, b) for _, a, b in sorted(rows))

    def _mask_case(self, case: Case) -> Case:
        """Return a case under pseudonyms, with its quotations masked.

        Its lists are sorted anew, since the real alphabet broke their ties. Only a leak keeps its
        first member, with whom it compares the others.
        """
        pseudonyms = self._pseudonyms
        identical = (
            self._copy(file, holders=tuple(sorted((pseudonyms[id], n) for id, n in file.holders)))
            for file in case.identical
        )
        first = case.members[:1] if case.is_leak else ()
        others = sorted(case.members[len(first) :], key=self._side_order.__getitem__)
        links = self._mask_links(case.links)
        return self._copy(
            case,
            members=tuple(pseudonyms[id] for id in (*first, *others)),
            parts=tuple(map(self._mask_part, case.parts)),
            links=links,
            timelines=mask_timelines(case, links, pseudonyms),
            shared_histories=mask_shared_histories(case, pseudonyms),
            identical=tuple(sorted(identical, key=lambda file: file.holders)),
            signatures=sort_signatures(map(self._mask_signature, case.signatures)),
            shared=case.shared and self._mask_shared_text(case.shared, case.members),
        )

    def _mask_columns(self, columns: PairColumns) -> PairColumns:
        """Return the pairs' columns under pseudonyms, with the sides in the order of those."""
        ordered = sorted(columns.ids, key=self._side_order.__getitem__)
        place_of = {id: place for place, id in enumerate(ordered)}
        places = np.array([place_of[id] for id in columns.ids])
        a, b = places[columns.a], places[columns.b]
        ids = [self._pseudonyms[id] for id in ordered]
        return self._copy(columns, ids=ids, a=np.minimum(a, b), b=np.maximum(a, b))

    def _mask_pairs(self, pairs: Pairs) -> Pairs:
        """Return all the listed pairs under pseudonyms, at the same ranks."""
        return self._copy(
            pairs,
            whole={rank: self._mask_pair(pair) for rank, pair in pairs.whole.items()},
            columns=pairs.columns and self._mask_columns(pairs.columns),
        )

    def _mask_settings(self, settings: Settings) -> Settings:
        """Return settings that say which paths and patterns were given, but not what they were."""

        def hide(values: Sequence[str]) -> tuple[str, ...]:
            """Return one placeholder for any number of paths, or nothing if there are none."""
            return (_HIDDEN,) if values else ()

        return self._copy(
            settings,
            paths=hide(settings.paths),
            starter=hide(settings.starter),
            past=hide(settings.past),
            outside=hide(settings.outside),
            # One for each pattern, so that marks can tell that the selection has changed.
            include=(_HIDDEN,) * len(settings.include),
            exclude=(_HIDDEN,) * len(settings.exclude),
            teams=settings.teams and _HIDDEN,
        )

    def _mask_notices(self, notices: Sequence[Notice]) -> tuple[Notice, ...]:
        """Return the notices that name no one, and one that says where any others have gone."""
        shown = [self._copy(each, text=each.text) for each in notices if each.kind != "input"]
        if len(shown) < len(notices):
            shown.append(Notice("input", _NOTES_MOVED))
        return tuple(shown)

    def mask_results(self) -> Results:
        """Return the whole record, anonymized."""
        real, pseudonyms, mask = self._results, self._pseudonyms, self._masker.mask
        entries = {pseudonyms[id]: self._mask_entry(entry) for id, entry in real.entries.items()}
        # The folder that holds several paths may be anyone's home.
        is_named = [PurePath(path).name.startswith(real.name) for path in real.settings.paths]
        numbers: dict[str, int] = {}
        cases = number_cases(map(self._mask_case, real.cases))  # the real alphabet broke their ties
        return self._copy(
            real,
            name=mask(real.name) if is_named == [True] else "submissions",
            pseudonyms=self._key_id,
            settings=self._mask_settings(real.settings),
            notices=self._mask_notices(real.notices),
            common_code=tuple(
                self._copy(
                    code, file=self._mask_path(code.file, {}), first_line=mask(code.first_line)
                )
                for code in real.common_code
            ),
            entries=add_case_numbers(dict(sorted(entries.items())), cases),
            left_out=tuple(self._mask_left_out(file, numbers) for file in real.left_out),
            pairs=self._mask_pairs(real.pairs),
            parts=tuple(self._copy(part, name=self._mask_part(part.name)) for part in real.parts),
            cases=cases,
            listings={pseudonyms[id]: listings for id, listings in self._listings.items()},
            draft_listings={
                (pseudonyms[id], number): listings
                for (id, number), listings in self._draft_listings.items()
            },
        )


def anonymize(results: Results, key: Key) -> Results:
    """Return the results under the key's pseudonyms, with names masked in every text and path."""
    return _Anonymizer(results, key).mask_results()
