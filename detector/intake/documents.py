"""Which of a student's documents are their own writing, and so are compared as prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from detector.intake import clutter
from detector.intake.notes import few
from detector.intake.rules import DOCUMENT, NOT_CODE
from detector.intake.settling import looks_like_code
from detector.model.submissions import SourceFile, Submission
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode

_NO_REPORT = re.compile(
    r"(?:^|/)(?:data|datasets?|tests?|test_?cases|inputs?|outputs?|samples?|examples?|logs?|res"
    r"|resources|assets|fig(?:ure)?s?|images?|img|plots?|corpus)/"
    r"|(?:^|/)(?:licen[cs]e|copying|changelog|changes|contributing|code_of_conduct|notice|authors"
    r"|help|robots|ofl)\b[^/]*$"
)
_DATA_NAME = re.compile(
    r"(?<![a-z])(?:in|out|input|output|data|test|log|words?|dict(?:ionary)?|expected|sample"
    r"|results?|transcript|typescript|trace|run)s?(?![a-z])[^/]*\.txt$"
)
# What project generators and hosting sites put into a README.
_BOILERPLATE = re.compile(
    r"create[- ]react[- ]app|create-next-app|angular cli|this template (?:provides|should help)"
    r"|a new flutter project|welcome to the vs code|easy for you to get started with gitlab"
    r"|this is the project readme file|create-expo-app|create-svelte|## about laravel"
    r"|this readme would normally document|best-readme-template"
)
_CODE_BLOCK = re.compile(r"^(?:```|~~~)", re.MULTILINE)
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_]{2,}")  # a Chinese character counts as one
_PLAIN = (".txt", ".md")
_WORDS_IN_A_SENTENCE = 8  # on one line; lists of commands, names and numbers have fewer
_FEWEST_WORDS = 40  # in sentences; less is a remark, such as an apology or how to compile
_MOST_REPORTS = 20  # of one extension; more are a data set
_LONGEST_PATH = 400  # one in a zip can be long enough to stall a pattern
_LONGEST_PLAIN_REPORT = 100_000  # bytes; more is a book that the program reads


def all_of(work: Submission) -> set[str]:
    return {item.path for item in work.left_out if item.reason == DOCUMENT}


def is_prose_class(submissions: Sequence[Submission]) -> bool:
    """Whether more handed in only documents than handed in code."""
    coders = writers = 0
    for work in submissions:
        if not all(file.is_prose for file in work.files):
            coders += 1
        elif work.files or not all(clutter.is_paperwork(_name(path)) for path in all_of(work)):
            writers += 1
    return writers > coders or not coders


def likely_reports(work: Submission) -> set[str]:
    """Going by their names. A file that the code names is its input or its output."""
    paths = {p for p in all_of(work) if not _NO_REPORT.search(p.lower()[-_LONGEST_PATH:])}
    kinds = Counter(map(extension, paths))
    paths = {path for path in paths if kinds[extension(path)] <= _MOST_REPORTS}
    sources = {
        p.rpartition(".")[0] for p in (*paths, *(f.path for f in work.files)) if _makes_pdf(p)
    }
    return {
        path
        for path in paths
        if not _DATA_NAME.search(path.lower()[-_LONGEST_PATH:])
        and not (extension(path) == ".pdf" and path.rpartition(".")[0] in sources)
        and not (extension(path) in (".txt", ".pdf") and _is_quoted(_name(path), work.files))
    }


def is_misread(file: SourceFile) -> bool:
    """In a class of essays, the "c" of ann.c.txt is an initial."""
    return file.path.lower().endswith(".txt") and not looks_like_code(decode(file.data))


def _is_writing(file: SourceFile) -> bool:
    if extension(file.path) not in _PLAIN and not file.path.lower().endswith(".txt"):
        return True
    if len(file.data) > _LONGEST_PLAIN_REPORT:
        return False
    text = decode(file.data)
    if clutter.is_paperwork(_name(file.path)) and _BOILERPLATE.search(text.lower()):
        return False
    lines = "\n".join(_CODE_BLOCK.split(text)[::2]).split("\n")
    # A program's output says the same again and again, with other numbers.
    words = {tuple(_WORD.findall(line)) for line in lines}
    in_sentences = sum(len(line) for line in words if len(line) >= _WORDS_IN_A_SENTENCE)
    return in_sentences >= max(_FEWEST_WORDS, sum(map(len, words)) / 2)


def with_documents(work: Submission, read: Submission, *, every: bool) -> Submission:
    """With the documents that a second walk `read`: `every` one, or those that are writing."""
    files = [file for file in read.files if every or _is_writing(file)]
    documents = all_of(work)
    refused = [item for item in read.left_out if item.path in documents]
    settled = {file.path for file in files} | {item.path for item in refused}
    left_out = [item for item in work.left_out if item.path not in settled]
    if files and not work.files:  # while there was nothing, even a picture was possible work
        left_out = [
            replace(item, may_be_work=False) if item.reason in (DOCUMENT, NOT_CODE) else item
            for item in left_out
        ]
    return replace(
        work,
        files=tuple(sorted((*work.files, *files), key=lambda file: file.path)),
        left_out=tuple(sorted((*left_out, *refused), key=lambda item: (item.path, item.reason))),
    )


def notes_on(submissions: Sequence[Submission]) -> Iterator[str]:
    """Whoever has only one kind of work can be found to have copied only that kind."""
    kinds = {work.id: {file.is_prose for file in work.files} for work in submissions}
    writers, coders = ([id for id in kinds if is_prose in kinds[id]] for is_prose in (True, False))
    if writers and not coders:
        yield "The documents were compared as prose."
    elif writers:
        yield "Code was compared with code, and documents with documents."
        most_write = len(writers) > len(coders)
        if others := [id for id in kinds if kinds[id] == {not most_write}]:
            only = "code, and no document," if most_write else "documents, and no code,"
            yield f"Only {only} could be compared for {few(others)}."


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _makes_pdf(path: str) -> bool:
    return extension(path) in (".docx", ".tex", ".md", *notebooks.EXTENSIONS)


def _is_quoted(name: str, files: Sequence[SourceFile]) -> bool:
    ends = [f"{name}{quote}".encode(errors="replace") for quote in "\"'"]
    return any(end in file.data for file in files for end in ends)
