"""Tells the questions in a few notebooks' Markdown from the answers, where no starter does."""

import json
from collections.abc import Sequence

from detector.model.submissions import TEXT, SourceFile, Submission
from detector.parse.text.extracts import is_written_work, list_written_answers

_MOST_WRITERS = 4  # among more, what nearly everyone has is found like any other starter code


def find_question_text(works: Sequence[Submission]) -> tuple[tuple[SourceFile, ...], list[str]]:
    """Return the Markdown that all of a few notebooks have, as starter files, and a note on it.

    Return neither if there are many notebooks, or they have little in common.
    """
    written = [answers for work in works if (answers := list_written_answers(work.files))]
    if not 1 < len(written) <= _MOST_WRITERS:
        return (), []
    first, *others = map(_split_lines, written)
    shared = set(first).intersection(*others)
    text = "\n".join(line if line in shared else "" for line in first)
    if not is_written_work(text):
        return (), []
    note = (
        f"Markdown that is in the notebooks of all {len(written)} submissions with written answers"
        " was taken for the questions, and was not compared. If it may hold answers, give the"
        " notebook that was handed out as --starter."
    )
    # Markdown counts both as prose and as comments on the code, so it is given as both.
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": text}]}).encode()
    as_comments = SourceFile("questions.ipynb", "python", notebook)
    return (as_comments, SourceFile("questions.md", TEXT, text.encode())), [note]


def _split_lines(files: Sequence[SourceFile]) -> list[str]:
    """Return the lines of files of written answers, without the spaces around them."""
    return [line.strip() for file in files for line in file.data.decode().splitlines()]
