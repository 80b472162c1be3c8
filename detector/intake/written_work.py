"""Which of a student's documents are their own writing, and so are compared as prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from detector.intake import clutter
from detector.intake.language_guess import looks_like_code
from detector.intake.names import list_names
from detector.intake.selection import DOCUMENT, NOT_CODE
from detector.model.submissions import LeftOut, SourceFile, Submission
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode
from detector.support import limits

_DATA_FOLDER = re.compile(
    r"(?:^|/)(?:data|datasets?|tests?|test_?cases|inputs?|outputs?|samples?|examples?|logs?|res"
    r"|resources|assets|fig(?:ure)?s?|images?|img|plots?|corpus)/"
)
_PAPERWORK = re.compile(
    r"(?:licen[cs]e|copying|changelog|changes|contributing|code_of_conduct|notice|authors|help"
    r"|robots|ofl)\b"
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
GENERATED_README = "a README that a project generator started"
_CODE_BLOCK = re.compile(r"^(?:```|~~~)", re.MULTILINE)
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_]{2,}")  # a Chinese character counts as one
_PLAIN = (".txt", ".md")
# A full stop, a blank line or the start of a list's item ends a sentence; a line break does not.
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[。！？；]|\n\s*\n|\n[ \t]*[-*+•#]")
_MARKUP = re.compile(r"<[A-Za-z/][^<>]*>|\]\([^()]*\)")  # a tag, or the target of a link or picture
_SHORTEST_SENTENCE = 5  # words; names, commands and headings have fewer
_MOST_WORDS = 20_000  # more is a book that the program reads
_FEWEST_WORDS = 40  # in sentences; less is a remark, such as an apology or how to compile
_MOST_REPORTS = 20  # of one extension; more are a data set
_LONGEST_PATH = 400  # one in a zip can be long enough to stall a pattern


def document_paths(work: Submission) -> set[str]:
    """Return the paths of the documents that a submission has so far left out."""
    return {item.path for item in work.left_out if item.reason == DOCUMENT}


def is_prose_class(submissions: Sequence[Submission]) -> bool:
    """Return whether more students handed in only documents than handed in code."""
    coders = writers = 0
    for work in submissions:
        if not all(file.is_prose for file in work.files):
            coders += 1
        elif work.files or not all(
            clutter.is_readme_or_licence(_file_name(path)) for path in document_paths(work)
        ):
            writers += 1
    return writers > coders or not coders


def has_name_of_report(path: str) -> bool:
    """Return whether a document's path is neither that of data nor of paperwork like a licence."""
    path = path.lower()[-_LONGEST_PATH:]
    is_data = _DATA_FOLDER.search(path) or _DATA_NAME.search(path)
    return not is_data and not _PAPERWORK.match(_file_name(path))


def likely_reports(work: Submission) -> set[str]:
    """Return the paths of the left-out documents whose names allow them to be reports.

    A file that the code names is its input or its output.
    """
    paths = set(filter(has_name_of_report, document_paths(work) - _exported_pdfs(work)))
    kinds = Counter(map(extension, paths))
    return {
        path
        for path in paths
        if kinds[extension(path)] <= _MOST_REPORTS
        and not (extension(path) in (".txt", ".pdf") and _is_quoted(_file_name(path), work.files))
    }


def _exported_pdfs(work: Submission) -> set[str]:
    """Return the left-out PDFs that lie beside a file of their name that they were made from."""
    documents = document_paths(work)
    if not (pdfs := [path for path in documents if extension(path) == ".pdf"]):
        return set()
    paths = [*documents, *(file.path for file in work.files)]
    sources = {path.rpartition(".")[0] for path in paths if _can_export_pdf(path)}
    return {path for path in pdfs if path.rpartition(".")[0] in sources}


def is_prose_named_as_code(file: SourceFile) -> bool:
    """Return whether a file such as ann.c.txt holds prose, so that its "c" is an initial."""
    return file.path.lower().endswith(".txt") and not looks_like_code(decode(file.data))


def is_generated_readme(file: SourceFile) -> bool:
    """Return whether the file is a README with the text that a project generator puts there."""
    is_readme = clutter.is_readme_or_licence(_file_name(file.path))
    return is_readme and _BOILERPLATE.search(decode(file.data).lower()) is not None


def is_writing(file: SourceFile) -> bool:
    """Return whether a document is someone's writing, and not data, output or a short remark."""
    if extension(file.path) not in _PLAIN and not file.path.lower().endswith(".txt"):
        return True
    if is_generated_readme(file):
        return False
    text = decode(file.data)
    text = _MARKUP.sub(" ", "\n\n".join(_CODE_BLOCK.split(text)[::2]))
    if len(text) > limits.SOURCE_FILE_BYTES:
        return False
    return _FEWEST_WORDS <= _count_words_in_sentences(text) <= _MOST_WORDS


def _count_words_in_sentences(text: str) -> int:
    """Return how many words of a text are in sentences, however its lines are wrapped."""
    seen: set[tuple[str, ...]] = set()
    total = 0
    for sentence in _SENTENCE_END.split(text):
        # A program's output says the same again and again, with other numbers.
        lines = {tuple(_WORD.findall(line)) for line in sentence.split("\n")} - {()} - seen
        seen |= lines
        words = sum(map(len, lines))
        if words >= max(_SHORTEST_SENTENCE, 2 * len(lines)):  # unlike a list of words, one a line
            total += words
    return total


def add_documents(
    work: Submission, documents: Sequence[SourceFile], unread: Sequence[LeftOut]
) -> Submission:
    """Return the work with these documents, and with the reasons why others were `unread`."""
    paths = document_paths(work)
    refused = [item for item in unread if item.path in paths]
    settled = {file.path for file in documents} | {item.path for item in refused}
    left_out = [item for item in work.left_out if item.path not in settled]
    if documents and not work.files:  # while there was nothing, even a picture was possible work
        left_out = [
            replace(item, may_be_work=False) if item.reason in (DOCUMENT, NOT_CODE) else item
            for item in left_out
        ]
    return replace(
        work,
        files=tuple(sorted((*work.files, *documents), key=lambda file: file.path)),
        left_out=tuple(sorted((*left_out, *refused), key=lambda item: (item.path, item.reason))),
    )


def add_code_of(document: SourceFile, code: Sequence[SourceFile], work: Submission) -> Submission:
    """Return the work with the code that was found in a document, which is no longer left out."""
    return replace(
        work,
        files=tuple(sorted((*work.files, *code), key=lambda file: file.path)),
        left_out=tuple(item for item in work.left_out if item.path != document.path),
    )


def describe_unread_documents(submissions: Sequence[Submission]) -> list[str]:
    """Return a note that names the documents which were taken for no report, if any were."""
    holders = Counter[str]()
    for work in submissions:
        if work.left_out:
            holders.update(_name_possible_reports(work))
    if not holders:
        return []
    # The likeliest reports come first, so that many files of data cannot crowd them out.
    names = sorted(holders, key=lambda name: (not has_name_of_report(name), -holders[name], name))
    listed = list_names([f"{name} ({holders[name]:,})" for name in names])
    return [
        f"Documents that were not compared, and how many submissions have each: {listed}."
        f' To compare one, add --include "*" --include "{names[0]}".'
    ]


def _name_possible_reports(work: Submission) -> set[str]:
    """Return the file names of the left-out documents, but for paperwork and exported PDFs."""
    names = {
        name
        for name in map(_file_name, document_paths(work) - _exported_pdfs(work))
        if not clutter.is_readme_or_licence(name) and not _PAPERWORK.match(name.lower())
    }
    # A student may have written their report below the generator's text.
    return names | {_file_name(i.path) for i in work.left_out if i.reason == GENERATED_README}


def describe_kinds_of_work(submissions: Sequence[Submission]) -> Iterator[str]:
    """Yield notes on how documents were compared, and on who has only code or only documents."""
    kinds = {work.id: {file.is_prose for file in work.files} for work in submissions}
    writers, coders = ([id for id in kinds if is_prose in kinds[id]] for is_prose in (True, False))
    if writers and not coders:
        yield "The documents were compared as prose."
    elif writers:
        yield "Code was compared with code, and documents with documents."
        most_write = len(writers) > len(coders)
        if others := [id for id in kinds if kinds[id] == {not most_write}]:
            only = "code, and no document," if most_write else "documents, and no code,"
            yield f"Only {only} could be compared for {list_names(others)}."


def _file_name(path: str) -> str:
    """Return the last part of a path."""
    return path.rpartition("/")[2]


def _can_export_pdf(path: str) -> bool:
    """Return whether the file is of a kind that people export to PDF."""
    return extension(path) in (".docx", ".tex", ".md", *notebooks.EXTENSIONS)


def _is_quoted(name: str, files: Sequence[SourceFile]) -> bool:
    """Return whether a string in one of the files ends with this file name."""
    ends = [f"{name}{quote}".encode(errors="replace") for quote in "\"'"]
    return any(end in file.data for file in files for end in ends)
