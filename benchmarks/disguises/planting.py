"""Making classes, and planting disguised copies in them. Nothing here runs the detector."""

import re
import shutil
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from random import Random

from . import DIALECTS, disguise
from .copier import Copier, Function, count_lines

MIN_LINES = 60
# Copies of part of a program. Other disguises named with them apply to the copied part.
PARTIAL = ("one-function", "patchwork")
FUNCTION_LINES = 15  # the least that counts as a substantial function
PATCH_LINES = 20  # the least that a patchwork takes from each classmate
PATCHES = 3
COPIES_OF_A_SOURCE = (1, 1, 2, 1, 1, 4)  # pairs, and rings of three and five


@dataclass(frozen=True)
class Program:
    id: str
    suffix: str
    text: str


@dataclass(frozen=True)
class Copy:
    id: str
    sources: tuple[str, ...]
    applied: tuple[str, ...]  # the disguises that changed something


@dataclass(frozen=True)
class Planting:
    folder: Path
    key: tuple[Copy, ...]


def programs(folder: Path, min_lines: int = MIN_LINES) -> list[Program]:
    """The submissions that can be copied: single files that are long enough and parse."""
    found = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.suffix in DIALECTS and path.is_file():
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            if count_lines(text) >= min_lines and DIALECTS[path.suffix].parses(text):
                found.append(Program(path.name, path.suffix, text.lstrip()))
    return found


def sample_class(folder: Path, out: Path, size: int, seed: int, min_lines: int = MIN_LINES) -> Path:
    """Write a class of at most `size` of the folder's submissions, the long ones first."""
    long = {program.id for program in programs(folder, min_lines)}
    names = sorted(path.name for path in folder.iterdir())
    Random(seed).shuffle(names)
    out.mkdir(parents=True)
    for name in sorted(names, key=lambda name: name not in long)[:size]:
        copy = shutil.copytree if (folder / name).is_dir() else shutil.copyfile
        copy(folder / name, out / name)
    return out


def compose_class(tasks: Sequence[Path], out: Path, size: int, seed: int) -> Path:
    """Write a Python class whose submissions each join one real answer to every task.

    No answer is used twice. This makes long programs out of short exercises.
    """
    rng = Random(seed)
    answers = [[p.text for p in programs(task, 1) if p.suffix == ".py"] for task in tasks]
    size = min(size, *map(len, answers))
    out.mkdir(parents=True)
    for number, texts in enumerate(zip(*(rng.sample(a, size) for a in answers), strict=True)):
        _write(out / f"student{number:04}.py", "\n\n".join(texts))
    return out


def plant(
    folder: Path,
    out: Path,
    disguises: Collection[str],
    *,
    copies: int,
    seed: int,
    min_lines: int = MIN_LINES,
) -> Planting:
    """Write the class to `out` with up to `copies` disguised copies in it.

    A program on which a disguise finds nothing to change is passed over, lest a plain copy count
    as a disguised one. Only a stack of more than two may have idle members.
    """
    rng = Random(seed)
    pool = programs(folder, min_lines)
    rng.shuffle(pool)
    shutil.copytree(folder, out, copy_function=shutil.copyfile)
    out.chmod(0o755)  # the class may be read-only
    names = [name for name in disguises if name not in PARTIAL]
    if "patchwork" in disguises:
        made = _patchworks(pool, names, rng)
    elif "one-function" in disguises:
        made = _borrowed_functions(pool, names, rng)
    else:
        made = _whole_copies(pool, names, rng)
    key = []
    for number, (copy, files) in zip(range(copies), made, strict=False):
        if len(files) > 1:
            copy = replace(copy, id=f"planted{number:03}")
            (out / copy.id).mkdir()
            for name, text in files.items():
                _write(out / copy.id / name, text)
        else:
            ((name, text),) = files.items()
            copy = replace(copy, id=copy.id or f"planted{number:03}{Path(name).suffix}")
            _write(out / copy.id, text)
        key.append(copy)
    return Planting(out, tuple(key))


Made = Iterator[tuple[Copy, dict[str, str]]]  # a copy with no id yet is a new submission


def _whole_copies(pool: Sequence[Program], names: Sequence[str], rng: Random) -> Made:
    for source, count in zip(pool, cycle(COPIES_OF_A_SOURCE)):
        for _ in range(count):
            files, applied = disguise(source.text, source.suffix, names, rng)
            if len(applied) == len(names) or len(names) > 2:
                yield Copy("", (source.id,), tuple(applied)), files


def _borrowed_functions(pool: Sequence[Program], names: Sequence[str], rng: Random) -> Made:
    """Each copy is a classmate's own submission, with one function added and called."""
    free = [program for program in pool if DIALECTS[program.suffix].functions(program.text)]
    counts = cycle(COPIES_OF_A_SOURCE)
    for source in list(free):
        if source not in free or not _substantial(source, _functions(source, (), rng)):
            continue
        free.remove(source)
        choice = rng.choice(_substantial(source, _functions(source, (), rng)))
        for host in [p for p in reversed(free) if p.suffix == source.suffix][: next(counts)]:
            free.remove(host)
            text = _graft(host.text, host.suffix, [_functions(source, names, rng)[choice]], rng)
            yield Copy(host.id, (source.id,), ("one-function", *names)), {host.id: text}


def _substantial(program: Program, functions: Sequence[Function]) -> list[int]:
    """The positions of functions that are long, but not most of their program."""
    most = count_lines(program.text) * 0.6
    return [i for i, f in enumerate(functions) if FUNCTION_LINES <= count_lines(f.text) <= most]


def _patchworks(pool: Sequence[Program], names: Sequence[str], rng: Random) -> Made:
    waiting: dict[str, dict[str, list[Function]]] = {}
    for source in pool:
        functions = _functions(source, names, rng)
        rng.shuffle(functions)
        patch: list[Function] = []
        while functions and sum(count_lines(f.text) for f in patch) < PATCH_LINES:
            patch.append(functions.pop())
        if sum(count_lines(f.text) for f in patch) < PATCH_LINES:
            continue
        waiting.setdefault(source.suffix, {})[source.id] = patch
        if len(waiting[source.suffix]) == PATCHES:
            patches, dialect = waiting.pop(source.suffix), DIALECTS[source.suffix]
            grafts = [function for patch in patches.values() for function in patch]
            text = _graft(dialect.skeleton, source.suffix, grafts, rng)
            yield Copy("", tuple(patches), ("patchwork", *names)), {dialect.main_file: text}


def _functions(program: Program, names: Sequence[str], rng: Random) -> list[Function]:
    if set(names) - {"rename"}:
        raise ValueError("a partial copy can only be stacked with rename")
    (text,) = disguise(program.text, program.suffix, names, rng)[0].values()
    return DIALECTS[program.suffix].functions(text)


def _graft(host: str, suffix: str, functions: Sequence[Function], rng: Random) -> str:
    """Add the functions to the host, renaming any whose name is already in use."""
    copier = Copier(rng, suffix, host + "".join(function.text for function in functions))
    taken = set(re.findall(r"\w+", host))
    grafts = []
    for function in functions:
        name = copier.name() if function.name in taken else function.name
        taken.add(name)
        text = re.sub(rf"(?<![\w.]){re.escape(function.name)}(?=\s*\()", name, function.text)
        grafts.append(Function(name, text, function.parameters))
    return DIALECTS[suffix].graft(host, grafts, copier)


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
