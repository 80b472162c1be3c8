# Author: Amara Nwosu
import sys


def main():
    cells = {
        complex(x, y): mark
        for y, line in enumerate(sys.stdin.read().splitlines())
        for x, mark in enumerate(line)
        if mark != "#"
    }
    edge = {spot for spot, mark in cells.items() if mark == "S"}
    steps = 0
    while edge:
        if "E" in [cells.pop(spot) for spot in edge]:
            return f"Steps: {steps}"
        edge = {spot + 1j**turn for spot in edge for turn in range(4)} & cells.keys()
        steps += 1
    return "No way out"


print(main())
