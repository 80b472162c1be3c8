# Elif - A4
# Idea: give every candidate a number (alphabetical), then a ballot is a
# row of ranks. Not ranked = infinity. The vote goes to the smallest rank.

import csv
import math
import sys

reader = csv.reader(sys.stdin, skipinitialspace=True)
NAMES = sorted(cell.strip() for cell in next(reader))
N = len(NAMES)


def to_ranks(cells):
    ranks = [math.inf] * N
    for place, cell in enumerate(cells):
        try:
            column = NAMES.index(cell.strip())
        except ValueError:
            return None
        if ranks[column] != math.inf:
            return None
        ranks[column] = place
    return ranks


def column_totals(matrix):
    totals = [0] * N
    for ranks in matrix:
        smallest = min(ranks)
        if math.isfinite(smallest):
            totals[ranks.index(smallest)] += 1
    return totals


matrix = []
for cells in reader:
    if "".join(cells).strip():
        matrix += [to_ranks(cells)]
        if matrix[-1] is None:
            del matrix[-1]
            print("Spoiled ballot on line %d" % reader.line_num)

if not matrix:
    print("No valid ballots")
    sys.exit()

out = set()
while True:
    totals = column_totals(matrix)
    s = sum(totals)
    print("Round %d" % (len(out) + 1))
    for level in range(max(totals), -1, -1):
        for c in range(N):
            if totals[c] == level and c not in out:
                print("  %s: %d votes (%.1f%%)" % (NAMES[c], level, level / s * 100))
                printed_last = c
    if max(totals) > s / 2:
        break
    out.add(printed_last)
    print("Eliminated: %s" % NAMES[printed_last])
    for ranks in matrix:
        ranks[printed_last] = math.inf

print("Winner: %s" % NAMES[totals.index(max(totals))])
