"""The reports as the site serves them: with marks kept on disk, and any pair on demand."""

import json
import re
from collections.abc import Sequence
from getpass import getuser
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath
from socket import gethostname
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint, Response, abort, request, send_file, url_for
from markupsafe import Markup

from detector.courses import marks
from detector.courses.entries import ARCHIVE, name_report_folder
from detector.courses.tables import decisions_csv
from detector.errors import DetectorError
from detector.report.html.rendering import read_assets
from detector.review.decisions import Decisions
from detector.review.marks import is_for_scan, merge_marks
from detector.review.marks_file import MarksFile, encode_marks, parse_marks
from detector.web import given_passages, tasks
from detector.web.access import add_content_policy
from detector.web.error_pages import as_sentence
from detector.web.report_zip import (
    encode_text,
    list_report_files,
    require_plain_file,
    write_report_zip,
)
from detector.web.site import get_site

routes = Blueprint("report", __name__)

_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_SCRIPT_PLACE = b"<!--site-->"  # in a page, for the site's script
_SCRIPT_HASH = re.compile(rb"'sha256-[\w+/=]+'")
_HEAD_BYTES = 1000  # a page's policy lies within them, and nothing that a student wrote


def _make_reviewer_id() -> str:
    """Return an id for this account on this computer, which is the same in every browser."""
    return sha256(f"{getuser()}@{gethostname()}".encode()).hexdigest()[:12]


def _send_download(content: bytes, name: str) -> Response:
    """Return a response that the browser saves as a file of that name."""
    return send_file(
        BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name
    )


def _send_report_file(content: bytes, path: str, assignment: str = "") -> Response:
    """Return a report's file as a response. A page gains the site's script; a table is saved."""
    media_type = _MEDIA_TYPES.get(PurePosixPath(path).suffix)
    if not media_type:
        return _send_download(content, PurePosixPath(path).name)
    if media_type != "text/html":
        return Response(content, mimetype=media_type)
    script = Markup('<script src="{}" data-assignment="{}" data-reviewer="{}"></script>').format(
        url_for(".send_site_script"), assignment, _make_reviewer_id()
    )
    page = Response(content.replace(_SCRIPT_PLACE, script.encode(), 1), mimetype=media_type)
    own_script = _SCRIPT_HASH.search(content[:_HEAD_BYTES])
    return add_content_policy(page, [own_script[0].decode()] if own_script else [])


def _read_latest_marks(name: str) -> MarksFile:
    """Return all the marks that the site has for an assignment, merged."""
    site = get_site()
    results = site.read_results(name)
    files = marks.read_usable_marks(results, site.find_marks_files().get(name, ()))
    return merge_marks(results, files)


def _choose_undismissed_links(name: str, ids: Sequence[str]) -> list[tuple[str, str]]:
    """Return the links among some works that are not dismissed; none if no link is dismissed."""
    results, wanted = get_site().read_results(name), set(ids)
    links = {link for case in results.cases for link in case.links if wanted.issuperset(link)}
    decisions = Decisions(results, _read_latest_marks(name))
    dismissed = {link for link in links if decisions.decide_pair(*link).decision == "dismissed"}
    return sorted(links - dismissed) if dismissed else []


@routes.get("/served.js")
def send_site_script() -> Response:
    """Return the script that adds the site's buttons to a report."""
    code = read_assets("scripts", ("site-requests", "served"), ".js")
    # In a strict block, so that its names and the report's never meet.
    return Response(f'"use strict";\n{{\n{code}\n}}', mimetype="text/javascript")


@routes.get("/report/<path:path>")
def show_report(path: str) -> Response:
    """Return a file of the course's report, or of an assignment's report within it."""
    site = get_site()
    folder, _, inner = path.partition("/")
    name = {name_report_folder(each): each for each in site.read_stamps()}.get(folder)
    if name is None:
        text = site.render_course_files().get(path) or abort(404)
        return _send_report_file(encode_text([text]), path)
    if inner not in list_report_files(site, name):
        abort(404)
    if inner == "index.html":
        site.preload_class(name)
    content = require_plain_file(site, site.output / folder / inner).read_bytes()
    return _send_report_file(content, inner, name)


@routes.post("/assignments/<name>/marks")
def exchange_marks(name: str) -> Response:
    """Store the marks that a report's page sent, and then return all of the assignment's marks."""
    site = get_site()
    results, sent = site.read_results(name), parse_marks(request.get_data(), "the page")
    marks.keep(site.folder, name, results, sent, "the page")
    text = encode_marks(_read_latest_marks(name))
    return Response(encode_text([text]), mimetype="application/json")


@routes.post("/marks")
def load_marks() -> dict[str, Any]:
    """Merge an uploaded marks file into the assignment that it fits, and return the outcome."""
    site, upload = get_site(), request.files["file"]
    source = upload.filename or "the file"
    file = parse_marks(upload.read(), source)
    for each in site.summarize_course().assignments:
        if is_for_scan(file, results := site.read_results(each.name)):
            marks.keep(site.folder, each.name, results, file, source)
            return {"outcome": f"Loaded the marks of {source} into {each.name}."}
    raise DetectorError(f"{source} holds marks for none of the assignments that were scanned here")


@routes.get("/assignments/<name>/students")
def list_students(name: str) -> list[tuple[str, str]]:
    """Return the id and name of each work that was compared in an assignment."""
    entries = get_site().read_results(name).entries
    return [(id, entry.submission.name) for id, entry in entries.items() if entry.is_compared]


@routes.get("/assignments/<name>/pair.js")
def send_pair_script(name: str) -> Response:
    """Return a script that hands the report any pair's page, or the reason why it has none."""
    ids = [request.args["a"], request.args["b"]]
    try:
        code = get_site().render_from_scan(tasks.render_pair_script, name, ids)
    except DetectorError as error:
        code = f"DETECTOR_SITE.problem = {json.dumps(as_sentence(error))};"
    return Response(encode_text([code]), mimetype="text/javascript")


@routes.post("/assignments/<name>/given")
def declare_given(name: str) -> dict[str, Any]:
    """Add a passage of a student's file to the assignment's starter code, and start a scan."""
    site, form = get_site(), request.form
    entry = site.read_results(name).entries.get(form["id"]) or abort(400)
    work = next((f for f in entry.submission.files if f.path == form["path"]), None) or abort(400)
    with site.lock_for_change():
        passage = given_passages.make_passage_file(site.folder, name, work, form["text"])
        site.reader.call(tasks.require_recognisable, passage)
        given_passages.declare_passage(site.folder, name, passage)
    site.start_scan()
    return {}


@routes.post("/assignments/<name>/case")
def download_case_file(name: str) -> Response:
    """Return the case file on the works whose ids the form lists."""
    ids = request.form.getlist("id")
    links = _choose_undismissed_links(name, ids)
    page = get_site().render_from_scan(tasks.render_case_file, name, ids, links)
    return _send_download(encode_text([page]), "case.html")


@routes.post("/case")
def download_term_case_file() -> Response:
    """Return the case file on the whole term of the students whom the form names."""
    site, students = get_site(), request.form.getlist("student")
    page = site.reader.call(tasks.render_term_case_file, site.summarize_course(), students)
    return _send_download(encode_text([page]), "case.html")


@routes.get("/decisions.csv")
def download_decisions() -> Response:
    """Return the table of the whole term's decisions."""
    site = get_site()
    table = encode_text(decisions_csv(site.summarize_course()))
    return _send_download(table, f"{site.folder.name}-decisions.csv")


@routes.get("/report.zip")
def download_report_zip() -> Response:
    """Return a zip of the whole term's reports."""
    site, file = get_site(), TemporaryFile()  # noqa: SIM115 (the response closes it)
    title = f"{site.folder.name}-report"
    write_report_zip(site, title, file)
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name=f"{title}.zip")


@routes.get("/archive")
def download_archive() -> Response:
    """Return the archive that was made of the term."""
    site = get_site()
    path = require_plain_file(site, site.folder / ARCHIVE)
    name = f"{site.folder.name}-archive.sqlite"
    return send_file(path, "application/octet-stream", as_attachment=True, download_name=name)
