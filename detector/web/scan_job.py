"""A scan of the term that the user started, and may watch and cancel."""

import threading
from contextlib import closing
from enum import StrEnum, auto
from pathlib import Path

from detector.errors import DetectorError
from detector.web import tasks
from detector.web.background import BackgroundProcess


class JobState(StrEnum):
    """How a scan stands. The site's scripts compare with these values."""

    RUNNING = auto()
    DONE = auto()
    FAILED = auto()
    CANCELLED = auto()


class ScanJob:
    """A scan in a process of its own, which starts at once. With a label, it archives the term."""

    def __init__(self, folder: Path, label: str | None) -> None:
        self.state = JobState.RUNNING
        self.problem = ""
        self.step = ("Starting", 0, 1)
        self._process = BackgroundProcess()
        self.thread = threading.Thread(target=self._run, args=(folder, label), daemon=True)
        self.thread.start()

    def _record_step(self, stage: str, done: int, total: int) -> None:
        """Remember how far the scan has come, for the pages that ask."""
        self.step = stage, done, total

    def _run(self, folder: Path, label: str | None) -> None:
        """Run the scan to its end, and record whether it was done or failed."""
        outcome = JobState.DONE
        with closing(self._process):
            try:
                self._process.call(tasks.scan_term, folder, label, progress=self._record_step)
            except DetectorError as error:
                outcome, self.problem = JobState.FAILED, str(error)
        if self.state is JobState.RUNNING:
            self.state = outcome

    def cancel(self) -> None:
        """Stop the scan if it is still running."""
        if self.state is JobState.RUNNING:
            self.state = JobState.CANCELLED
            self._process.close()
