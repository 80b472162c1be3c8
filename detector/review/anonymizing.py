"""Results without names. Every output is made from results, so none has to hide anything itself."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np
from msgspec.structs import replace as changed

from detector.model.evidence import Evidence, Listing
from detector.model.judging import GivenFile
from detector.model.pairs import Pairs
from detector.model.results import COMPARED, Entry, Notice, Results
from detector.model.settings import Settings
from detector.model.submissions import LeftOut, Submission
from detector.parse.stream import Kind
from detector.review.blind_paths import BlindPaths
from detector.review.masking import MASK, Masker

_HIDDEN = "(in the key)"
_NOTES_MOVED = "Notes on how the input was read may name people, so they are in the key."


def _in_code(listing: Listing) -> Callable[[int], bool]:
    kind, stretches = listing.syntax[:, 2], listing.document.stretches
    free = listing.syntax[(kind == Kind.STRING) | (kind == Kind.COMMENT)]

    def is_code(position: int) -> bool:
        if stretches is not None and not any(s.start <= position < s.end for s in stretches):
            return False  # such as a notebook's Markdown
        before = np.searchsorted(free[:, 0], position, "right") - 1
        return bool(before < 0 or free[before, 1] <= position)

    return is_code


class Anonymizer:
    def __init__(self, results: Results, pseudonyms: Mapping[str, str]) -> None:
        self._results, self._pseudonyms = results, pseudonyms
        entries = results.entries
        self._masker = Masker(list(entries.values()))
        # A copy keeps its source's name, so a work is searched closely for its whole group's.
        self._close: dict[int | str, set[str]] = {}
        for id, entry in entries.items():
            if id in results.listings:
                terms = self._masker.known.close_to(entry.submission)
                self._close.setdefault(entry.group or id, set()).update(terms)
        self._path = BlindPaths(entries.values(), self._masker).shown
        self._parts = {
            part.name: f"part-{number}" if self._masker.has_name(part.name) else part.name
            for number, part in enumerate(results.parts, 1)
        }
        self._listings = {
            id: tuple(self._listing(id, *file) for file in enumerate(listings))
            for id, listings in results.listings.items()
        }

    def _close_to(self, id: str) -> set[str]:
        return self._close.get(self._results.entries[id].group or id, set())

    def _listing(self, id: str, number: int, listing: Listing) -> Listing:
        text, close = listing.document.text, self._close_to(id)
        if self._results.entries[id].submission.files[number].is_prose:
            text = self._masker.mask(text, close)
        else:
            text = self._masker.mask(text, close, _in_code(listing))
        return replace(listing, document=replace(listing.document, text=text))

    def _left_out(self, file: LeftOut, numbers: dict[str, int]) -> LeftOut:
        reason = re.sub(
            r"^the same as .*", "the same as another file", file.reason, flags=re.DOTALL
        )
        return replace(file, path=self._path(file.path, numbers), reason=self._masker.mask(reason))

    def _entry(self, entry: Entry) -> Entry:
        work, numbers, names = entry.submission, dict[str, int](), self._pseudonyms
        codes = [listing.document.text for listing in self._listings.get(work.id, ())]
        files = tuple(
            replace(file, path=self._path(file.path, numbers, codes[number] if codes else ""))
            for number, file in enumerate(work.files)
        )
        left_out = tuple(self._left_out(file, numbers) for file in work.left_out)
        status = entry.status
        if status != COMPARED:
            for real, shown in zip(work.left_out, left_out, strict=True):
                status = status.replace(f"{real.path}: ", f"{shown.path}: ")
                status = status.replace(real.reason, shown.reason)
            status = self._masker.mask(status)
        # Built anew, so that a field added to Submission is hidden until someone lists it here.
        submission = Submission(
            names[work.id],
            files,
            left_out,
            handed_in=work.handed_in,
            team=names.get(work.team, work.team and names[work.id]),
            term=work.term and self._masker.mask(work.term),
            is_outside=work.is_outside,
        )
        nearest = tuple((names[id], score) for id, score in entry.nearest)
        answers = tuple(changed(answer, part=self._parts[answer.part]) for answer in entry.answers)
        return Entry(submission, status, entry.tokens, entry.group, nearest, answers)

    def _evidence(self, evidence: Evidence, a: str, b: str) -> Evidence:
        def name(text: str, id: str) -> str:
            return self._masker.mask(text, self._close_to(id), lambda position: True)

        quirks = []
        for quirk in evidence.quirks:
            file, start, _ = quirk.a
            text = self._listings[a][file].document.text[start : start + len(quirk.text)]
            if text.strip(MASK):
                quirks.append(changed(quirk, text=text))
        renaming = (changed(row, a=name(row.a, a), b=name(row.b, b)) for row in evidence.renaming)
        masked = replace(evidence, quirks=tuple(quirks), renaming=tuple(renaming))
        return masked.under(self._pseudonyms)

    def _pairs(self, pairs: Pairs) -> Pairs:
        """Sides are put in the order of their pseudonyms; the old order is the alphabet's."""
        ids = [self._pseudonyms[id] for id in pairs.ids]
        is_past = [bool(self._results.entries[id].submission.term) for id in pairs.ids]
        place = np.argsort(sorted(range(len(ids)), key=lambda n: (is_past[n], ids[n])))
        turn = place[pairs.a] > place[pairs.b]
        evidence = {}
        for rank, seen in pairs.evidence.items():
            masked = self._evidence(seen, pairs.ids[pairs.a[rank]], pairs.ids[pairs.b[rank]])
            evidence[rank] = masked.turned() if turn[rank] else masked
        a, b = np.where(turn, pairs.b, pairs.a), np.where(turn, pairs.a, pairs.b)
        parts = {
            rank: tuple(changed(part, name=self._parts[part.name]) for part in scores)
            for rank, scores in pairs.parts.items()
        }
        return replace(pairs, ids=ids, a=a, b=b, parts=parts, evidence=evidence)

    def _settings(self, settings: Settings) -> Settings:
        def hidden(values: Sequence[str]) -> tuple[str, ...]:
            return (_HIDDEN,) if values else ()

        return Settings(
            hidden(settings.paths),
            hidden(settings.starter),
            hidden(settings.past),
            settings.language,
            # One for each pattern, so that marks can tell that the selection has changed.
            hidden(settings.include) * len(settings.include),
            hidden(settings.exclude) * len(settings.exclude),
            settings.teams and _HIDDEN,
            settings.sensitivity,
            settings.all_pairs,
            hidden(settings.outside),
        )

    def results(self) -> Results:
        real, names, mask = self._results, self._pseudonyms, self._masker.mask
        entries = {names[id]: self._entry(entry) for id, entry in real.entries.items()}
        notices = [notice for notice in real.notices if notice.kind != "input"]
        if len(notices) < len(real.notices):
            notices.append(Notice("input", _NOTES_MOVED))
        # The folder that holds several paths may be anyone's home.
        is_named = [PurePath(path).name.startswith(real.name) for path in real.settings.paths]
        numbers: dict[str, int] = {}
        return replace(
            real,
            name=mask(real.name) if is_named == [True] else "submissions",
            settings=self._settings(real.settings),
            entries=dict(sorted(entries.items())),
            left_out=tuple(self._left_out(file, numbers) for file in real.left_out),
            pairs=self._pairs(real.pairs),
            groups=tuple(
                replace(group, members=tuple(sorted(names[id] for id in group.members)))
                for group in real.groups
            ),
            notices=tuple(notices),
            common_code=tuple(
                replace(code, file=self._path(code.file, {}), first_line=mask(code.first_line))
                for code in real.common_code
            ),
            listings={names[id]: listings for id, listings in self._listings.items()},
            parts=tuple(replace(part, name=self._parts[part.name]) for part in real.parts),
            given=tuple(
                GivenFile(
                    mask(file.name), file.kind, tuple(sorted(names[id] for id in file.holders))
                )
                for file in real.given
            ),
        )

    def note(self, text: str, about: Sequence[str]) -> str:
        """What a reviewer wrote about some pseudonyms."""
        works = (entry.submission for entry in self._results.entries.values() if text)
        marked = (work for work in works if self._pseudonyms[work.id] in about)
        return self._masker.mask(text, set().union(*map(self._masker.known.close_to, marked)))
