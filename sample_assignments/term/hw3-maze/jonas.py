# Author: Jonas Lindqvist
import sys

INFINITY = 99999
maze = sys.stdin.read().split()
distance = [[0 if cell == "S" else INFINITY for cell in line] for line in maze]
walkable = [(i, j) for i in range(len(maze)) for j in range(len(maze[i])) if maze[i][j] != "#"]


def update(i, j):
    # look at the four nieghbours and keep the cheapest
    choices = [distance[i][j]]
    if i > 0:
        choices.append(distance[i - 1][j] + 1)
    if i < len(maze) - 1:
        choices.append(distance[i + 1][j] + 1)
    choices.extend(d + 1 for d in distance[i][max(j - 1, 0) : j + 2])
    changed = min(choices) < distance[i][j]
    distance[i][j] = min(choices)
    return changed


while sum(update(i, j) for i, j in walkable) > 0:
    pass
result = min(distance[i][j] for i, j in walkable if maze[i][j] == "E")
print("No way out" if result == INFINITY else "Steps: " + str(result))
