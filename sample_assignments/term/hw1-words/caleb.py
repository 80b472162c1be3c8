# Author: Caleb Whitford
import fileinput
import itertools
import string

TABLE = str.maketrans({mark: " " for mark in string.punctuation.replace("'", "") + string.digits})

everything = []
for row in fileinput.input():
    everything.extend(row.translate(TABLE).casefold().split())
everything.sort()

runs = [(len(list(same)), w) for w, same in itertools.groupby(everything)]
runs.sort(key=lambda run: run[0], reverse=True)  # stable, so ties stay alphabetical

if everything:
    print("\n".join("%s: %d" % (w, n) for n, w in runs[0:5]))
    print("Average length: %.1f" % (len("".join(everything)) / len(everything)))
else:
    print("No words")
