# Author: Bianca Moretti
import sys

grid = [list(line) for line in sys.stdin.read().split()]
answer = -1


def explore(row, col, so_far, cheapest):
    global answer
    if row < 0 or col < 0 or row >= len(grid) or col >= len(grid[row]):
        return
    if grid[row][col] == "#" or cheapest.get((row, col), so_far + 1) <= so_far:
        return
    cheapest[(row, col)] = so_far
    if grid[row][col] == "E":
        answer = so_far
    explore(row + 1, col, so_far + 1, cheapest)
    explore(row - 1, col, so_far + 1, cheapest)
    explore(row, col + 1, so_far + 1, cheapest)
    explore(row, col - 1, so_far + 1, cheapest)


for row in range(len(grid)):
    if "S" in grid[row]:
        explore(row, grid[row].index("S"), 0, {})
if answer == -1:
    print("No way out")
else:
    print("Steps: " + str(answer))
