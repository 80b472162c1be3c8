# Author: Farid Rahimi
import sys

FAR = 99999
board = sys.stdin.read().split()
cost = [[0 if c == "S" else FAR for c in r] for r in board]


def relax(y, x):
    # look at the four nieghbours and keep the cheapest
    options = [cost[y][x]]
    if y > 0:
        options.append(cost[y - 1][x] + 1)
    if y < len(board) - 1:
        options.append(cost[y + 1][x] + 1)
    options.extend(n + 1 for n in cost[y][max(x - 1, 0) : x + 2])
    improved = min(options) < cost[y][x]
    cost[y][x] = min(options)
    return improved


spaces = [(y, x) for y in range(len(board)) for x in range(len(board[y])) if board[y][x] != "#"]
while sum(relax(y, x) for y, x in spaces) > 0:
    pass
best = min(cost[y][x] for y, x in spaces if board[y][x] == "E")
print("No way out" if best == FAR else "Steps: " + str(best))
