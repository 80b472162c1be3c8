"""File and folder names for an anonymized report. Students put their own names into them."""

import re
from collections import Counter
from collections.abc import Iterable

from detector.model.results import Entry
from detector.review.masking import Masker

_SEVERAL = 3


def _find_extension(name: str) -> str:
    """Return a file name's extension, or "" if its end may be something else, as in j.Smith."""
    found = re.search(r"\.(?:[a-z+]{1,4}|ipynb|scala|swift|R|Rmd)$", name)
    return found[0] if found else ""


class BlindPaths:
    """Knows which file and folder names of a class are common enough to be shown."""

    def __init__(self, entries: Iterable[Entry], masker: Masker) -> None:
        holders = {
            (name, masker.circles[entry.submission.id])
            for entry in entries
            for files in (entry.submission.files, entry.submission.left_out)
            for file in files
            for name in file.path.split("/")
        }
        self._holders, self._has_name = Counter(name for name, _ in holders), masker.has_name

    def mask_path(self, path: str, numbers: dict[str, int], code: str = "") -> str:
        """Return a path with "file-1" or the like for each name that may tell whose it is.

        A name stays if several unrelated works use it, or the file's `code` shows it anyway.
        `numbers` remembers the numbers that were given, for the rest of the work.
        """
        names = path.split("/")
        for place, name in enumerate(names):
            is_last = place == len(names) - 1
            extension = _find_extension(name) if is_last else ""
            is_public = self._holders[name] >= _SEVERAL or name in ("", ".")
            is_in_code = is_last and f" {name.removesuffix(extension)}" in code
            if not (is_public or is_in_code) or self._has_name(name):
                extension = "" if self._has_name(extension) else extension
                number = numbers.setdefault(name, len(numbers) + 1)
                names[place] = f"{'file' if is_last else 'folder'}-{number}{extension}"
        return "/".join(names)
