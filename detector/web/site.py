"""What one running site knows: its folder, its scan job, and the scans so far."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from flask import abort, current_app

from detector.courses.assembly import assemble_course
from detector.courses.entries import OUTPUT, UPLOADS, check_term, name_report_folder
from detector.courses.findings import BrokenAssignment, Course
from detector.courses.marks import group_by_assignment, list_kept_files
from detector.courses.pages import render_course_files
from detector.courses.scanning import Scanned, describe_news
from detector.courses.stamps import Stamp, digest_output, digest_paths, read_stamps
from detector.courses.term import Overrides, TermFolder, read_term
from detector.errors import DetectorError
from detector.model.results import Results
from detector.review.key_file import COURSE_MARKER
from detector.review.pseudonyms import read_scan
from detector.web import tasks
from detector.web.background import BackgroundProcess
from detector.web.scan_job import JobState, ScanJob
from detector.web.term_files import locate_uploads
from detector.web.uploads import remove_staged_files

_MOST_SCANS_IN_MEMORY = 64


@lru_cache(_MOST_SCANS_IN_MEMORY)
def _read_scan_cached(folder: Path, _digest: str) -> Results:
    """Return the scan in a folder, which is read again only when the digest has changed."""
    return read_scan(folder)


class Site:
    """A term's folder, with the processes that work on it and what was last read from it."""

    def __init__(self, folder: Path) -> None:
        check_term(folder)
        self.folder, self.output = folder, folder / OUTPUT
        self.reader = BackgroundProcess()  # for what a page waits for: a preview, a pair, a case
        self.job: ScanJob | None = None
        self._course: tuple[str, Course] | None = None  # with the digest of what it was made from
        self._course_files: tuple[Course, dict[str, str]] | None = None
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise DetectorError(f"cannot use {folder}: {error.strerror}") from error
        if (folder / UPLOADS).exists():
            # Taking the lock clears away a killed upload. A read-only term can still be read.
            with suppress(OSError, DetectorError), self.lock_for_change():
                pass

    def close(self) -> None:
        """Stop the site's background processes."""
        self.reader.close()
        if self.job:
            self.job.cancel()

    @property
    def is_scanning(self) -> bool:
        """Whether a scan that this site started is still running."""
        return self.job is not None and self.job.state is JobState.RUNNING

    @contextmanager
    def lock_for_change(self) -> Iterator[None]:
        """Keep other requests and servers from changing the term; raise if a scan is running."""
        uploads = locate_uploads(self.folder)
        uploads.mkdir(exist_ok=True)
        with FileLock(uploads / ".lock"):
            if self.is_scanning:
                raise DetectorError("A scan is running. Wait for it, or cancel it")
            remove_staged_files(self.folder)
            yield

    def start_scan(self, label: str | None = None) -> None:
        """Start to scan what has changed. With a label, the term is archived under it too."""
        with self.lock_for_change():
            self.job = ScanJob(self.folder, label)

    def read_term(self) -> TermFolder:
        """Return the term's assignments and their settings, as they are on disk now."""
        return read_term(self.folder, Overrides())

    def read_stamps(self) -> dict[str, Stamp]:
        """Return the stamp of each assignment whose latest scan ended, well or badly."""
        stamps = read_stamps(self.output).of
        return {name: stamp for name, stamp in stamps.items() if stamp.inputs}

    def _digest_report(self, name: str) -> str:
        """Return a digest that changes whenever an assignment's report is written."""
        return digest_output(self.output / name_report_folder(name), report=True)

    def read_results(self, name: str) -> Results:
        """Return the results of an assignment's last good scan; answer 404 if none has ended."""
        if name not in self.read_stamps():
            abort(404)
        return _read_scan_cached(self.output / name_report_folder(name), self._digest_report(name))

    def find_marks_files(self) -> dict[str, list[Path]]:
        """Return the marks files in the term's folder, by scanned assignment."""
        return group_by_assignment(list_kept_files(self.folder), self.read_stamps())[0]

    def _collect_scans(self) -> Scanned:
        """Return each assignment's last good scan. One that never had any is listed as broken."""
        scanned = Scanned()
        for name, stamp in self.read_stamps().items():
            try:
                scan = scanned.scans[name] = self.read_results(name)
            except DetectorError as error:
                scanned.broken.append(BrokenAssignment(name, stamp.fault or str(error)))
                continue
            older = "Its latest scan failed; this is the one before."
            scanned.news[name] = older if stamp.fault else describe_news(scan)
            scanned.sketches[name] = stamp.sketch
        return scanned

    def summarize_course(self) -> Course:
        """Return the course as the scans so far show it, with the marks that were made since."""
        files = [self.output / COURSE_MARKER, *list_kept_files(self.folder)]
        digest = digest_paths(files, list(map(self._digest_report, self.read_stamps())))
        if not self._course or self._course[0] != digest:
            course = assemble_course(
                self.folder.name, self._collect_scans(), self.find_marks_files(), ()
            )
            new = read_stamps(self.output).newly_recurring
            self._course = digest, replace(course, newly_recurring=new)
        return self._course[1]

    def render_course_files(self) -> dict[str, str]:
        """Return the text of the course's pages and tables, by path."""
        course = self.summarize_course()
        if not self._course_files or self._course_files[0] is not course:
            files = render_course_files(course, self.output)
            self._course_files = course, {path: "".join(pieces) for path, pieces in files}
        return self._course_files[1]

    def render_from_scan(self, task: Callable[..., str], name: str, *arguments: object) -> str:
        """Return the text that a task renders from an assignment's scan and those arguments."""
        folder = self.read_results(name).folder
        return self.reader.call(task, folder, self._digest_report(name), *arguments)

    def preload_class(self, name: str) -> None:
        """Start to read an assignment's class in the background, so that no pair waits for that."""
        folder, digest = self.read_results(name).folder, self._digest_report(name)

        def preload() -> None:
            """Read the class. A fault is told later, when a pair is asked for."""
            with suppress(DetectorError):
                self.reader.call(tasks.preload_class, folder, digest)

        threading.Thread(target=preload, daemon=True).start()


def get_site() -> Site:
    """Return the site that the current request is for."""
    site: Site = current_app.extensions["site"]
    return site
