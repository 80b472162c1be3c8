import sys


def read_rolls(line):
    rolls = []
    for mark in line.split():
        if mark == "X":
            rolls.append(10)
        elif mark == "/":
            rolls.append(10 - rolls[-1])
        else:
            rolls.append(0 if mark == "-" else int(mark))
    return rolls
