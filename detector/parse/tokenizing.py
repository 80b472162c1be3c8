"""Turn documents into token streams, a batch of files at a time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from detector.model.submissions import Stretch
from detector.parse.canonical import canonical_streams
from detector.parse.characters import Characters, Plain
from detector.parse.languages import Grammar, Language, Lexer, Scanner, row
from detector.parse.lexers import lex, lexed, scan
from detector.parse.macros import Macros
from detector.parse.outlines import outlined_streams
from detector.parse.prose import normalised, prose_streams, word_starts
from detector.parse.stream import NO_TOKENS, Kind, Streams, Tokens
from detector.parse.syntax import Syntax, read_syntax
from detector.parse.trees import forest, parse
from detector.support.arrays import Hashes, Ints
from detector.support.hashing import combine

Announce = Callable[[int | None], None]
Parses = dict[bytes, Ints]  # what the readers made of some texts, by a digest of language and text
_PARAGRAPH = re.compile(r"\S(?:[^\n]*+\n(?![^\S\n]*+(?:\n|\Z)))*+[^\n]*+")
_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)
_LETTER = re.compile(r"[^\W\d]")


@dataclass(frozen=True)
class FileText:
    owner: int  # the submission's number in the batch
    language: str
    text: str
    stretches: Sequence[Stretch] | None = None  # as in its Document
    path: str = ""  # by which another file includes it
    parses: Parses = field(default_factory=dict)  # its submission's; `tokenize` adds what it lacks

    def languages(self) -> list[str]:
        if self.stretches is None:
            return [self.language]
        return list(dict.fromkeys(stretch.language for stretch in self.stretches))

    def gaps(self, language: str | None = None) -> Iterator[tuple[int, int]]:
        """What lies around the stretches in one language, or in any."""
        done = 0
        for stretch in self.stretches or ():
            if language in (None, stretch.language):
                yield done, stretch.start
                done = stretch.end
        yield done, len(self.text)

    def only(self, language: str) -> Plain:
        """Its code in one language. A stretch ends a line, unless it ends in white space."""
        if self.stretches is None:
            return Plain(self.text).folded()
        edits = [
            (start, end, "\n" if self.text[start - 1 : start].strip() else "")
            for start, end in self.gaps(language)
            if start < end
        ]
        return Plain(self.text).edited(edits).folded()


def _prepared(plain: Plain, language: Language) -> Plain:
    reader = language.reader
    if language.ignores_case:
        plain = replace(plain, text=plain.text.translate(_LOWER_CASE))
    for pattern, stand_in in reader.dialects if isinstance(reader, Grammar | Lexer) else ():
        plain = plain.replaced(pattern, stand_in)
    return plain if reader else normalised(plain)


def _rows(text: str, reader: Grammar | Scanner | Lexer | None) -> Ints:
    if isinstance(reader, Grammar):
        return parse(text, reader)
    if isinstance(reader, Scanner):
        return scan(text, reader)
    return lex(text, reader) if reader else word_starts(text)


def _read(language: Language, sources: dict[int, FileText], announce: Announce) -> Syntax | Streams:
    """Files are numbered as they come. All that is done file by file is announced."""
    reader, plains, rows = language.reader, dict[int, Plain](), list[Ints]()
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
        plains[number] = _prepared(plains[number], language)
        text = plains[number].text
        key = sha256(f"{language.name} {text}".encode(errors="surrogatepass")).digest()
        if key not in source.parses:
            source.parses[key] = _rows(text, reader)
        rows.append(source.parses[key])
    announce(None)
    characters = Characters(list(plains.values()))
    if isinstance(reader, Grammar):
        owners = np.array([source.owner for source in sources.values()])
        return read_syntax(forest(rows, characters.offsets, reader), characters, owners, reader)
    if reader is None:
        return prose_streams(rows, characters)
    return outlined_streams(lexed(rows, characters), characters, reader)


def _notes(sources: dict[int, FileText], announce: Announce) -> Streams:
    """What lies outside the stretches of code, such as Markdown, is comments: a paragraph each."""
    characters = Characters([Plain(source.text) for source in sources.values()])
    spans = []
    for (number, source), offset in zip(sources.items(), characters.offsets.tolist(), strict=False):
        announce(number)
        spans += [
            (offset + found.start(), offset + found.end())
            for start, end in source.gaps()
            for found in _PARAGRAPH.finditer(source.text, start, end)
            if _LETTER.search(found[0])
        ]
    announce(None)
    start, end = characters.trimmed(*np.array(spans, np.int64).reshape(-1, 2).T)
    comments = characters.tokens(Kind.COMMENT, start, end)
    return Streams(NO_TOKENS, NO_TOKENS, comments, characters.words(start, end), NO_TOKENS)


def _placed(streams: Streams, files: Ints, part: int, parts: int) -> Streams:
    """With the batch's numbers for files, and with no statement or function of another part's."""

    def placed(tokens: Tokens) -> Tokens:
        return replace(
            tokens,
            file=files[tokens.file],
            statement=tokens.statement * parts + part,
            function=tokens.function * parts + part * (tokens.function > 0).astype(np.int32),
        )

    return streams.changed(placed)


def tokenize(sources: Sequence[FileText], announce: Announce = lambda _: None) -> Streams:
    """Tokenize whole submissions. `announce` hears which file is being worked on, if any one is."""
    by_language: defaultdict[str, dict[int, FileText]] = defaultdict(dict)
    for number, source in enumerate(sources):
        for name in source.languages():
            by_language[name][number] = source
    groups = [by_language[name] for name in sorted(by_language)]
    read = [_read(row(name), by_language[name], announce) for name in sorted(by_language)]
    if mixed := {n: source for n, source in enumerate(sources) if source.stretches is not None}:
        groups.append(mixed)
        read.append(_notes(mixed, announce))
    files = [np.array(list(group), np.int32) for group in groups]
    owners = np.array([source.owner for source in sources])

    def names(part: int) -> Hashes:
        one = read[part]
        tokens = one.tokens if isinstance(one, Syntax) else one.written
        named = tokens[tokens.kind == Kind.NAME]
        return combine(named.text, owners[files[part][named.file]])

    used = [names(part) for part in range(len(read))] if len(read) > 1 else []
    parts = []
    for part, one in enumerate(read):
        if isinstance(one, Syntax):
            elsewhere = np.concatenate([NO_TOKENS.text, *used[:part], *used[part + 1 :]])
            one = canonical_streams(one, np.sort(elsewhere))
        parts.append(_placed(one, files[part], part, len(read)))
    return Streams.joined(parts)
