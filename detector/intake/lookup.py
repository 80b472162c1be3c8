"""Finding a submission by what an instructor would call it."""

import re
from collections.abc import Iterable, Sequence

from detector.intake.names import fold, name_spellings, without_extension
from detector.model.submissions import Submission


class Lookup:
    """The submissions that a word in a teams file can mean."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self._ids = {submission.id for submission in submissions}
        self._by_sign: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        for submission in submissions:
            stem = without_extension(submission.id)
            signs, names = [submission.id, stem], [submission.name, stem]
            for person in submission.people:
                signs += [person.number, person.email, person.login]
                names.append(person.name)
            for sign in filter(None, signs):
                self._by_sign.setdefault(fold(sign), set()).add(submission.id)
            for name in set().union(*map(name_spellings, names)):
                self._by_name.setdefault(name, set()).add(submission.id)

    def find(self, cell: str) -> set[str]:
        if cell in self._ids:
            return {cell}
        if found := self._by_sign.get(fold(cell)):
            return found
        names = set() if cell[:1].isdigit() else name_spellings(cell)
        return set().union(*(self._by_name.get(name, ()) for name in names))

    def names_in(self, cells: Iterable[str]) -> list[str]:
        """The cells that are not empty, with those that list several people split up."""
        return [name for cell in cells if cell for name in self._split(cell) if name]

    def _split(self, cell: str) -> list[str]:
        if self.find(cell):
            return [cell]
        listed = re.split(r"[,;&+、，\n]| and ", cell)
        if any(map(self.find, listed)):
            return [name.strip() for name in listed]
        return cell.split() if all(map(self.find, cell.split())) else [cell]
