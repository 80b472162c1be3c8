# Author: Jonas Lindqvist
class Report:
    def __init__(self, text):
        kept = [c if c.isalpha() or c == "'" else " " for c in text]
        self.words = "".join(kept).lower().split()

    def top(self, limit):
        distinct = sorted(set(self.words))
        distinct.sort(key=self.words.count, reverse=True)
        return distinct[:limit]

    def show(self):
        if self.words == []:
            print("No words")
            return
        for entry in self.top(5):
            print(entry, self.words.count(entry), sep=": ")
        mean = sum(len(entry) for entry in self.words) / len(self.words)
        print("Average length:", format(mean, ".1f"))


if __name__ == "__main__":
    Report(open(0).read()).show()
