"""From a batch of tokens to its fingerprints."""

from dataclasses import dataclass

import numpy as np

from detector.fingerprint.code import code_views
from detector.fingerprint.neutral import neutral_prints
from detector.fingerprint.prose import prose_views
from detector.fingerprint.views import View, in_view
from detector.parse.stream import Streams
from detector.support.arrays import Hashes, Ints, Mask, unpacked

# Raise it with any change to a work's fingerprints: archives' caches and exports depend on it.
FINGERPRINT_VERSION = 2


@dataclass(frozen=True)
class Prints:
    hashes: Hashes
    place: Ints  # of the token where each begins

    def __getitem__(self, which: Mask) -> "Prints":
        return Prints(self.hashes[which], self.place[which])

    @property
    def file(self) -> Ints:
        return unpacked(self.place)[0]


def fingerprint(streams: Streams, *, winnowed: bool = True, neutral: bool = False) -> Prints:
    parts = (prose_views if streams.is_prose else code_views)(streams, thin=winnowed)
    if neutral and not streams.is_prose:
        parts.append((View.NEUTRAL, *neutral_prints(streams)))
    return Prints(
        np.concatenate([in_view(view, hashes) for view, _, (_, hashes) in parts]),
        np.concatenate([tokens.place[at] for _, tokens, (at, _) in parts]),
    )
