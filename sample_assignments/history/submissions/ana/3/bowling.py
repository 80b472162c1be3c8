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


def split_frames(rolls):
    frames, at = [], 0
    while len(frames) < 10 and at < len(rolls):
        width = 1 if rolls[at] == 10 else 2
        cleared = sum(rolls[at : at + width]) == 10
        frames.append((rolls[at : at + (3 if cleared else 2)], cleared))
        at += width
    return frames


def report(line):
    running, pending = 0, False
    for number, (pins, cleared) in enumerate(split_frames(read_rolls(line)), 1):
        pending = pending or len(pins) < 2 + int(cleared)
        if pending == False:
            running = running + sum(pins)
            print("Frame " + str(number) + ": " + str(running))
    print("Total: " + str(running))


for game in sys.stdin.read().strip().split("\n"):
    report(game.upper())
