# Author: Bianca Moretti
import sys


def split_words(text):
    found = []
    current = ""
    for ch in text.lower() + " ":
        # apostrophes belong to the word, everthing else seperates
        if ch.isalpha() or (ch == "'" and current != ""):
            current = current + ch
        elif len(current) > 0:
            found.append(current)
            current = ""
    return found


def pop_best(tally):
    best = None
    for word in tally:
        if best is None or tally[word] > tally[best]:
            best = word
        elif tally[word] == tally[best] and word < best:
            best = word
    return best, tally.pop(best)


words = split_words(sys.stdin.read())
tally = {}
letters = 0
for word in words:
    tally[word] = 1 + tally.get(word, 0)
    letters = letters + len(word)
shown = 0
while shown < 5 and len(tally) > 0:
    word, times = pop_best(tally)
    print(word + ": " + str(times))
    shown = shown + 1
if letters == 0:
    print("No words")
else:
    print("Average length: " + str(round(letters / len(words), 1)))
