"""How a work is laid out, so that the questions of a sheet can be told apart without its tokens."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct

from detector.model.submissions import Document
from detector.parse.tokens import Kind, Streams, Tokens, find_function_names, spelt
from detector.support.arrays import (
    Ints,
    Mask,
    find_runs,
    find_sorted,
    mark_changes,
    pack_columns,
    totals_before,
    unpack_columns,
)
from detector.support.hashing import combine

_LONGEST_HEADING = 80  # characters of a comment
# `# Question 2`, `-- 3b`, `// 第4题`
_NUMBERED = re.compile(r"\W{1,60}([^\W\d]{0,12})[ .#]{0,2}(\d\d?[a-z]?)(?![a-z\d]|\.\d)")
MOST_PIECES = 1 << 16


class Piece(Struct, array_like=True, gc=False):
    """A function, or what lies between functions, headings and cells. In prose, a file."""

    file: int
    start: int
    end: int
    tokens: int  # without starter code
    function: str
    caller: int  # the first other function but `main` that names this one, as a piece; or -1
    cell: int  # in a notebook; else 0


class Outline(Struct, array_like=True, gc=False):
    """A work's pieces and headings, and the piece that each of its fingerprints comes from."""

    pieces: list[Piece]
    headings: list[tuple[int, str]]  # each with the piece that follows it
    owners: bytes  # 16 bits for each of the work's fingerprints: the piece that it came from

    @property
    def piece_of_print(self) -> Ints:
        """Return for each of the work's fingerprints the index of its piece."""
        return np.frombuffer(self.owners, "<u2")


def _headings(documents: Sequence[Document], streams: Streams) -> list[tuple[int, str]]:
    """Return the place and title of notebook headings, and numbered comments between functions."""
    written, comments = streams.written, streams.comments
    found = [
        (file << 32 | at, title) for file, own in enumerate(documents) for at, title in own.headings
    ]
    following = written.place.searchsorted(comments.place)
    is_outside = np.append(mark_changes(written.segment) | (written.function == 0), False)[
        following
    ]
    short = comments[is_outside & (comments.end - comments.start <= _LONGEST_HEADING)]
    for place, file, start, end in zip(
        short.place.tolist(),
        short.file.tolist(),
        short.start.tolist(),
        short.end.tolist(),
        strict=True,
    ):
        if match := _NUMBERED.match(documents[file].text[start:end].lower()):
            found.append((place, f"{match[1]} {match[2]}".strip()))
    return sorted(found)


def _names_and_callers(written: Tokens, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Return for each piece the token of its function's name, and the first piece that calls it.

    The pieces are the ranges of tokens `starts` to `ends`. A caller is another function of the same
    file, other than `main`, that uses the name. Either result is -1 if there is none.
    """
    is_name = written.kind == Kind.NAME
    name = find_function_names(written, starts, ends)
    name[written.function[starts] == 0] = -1
    named = np.flatnonzero(name >= 0)

    piece = np.repeat(np.arange(len(starts)), ends - starts)
    is_calling = (name >= 0) & ~spelt(written.text[name], "main Main")
    uses = np.flatnonzero(is_name & is_calling[piece])
    keys = combine(written.text[name[named]], written.file[name[named]])
    order = keys.argsort(kind="stable")
    at, is_known = find_sorted(keys[order], combine(written.text[uses], written.file[uses]))
    callee, calling = named[order[at[is_known]]], piece[uses[is_known]]
    caller = np.full(len(starts), -1)
    caller[callee[callee != calling][::-1]] = calling[callee != calling][::-1]
    return name, caller


def _cell_numbers(cells: Sequence[tuple[int, int]], places: Ints) -> Ints:
    """Return the number of the notebook cell that holds each place, or 0 if no cell does.

    `cells` holds the place where each cell begins, with its number, in order.
    """
    starts, numbers = np.array([(-1, 0), *cells], np.int64).T
    cell = starts.searchsorted(places, "right") - 1
    return np.where(unpack_columns(starts[cell])[0] == unpack_columns(places)[0], numbers[cell], 0)


def _token_texts(documents: Sequence[Document], tokens: Tokens, at: Ints) -> list[str]:
    """Return the text of the token at each index, or "" where the index is -1."""
    files, starts, ends = (
        tokens.file[at].tolist(),
        tokens.start[at].tolist(),
        tokens.end[at].tolist(),
    )
    return [
        documents[file].text[start:end] if index >= 0 else ""
        for index, file, start, end in zip(at.tolist(), files, starts, ends, strict=True)
    ]


def build_outlines(
    documents: Sequence[Document], streams: Streams, unit: Ints, is_given: Mask, first_files: Ints
) -> tuple[list[Outline], Ints]:
    """Return each work's outline, as yet without `owners`, and the place where each piece begins.

    A piece begins at each heading and cell, and wherever `unit`, a number by written token,
    changes. Tokens that `is_given` marks as starter code do not count in a piece's size.
    `first_files` holds each work's first file, and then the number of files.
    """
    written, headings = streams.written, _headings(documents, streams)
    cells = [(file << 32 | at, n) for file, own in enumerate(documents) for at, n in own.cells]
    opens = np.append(mark_changes(unit), True)
    opens[written.place.searchsorted([place for place, _ in [*headings, *cells]])] = True
    starts, ends = find_runs(opens[:-1])

    file, places, own_before = written.file[starts], written.place[starts], totals_before(~is_given)
    name, caller = _names_and_callers(written, starts, ends)
    first_pieces = file.searchsorted(first_files)
    work = first_files.searchsorted(file, "right") - 1
    pieces = list(
        map(
            Piece,
            (file - first_files[work]).tolist(),
            written.start[starts].tolist(),
            written.end[ends - 1].tolist(),
            (own_before[ends] - own_before[starts]).tolist(),
            _token_texts(documents, written, name),
            np.maximum(caller - first_pieces[work], -1).tolist(),
            _cell_numbers(cells, places).tolist(),
        )
    )

    outlines = [Outline(pieces[i:j], [], b"") for i, j in pairwise(first_pieces.tolist())]
    for place, title in headings:
        piece = int(places.searchsorted(place))
        if piece < len(places) and file[piece] == place >> 32:
            outlines[work[piece]].headings.append((piece - int(first_pieces[work[piece]]), title))
    # A comment belongs with the code after it.
    return outlines, pack_columns(file, np.where(mark_changes(file), 0, written.end[starts - 1]))
