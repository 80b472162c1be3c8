"""Made-up classes: seeded Python programs that differ as honest answers do."""

import csv
import re
from pathlib import Path
from random import Random

SAMPLES = Path(__file__).parents[1] / "sample_assignments"
_NAMES = ["total", "count", "item", "best", "left", "right", "step", "value", "size", "rest"]


def _expression(random, names, depth=2):
    if depth == 0 or random.random() < 0.2:
        return random.choice([*names, *names, str(random.randint(0, 9))])
    a, b = (_expression(random, names, depth - 1) for _ in range(2))
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} % {}", "{} // {}", "max({}, {})", "abs({}) + {}"]
    return random.choice([*forms, "table[{}] + {}", "{} ** {}"]).format(a, b)


def _statements(random, names, depth):
    lines = []
    for _ in range(random.randint(2, 3)):
        name, value = random.choice(names), _expression(random, names)
        if depth and random.random() < 0.4:
            test = f"{name} {random.choice(['<', '==', 'in'])} {value}"
            lines.append(f"{random.choice(['if', 'while'])} {test}:")
            lines += ["    " + line for line in _statements(random, names, depth - 1)]
        else:
            forms = ["{} = {}", "{} += {}", "{} *= {}", "print({}, {})", "table[{}] = {}"]
            lines.append(random.choice(forms).format(name, value))
    return lines


def function(seed, size=3):
    random = Random(f"function {seed}")
    names = random.sample(_NAMES, 4)
    body = [line for _ in range(size) for line in _statements(random, names, 2)]
    body.append(f"return {' + '.join(names)}")
    lines = [f"def part_{seed}({', '.join(names)}, table):", *(f"    {line}" for line in body)]
    return "\n".join(lines) + "\n"


def program(seed, functions=3):
    return "\n\n".join(function(f"{seed}_{number}") for number in range(functions))


def renamed(text, suffix="_x"):
    return re.sub(rf"\b({'|'.join(_NAMES)}|table|part_\w+)\b", rf"\1{suffix}", text)


def honest(count):
    return {f"honest{number:03}.py": program(number) for number in range(count)}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def flagged(results):
    return {(pair.a, pair.b) for pair in results.pairs if pair.flagged}


def pair_of(results, a, b):
    return next(pair for pair in results.pairs if {pair.a, pair.b} == {a, b})


def shown(results, id, span):
    return results.listings[id][span.file].document.text[span.start : span.end]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
