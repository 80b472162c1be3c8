import sys


def parse(text):
    balls = []
    for symbol in text.split():
        if symbol == "X":
            balls.append(10)
        elif symbol == "/":
            balls.append(10 - balls[-1])
        else:
            balls.append(0 if symbol == "-" else int(symbol))
    return balls


def to_turns(balls):
    turns, i = [], 0
    while len(turns) < 10 and i < len(balls):
        step = 1 if balls[i] == 10 else 2
        bonus = sum(balls[i : i + step]) == 10
        turns.append((balls[i : i + (3 if bonus else 2)], bonus))
        i += step
    return turns


def show(text):
    points, waiting = 0, False
    for n, (hits, bonus) in enumerate(to_turns(parse(text)), 1):
        waiting = waiting or len(hits) < 2 + int(bonus)
        if waiting == False:
            points = points + sum(hits)
            print("Frame " + str(n) + ": " + str(points))
    print("Total: " + str(points))


for row in sys.stdin.read().strip().split("\n"):
    show(row.upper())
