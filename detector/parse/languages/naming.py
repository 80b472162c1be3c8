"""Which language a file's name, a script's first line or a user's word stands for."""

import re
from functools import cache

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
    "guile": "scheme",
    "ipython": "python",
    "ksh": "bash",
    "node": "javascript",
    "nodejs": "javascript",
    "octave": "matlab",
    "pypy": "python",
    "racket": "scheme",
    "rcpp": "cpp",
    "rscript": "r",
    "runghc": "haskell",
    "runhaskell": "haskell",
    "swipl": "prolog",
    "zsh": "bash",
}
_SHEBANG = re.compile(r"#! ?(?:\S*/env (?:-\S+ )*|\S*/)?([A-Za-z]+)")
# Pygments's modules for data, settings and documents, and extensions that tools' files also have.
_NOT_PROGRAMS = (
    "bibtex configs console data diff email hexdump html installers json5 ldap make markup mime"
    " rdf resource special templates textfmts typst"
)
_ALSO_TOOLS = ".bat .cmd .d .def .gradle .in .inc .lock .map .mod .out .pc"
_LAYOUT = re.compile(
    rb"<(?:[\w.]*Layout|[\w.]*ScrollView|menu)\b|android:layout_width|javafx\.|/xaml"
    rb"|/XSL/Transform|<xsd?:schema"
)


def extension(path: str) -> str:
    """The extension that tells a file's kind, in lower case: ".py" for "src/Main.PY.txt"."""
    name = path[path.rfind("/") + 1 :].lower().rstrip()
    dot = name.rfind(".")
    last = name[dot:] if dot >= 0 else ""
    if last in (".txt", ".json") and (disguise := _DISGUISE.search(name)):
        return disguise[1] or disguise[2]
    return last


def candidates(name: str) -> tuple[str, ...]:
    """The languages that a file of this name can be in."""
    if name.endswith(".C"):  # C++ by an old convention, C by a stuck shift key
        return ("c", "cpp")
    by_last = _BY_EXTENSION.get(extension(name), ())
    return by_last or ((TEXT,) if name.lower().endswith(".txt") else ())


def is_code(name: str) -> bool:
    return candidates(name) not in ((), (TEXT,))


def named(name: str) -> str | None:
    """The language that goes by this name: "Python3", "c++17", "js"."""
    for spelling in (name.lower(), name.lower().rstrip("0123456789.- ")):
        if spelling in LANGUAGES:
            return spelling
        if found := _ALIASES.get(spelling) or _BY_EXTENSION.get(f".{spelling}", ("",))[0]:
            return found
    return None


def chosen(name: str | None) -> str | None:
    """The language of --language."""
    language = named(name) if name is not None else None
    if name is not None and language is None:
        raise DetectorError(f"{name!r} is not a known language; `detector languages` lists them")
    return language


def of_script(text: str) -> str | None:
    shebang = _SHEBANG.match(text)
    return named(shebang[1]) if shebang else None


def is_layout(data: bytes) -> bool:
    """Whether an XML file is a screen, a schema or a style sheet, rather than settings or data."""
    return _LAYOUT.search(data[:4096].replace(b"\0", b"")) is not None


@cache
def _lexers() -> dict[str, str]:
    from pygments.lexers import LEXERS  # 5 ms

    return {
        pattern[1:].lower(): named(aliases[0]) or aliases[0]
        for module, _, aliases, patterns, _ in reversed(LEXERS.values())
        if aliases and module.rpartition(".")[2] not in _NOT_PROGRAMS.split()
        for pattern in patterns
        if pattern.startswith("*.") and pattern[1:] not in _ALSO_TOOLS.split()
    }


def by_lexer(name: str) -> str | None:
    """The programming language that Pygments knows for a file whose extension is not listed."""
    return None if candidates(name) else _lexers().get(extension(name))
