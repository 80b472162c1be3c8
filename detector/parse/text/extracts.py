"""Work that lies in a file of the other kind: prose in a notebook, and code in Markdown.

Each becomes a file of its own, with a path below that of the file that holds it. So every stage
after intake sees only files that are all code or all prose.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from detector.errors import UnreadableError
from detector.model.submissions import TEXT, SourceFile
from detector.parse.languages import language_row
from detector.parse.languages.naming import extension
from detector.parse.text import markdown, notebooks
from detector.parse.text.decoding import decode

_ANSWERS = "written answers.md"
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_]{2,}")  # a Chinese character counts as one
_WORDS_IN_A_SENTENCE = 8  # in one paragraph; a label such as "Load the data" has fewer
_FEWEST_WORDS = 40  # in such paragraphs; less is a remark on the code, and no written work
_TERMINAL = "bash"  # in an answer about another language, its blocks say how to run that


def has_written_answers(notebook: notebooks.Notebook) -> bool:
    """Return whether a notebook's Markdown is written work, rather than headings and remarks."""
    return is_written_work(notebook.prose)


def is_written_work(prose: str) -> bool:
    """Return whether Markdown has some sentences, rather than only headings and remarks."""
    paragraphs = markdown.HEADING.sub("", prose).split("\n\n")
    lengths = [len(_WORD.findall(paragraph)) for paragraph in paragraphs]
    return sum(length for length in lengths if length >= _WORDS_IN_A_SENTENCE) >= _FEWEST_WORDS


def with_written_answers(
    files: Sequence[SourceFile], *, is_starter: bool = False
) -> tuple[SourceFile, ...]:
    """Return the files and, for each notebook that has written answers, a prose file of those.

    Its path is "NOTEBOOK/written answers.md". With `is_starter`, any Markdown at all makes one.
    """
    own, answers = without_written_answers(files), []
    for file in own:
        kind = extension(file.path)
        if file.is_prose or kind not in notebooks.EXTENSIONS:
            continue
        try:
            notebook = notebooks.read_notebook(kind, file.data)
        except UnreadableError:  # which is reported when its code is read
            continue
        if has_written_answers(notebook) or (is_starter and notebook.prose):
            answers.append(SourceFile(f"{file.path}/{_ANSWERS}", TEXT, notebook.prose.encode()))
    return tuple(sorted([*own, *answers], key=lambda file: file.path)) if answers else own


def list_written_answers(files: Sequence[SourceFile]) -> list[SourceFile]:
    """Return those of the files that hold the written answers of a notebook among them."""
    added = {f"{file.path}/{_ANSWERS}" for file in files}
    return [file for file in files if file.path in added]


def without_written_answers(files: Sequence[SourceFile]) -> tuple[SourceFile, ...]:
    """Return the files without those made to hold the written answers of a notebook among them."""
    added = {f"{file.path}/{_ANSWERS}" for file in files}
    return tuple(file for file in files if file.path not in added)


def fenced_code(file: SourceFile, usual_language: str | None) -> list[SourceFile]:
    """Return the fenced code of a .md or .txt file, such as a chatbot's answer: a file a language.

    Shell blocks count only if that is the class's `usual_language`. Blocks without a label are
    often a program's output, so they are taken to be in that language only if there is no other
    code. Any other kind of file gives nothing.
    """
    if extension(file.path) not in (".md", ".txt"):
        return []
    text = decode(file.data)
    code: defaultdict[str, list[str]] = defaultdict(list)
    unlabelled = []
    for block in markdown.fenced_blocks(text):
        content = "".join(text[start:end] for start, end in block.content_ranges(text))
        if not content.strip():
            continue
        if block.language:
            code[block.language].append(content)
        elif not block.label:
            unlabelled.append(content)
    if usual_language != _TERMINAL:
        code.pop(_TERMINAL, None)
    if usual_language and unlabelled and not code:
        code[usual_language] = unlabelled
    return [
        SourceFile(f"{file.path}/code{_extension(language)}", language, "\n".join(blocks).encode())
        for language, blocks in sorted(code.items())
    ]


def _extension(language: str) -> str:
    """Return a language's usual extension, or "" for one that only Pygments knows."""
    return language_row(language).extensions.partition(" ")[0]
