VALUES = {"X": 10, "-": 0, **{str(n): n for n in range(1, 10)}}


class Game:
    def __init__(self, marks):
        self.throws = []
        for mark in marks:
            left = 10 - self.throws[-1] if self.throws else 10
            self.throws.append(VALUES.get(mark, left))

    def scores(self):
        queue = list(self.throws)
        for _ in range(10):
            if len(queue) >= 3 and 10 in (queue[0], queue[0] + queue[1]):
                yield sum(queue[:3])
            elif len(queue) >= 2 and queue[0] + queue[1] < 10:
                yield queue[0] + queue[1]
            else:
                return
            del queue[: 1 if queue[0] == 10 else 2]


if __name__ == "__main__":
    from itertools import accumulate

    totals = list(accumulate(Game(input().split()).scores()))
    for index, total in enumerate(totals):
        print(f"Frame {index + 1}: {total}")
    print(f"Total: {max(totals, default=0)}")
