"""Expand `#define NAME BODY`, but only where a compiler certainly would.

Anything less certain would let a few lines that have no effect rewrite a whole work.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, compress, count

from detector.parse.characters import Edit, MappedText

_LONGEST_BODY = 80  # characters; it bounds how much a file can grow
_MOST_INCLUDED = 100_000  # macros that one submission's headers hand on, in all
_DEEPEST_INCLUDE = 50  # far more than real headers, and far less than Python's stack
_UNSEEN = r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_DIRECTIVE = re.compile(
    rf"{_UNSEEN}|\#[ \t]*+(\w*+)[ \t]*+(\w*+)((?:[^\n/\\]++|\\.|/(?![/*]))*+)", re.DOTALL
)
_WORD = re.compile(r"\w+")
_WORDS_IN_CODE = re.compile(rf"(\w++|{_UNSEEN})", re.DOTALL)
_DEFINES_A_NAME = re.compile(r"define[ \t]++\w++[ \t]")


class Macros:
    """The C macros of one submission, whose files may include one another."""

    def __init__(self) -> None:
        self._any = False
        self._headers: dict[str, str] = {}
        self._defined: dict[str, dict[str, str]] = {}
        self._room = _MOST_INCLUDED

    def add(self, path: str, text: str) -> None:
        """Record a file, so that other files can include its macros."""
        self._any |= _DEFINES_A_NAME.search(text) is not None
        self._headers[path.rpartition("/")[2].lower()] = text

    def expanded(self, path: str, plain: MappedText) -> MappedText:
        """Return a file's text with the macros that certainly hold replaced by their bodies."""
        if not self._any:
            return plain
        edits: list[Edit] = []
        table: dict[str, str] = {}
        for start, end in self._follow_directives(path, plain.text, table, 0):
            parts = _WORDS_IN_CODE.split(plain.text[start:end]) if table else []
            if not table.keys().isdisjoint(parts):
                at = list(accumulate(map(len, parts), initial=start))
                found = compress(count(), map(table.__contains__, parts))
                edits += [(at[n], at[n + 1], table[parts[n]]) for n in found]
        return plain.edited(edits)

    def _follow_directives(
        self, path: str, text: str, table: dict[str, str], depth: int
    ) -> Iterator[tuple[int, int]]:
        """Yield the ranges of code between directives, keeping `table` to the macros in force.

        `table` maps names to bodies, and is changed in place. Macros with parameters, and those
        under an #if that may not hold, are left out. `depth` is how many includes led to this file.
        """
        stem = path.rpartition("/")[2].partition(".")[0].lower().replace("_", "")
        done, conditions = 0, list[bool]()  # of each open #if: whether it certainly holds
        doubtful = 0
        for found in _DIRECTIVE.finditer(text):
            directive, name, rest = found.groups()
            if not directive:
                continue
            yield done, found.start()
            done = found.end()
            if directive.startswith("if"):  # only a header's own guard is certain
                conditions.append(directive == "ifndef" and stem in name.lower().replace("_", ""))
                doubtful += not conditions[-1]
            elif directive.startswith("el") and conditions:
                doubtful += conditions[-1]
                conditions[-1] = False
            elif directive == "endif" and conditions:
                doubtful -= not conditions.pop()
            elif directive == "undef":
                table.pop(name, None)
            elif directive == "define" and not doubtful and rest[:1].isspace():
                body = _WORD.sub(lambda word: table.get(word[0], word[0]), rest.strip())
                if body and len(body) <= _LONGEST_BODY and "\n" not in body:
                    table[name] = body
            elif directive == "include" and not doubtful and rest.startswith('"'):
                header = re.split(r"[/\\]", rest.split('"')[1].lower())[-1]
                table.update(self._macros_of_header(header, depth))
        yield done, len(text)

    def _macros_of_header(self, name: str, depth: int) -> dict[str, str]:
        """Return the body of each macro that the header of this name defines.

        `depth` is how many includes led to it. There are none for an unknown header, or past the
        limits on depth and on included macros.
        """
        if name not in self._defined and name in self._headers and depth < _DEEPEST_INCLUDE:
            table = self._defined[name] = {}
            for _ in self._follow_directives(name, self._headers[name], table, depth + 1):
                pass
        table = self._defined.get(name, {})
        self._room -= len(table)
        return table if self._room >= 0 else {}
