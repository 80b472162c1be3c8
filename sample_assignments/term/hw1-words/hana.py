# Author: Hana Sasaki
import heapq
import statistics
from collections import defaultdict


def lines():
    while True:
        try:
            yield input()
        except EOFError:
            break


seen = defaultdict(int)
lengths = []
for line in lines():
    for raw in line.split():
        cleaned = raw.strip('.,;:!?"()').lower()
        if cleaned:
            seen[cleaned] -= 1  # negative, so that the heap gives the commonest first
            lengths.append(len(cleaned))

for negative, name in heapq.nsmallest(5, zip(seen.values(), seen.keys())):
    print("{}: {}".format(name, -negative))
print("Average length: {:.1f}".format(statistics.mean(lengths)) if lengths else "No words")
