import sys

SEPARATOR = ","
DEBUG = False


def parse():
    """Read the whole election from stdin."""
    text = sys.stdin.read().split("\n")
    runners = [w.strip() for w in text[0].split(SEPARATOR)]
    slips = []
    skipped = 0
    for pos in range(1, len(text)):
        if 0 == len(text[pos].strip()):
            continue
        prefs = [w.strip() for w in text[pos].split(SEPARATOR)]
        if not legal(prefs, runners):
            print("Spoiled ballot on line " + str(pos + 1))
        else:
            slips.append(prefs)
    return runners, slips


def legal(prefs, runners):
    """No strangers and no repeats."""
    before = []
    k = 0
    while k < len(prefs):
        pref = prefs[k]
        if pref not in runners or pref in before:
            return False
        before.append(pref)
        k = k + 1
    return True


def score(slips, runners):
    points = {}
    for r in runners:
        points[r] = 0
    live = 0
    longest = 0
    for slip in slips:
        if DEBUG:
            print(slip, longest)
        for r in slip:
            if r in points:
                points[r] = points[r] + 1
                live = live + 1
                break
    return points, live


def report(stage, points, live):
    board = sorted(points)
    board.sort(key=points.get, reverse=True)
    print("Round " + str(stage))
    for r in board:
        percent = round(points[r] * 1000 / live) / 10
        print("  " + r + ": " + str(points[r]) + " votes (" + str(percent) + "%)")
    return board[0], board[len(board) - 1]


def start():
    runners, slips = parse()
    if 1 > len(slips):
        print("No valid ballots")
        return
    stage = 1
    while runners:
        points, live = score(slips, runners)
        first, last = report(stage, points, live)
        if live // 2 + 1 <= points[first]:
            print("Winner: " + first)
            return
        print("Eliminated: " + last)
        runners.remove(last)
        stage = stage + 1

start()
