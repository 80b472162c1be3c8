"""Plant eight kinds of copy among documents built from real Chinese passages.

    python -m benchmarks.prose FOLDER

FOLDER holds one passage in each file. Each kind is planted in a class of its own. A copy counts
as found for each source that it is flagged with; any other flag is a false one. Shingles alone
and TF-IDF cosine have no flag, so they are given the one threshold, for all eight kinds, that is
best in hindsight.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import rjieba

import detector

Text = list[str]  # paragraphs
Key = frozenset[int]

PARAGRAPHS = 5
COPIES = 40
REUSED = 30  # characters in a row
PASTED_FROM = 3
_SENTENCE = re.compile(r"[^。！？]+[。！？]?")


class Copier:
    def __init__(self, random: Random, vocabulary: Sequence[str]) -> None:
        self.random, self.vocabulary = random, vocabulary

    def _some(self, items: Sequence[str], share: float) -> list[str]:
        kept = self.random.sample(range(len(items)), max(1, round(share * len(items))))
        return [items[at] for at in sorted(kept)]

    def _shuffled(self, items: Sequence[str]) -> list[str]:
        return self.random.sample(items, len(items))

    def _edited(self, sentence: str, rate: float) -> str:
        """Drop that share of the words, add as many, and swap as many."""
        words = []
        for word in rjieba.cut(sentence[:-1]):
            words += [word] * (self.random.random() >= rate)
            words += [self.random.choice(self.vocabulary)] * (self.random.random() < rate)
        for _ in range(round(rate * len(words))):
            i, j = (self.random.randrange(len(words)) for _ in range(2))
            words[i], words[j] = words[j], words[i]
        return "".join(words) + sentence[-1]

    def _by_sentence(self, text: Text, change: Callable[[list[str]], Iterable[str]]) -> Text:
        return ["".join(change(_SENTENCE.findall(paragraph))) for paragraph in text]

    def _reworded(self, text: Text, rate: float) -> Text:
        return self._by_sentence(text, lambda all: (self._edited(one, rate) for one in all))

    def _pasted(self, sources: Sequence[Text]) -> Text:
        return self._shuffled([part for text in sources for part in self._some(text, 0.4)])

    def _mangled(self, sources: Sequence[Text]) -> Text:
        text = self._by_sentence(
            self._pasted(sources), lambda all: self._shuffled(self._some(all, 0.8))
        )
        return self._reworded(text, 0.2)

    def kinds(self) -> dict[str, tuple[int, Callable[[list[Text]], Text]]]:
        """Each kind's number of sources, and how it is made from them."""
        return {
            "unchanged": (1, lambda s: s[0]),
            "paragraphs moved": (1, lambda s: self._shuffled(s[0])),
            "paragraphs deleted": (1, lambda s: self._some(s[0], 0.6)),
            "sentences moved": (1, lambda s: self._by_sentence(s[0], self._shuffled)),
            "sentences deleted": (
                1,
                lambda s: self._by_sentence(s[0], lambda a: self._some(a, 0.6)),
            ),
            "sentences edited": (1, lambda s: self._reworded(s[0], 0.1)),
            "pasted together": (PASTED_FROM, self._pasted),
            "pasted and heavily edited": (PASTED_FROM, self._mangled),
        }


def _ours(texts: Sequence[Text]) -> set[Key]:
    with TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.txt").write_text("\n\n".join(text), "utf-8")
        pairs = detector.scan(folder).pairs
    return {frozenset(int(id[:-4]) for id in (p.a, p.b)) for p in pairs if p.flagged}


def _shingles(texts: Sequence[Text]) -> dict[Key, float]:
    """The share of the smaller document's 6-character shingles that the other has too."""
    sets = [{part[i : i + 6] for part in text for i in range(len(part) - 5)} for text in texts]
    pairs = combinations(enumerate(sets), 2)
    return {frozenset((i, j)): len(a & b) / min(len(a), len(b)) for (i, a), (j, b) in pairs}


def _independent(passages: list[str]) -> list[str]:
    """Without real copying, which would count as false flags."""
    kept, seen = [], set[str]()
    for passage in passages:
        runs = {passage[at : at + REUSED] for at in range(len(passage) - REUSED + 1)}
        if seen.isdisjoint(runs):
            kept.append(passage)
            seen |= runs
    return kept


def _tf_idf(texts: Sequence[Text]) -> dict[Key, float]:
    counts = [Counter(filter(str.isalnum, rjieba.cut("".join(text)))) for text in texts]
    holders = Counter(word for count in counts for word in count)
    column = {word: number for number, word in enumerate(holders)}
    vectors = np.zeros((len(texts), len(column)), np.float32)
    for row, count in zip(vectors, counts, strict=True):
        row[[column[word] for word in count]] = list(count.values())
    vectors *= np.log(len(texts) / np.array(list(holders.values())))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    cosine = vectors @ vectors.T
    return {frozenset(pair): cosine[pair] for pair in combinations(range(len(texts)), 2)}


def _figures(flags: set[Key], truth: set[Key]) -> tuple[float, float, float]:
    hits = len(flags & truth)
    return hits / max(len(flags), 1), hits / len(truth), 2 * hits / (len(flags) + len(truth))


def _at_best_threshold(scores: list[dict[Key, float]], truths: list[set[Key]]) -> list[set[Key]]:
    likely = [{key: score for key, score in one.items() if score > 0.01} for one in scores]
    choices = [
        [{key for key, score in one.items() if score >= threshold} for one in likely]
        for threshold in np.arange(0.01, 1, 0.01)
    ]
    return max(choices, key=lambda flags: sum(f[2] for f in map(_figures, flags, truths)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep-reuse", action="store_true", help="keep passages that share text")
    options = parser.parse_args()
    random = Random(options.seed)
    passages = [
        " ".join(path.read_text("utf-8").split()) for path in sorted(options.folder.iterdir())
    ]
    passages = passages if options.keep_reuse else _independent(passages)
    random.shuffle(passages)
    originals = [
        passages[at : at + PARAGRAPHS]
        for at in range(0, len(passages) - PARAGRAPHS + 1, PARAGRAPHS)
    ]
    vocabulary = sorted(
        {w for text in passages for w in rjieba.cut(text) if len(w) > 1 and w.isalpha()}
    )
    kinds = Copier(random, vocabulary).kinds()

    classes, truths = [], []
    for count, copy in kinds.values():
        drawn = random.sample(range(len(originals)), COPIES * count)
        sources = [drawn[at::COPIES] for at in range(COPIES)]
        classes.append(originals + [copy([originals[n] for n in some]) for some in sources])
        truths.append(
            {frozenset((len(originals) + c, n)) for c, some in enumerate(sources) for n in some}
        )
    methods = [
        list(map(_ours, classes)),
        *(_at_best_threshold(list(map(score, classes)), truths) for score in (_shingles, _tf_idf)),
    ]
    print(
        f"{len(passages)} passages; {len(originals)} documents and {COPIES} copies in each class;"
        " precision / recall / F1\n"
    )
    print("| kind | detector | shingles alone | TF-IDF cosine |\n|---|---|---|---|")
    for kind, truth, *flags in zip(kinds, truths, *methods, strict=True):
        cells = ("{:.2f} / {:.2f} / {:.2f}".format(*_figures(some, truth)) for some in flags)
        print(f"| {kind} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
