"""Instant-runoff election counter (assignment 4)."""

import sys
from collections import Counter
from typing import Iterable, Iterator

Ballot = tuple[str, ...]


def split_names(text: str) -> Ballot:
    """Turn 'a, b' into ('a', 'b')."""
    return tuple(map(str.strip, text.split(",")))


def valid_ballots(lines: Iterable[str], field: frozenset[str]) -> Iterator[Ballot]:
    """Yield the usable ballots and report the others."""
    for number, text in enumerate(lines, start=2):
        if text.isspace():
            continue
        ballot = split_names(text)
        if len(field.intersection(ballot)) == len(ballot):
            yield ballot
        else:
            print(f"Spoiled ballot on line {number}")


def standings(ballots: Counter, field: frozenset[str]) -> list[tuple[str, int]]:
    """Candidates with their votes, best first."""
    tally = Counter(dict.fromkeys(field, 0))
    for ballot, copies in ballots.items():
        favourite = next(filter(field.__contains__, ballot), None)
        if favourite is not None:
            tally[favourite] += copies
    return sorted(tally.items(), key=lambda item: (-item[1], item[0]))


def runoff(ballots: Counter, field: frozenset[str], depth: int = 1) -> str:
    """Hold rounds until there is a majority, and return who has it."""
    table = standings(ballots, field)
    names, votes = zip(*table)
    print(f"Round {depth}")
    for name, received in table:
        print(f"  {name}: {received} votes ({received / sum(votes):.1%})")
    if votes[0] > sum(votes[1:]):
        return names[0]
    print(f"Eliminated: {names[-1]}")
    return runoff(ballots, field - {names[-1]}, depth + 1)


def main() -> None:
    field = frozenset(split_names(next(sys.stdin)))
    # Identical ballots only need to be looked at once per round.
    ballots = Counter(valid_ballots(sys.stdin, field))
    print(f"Winner: {runoff(ballots, field)}" if ballots else "No valid ballots")


if __name__ == "__main__":
    main()
