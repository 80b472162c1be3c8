"""The pages on which a term is put together and scanned."""

from typing import Any

import msgspec
from flask import Blueprint, Response, abort, request, url_for

from detector.courses.scanning import remove_assignment
from detector.courses.settings_file import IGNORE, KEYS, PATH_KEYS, SINGLE_KEYS
from detector.errors import DetectorError
from detector.report.html.rendering import load_template, read_assets
from detector.web import given_passages, settings_editor, tasks, uploads, views
from detector.web.error_pages import as_sentence
from detector.web.rename import rename_assignment
from detector.web.site import get_site
from detector.web.term_files import (
    find_downloads,
    move_aside,
    require_assignment_name,
    require_one_step,
)

routes = Blueprint("term", __name__)

_Answer = dict[str, Any]  # as JSON; its "page" is where the browser goes next


def _render_page(template: str, view: object) -> str:
    """Return one of the site's own templates, filled in from the view."""
    return load_template(template).render(view=view, url_for=url_for, limits=uploads)


@routes.get("/")
def show_term() -> str:
    """Return the page that lists the term's assignments."""
    return _render_page("site-home.html", views.make_page_view(get_site()))


@routes.get("/site.css")
def send_styles() -> Response:
    """Return the styles of the site's own pages."""
    parts = ("base", "overview", "course", "site")
    return Response(read_assets("styles", parts, ".css"), mimetype="text/css")


@routes.get("/site.js")
def send_script() -> Response:
    """Return the script of the site's own pages."""
    parts = ("dom", "site-requests", "site-dialog", "site-uploads", "site")
    return Response(read_assets("scripts", parts, ".js"), mimetype="text/javascript")


@routes.get("/assignments/<name>")
def show_assignment(name: str) -> str:
    """Return the page with one assignment's files and settings."""
    view = views.make_page_view(get_site(), name)
    if not view.problem and not view.rows:
        abort(404)
    return _render_page("site-assignment.html", view)


@routes.get("/assignments/<name>/found")
def show_preview(name: str) -> str:
    """Return the part of an assignment's page that lists who and what a scan would read."""
    site = get_site()
    settings = site.read_term().assignments.get(name) or abort(404)
    preview = site.reader.call(tasks.make_preview, name, settings, site.output)
    return _render_page("site-found.html", preview)


def _get_form_assignment() -> str:
    """Return the assignment that the request's form names, or "" for the whole term."""
    name = request.form.get("assignment", "")
    return name and require_one_step(name)


def _read_upload() -> uploads.Upload:
    """Return the upload in the request's form; answer 400 if the form is not the site's."""
    form = request.form
    try:
        listing = msgspec.json.decode(form["listing"], type=list[tuple[str, int]])
        if_taken = uploads.IfTaken(form.get("if_taken", uploads.IfTaken.ASK))
    except (ValueError, msgspec.DecodeError):
        abort(400)
    return uploads.Upload(form["name"], listing, request.files["content"].stream, if_taken)


@routes.get("/room/<int:size>")
def check_room(size: int) -> _Answer:
    """Answer with a refusal unless the disk has room for an upload of so many bytes."""
    uploads.require_room(get_site().folder, size)
    return {}


@routes.post("/uploads")
def store_upload() -> _Answer:
    """Store an upload under the setting that the form's key names or, with none, as assignments."""
    site, upload = get_site(), _read_upload()
    key, assignment = request.form.get("key"), _get_form_assignment()
    with site.lock_for_change():
        if not key:
            names = uploads.add_assignments(site.folder, upload)
            return {"page": url_for(".show_assignment", name=names[0])} if len(names) == 1 else {}
        if key == "downloads" and assignment:
            uploads.add_late_work(site.folder, assignment, upload, request.form.get("student", ""))
        elif key == "teams":
            uploads.add_teams(site.folder, assignment, upload)
        elif key in ("starter", "past", "outside"):
            uploads.add_reference_work(site.folder, assignment, key, upload)
        else:
            abort(400)
    return {}


@routes.post("/settings")
def change_setting() -> _Answer:
    """Set a key that holds no paths, or take one value from any key."""
    site, form, assignment = get_site(), request.form, _get_form_assignment()
    key = form["key"]
    with site.lock_for_change():
        if "remove" in form and key in (*KEYS, IGNORE):
            settings_editor.remove_value(site.folder, assignment, key, form["remove"])
        elif key in KEYS and key not in PATH_KEYS:
            lines = [form["value"]] if key in SINGLE_KEYS else form["value"].splitlines()
            values = [line.strip() for line in lines if line.strip()]
            settings_editor.set_values(site.folder, assignment, key, values)
        else:
            abort(400)
    return {}


@routes.post("/assignments/<name>/rename")
def rename(name: str) -> _Answer:
    """Rename an assignment, or hand what a missing one has left to the one that it now is."""
    site, new = get_site(), request.form["name"]
    with site.lock_for_change():
        view = views.make_page_view(site)
        if name in view.present:
            others = {other.casefold() for other in view.present if other != name}
            if require_assignment_name(new).casefold() in others:
                raise DetectorError(f"There is already an assignment called {new}")
        elif name not in view.missing or new not in view.present:
            abort(404)
        was_scanned = name in site.read_stamps()
        rename_assignment(site.folder, name, new, view.present)
    if was_scanned:
        site.start_scan()  # its report has the old name, and the old paths to the work
    return {"page": url_for(".show_assignment", name=new)}


@routes.post("/assignments/<name>/leave-out")
def leave_out(name: str) -> _Answer:
    """Take an assignment out of the term and its reports. Its files and marks stay."""
    site = get_site()
    with site.lock_for_change():
        view = views.make_page_view(site)
        if name not in (*view.present, *view.missing):
            abort(404)
        # An entry that is not there loses its last extension, so lab1.2 needs one to lose.
        entries = [entry.name for entry in find_downloads(site.folder, name)] or [f"{name}.zip"]
        settings_editor.add_values(site.folder, "", IGNORE, entries)
        remove_assignment(site.output, name)
    return {"page": url_for(".show_term")}


@routes.post("/assignments/<name>/set-marks-aside")
def set_marks_aside(name: str) -> _Answer:
    """Move an assignment's marks and remove its report, after other work has taken its name."""
    site = get_site()
    with site.lock_for_change():
        move_aside(site.folder, site.find_marks_files().get(name, ()))
        remove_assignment(site.output, name)
    return {}


@routes.post("/assignments/<name>/withdraw-given")
def withdraw_given(name: str) -> _Answer:
    """Make a passage that was declared given count again, and start a scan."""
    site = get_site()
    with site.lock_for_change():
        given_passages.withdraw_passage(site.folder, name, request.form["path"])
    site.start_scan()
    return {}


@routes.post("/job")
def start_scan() -> _Answer:
    """Start a scan, which also archives the term if the form has a label, and return its state."""
    get_site().start_scan(request.form.get("label"))
    return describe_scan()


@routes.post("/job/cancel")
def cancel_scan() -> _Answer:
    """Stop the scan that is running, and return its state."""
    if job := get_site().job:
        job.cancel()
    return describe_scan()


@routes.get("/job")
def describe_scan() -> _Answer:
    """Return the state, step and fault of the latest scan; nothing if none was started."""
    if not (job := get_site().job):
        return {}
    problem = job.problem and as_sentence(job.problem)
    return {"state": job.state, "step": job.step, "problem": problem}
