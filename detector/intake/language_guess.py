"""The language of files whose names leave a doubt: .h, .m, or an unknown extension."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from detector.errors import UnreadableError
from detector.intake.folders import File
from detector.intake.names import list_names
from detector.intake.selection import Patterns, Rules
from detector.model.submissions import SourceFile, Submission
from detector.parse.languages import naming
from detector.parse.languages.naming import possible_languages
from detector.parse.text.decoding import decode, is_binary
from detector.support import limits
from detector.support.wording import count

SharedLanguages = Mapping[tuple[str, ...], str]  # by the languages that an extension can be in

_SIGNS = {
    "cpp": rb"std::|\b(?:class \w+\s*[:{]|template ?<|namespace \w)|<iostream>",
    "objective-c": rb"@interface|@implementation|#import",
    "matlab": rb"(?m)^[ \t]*(?:function\b|%|end\s*$)",
    "perl": rb"use strict|\bmy [$@%(]|#!.*perl|\$\w+ ?=",
    "prolog": rb":-",
}
_FILES_SAMPLED = 200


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


def looks_like_code(text: str) -> bool:
    """Return whether many of the text's lines end as statements do, in a bracket or the like."""
    lines = [line for line in map(str.strip, text[:20_000].split("\n")) if line]
    statements = sum(line.endswith((";", "{", "}", ":", ")", "]")) for line in lines)
    return statements >= max(2, 0.4 * len(lines)) and "(" in text


def commonest_language(submissions: Iterable[Submission], but: str = "") -> str | None:
    """Return the language, other than `but`, that most of these students used, or None."""
    used = Counter(
        language
        for submission in submissions
        for language in {file.language for file in submission.files} - {but}
    )
    return min(used, key=lambda language: (-used[language], language), default=None)


def choose_shared_languages(
    submissions: Sequence[Submission], like: Sequence[Submission]
) -> SharedLanguages:
    """Return one language for each shared extension in the class, such as .h.

    The same code then gets the same tokens. The choice follows the class that they are `like`.
    """
    known, undecided = _split_by_certainty(submissions)
    if not undecided:
        return {}
    model_known, model = _split_by_certainty(like)
    known += model_known
    choice = {}
    # Fewest candidates first: what .m turns out to be is evidence about .h.
    for options in sorted(undecided, key=lambda options: (len(options), options)):
        files = undecided[options]
        if options in model:
            choice[options] = model[options][0].language
        else:
            choice[options] = _vote_on_language(options, files, known)
        known[choice[options]] += len(files)
    return choice


def apply_shared_language(file: SourceFile, shared: SharedLanguages) -> SourceFile:
    """Return the file in the language that was chosen for its extension, if one was."""
    language = shared.get(possible_languages(file.path), file.language)
    return file if language == file.language else replace(file, language=language)


def _split_by_certainty(
    submissions: Sequence[Submission],
) -> tuple[Counter[str], dict[tuple[str, ...], list[SourceFile]]]:
    """Return how many files are surely in each language, and the others by their candidates."""
    known: Counter[str] = Counter()
    undecided: dict[tuple[str, ...], list[SourceFile]] = {}
    for submission in submissions:
        for file in submission.files:
            options = possible_languages(file.path)
            if len(options) > 1:
                undecided.setdefault(options, []).append(file)
            else:
                known[file.language] += 1
    return known, undecided


def _vote_on_language(
    options: tuple[str, ...], files: Sequence[SourceFile], known: Counter[str]
) -> str:
    """Return the option that most files are `known` to be in or, among `files`, show signs of."""
    step = len(files) // _FILES_SAMPLED + 1
    # Without its zero bytes, UTF-16 shows the same signs.
    starts = [file.data[:4096].replace(b"\0", b"") for file in files[::step]]

    def votes(language: str) -> int:
        """Return about how many files are in the language, or show a sign of it."""
        sign = _SIGNS.get(language)
        return known[language] + step * sum(bool(sign and re.search(sign, s)) for s in starts)

    return max(options, key=votes)


def _may_be_source(name: str, include: Patterns) -> bool:
    """Return whether a file's extension is neither a known language's nor one of data."""
    kind = naming.extension(name)
    is_unknown = (
        kind[1:].isalnum() and not kind[1:].isdigit() and not naming.possible_languages(name)
    )
    return (
        is_unknown
        and not name.startswith(".")
        and (kind not in _DATA_EXTENSIONS or include.spell_out(kind))
    )


def count_unknown_sources(files: Iterable[File], include: Patterns) -> dict[str, int]:
    """Return, by extension, how many of the files are source code in no known language.

    The first file with each extension decides whether it is source code.
    """
    by_kind: dict[str, list[File]] = {}
    for file in files:
        if _may_be_source(file.name, include):
            by_kind.setdefault(naming.extension(file.name), []).append(file)
    return {kind: len(own) for kind, own in by_kind.items() if _is_source(own[0])}


def _is_source(file: File) -> bool:
    """Return whether the file is text that has a sign of code, or that Pygments knows."""
    with suppress(UnreadableError):
        if file.size <= limits.SOURCE_FILE_BYTES and not is_binary(text := decode(file.read())):
            return bool(_SIGN_OF_CODE.search(text) or naming.pygments_language(file.name))
    return False


def choose_unknown_languages(
    found: Sequence[Mapping[str, int]], rules: Rules, like: Sequence[Submission], main: str | None
) -> dict[str, str]:
    """Return the language to read each unknown extension as, for those that are to be read.

    `found` counts each student's unknown sources, and `main` is the class's main language.
    """
    holders = Counter(kind for own in found for kind in own)
    fewest = max(2, _GOOD_SHARE * len(found))
    theirs = {naming.extension(file.path): file.language for work in like for file in work.files}
    languages = {}
    for kind, students in holders.items():
        known = theirs.get(kind) or naming.pygments_language(f"a{kind}")
        if rules.include.spell_out(kind):
            languages[kind] = rules.language or known or main
        elif kind in theirs or (students >= fewest and not like):
            languages[kind] = known
    return {kind: language for kind, language in languages.items() if language}


def describe_unknown_sources(left: Mapping[str, int], has_code: bool) -> list[str]:
    """Return a note that names the extensions not compared, and the options to compare them."""
    if not (kinds := sorted(left, key=lambda kind: (-left[kind], kind))):
        return []
    amounts = list_names([count(left[kind], f"{kind} file") for kind in kinds])
    chosen = " ".join(f'--include "*{kind}"' for kind in kinds[:_MOST_OPTIONS])
    remedy = (
        f'add --include "*" {chosen}'
        if has_code or all(naming.pygments_language(f"a{kind}") for kind in kinds[:_MOST_OPTIONS])
        else f"add {chosen}, and name a similar language with --language"
    )
    return [f"Not compared, as in no known language: {amounts}. To compare such files, {remedy}."]
