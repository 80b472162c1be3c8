# Author: Bianca Moretti
import sys


def take_top(counts):
    top = None
    for w in counts:
        if top is None or counts[w] > counts[top]:
            top = w
        elif counts[w] == counts[top] and w < top:
            top = w
    return top, counts.pop(top)


def tokenize(s):
    result = []
    piece = ""
    for c in s.lower() + " ":
        # apostrophes belong to the word, everthing else seperates
        if c.isalpha() or (c == "'" and piece != ""):
            piece += c
        elif len(piece) > 0:
            result.append(piece)
            piece = ""
    return result


tokens = tokenize(sys.stdin.read())
counts = {}
size = 0
for w in tokens:
    counts[w] = 1 + counts.get(w, 0)
    size += len(w)
printed = 0
while printed < 5 and len(counts) > 0:
    w, n = take_top(counts)
    print(w + ": " + str(n))
    printed += 1
if size == 0:
    print("No words")
else:
    print("Average length: " + str(round(size / len(tokens), 1)))
