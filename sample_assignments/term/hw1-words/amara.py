# Author: Amara Nwosu
import re
import sys
from collections import Counter


def main():
    words = re.findall(r"[a-z']+", sys.stdin.read().lower())
    if not words:
        print("No words")
        return
    ranked = sorted(Counter(words).items(), key=lambda item: (-item[1], item[0]))
    for word, times in ranked[:5]:
        print(f"{word}: {times}")
    print(f"Average length: {sum(map(len, words)) / len(words):.1f}")


main()
