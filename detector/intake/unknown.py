"""Files whose extension is no known language's: which to compare anyway, and which to name."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from detector.errors import UnreadableError
from detector.intake.folders import File
from detector.intake.notes import few
from detector.intake.rules import Rules
from detector.intake.selection import Patterns
from detector.model.submissions import Submission
from detector.parse.languages import naming
from detector.parse.text.decoding import decode, is_binary
from detector.support import limits
from detector.support.wording import count

# Data, settings and what tools make: no one misses these in the summary.
_DATA = """
    .csv .tsv .json .jsonl .yml .yaml .toml .ini .cfg .conf .properties .lock .log .dat .data .in
    .out .ans .expected .svg .map .xml .plist .bib .sty .cls .aux .toc .gitignore .gitattributes
    .classpath .project .iml .sln .csproj .vcxproj .filters .user .cbp .layout .depend .bluej .ctxt
    .mf .d .mk .cmake .gradle .bat .cmd .mod .sum .cabal .rproj .meta .env .bak .orig .swp .tmp
    .png .jpg .jpeg .gif .bmp .ppm .pgm .ico .webp .mp3 .mp4 .wav .ttf .woff .woff2 .xls .xlsx
    .ppt .pptx .doc .odt .rtf .pages .wps
    .class .jar .o .obj .a .so .dll .exe .pyc .pdb .db .sqlite .pkl .npy .mat .bin
"""
_DATA_EXTENSIONS = frozenset(_DATA.split())
_SIGN_OF_CODE = re.compile(r"[=;(){}<>\[\]]|:-|->")
_GOOD_SHARE = 1 / 4  # of the class, with files of one extension
_MOST_OPTIONS = 3


def _may_be_source(name: str, include: Patterns) -> bool:
    kind = naming.extension(name)
    is_unknown = kind[1:].isalnum() and not kind[1:].isdigit() and not naming.candidates(name)
    return (
        is_unknown
        and not name.startswith(".")
        and (kind not in _DATA_EXTENSIONS or include.spell_out(kind))
    )


def count_sources(files: Iterable[File], include: Patterns) -> dict[str, int]:
    """By extension, going by what the first file of each holds."""
    by_kind: dict[str, list[File]] = {}
    for file in files:
        if _may_be_source(file.name, include):
            by_kind.setdefault(naming.extension(file.name), []).append(file)
    return {kind: len(own) for kind, own in by_kind.items() if _is_source(own[0])}


def _is_source(file: File) -> bool:
    with suppress(UnreadableError):
        if file.size <= limits.SOURCE_FILE_BYTES and not is_binary(text := decode(file.read())):
            return bool(_SIGN_OF_CODE.search(text) or naming.by_lexer(file.name))
    return False


def adopted(
    found: Sequence[Mapping[str, int]], rules: Rules, like: Sequence[Submission], main: str | None
) -> dict[str, str]:
    """The language to read each extension as. `found` has each student's unknown sources."""
    holders = Counter(kind for own in found for kind in own)
    fewest = max(2, _GOOD_SHARE * len(found))
    theirs = {naming.extension(file.path): file.language for work in like for file in work.files}
    languages = {}
    for kind, students in holders.items():
        known = theirs.get(kind) or naming.by_lexer(f"a{kind}")
        if rules.include.spell_out(kind):
            languages[kind] = rules.language or known or main
        elif kind in theirs or (students >= fewest and not like):
            languages[kind] = known
    return {kind: language for kind, language in languages.items() if language}


def notes_on(left: Mapping[str, int], has_code: bool) -> list[str]:
    """The extensions that were not compared, with the options that compare them."""
    if not (kinds := sorted(left, key=lambda kind: (-left[kind], kind))):
        return []
    amounts = few([count(left[kind], f"{kind} file") for kind in kinds])
    chosen = " ".join(f'--include "*{kind}"' for kind in kinds[:_MOST_OPTIONS])
    remedy = (
        f'add --include "*" {chosen}'
        if has_code or all(naming.by_lexer(f"a{kind}") for kind in kinds[:_MOST_OPTIONS])
        else f"add {chosen}, and name a similar language with --language"
    )
    return [f"Not compared, as in no known language: {amounts}. To compare such files, {remedy}."]
