"""File and folder names for an anonymized report. Students put their own names into them."""

import re
from collections import Counter
from collections.abc import Iterable

from detector.model.results import Entry
from detector.review.masking import Masker

_SEVERAL = 3


def _extension(name: str) -> str:
    """Short and in lower case, as the end of j.Smith is not."""
    found = re.search(r"\.(?:[a-z+]{1,4}|ipynb|scala|swift|R|Rmd)$", name)
    return found[0] if found else ""


class BlindPaths:
    def __init__(self, entries: Iterable[Entry], masker: Masker) -> None:
        holders = {
            (name, entry.group or entry.submission.id)
            for entry in entries
            for files in (entry.submission.files, entry.submission.left_out)
            for file in files
            for name in file.path.split("/")
        }
        self._holders, self._has_name = Counter(name for name, _ in holders), masker.has_name

    def shown(self, path: str, numbers: dict[str, int], code: str = "") -> str:
        """A name stays if several unrelated works use it, or the file's code shows it anyway.

        Any other gets a number, which `numbers` remembers for the rest of the work.
        """
        names = path.split("/")
        for place, name in enumerate(names):
            is_last = place == len(names) - 1
            extension = _extension(name) if is_last else ""
            is_public = self._holders[name] >= _SEVERAL or name in ("", ".")
            is_in_code = is_last and f" {name.removesuffix(extension)}" in code
            if not (is_public or is_in_code) or self._has_name(name):
                extension = "" if self._has_name(extension) else extension
                number = numbers.setdefault(name, len(numbers) + 1)
                names[place] = f"{'file' if is_last else 'folder'}-{number}{extension}"
        return "/".join(names)
