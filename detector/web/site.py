"""What one running site knows: its folder, its job, and the scans so far."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import abort, current_app

from detector.courses.entries import OUTPUT, check_term
from detector.courses.files import course_files
from detector.courses.findings import BrokenAssignment, Course
from detector.courses.marks import by_assignment, kept_files
from detector.courses.scanning import Scanned, news_of
from detector.courses.stamps import Stamp, digest_of, output_digest, read_stamps
from detector.courses.summary import summarize
from detector.courses.term import Overrides, TermFolder, read_term
from detector.errors import DetectorError
from detector.model.results import Results
from detector.review.key_file import COURSE_MARKER
from detector.review.pseudonyms import read_scan
from detector.web import tasks
from detector.web.background import Background
from detector.web.jobs import Job

_MOST_SCANS_IN_MEMORY = 64


@lru_cache(_MOST_SCANS_IN_MEMORY)
def _scan(folder: Path, _digest: str) -> Results:
    return read_scan(folder)


class Site:
    def __init__(self, folder: Path) -> None:
        check_term(folder)
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise DetectorError(f"cannot use {folder}: {error.strerror}") from error
        self.folder, self.output = folder, folder / OUTPUT
        self.changing = threading.Lock()  # held while the folder or its settings are changed
        self.reader = Background()  # for what a page waits for: a preview, a pair, a case
        self.job: Job | None = None
        self._course: tuple[str, Course] | None = None
        self._files: tuple[Course, dict[str, str]] | None = None

    def close(self) -> None:
        self.reader.close()
        if self.job:
            self.job.cancel()

    def require_rest(self) -> None:
        if self.job and self.job.state == "running":
            raise DetectorError("A scan is running. Wait for it, or cancel it")

    def start(self, function: Callable[..., object], *arguments: Any) -> None:
        with self.changing:
            self.require_rest()
            self.job = Job(function, *arguments)

    def term(self) -> TermFolder:
        return read_term(self.folder, Overrides())

    def stamps(self) -> dict[str, Stamp]:
        """Of the assignments whose latest scan ended, well or badly."""
        known = read_stamps(self.output).of
        return {name: stamp for name, stamp in known.items() if stamp.inputs}

    def digest(self, name: str) -> str:
        return output_digest(self.output / name, report=True)

    def scan(self, name: str) -> Results:
        if name not in self.stamps():
            abort(404)
        return _scan(self.output / name, self.digest(name))

    def marks(self) -> dict[str, list[Path]]:
        return by_assignment(kept_files(self.folder), self.stamps())[0]

    def course(self) -> Course:
        """As the command would write it now, with the marks made since the scans."""
        stamps, files = self.stamps(), [self.output / COURSE_MARKER, *kept_files(self.folder)]
        digest = digest_of(files, list(map(self.digest, stamps)))
        if not self._course or self._course[0] != digest:
            scanned = Scanned()
            for name, stamp in stamps.items():
                try:
                    if stamp.fault:
                        raise DetectorError(stamp.fault)
                    scan = scanned.scans[name] = self.scan(name)
                    scanned.news[name], scanned.sketches[name] = news_of(scan), stamp.sketch
                except DetectorError as error:
                    scanned.broken.append(BrokenAssignment(name, str(error)))
            course = summarize(self.folder.name, scanned, self.marks(), ())
            new = read_stamps(self.output).newly_recurring
            self._course = digest, replace(course, newly_recurring=new)
        return self._course[1]

    def course_files(self) -> dict[str, str]:
        course = self.course()
        if not self._files or self._files[0] is not course:
            files = course_files(course, self.output)
            self._files = course, {path: "".join(pieces) for path, pieces in files}
        return self._files[1]

    def ask(self, task: Callable[..., str], name: str, ids: Sequence[str]) -> str:
        """Run a task on some submissions of a scan."""
        return self.reader.call(task, self.scan(name).folder, self.digest(name), ids)

    def prepare(self, name: str) -> None:
        """Read the class while its report is being looked at, so that no pair waits for that."""

        def read(folder: Path, digest: str) -> None:
            with suppress(DetectorError):  # it is told when a pair is asked for
                self.reader.call(tasks.prepare, folder, digest)

        arguments = self.scan(name).folder, self.digest(name)
        threading.Thread(target=read, args=arguments, daemon=True).start()


def this_site() -> Site:
    site: Site = current_app.extensions["site"]
    return site
