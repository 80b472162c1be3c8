"""How much input is too much. Each limit is far above real work; docs/inputs.md states them."""

MB = 1_000_000

SOURCE_FILE_BYTES = 2 * MB
DOCUMENT_BYTES = 50 * MB  # a report with pictures, or a notebook without its outputs
NOTEBOOK_BYTES = 500 * MB
LINE_CHARACTERS = 100_000

SUBMISSION_SOURCE_BYTES = 3 * MB
SUBMISSION_ENTRIES = 20_000  # folders and files that are opened
SUBMISSION_UNPACKED_BYTES = 500 * MB
PACKING_DEPTH = 5  # zips or tars inside one another
FOLDER_DEPTH = 50

CLASS_UNPACKED_BYTES = 1000 * MB
INDEX_BYTES = 300 * MB  # a platform's list of who handed in what

PAIR_EVIDENCE_SECONDS = 20  # of the processor

PAST_A_LIMIT = "past a limit"  # starts the reason for whatever a limit left out


def past(what: str) -> str:
    """Return "past a limit: " and `what`, as the reason to show for input that was left out."""
    return f"{PAST_A_LIMIT}: {what}"


def larger_than(limit: int) -> str:
    """Return the reason to show for input that is left out for having over `limit` bytes."""
    return past(f"larger than {limit // MB} MB")
