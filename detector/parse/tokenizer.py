"""Turn documents into token streams, a batch of files at a time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from detector.model.submissions import Stretch
from detector.parse.canonical import canonical_streams
from detector.parse.characters import JoinedText, MappedText
from detector.parse.languages import Grammar, Language, Lexer, Scanner, language_row
from detector.parse.lexers import join_lexed, run_lexer, run_scanner
from detector.parse.macros import Macros
from detector.parse.prose import chinese_word_starts, normalise_prose, prose_streams
from detector.parse.roles import Role
from detector.parse.structure import lexed_streams
from detector.parse.syntax import Syntax, read_syntax
from detector.parse.tokens import NO_TOKENS, Kind, Streams, Tokens
from detector.parse.trees import build_forest, parse_tree
from detector.support.arrays import Hashes, Ints
from detector.support.hashing import combine

Announce = Callable[[int | None], None]
Parses = dict[bytes, Ints]  # what the readers made of some texts, by a digest of language and text
_PARAGRAPH = re.compile(r"\S(?:[^\n]*+\n(?![^\S\n]*+(?:\n|\Z)))*+[^\n]*+")
_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)
_LETTER = re.compile(r"[^\W\d]")


@dataclass(frozen=True)
class FileText:
    """One file's text, as the tokenizer takes it."""

    owner: int  # the submission's number in the batch
    language: str
    text: str
    stretches: Sequence[Stretch] | None = None  # as in its Document
    path: str = ""  # by which another file includes it
    parses: Parses | None = None  # its submission's, if they are kept; `tokenize` adds to them

    def languages(self) -> list[str]:
        """Return the languages of the file's code, in the order in which they first appear."""
        if self.stretches is None:
            return [self.language]
        return list(dict.fromkeys(stretch.language for stretch in self.stretches))

    def gaps(self, language: str) -> Iterator[tuple[int, int]]:
        """Yield the ranges of text outside the stretches of one language."""
        done = 0
        for stretch in self.stretches or ():
            if stretch.language == language:
                yield done, stretch.start
                done = stretch.end
        yield done, len(self.text)

    def only(self, language: str) -> MappedText:
        """Return only the file's code in one language, with look-alike characters made plain.

        A stretch ends a line, unless it ends in white space.
        """
        if self.stretches is None:
            return MappedText(self.text).folded()
        edits = [
            (start, end, "\n" if self.text[start - 1 : start].strip() else "")
            for start, end in self.gaps(language)
            if start < end
        ]
        return MappedText(self.text).edited(edits).folded()


def _prepare_for_reader(plain: MappedText, language: Language) -> MappedText:
    """Return the text as its language's reader needs it, with case and dialects evened out."""
    reader = language.reader
    if language.ignores_case:
        plain = replace(plain, text=plain.text.translate(_LOWER_CASE))
    for pattern, stand_in in reader.dialects if isinstance(reader, Grammar | Lexer) else ():
        plain = plain.replaced(pattern, stand_in)
    return plain if reader else normalise_prose(plain)


def _run_reader(text: str, reader: Grammar | Scanner | Lexer | None) -> Ints:
    """Return the rows of nodes or tokens that a reader finds; for prose, Chinese words' starts."""
    if isinstance(reader, Grammar):
        return parse_tree(text, reader)
    if isinstance(reader, Scanner):
        return run_scanner(text, reader)
    return run_lexer(text, reader) if reader else chinese_word_starts(text)


def _parse_or_reuse(text: str, language: Language, parses: Parses | None) -> Ints:
    """Return the rows that the language's reader makes of a text, with `parses` as their cache.

    New rows are added to `parses`, unless it is None.
    """
    if parses is None:
        return _run_reader(text, language.reader)
    key = sha256(f"{language.name} {text}".encode(errors="surrogatepass")).digest()
    if key not in parses:
        parses[key] = _run_reader(text, language.reader)
    return parses[key]


def _read_language(
    language: Language, sources: dict[int, FileText], announce: Announce
) -> Syntax | Streams:
    """Return the syntax, or for a language with no grammar the streams, of its code in some files.

    `sources` are by number in the batch, but the result numbers them from 0. `announce` hears the
    batch's number of each file while it is worked on, and then None.
    """
    reader, plains, rows = language.reader, dict[int, MappedText](), list[Ints]()
    macros: defaultdict[int, Macros] = defaultdict(Macros)
    has_macros = isinstance(reader, Grammar) and reader.macros
    for number, source in sources.items():
        announce(number)
        plains[number] = plain = source.only(language.name)
        if has_macros:
            macros[source.owner].add(source.path, plain.text)
    for number, source in sources.items():
        announce(number)
        if has_macros:
            plains[number] = macros[source.owner].expanded(source.path, plains[number])
        plains[number] = _prepare_for_reader(plains[number], language)
        rows.append(_parse_or_reuse(plains[number].text, language, source.parses))
    announce(None)
    characters = JoinedText(list(plains.values()))
    if isinstance(reader, Grammar):
        owners = np.array([source.owner for source in sources.values()])
        return read_syntax(
            build_forest(rows, characters.offsets, reader), characters, owners, reader
        )
    if reader is None:
        return prose_streams(rows, characters)
    return lexed_streams(join_lexed(rows, characters), characters, reader)


def _text_between_code(sources: dict[int, FileText], announce: Announce) -> Streams:
    """Return streams in which each paragraph outside the code, such as Markdown, is a comment."""
    texts, paragraphs, offset = [], [], 0
    for number, source in sources.items():
        announce(number)
        code = [(one.start, one.end, "\n\n") for one in source.stretches or ()]
        texts.append(text := MappedText(source.text).edited(code).folded())
        paragraphs += [
            (offset + found.start(), offset + found.end())
            for found in _PARAGRAPH.finditer(text.text)
            if _LETTER.search(found[0])
        ]
        offset += len(text.text) + 1
    announce(None)
    characters, edges = JoinedText(texts), np.array(paragraphs, np.int64).reshape(-1, 2)
    start, end = characters.trimmed(edges[:, 0], edges[:, 1])
    comments = characters.comments(start, end)
    return Streams(NO_TOKENS, NO_TOKENS, comments, characters.words(start, end), NO_TOKENS)


def _renumber_for_batch(streams: Streams, files: Ints, part: int, parts: int) -> Streams:
    """Return one language's streams with each file's number n replaced by the batch's, `files[n]`.

    They are number `part` of `parts` such streams. Statements and functions are renumbered too, so
    that no two parts share a number.
    """

    def placed(tokens: Tokens) -> Tokens:
        """Return the tokens with their files, statements and functions renumbered."""
        return replace(
            tokens,
            file=files[tokens.file],
            statement=tokens.statement * parts + part,
            function=tokens.function * parts + part * (tokens.function > 0).astype(np.int32),
        )

    return streams.changed(placed)


def tokenize(
    sources: Sequence[FileText], announce: Announce = lambda _: None, *, written_only: bool = False
) -> Streams:
    """Return the token streams of whole submissions' files, which are all code or all prose.

    `announce` hears which file is being worked on, if any one is. With `written_only`, code that
    has a grammar gets no canonical form, which takes half of the time.
    """
    by_language: defaultdict[str, dict[int, FileText]] = defaultdict(dict)
    for number, source in enumerate(sources):
        for name in source.languages():
            by_language[name][number] = source
    groups = [by_language[name] for name in sorted(by_language)]
    read = [
        _read_language(language_row(name), by_language[name], announce)
        for name in sorted(by_language)
    ]
    if mixed := {n: source for n, source in enumerate(sources) if source.stretches is not None}:
        groups.append(mixed)
        read.append(_text_between_code(mixed, announce))
    files = [np.array(list(group), np.int32) for group in groups]
    owners = np.array([source.owner for source in sources])

    def names(part: int) -> Hashes:
        """Return a hash of each name in one language's part, combined with its submission."""
        one = read[part]
        tokens = one.tokens if isinstance(one, Syntax) else one.written
        named = tokens[tokens.kind == Kind.NAME]
        return combine(named.text, owners[files[part][named.file]])

    used = [names(part) for part in range(len(read))] if len(read) > 1 else []
    parts = []
    for part, one in enumerate(read):
        if isinstance(one, Syntax) and written_only:
            one = Streams(
                one.tokens[~one.are(Role.END)], NO_TOKENS, one.comments, one.words, NO_TOKENS
            )
        elif isinstance(one, Syntax):
            elsewhere = np.concatenate([NO_TOKENS.text, *used[:part], *used[part + 1 :]])
            one = canonical_streams(one, np.sort(elsewhere))
        parts.append(_renumber_for_batch(one, files[part], part, len(read)))
    return Streams.joined(parts)
