"""The two ways in which things go wrong: for the whole job, or for one file."""


class DetectorError(Exception):
    """The job cannot be done. The message is one line that names the cause."""


class UnreadableError(Exception):
    """One file cannot be compared. The message is the reason that the user sees."""
