# Ranked-choice vote counter, by Hana
import fileinput


class VoteCounter:
    """Keeps one box of ballots for each candidate."""

    def __init__(self, first_line):
        self.round_no = 0
        self.boxes = {}
        for entry in first_line.split(","):
            self.boxes[entry.strip()] = []

    def total(self):
        return sum(len(box) for box in self.boxes.values())

    def next_round(self):
        """Returns True when another round is needed."""
        self.round_no += 1
        print("Round {}".format(self.round_no))
        most_name = least_name = None
        most, least = -1, 987654
        in_order = sorted(self.boxes, key=lambda c: (-len(self.boxes[c]), c))
        for cand in in_order:
            amount = len(self.boxes[cand])
            percentage = 100.0 * amount / self.total()
            print("  {}: {} votes ({:.1f}%)".format(cand, amount, percentage))
            if amount > most:
                most, most_name = amount, cand
            if amount <= least:
                least, least_name = amount, cand
        if 2 * most <= self.total():
            print("Eliminated: {}".format(least_name))
            for ranks in self.boxes.pop(least_name):
                self.put_in_box(ranks)
            return True
        else:
            print("Winner: {}".format(most_name))
            return False

    def put_in_box(self, ranks):
        while ranks:
            cand = ranks.pop()
            if cand in self.boxes:
                self.boxes[cand].append(ranks)
                return

    def add_ballot(self, text):
        """Raises ValueError for a spoiled ballot."""
        ranks = [item.strip() for item in reversed(text.split(","))]
        if any(item not in self.boxes for item in ranks):
            raise ValueError("unknown candidate")
        if len(set(ranks)) != len(ranks):
            raise ValueError("repeated candidate")
        self.put_in_box(ranks)


# Read the ballots
counter = None
for text in fileinput.input():
    if fileinput.isfirstline():
        counter = VoteCounter(text)
    elif text.strip():
        try:
            counter.add_ballot(text)
        except ValueError:
            print("Spoiled ballot on line {}".format(fileinput.lineno()))

# Count them
keep_counting = counter.total() > 0
if not keep_counting:
    print("No valid ballots")
while keep_counting:
    keep_counting = counter.next_round()
