# Author: Hana Sasaki
import sys
from collections import deque

MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def locate(m, symbol):
    for i, line in enumerate(m):
        for j, ch in enumerate(line):
            if ch == symbol:
                return i, j
    raise ValueError(f"Marker {symbol!r} not found in the maze.")


def solve(m):
    begin, end = locate(m, "S"), locate(m, "E")
    todo = deque([(begin, 0)])
    done = {begin}
    while todo:
        (i, j), moves = todo.popleft()
        if (i, j) == end:
            return moves
        for di, dj in MOVES:
            ni, nj = i + di, j + dj
            inside = 0 <= ni < len(m) and 0 <= nj < len(m[ni])
            if inside and m[ni][nj] != "#" and (ni, nj) not in done:
                done.add((ni, nj))
                todo.append(((ni, nj), moves + 1))
    return None


moves = solve([line.rstrip("\n") for line in sys.stdin if line.strip()])
print("No way out" if moves is None else f"Steps: {moves}")
