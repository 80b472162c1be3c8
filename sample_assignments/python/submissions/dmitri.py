import fileinput


class Election:
    def __init__(self, header):
        self.piles = {}
        self.round = 0
        for raw in header.split(","):
            self.piles[raw.strip()] = []

    def cast(self, line):
        # stored backwards so pop() gives the next choice
        stack = [word.strip() for word in reversed(line.split(","))]
        if len(set(stack)) != len(stack):
            raise ValueError("duplicate")
        if any(word not in self.piles for word in stack):
            raise ValueError("who is that")
        self.place(stack)

    def place(self, stack):
        while stack:
            target = stack.pop()
            if target in self.piles:
                self.piles[target].append(stack)
                return

    def size(self):
        return sum(len(pile) for pile in self.piles.values())

    def step(self):
        self.round += 1
        print("Round {}".format(self.round))
        high, low = -1, 987654
        leader = trailer = None
        for who in sorted(self.piles, key=lambda w: (-len(self.piles[w]), w)):
            height = len(self.piles[who])
            print("  {}: {} votes ({:.1f}%)".format(who, height, 100.0 * height / self.size()))
            if height > high:
                high, leader = height, who
            if height <= low:
                low, trailer = height, who
        if 2 * high > self.size():
            print("Winner: {}".format(leader))
            return False
        else:
            print("Eliminated: {}".format(trailer))
            # like a real count: only the losers pile gets moved
            for stack in self.piles.pop(trailer):
                self.place(stack)
            return True


election = None
for line in fileinput.input():
    if fileinput.isfirstline():
        election = Election(line)
    elif line.strip():
        try:
            election.cast(line)
        except ValueError:
            print("Spoiled ballot on line {}".format(fileinput.lineno()))

going = election.size() > 0
if not going:
    print("No valid ballots")
while going:
    going = election.step()
