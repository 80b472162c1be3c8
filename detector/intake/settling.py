"""How a class settles the languages of the files whose names leave a doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from detector.model.submissions import SourceFile, Submission
from detector.parse.languages.naming import candidates

_SIGNS = {
    "cpp": rb"std::|\b(?:class \w+\s*[:{]|template ?<|namespace \w)|<iostream>",
    "objective-c": rb"@interface|@implementation|#import",
    "matlab": rb"(?m)^[ \t]*(?:function\b|%|end\s*$)",
    "perl": rb"use strict|\bmy [$@%(]|#!.*perl|\$\w+ ?=",
    "prolog": rb":-",
}
_FILES_SAMPLED = 200


def looks_like_code(text: str) -> bool:
    lines = [line for line in map(str.strip, text[:20_000].split("\n")) if line]
    statements = sum(line.endswith((";", "{", "}", ":", ")", "]")) for line in lines)
    return statements >= max(2, 0.4 * len(lines)) and "(" in text


def commonest(submissions: Iterable[Submission], but: str = "") -> str | None:
    """The language that most of these students used."""
    used = Counter(
        language
        for submission in submissions
        for language in {file.language for file in submission.files} - {but}
    )
    return min(used, key=lambda language: (-used[language], language), default=None)


def settle(submissions: Sequence[Submission], like: Sequence[Submission]) -> list[Submission]:
    """Give each shared extension one language, so that the same code gets the same tokens."""
    known, undecided = _survey(submissions)
    if not undecided:
        return list(submissions)
    model_known, model = _survey(like)
    known += model_known
    choice = {}
    # Fewest candidates first: what .m turns out to be is evidence about .h.
    for options in sorted(undecided, key=lambda options: (len(options), options)):
        files = undecided[options]
        if options in model:
            choice[options] = model[options][0].language
        else:
            choice[options] = _vote(options, files, known)
        known[choice[options]] += len(files)

    def settled(file: SourceFile) -> SourceFile:
        return replace(file, language=choice.get(candidates(file.path), file.language))

    return [
        replace(submission, files=tuple(map(settled, submission.files)))
        for submission in submissions
    ]


def _survey(
    submissions: Sequence[Submission],
) -> tuple[Counter[str], dict[tuple[str, ...], list[SourceFile]]]:
    known: Counter[str] = Counter()
    undecided: dict[tuple[str, ...], list[SourceFile]] = {}
    for submission in submissions:
        for file in submission.files:
            options = candidates(file.path)
            if len(options) > 1:
                undecided.setdefault(options, []).append(file)
            else:
                known[file.language] += 1
    return known, undecided


def _vote(options: tuple[str, ...], files: Sequence[SourceFile], known: Counter[str]) -> str:
    step = len(files) // _FILES_SAMPLED + 1
    # Without its zero bytes, UTF-16 shows the same signs.
    starts = [file.data[:4096].replace(b"\0", b"") for file in files[::step]]

    def votes(language: str) -> int:
        sign = _SIGNS.get(language)
        return known[language] + step * sum(bool(sign and re.search(sign, s)) for s in starts)

    return max(options, key=votes)
