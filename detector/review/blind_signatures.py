"""A term's signatures, whether its reports are anonymized or not."""

import re
from collections.abc import Mapping
from dataclasses import replace

from msgspec.structs import replace as changed

from detector.evidence.signatures_learnt import find_term_signatures
from detector.model.results import Results
from detector.model.signatures import Signature
from detector.review.masking import MASK
from detector.review.pseudonyms import map_to_real_ids, read_key_of


def _restore_headers(scan: Results) -> Results:
    """Return stored results with each entry's header, which an anonymized scan keeps in its key."""
    if not (key := read_key_of(scan)):
        return scan
    real = map_to_real_ids(scan, key)
    entries = {
        id: replace(entry, header=key.students[real[id]].header)
        for id, entry in scan.entries.items()
    }
    return replace(scan, entries=entries)


def _hide_learnt_line(signature: Signature) -> Signature:
    """Return a signature with its whole line masked if it is a learnt one, which no scan masked."""
    if not signature.is_learnt:
        return signature
    return changed(signature, text=re.sub(r"[^\s*/#:]", MASK, signature.text))


def find_shown_signatures(
    scans: Mapping[str, Results], students: Mapping[str, Mapping[str, str]]
) -> dict[str, tuple[Signature, ...]]:
    """Return each assignment's signatures as its report may show them: masked, if it is blind.

    The arguments are those of `find_term_signatures`, with the ids that the reports show.
    """
    with_headers = {assignment: _restore_headers(scan) for assignment, scan in scans.items()}
    return {
        assignment: tuple(map(_hide_learnt_line, found)) if scans[assignment].pseudonyms else found
        for assignment, found in find_term_signatures(with_headers, students).items()
    }
