"""Which language a file's name, a script's first line or a user's word stands for."""

import re
from functools import cache, lru_cache

from detector.errors import DetectorError
from detector.model.submissions import TEXT
from detector.parse.languages import LANGUAGES

_BY_EXTENSION: dict[str, tuple[str, ...]] = {}
for _row in LANGUAGES.values():
    for _extension in _row.extensions.split():
        _BY_EXTENSION[_extension] = (*_BY_EXTENSION.get(_extension, ()), _row.name)
PACKED = re.compile(r"(?:\.tar(?:-\d+)?)?\.(?:zip|tar|gz|tgz|bz2|tbz2?|xz|txz|rar|7z)$", re.I)
# What browsers and upload forms append: main.py.txt, main.py-1.txt, lab.ipynb.json.
_DISGUISE = re.compile(r"(\.[a-z+]{1,6})(?:-\d+| ?\(\d+\))?\.txt$|(\.ipynb)\.json$")
# What interpreters, kernels and people call a language, besides its name and its extensions.
_ALIASES = {
    "c#": "csharp",
    "dash": "bash",
    "f#": "fsharp",
    "golang": "go",
    "guile": "scheme",
    "ipython": "python",
    "ir": "r",
    "ksh": "bash",
    "micropython": "python",
    "mysql": "sql",
    "node": "javascript",
    "nodejs": "javascript",
    "octave": "matlab",
    "ojs": "javascript",
    "plsql": "sql",
    "postgresql": "sql",
    "pyodide": "python",
    "pypy": "python",
    "pyspark": "python",
    "racket": "scheme",
    "rcpp": "cpp",
    "rscript": "r",
    "runghc": "haskell",
    "runhaskell": "haskell",
    "sage": "python",
    "sagemath": "python",
    "shell": "bash",
    "spark": "scala",
    "sparkr": "r",
    "sparksql": "sql",
    "sqlite": "sql",
    "swipl": "prolog",
    "tsql": "sql",
    "webr": "r",
    "zsh": "bash",
}
_SHEBANG = re.compile(r"#! ?(?:\S*/env (?:-\S+ )*|\S*/)?([A-Za-z]+)")
# Pygments's modules for data, settings and documents, and extensions that tools' files also have.
_NOT_PROGRAMS = (
    "bibtex configs console data diff email hexdump html installers json5 ldap make markup mime"
    " rdf resource special templates textfmts typst"
)
_NAMES_REMEMBERED = 10_000  # intake asks about each file several times
_ALSO_TOOLS = ".bat .cmd .d .def .gradle .in .inc .lock .map .mod .out .pc"
_LAYOUT = re.compile(
    rb"<(?:[\w.]*Layout|[\w.]*ScrollView|menu)\b|android:layout_width|javafx\.|/xaml"
    rb"|/XSL/Transform|<xsd?:schema"
)


@lru_cache(maxsize=_NAMES_REMEMBERED)
def extension(path: str) -> str:
    """Return the extension that tells a file's kind, in lower case: ".py" for "Main.PY.txt"."""
    name = path[path.rfind("/") + 1 :].lower().rstrip()
    dot = name.rfind(".")
    last = name[dot:] if dot >= 0 else ""
    if last in (".txt", ".json") and (disguise := _DISGUISE.search(name)):
        return disguise[1] or disguise[2]
    return last


@lru_cache(maxsize=_NAMES_REMEMBERED)
def possible_languages(name: str) -> tuple[str, ...]:
    """Return the languages that a file of this name can be in."""
    if name.endswith(".C"):  # C++ by an old convention, C by a stuck shift key
        return ("c", "cpp")
    by_last = _BY_EXTENSION.get(extension(name), ())
    return by_last or ((TEXT,) if name.lower().endswith(".txt") else ())


def is_code(name: str) -> bool:
    """Return whether a file's name is that of source code in a listed language."""
    return possible_languages(name) not in ((), (TEXT,))


def language_called(name: str) -> str | None:
    """Return the language that goes by a name such as "Python3", "c++17" or "js"; else None."""
    for spelling in (name.lower(), name.lower().rstrip("0123456789.- ")):
        if spelling in LANGUAGES:
            return spelling
        if found := _ALIASES.get(spelling) or _BY_EXTENSION.get(f".{spelling}", ("",))[0]:
            return found
    return None


def require_language(name: str | None) -> str | None:
    """Return the language that goes by `name`, or None for None; raise DetectorError if unknown."""
    language = language_called(name) if name is not None else None
    if name is not None and language is None:
        raise DetectorError(f"{name!r} is not a known language; `detector languages` lists them")
    return language


def language_of_script(text: str) -> str | None:
    """Return the language that a script's #! line names, or None."""
    shebang = _SHEBANG.match(text)
    return language_called(shebang[1]) if shebang else None


def is_layout(data: bytes) -> bool:
    """Return whether XML is a screen, a schema or a style sheet, and not settings or data."""
    return _LAYOUT.search(data[:4096].replace(b"\0", b"")) is not None


@cache
def _pygments_extensions() -> dict[str, str]:
    """Return the programming languages that Pygments knows, by extension."""
    from pygments.lexers import LEXERS  # 5 ms

    return {
        pattern[1:].lower(): language_called(aliases[0]) or aliases[0]
        for module, _, aliases, patterns, _ in reversed(LEXERS.values())
        if aliases and module.rpartition(".")[2] not in _NOT_PROGRAMS.split()
        for pattern in patterns
        if pattern.startswith("*.") and pattern[1:] not in _ALSO_TOOLS.split()
    }


def pygments_language(name: str) -> str | None:
    """Return the programming language that Pygments knows for a file's name, or None.

    It is None too if the extension is in our own table of languages.
    """
    return None if possible_languages(name) else _pygments_extensions().get(extension(name))
