"""Turn documents into token streams, a batch of files at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from detector.arrays import Ints
from detector.languages import LANGUAGES, Grammar, Language
from detector.tokens import forms, liveness
from detector.tokens.characters import Characters, Plain, aliases, expanded, folded
from detector.tokens.lexers import lex, lexed_streams
from detector.tokens.stream import NO_TOKENS, Streams
from detector.tokens.syntax import read_syntax
from detector.tokens.trees import forest, parse
from detector.tokens.variables import inlined, variables


@dataclass(frozen=True)
class Source:
    owner: int  # the submission's number in the batch
    language: str
    text: str


def _without_aliases(plains: list[Plain], owners: Ints) -> list[Plain]:
    """Expand `#define`s, which reach every file of their submission through its headers."""
    texts = defaultdict(list)
    for owner, plain in zip(owners.tolist(), plains, strict=True):
        texts[owner].append(plain.text)
    tables = {owner: aliases(own) for owner, own in texts.items()}
    return [expanded(plain, tables[o]) for o, plain in zip(owners.tolist(), plains, strict=True)]


def _parsed_streams(
    trees: list[Ints], characters: Characters, owners: Ints, grammar: Grammar
) -> Streams:
    syntax = read_syntax(forest(trees, characters.offsets, grammar), characters, owners)
    if not len(syntax.tokens):
        return Streams(NO_TOKENS, NO_TOKENS, syntax.comments, syntax.words, NO_TOKENS)
    zone = forms.declared_zone(syntax)
    draft = forms.rewrite(syntax, zone)
    found = variables(syntax, zone, assigning_declares=not grammar.declarations)
    dead = liveness.dead_code(draft, found)
    draft.kept &= ~dead
    written = replace(syntax.tokens, reachable=liveness.reachable(draft))
    canonical = inlined(written, draft, found)
    return Streams(written, canonical, syntax.comments, syntax.words, written[dead])


def _streams(
    language: Language, sources: Mapping[int, Source], begin: Callable[[int], None]
) -> Streams:
    reader = language.reader
    owners = np.array([source.owner for source in sources.values()])
    plains = [folded(source.text) for source in sources.values()]
    if isinstance(reader, Grammar) and reader.macros:
        plains = _without_aliases(plains, owners)
    parts = []
    for number, plain in zip(sources, plains, strict=True):
        begin(number)
        text = plain.text
        parts.append(lex(text, reader) if isinstance(reader, str) else parse(text, reader))
    characters = Characters(plains, ignore_case=language.ignores_case)
    if isinstance(reader, str):
        streams = lexed_streams(parts, characters)
    else:
        streams = _parsed_streams(parts, characters, owners, reader)
    files = np.array(list(sources), np.int32)
    return streams.changed(lambda tokens: replace(tokens, file=files[tokens.file]))


def tokenize(sources: Sequence[Source], begin: Callable[[int], None] = lambda _: None) -> Streams:
    """Tokenize whole submissions. `begin` hears each file's number before a parser gets it."""
    by_language: defaultdict[str, dict[int, Source]] = defaultdict(dict)
    for number, source in enumerate(sources):
        by_language[source.language][number] = source
    parts = [_streams(LANGUAGES[name], own, begin) for name, own in by_language.items()]
    return Streams.joined(parts)
