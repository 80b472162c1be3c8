# Assignment 4 - ranked choice voting
import sys


def check_ballot(choices, candidates):
    seen = []
    for choice in choices:
        if choice not in candidates or choice in seen:
            return False
        seen.append(choice)
    return True


def load_election():
    rows = sys.stdin.read().split("\n")
    candidates = [part.strip() for part in rows[0].split(",")]
    ballots = []
    for i in range(1, len(rows)):
        if len(rows[i].strip()) == 0:
            continue
        choices = [part.strip() for part in rows[i].split(",")]
        if check_ballot(choices, candidates):
            ballots.append(choices)
        else:
            print("Spoiled ballot on line " + str(i + 1))
    return candidates, ballots


def count_votes(ballots, candidates):
    counts = {}
    for name in candidates:
        counts[name] = 0
    active = 0
    for ballot in ballots:
        # only the highest prefrence thats still in the race recieves it
        for name in ballot:
            if name in counts:
                counts[name] += 1
                active += 1
                break
    return counts, active


def show_round(number, counts, active):
    print("Round " + str(number))
    order = sorted(counts)
    order.sort(key=counts.get, reverse=True)  # stable, so ties stay alphabetical
    for name in order:
        share = round(counts[name] * 1000 / active) / 10
        print("  " + name + ": " + str(counts[name]) + " votes (" + str(share) + "%)")
    return order[0], order[len(order) - 1]


def main():
    candidates, ballots = load_election()
    if len(ballots) < 1:
        print("No valid ballots")
        return
    for number in range(1, len(candidates) + 1):
        counts, active = count_votes(ballots, candidates)
        best, worst = show_round(number, counts, active)
        if counts[best] >= active // 2 + 1:
            print("Winner: " + best)
            return
        print("Eliminated: " + worst)
        candidates.remove(worst)


main()
