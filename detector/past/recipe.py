"""What stored fingerprints depend on. They are valid only while all of it stays the same."""

import sys
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from detector.languages import LANGUAGES, Grammar, Lexer

# Their text is the algorithm's version, so that no one has to remember to raise a number.
_SOURCES = (
    *("tokens/*.py", "fingerprints/*.py", "arrays.py", "batches.py", "documents.py", "hashing.py"),
    *("languages.py", "notebooks.py", "reading.py", "starter.py"),
)


@cache
def _algorithm() -> str:
    package = Path(sys.modules["detector"].__path__[0])
    paths = (path for pattern in _SOURCES for path in sorted(package.glob(pattern)))
    return sha256("".join(path.read_text("utf-8") for path in paths).encode()).hexdigest()[:12]


def _readers(language: str) -> tuple[str, ...]:
    if language not in LANGUAGES:
        return ()
    reader = LANGUAGES[language].reader
    if isinstance(reader, Grammar):
        return (reader.module.replace("_", "-"),)
    return ("pygments",) if isinstance(reader, Lexer) else ("opencc", "rjieba")


def recipe(languages: Iterable[str]) -> dict[str, str]:
    packages = sorted({package for language in set(languages) for package in _readers(language)})
    return {"algorithm": _algorithm(), **{package: version(package) for package in packages}}
