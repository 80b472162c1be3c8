"""What a class calls the parts of its work: by files, headings, functions or cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, partial
from statistics import median

from detector.fingerprint.outline import Outline
from detector.intake.students import common_prefix
from detector.model.submissions import SourceFile

_LEAST_TOKENS = 15  # of the student's own; less is an import or a call, and no answer
_FEWEST_WORKS = 3
_HELD = 0.5  # of the class must use a label
_HELD_AS_FILE = 0.2  # a file's name coincides less easily, and a question may be optional
_COVERED = 0.6  # of the class's code must lie in the parts
_SMALLEST_PART = 0.08  # as a function; a smaller one that everyone has is a helper from a template
_LARGEST_PART = 0.9
_MOST_PARTS = 40
_PROJECTS_READ = 10
_USED = 0.4  # of a work's files are used by others in a project; on a sheet, a helper or two
_DRIVER = 0.15  # of a work's code: the most that a file has which only calls the answers
NO_QUESTIONS = frozenset({"", "main", "Main"})  # code outside functions, and what only calls them
_NUMBER = re.compile(r"\d+[a-z]?$")
_UPLOADED_AGAIN = re.compile(r"(?:-\d+| ?\(\d+\))$")
_IMPORT = re.compile(rb"(?:import|include|from|require|use|source|load|mod)\b[^\n]{1,200}")
_WORD = re.compile(rb"\w+")
_CLASS = re.compile(rb"[A-Z]\w+")


@dataclass(frozen=True)
class Sheet:
    """One work, as far as its layout goes."""

    files: Sequence[SourceFile]
    outline: Outline

    @cached_property
    def tokens(self) -> list[int]:
        """The number of tokens of code in each piece. Prose has none."""
        return [0 if self.files[p.file].is_prose else p.tokens for p in self.outline.pieces]

    @cached_property
    def stems(self) -> list[str]:
        """Each file's name without the extension, or its folder's where names repeat."""
        paths = [file.path for file in self.files]
        names = [path.rpartition("/")[2] for path in paths]
        if len(set(names)) < len(names):
            top = len(common_prefix(paths, "/"))
            names = [path[top:].partition("/")[0] for path in paths]
        stems = [name.rpartition(".")[0] or name for name in names]
        first = [_UPLOADED_AGAIN.sub("", stem) for stem in stems]
        return first if len(set(first)) == len(set(stems)) else stems

    def count_tokens(self, labels: Sequence[str]) -> dict[str, int]:
        """Return the number of tokens under each label that has enough to be an answer."""
        sizes = Counter[str]()
        for label, tokens in zip(labels, self.tokens, strict=True):
            sizes[label] += tokens
        return {label: size for label, size in sizes.items() if label and size >= _LEAST_TOKENS}

    def find_roots(self, stops: Set[str] = frozenset()) -> list[int]:
        """Return, for each piece, its topmost caller, going up no further than `stops`."""
        pieces, roots = self.outline.pieces, dict[int, int]()
        for first in range(len(pieces)):
            path, at = dict[int, None](), first
            while (
                at not in roots
                and at not in path
                and pieces[at].caller >= 0
                and pieces[at].function not in stops
            ):
                path[at], at = None, pieces[at].caller
            roots.update(dict.fromkeys([*path, at], roots.get(at, at)))
        return [roots[piece] for piece in range(len(pieces))]


Labelling = Callable[[Sheet], list[str]]  # by piece; empty for none


@dataclass(frozen=True)
class Scheme:
    labels_of: Labelling
    names: dict[
        str, str
    ]  # by label, what to call each part; empty where students name files freely
    files: int = 0  # how many a full answer has, if the parts are files


def _simplify_stem(stem: str) -> str:
    """Return a file's label: its number if it ends in one, so `q2` and `ana_q2` agree."""
    number = _NUMBER.search(stem.lower())
    return number[0].lstrip("0") or "0" if number else stem.lower()


def _label_by_file(sheet: Sheet) -> list[str]:
    """Return, for each piece of a work, the label of its file."""
    labels = list(map(_simplify_stem, sheet.stems))
    if len(set(labels)) < len(set(sheet.stems)):
        labels = [stem.lower() for stem in sheet.stems]
    return [labels[piece.file] for piece in sheet.outline.pieces]


def _label_by_heading(known: Set[str], sheet: Sheet) -> list[str]:
    """Return, for each piece of a work, the last `known` heading before it in its file."""
    pieces, opened = (
        sheet.outline.pieces,
        {piece: title for piece, title in sheet.outline.headings if title in known},
    )
    labels = [""]
    for number, piece in enumerate(pieces):
        is_same_file = number and piece.file == pieces[number - 1].file
        labels.append(opened.get(number, labels[-1] if is_same_file else ""))
    return labels[1:]


def _label_by_function(known: Set[str], sheet: Sheet) -> list[str]:
    """Return, for each piece of a work, the `known` function that it is or serves."""
    names = (sheet.outline.pieces[root].function for root in sheet.find_roots(known))
    return [name if name in known else "" for name in names]


def _label_by_cell(sheet: Sheet) -> list[str]:
    """Return, for each piece of a work, the name of its notebook cell."""
    return [f"cell {piece.cell}" if piece.cell else "" for piece in sheet.outline.pieces]


def _list_common_labels(by_work: Sequence[Iterable[str]], share: float) -> list[str]:
    """Return the labels that some share of the works have, in the order in which they come."""
    places = defaultdict[str, list[int]](list)
    for labels in by_work:
        for place, label in enumerate(labels):
            places[label].append(place)
    least = max(_FEWEST_WORKS, share * len(by_work))
    return sorted(
        (x for x in places if len(places[x]) >= least), key=lambda x: (median(places[x]), x)
    )


def _find_dividing_labels(
    sample: Sequence[Sheet], labels_of: Labelling, share: float, smallest: float = 0
) -> list[str]:
    """Return the labels that divide the class's work into parts, if there are any."""
    sizes = [sheet.count_tokens(labels_of(sheet)) for sheet in sample]
    totals = [sum(sheet.tokens) for sheet in sample]
    shares = {
        label: median(
            own[label] / total for own, total in zip(sizes, totals, strict=True) if label in own
        )
        for label in _list_common_labels(sizes, share)
    }
    labels = [label for label in shares if shares[label] >= smallest / max(len(shares) / 4, 1)]
    held = [[own[label] for label in labels if label in own] for own in sizes]
    is_divided = median(map(len, held)) >= 2 and sum(map(sum, held)) >= _COVERED * sum(totals)
    return (
        labels
        if is_divided and max(shares.values()) <= _LARGEST_PART and len(labels) <= _MOST_PARTS
        else []
    )


def _is_project(sheet: Sheet) -> bool:
    """Return whether a work's files use one another, and so are one answer."""
    sizes, uses = (
        sheet.count_tokens([sheet.stems[p.file] for p in sheet.outline.pieces]),
        defaultdict[str, set[str]](set),
    )
    for file, stem in zip(sheet.files, sheet.stems, strict=True):
        words = {*_WORD.findall(b" ".join(_IMPORT.findall(file.data))), *_CLASS.findall(file.data)}
        uses[stem] |= {
            other for other in sizes if other != stem and other.encode(errors="replace") in words
        }
    everything = set().union(*uses.values())
    used = [
        own
        for stem, own in uses.items()
        if stem in everything or sizes.get(stem, 0) > _DRIVER * sum(sizes.values())
    ]
    return len(set().union(*used)) > _USED * len(sizes)


def _make_file_scheme(sample: Sequence[Sheet]) -> Scheme:
    """Return the scheme of a class that answers each part in a file of its own."""
    labels = _find_dividing_labels(sample, _label_by_file, _HELD_AS_FILE)
    spellings = Counter(
        (label, sheet.stems[piece.file])
        for sheet in sample
        for label, piece in dict(
            zip(_label_by_file(sheet), sheet.outline.pieces, strict=True)
        ).items()
    )
    names = {}
    for label in sorted(labels, key=lambda label: label.rjust(9) if label[0].isdigit() else label):
        times, stem = max((times, stem) for (own, stem), times in spellings.items() if own == label)
        names[label] = stem if times >= _FEWEST_WORKS else f"part {label}"
    counts = sorted(len(sheet.count_tokens(_label_by_file(sheet))) for sheet in sample)
    return Scheme(_label_by_file, names, min(counts[3 * len(counts) // 4], _MOST_PARTS))


def _find_question_functions(sample: Sequence[Sheet]) -> set[str]:
    """Return the names of the functions that most works have, and that no other calls."""
    common = set(
        _list_common_labels([{p.function for p in sheet.outline.pieces} for sheet in sample], _HELD)
    )
    common -= NO_QUESTIONS
    tops = [
        {sheet.outline.pieces[root].function for root in sheet.find_roots()} for sheet in sample
    ]
    return common.intersection(_list_common_labels(tops, _HELD))


def find_scheme(sample: Sequence[Sheet]) -> Scheme | None:
    """Return how the class divides its work into parts, or None if it is one program."""
    sample = [sheet for sheet in sample if sum(sheet.tokens)]
    if len(sample) < _FEWEST_WORKS:
        return None
    if median(len(sheet.count_tokens(_label_by_file(sheet))) for sheet in sample) >= 2:
        few = sample[:: len(sample) // _PROJECTS_READ + 1]
        return None if 2 * sum(map(_is_project, few)) >= len(few) else _make_file_scheme(sample)

    # A heading such as "Answer" stands in every question, and names none.
    titles = [Counter(title for _, title in sheet.outline.headings) for sheet in sample]
    headings = set(
        _list_common_labels([[title for title in own if own[title] == 1] for own in titles], _HELD)
    )
    ways: list[tuple[Labelling, float]] = [
        (partial(_label_by_heading, headings), 0),
        (partial(_label_by_function, _find_question_functions(sample)), _SMALLEST_PART),
    ]
    # Cells' numbers mean something only where the class filled in one notebook.
    if _list_common_labels([[str(sheet.outline.pieces[-1].cell)] for sheet in sample], _HELD):
        ways.append((_label_by_cell, 0))
    for labels_of, smallest in ways:
        if labels := _find_dividing_labels(sample, labels_of, _HELD, smallest):
            return Scheme(labels_of, dict(zip(labels, labels, strict=True)))
    return None
