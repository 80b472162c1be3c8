"""The reports as the site serves them: with marks kept on disk, and any pair on demand."""

import json
import re
from collections.abc import Iterable
from getpass import getuser
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from socket import gethostname
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, request, send_file, url_for
from markupsafe import Markup

from detector.courses import marks
from detector.courses.entries import ARCHIVE
from detector.courses.tables import decisions_csv
from detector.errors import DetectorError
from detector.intake.clutter import REPORT_MARKER
from detector.report.html.rendering import read_assets
from detector.review.marks import is_for_scan, merge_marks
from detector.review.marks_file import encode_marks, parse_marks
from detector.web import tasks
from detector.web.guards import allow_scripts, sentence
from detector.web.site import Site, this_site

routes = Blueprint("reviewing", __name__)

_KINDS = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_PLACE = b"<!--site-->"  # in a page, for the site's script
_OWN_SCRIPT = re.compile(rb"'sha256-[\w+/=]+'")
_HEAD_BYTES = 1000  # a page's policy lies within them, and nothing that a student wrote


def _reviewer() -> str:
    """The browser's own storage cannot keep it, since the port is new at each start."""
    return sha256(f"{getuser()}@{gethostname()}".encode()).hexdigest()[:12]


def _served(content: bytes, name: str, assignment: str = "") -> Response:
    kind = _KINDS.get(PurePosixPath(name).suffix)
    if not kind:
        return _download(content, PurePosixPath(name).name)
    if kind != "text/html":
        return Response(content, mimetype=kind)
    script = Markup('<script src="{}" data-assignment="{}" data-reviewer="{}"></script>').format(
        url_for(".script"), assignment, _reviewer()
    )
    page = Response(content.replace(_PLACE, script.encode(), 1), mimetype=kind)
    return allow_scripts(page, map(bytes.decode, _OWN_SCRIPT.findall(content[:_HEAD_BYTES])[:1]))


def _download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), "application/octet-stream", True, name)


def _encoded(pieces: Iterable[str]) -> bytes:
    return "".join(pieces).encode("utf-8", "backslashreplace")


def _own_files(site: Site, name: str) -> set[str]:
    """Only what a scan wrote is served, never a file that someone put beside it."""
    marker = _within(site, site.output / name / REPORT_MARKER)
    return {line for line in marker.read_text("utf-8").splitlines() if not line.startswith(".")}


def _within(site: Site, path: Path) -> Path:
    """A link, or a list of files that came by mail, must not lead anywhere else."""
    meant = site.folder.resolve() / path.relative_to(site.folder)
    if not path.is_file() or path.resolve() != meant:
        abort(404)
    return path


@routes.get("/served.js")
def script() -> Response:
    code = read_assets("scripts", ("site-requests", "served"), ".js")
    return Response(f"{{\n{code}\n}}", mimetype="text/javascript")  # its names stay its own


@routes.get("/report/<path:path>")
def report(path: str) -> Response:
    site, (name, _, inner) = this_site(), path.partition("/")
    if name not in site.stamps():
        return _served(_encoded([site.course_files().get(path) or abort(404)]), path)
    if inner not in _own_files(site, name):
        abort(404)
    if inner == "index.html":
        site.prepare(name)
    return _served(_within(site, site.output / name / inner).read_bytes(), inner, name)


@routes.post("/assignments/<name>/marks")
def exchange(name: str) -> Response:
    """Answers only when the marks are on disk."""
    site = this_site()
    results, sent = site.scan(name), parse_marks(request.get_data(), "the page")
    marks.keep(site.folder, name, results, sent, "the page")
    everything = merge_marks(results, marks.legible_to(results, site.marks().get(name, ())))
    return Response(_encoded([encode_marks(everything)]), mimetype="application/json")


@routes.post("/marks")
def load_marks() -> dict[str, Any]:
    """Other reviewers' files, each for whichever assignment it fits."""
    site = this_site()
    source = request.files["file"]
    name = source.filename or "the file"
    file = parse_marks(source.read(), name)
    for each in site.course().assignments:
        if is_for_scan(file, results := site.scan(each.name)):
            marks.keep(site.folder, each.name, results, file, name)
            return {"outcome": f"Loaded the marks of {name} into {each.name}."}
    raise DetectorError(f"{name} holds marks for none of the assignments that were scanned here")


@routes.get("/assignments/<name>/students")
def students(name: str) -> list[tuple[str, str]]:
    entries = this_site().scan(name).entries
    return [(id, entry.submission.name) for id, entry in entries.items() if entry.is_compared]


@routes.get("/assignments/<name>/pair.js")
def pair(name: str) -> Response:
    try:
        code = this_site().ask(tasks.pair_script, name, [request.args["a"], request.args["b"]])
    except DetectorError as error:
        code = f"DETECTOR_SITE.problem = {json.dumps(sentence(error))};"
    return Response(_encoded([code]), mimetype="text/javascript")


@routes.post("/assignments/<name>/case")
def case(name: str) -> Response:
    page = this_site().ask(tasks.case_file, name, request.form.getlist("id"))
    return _download(_encoded([page]), "case.html")


@routes.get("/decisions.csv")
def decisions() -> Response:
    site = this_site()
    return _download(_encoded(decisions_csv(site.course())), f"{site.folder.name}-decisions.csv")


@routes.get("/report.zip")
def zipped() -> Response:
    site, file = this_site(), TemporaryFile()  # noqa: SIM115 (the response closes it)
    title = f"{site.folder.name}-report"
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path, text in site.course_files().items():
            packed.writestr(f"{title}/{path}", _encoded([text]))
        for each in site.course().assignments:
            for inner in sorted(_own_files(site, each.name)):
                packed.write(_within(site, each.folder / inner), f"{title}/{each.name}/{inner}")
    file.seek(0)
    return send_file(file, "application/zip", True, f"{title}.zip")


@routes.get("/archive")
def archive() -> Response:
    site = this_site()
    path, name = _within(site, site.folder / ARCHIVE), f"{site.folder.name}-archive.sqlite"
    return send_file(path, "application/octet-stream", True, name)
