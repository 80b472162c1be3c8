VALUES = {"X": 10, "-": 0, **{str(n): n for n in range(1, 10)}}


class Game:
    def __init__(self, marks):
        self.throws = []
        for mark in marks:
            left = 10 - self.throws[-1] if self.throws else 10
            self.throws.append(VALUES.get(mark, left))
