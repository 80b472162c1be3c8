"""From a batch of tokens to its fingerprints."""

from dataclasses import dataclass

import numpy as np

from detector.fingerprint.code_views import fingerprint_code
from detector.fingerprint.neutral_view import fingerprint_across_languages
from detector.fingerprint.prose_views import fingerprint_prose
from detector.fingerprint.views import in_view
from detector.parse.tokens import Streams
from detector.support.arrays import Hashes, Ints, Mask, unpack_columns

# Raise it with any change to a work's fingerprints: archives' caches and exports depend on it.
FINGERPRINT_VERSION = 3


@dataclass(frozen=True)
class Prints:
    """A batch's fingerprints, each with its place in the source."""

    hashes: Hashes
    place: Ints  # of the token where each begins

    def __getitem__(self, which: Mask) -> "Prints":
        """Return only the fingerprints that the mask selects."""
        return Prints(self.hashes[which], self.place[which])

    @property
    def file(self) -> Ints:
        """Return the number of the file that each fingerprint comes from."""
        return unpack_columns(self.place)[0]


def fingerprint(streams: Streams, *, winnowed: bool = True, neutral: bool = False) -> Prints:
    """Return the fingerprints of a batch's tokens, in every view.

    Unless they are `winnowed`, every k-gram is kept. `neutral` adds the view across languages.
    """
    if streams.is_prose:
        parts = fingerprint_prose(streams, thin=winnowed)
    else:
        parts = fingerprint_code(streams, thin=winnowed)
        if neutral:
            parts.append(fingerprint_across_languages(streams))
    return Prints(
        np.concatenate([in_view(view, hashes) for view, _, (_, hashes) in parts]),
        np.concatenate([tokens.place[at] for _, tokens, (at, _) in parts]),
    )
