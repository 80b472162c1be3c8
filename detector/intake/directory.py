"""Finding a submission by what an instructor would call it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from detector.submissions import Submission


class Directory:
    """The submissions that a word in a teams file can mean."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self._ids = {submission.id for submission in submissions}
        self._by_sign: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        for submission in submissions:
            stem = re.sub(r"(?:\.tar)?\.\w{1,5}$", "", submission.id)
            signs, names = [submission.id, stem], [submission.name, stem]
            for person in submission.people:
                signs += [person.number, person.email, person.login]
                names.append(person.name)
            for sign in filter(None, signs):
                self._by_sign.setdefault(fold(sign), set()).add(submission.id)
            for name in filter(None, ("".join(_words(name)) for name in names)):
                self._by_name.setdefault(name, set()).add(submission.id)

    def find(self, cell: str) -> set[str]:
        if cell in self._ids:
            return {cell}
        if found := self._by_sign.get(fold(cell)):
            return found
        words = _words(cell[:200])
        if any(character.isdigit() for character in cell):
            return self._by_name.get("".join(words), set()) if not cell[0].isdigit() else set()
        # "Given Family", "Family, Given" and Canvas's "familygiven" are one name.
        orders = ("".join(words[cut:] + words[:cut]) for cut in range(len(words)))
        return set().union(*(self._by_name.get(order, ()) for order in orders))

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


def fold(text: str) -> str:
    """Without what a spreadsheet changes: case, the form of accents, a number's zeros."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = re.fullmatch(r"'?0*(\d+)(?:\.0+)?", text)
    return number[1] if number else text


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))
