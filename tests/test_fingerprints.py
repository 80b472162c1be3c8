"""A work's fingerprints depend on that work and on FINGERPRINT_VERSION, and on nothing else."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from classes import SAMPLES, program
from hypothesis import given
from hypothesis import strategies as st

from detector.fingerprint import FINGERPRINT_VERSION
from detector.fingerprint.batches import Batch, fingerprint_batch
from detector.fingerprint.starter import Starter
from detector.model.submissions import SourceFile

GOLDEN = Path(__file__).with_name("golden-fingerprints.json")
SNIPPETS = sorted(Path(__file__).with_name("snippets").iterdir())
ESSAYS = [SAMPLES / "essays-en/submissions/elif.txt", SAMPLES / "essays-zh/submissions/hexin.txt"]
FILES = [SourceFile(path.name, path.name.partition(".")[0], path.read_bytes()) for path in SNIPPETS]
FILES += [SourceFile(path.name, "text", path.read_bytes()) for path in ESSAYS]


def fingerprints(*files):
    batch = Batch([[file] for file in files], [Starter()] * len(files))
    return [found.hashes.tolist() for found in fingerprint_batch(batch)]


def digests():
    return {file.path: sha256(repr(fingerprints(file)).encode()).hexdigest()[:16] for file in FILES}


def test_fingerprints_change_only_with_their_version():
    """After a change that is meant, raise the version and run this file as a script."""
    assert json.loads(GOLDEN.read_bytes()) == {"version": FINGERPRINT_VERSION, "files": digests()}


@st.composite
def batches(draw):
    """Files of one language, cut off anywhere, so that constructs stay open at their ends."""
    file = draw(st.sampled_from(FILES))
    text = file.data.decode()
    cuts = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    pieces = [text[start:end] for start, end in draw(st.lists(cuts, min_size=2, max_size=5))]
    return [replace(file, data=piece.encode()) for piece in [*pieces, text]]


@given(batches())
def test_a_works_fingerprints_are_the_same_alone_and_in_any_batch(files):
    assert fingerprints(*files) == [fingerprints(file)[0] for file in files]


def test_a_long_chain_of_assignments_in_one_work_changes_nothing_in_another():
    chain = (
        "v0 = input()\n" + "".join(f"v{n + 1} = v{n} + v{n}\n" for n in range(210)) + "print(v210)"
    )
    padded = program("work").replace("):\n    ", "):\n    unused = 1 + table\n    ")
    files = [SourceFile("x.py", "python", text.encode()) for text in (padded, chain)]
    assert fingerprints(*files)[0] == fingerprints(files[0])[0]


if __name__ == "__main__":
    golden = {"version": FINGERPRINT_VERSION, "files": digests()}
    GOLDEN.write_text(json.dumps(golden, indent=1) + "\n", "utf-8")
