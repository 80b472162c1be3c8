"""Check a scan's evidence against the class's files, by plain means that it does not use itself.

It knows languages that are written like C, Java or Python, and prose.
"""

from collections import Counter
from dataclasses import dataclass, field

from detector.model.results import Results

from .claims import Auditor
from .works import Work


@dataclass
class Findings:
    checked: Counter[str] = field(default_factory=Counter)  # by kind of claim
    false: list[tuple[str, str]] = field(default_factory=list)  # the kind, and what is wrong


def audit(results: Results) -> Findings:
    """Return how many claims of each kind a scan's evidence makes, and those that are false."""
    compared = (entry for entry in results.entries.values() if entry.is_compared)
    auditor = Auditor({entry.submission.id: Work(entry.submission) for entry in compared}, results)
    findings = Findings()
    for pair in results.pairs.at(sorted(results.pairs.evidence)):
        for kind, is_true, claim in auditor.claims(pair):
            findings.checked[kind] += 1
            if not is_true:
                findings.false.append((kind, f"{pair.a} and {pair.b}: {claim}"))
    return findings
