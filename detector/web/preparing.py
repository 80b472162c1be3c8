"""The pages on which a term is put together and scanned."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, url_for

from detector.courses.entries import name_of
from detector.courses.scanning import forget
from detector.courses.settings_file import IGNORE, KEYS, PATH_KEYS, SINGLE_KEYS
from detector.report.html.rendering import load_template, read_assets
from detector.web import editing, tasks, uploads, views
from detector.web.guards import sentence
from detector.web.site import this_site

routes = Blueprint("preparing", __name__)

_ASSETS = {
    "site.css": ("styles", ("base", "overview", "course", "site"), "text/css"),
    "site.js": ("scripts", ("dom", "site-requests", "site-uploads", "site"), "text/javascript"),
}


def _page(name: str, view: object) -> str:
    return load_template(name).render(view=view, url_for=url_for, limits=uploads)


@routes.get("/")
def home() -> str:
    return _page("site-home.html", views.home(this_site()))


@routes.get("/<any('site.css', 'site.js'):name>")
def asset(name: str) -> Response:
    folder, parts, kind = _ASSETS[name]
    return Response(read_assets(folder, parts, name[name.index(".") :]), mimetype=kind)


@routes.get("/assignments/<name>")
def assignment(name: str) -> str:
    view = views.home(this_site(), name)
    if not view.problem and not view.rows:
        abort(404)
    return _page("site-assignment.html", view)


@routes.get("/assignments/<name>/found")
def found(name: str) -> str:
    site = this_site()
    settings = site.term().assignments.get(name) or abort(404)
    return _page("site-found.html", site.reader.call(tasks.preview, name, settings, site.output))


def _assignment_given() -> str:
    """Empty for the whole term."""
    name = request.form.get("assignment", "")
    return name and uploads.checked_name(name)


@routes.post("/uploads")
def upload() -> dict[str, Any]:
    site, form, files = this_site(), request.form, request.files.getlist("files")
    name, key, replace = form["name"], form.get("key"), form.get("replace") == "true"
    with site.changing:
        site.require_rest()
        ignored = editing.values_of(site.folder, "", IGNORE)
        if not key:
            stored = uploads.store_assignments(site.folder, name, files, replace=replace)
            names = {path.name for path in stored}
            editing.set_values(site.folder, "", IGNORE, [n for n in ignored if n not in names])
            is_one = len(stored) == 1
            return {"page": is_one and url_for(".assignment", name=name_of(stored[0]))}
        owner = _assignment_given()
        if key not in PATH_KEYS or (key == "downloads" and not owner):
            abort(400)
        place = ["assignments", owner, key] if owner else [key]
        path = uploads.store_extra(site.folder, place, name, files, replace=replace)
        editing.add_path(site.folder, owner, key, path)
    return {}


@routes.post("/settings")
def change_setting() -> dict[str, Any]:
    """Sets a key that holds no paths, or takes one value from any key."""
    site, form, owner = this_site(), request.form, _assignment_given()
    key = form["key"]
    with site.changing:
        site.require_rest()
        if "remove" in form and key in (*KEYS, IGNORE):
            editing.remove_value(site.folder, owner, key, form["remove"])
        elif key in KEYS and key not in PATH_KEYS:
            values = [form["value"]] if key in SINGLE_KEYS else form["value"].splitlines()
            editing.set_values(site.folder, owner, key, [v.strip() for v in values if v.strip()])
        else:
            abort(400)
    return {}


@routes.post("/assignments/<name>/leave-out")
def leave_out(name: str) -> dict[str, Any]:
    """Its files stay where they are."""
    site = this_site()
    with site.changing:
        site.require_rest()
        if name not in site.term().assignments:
            abort(404)
        own = [entry.name for entry in site.folder.iterdir() if name_of(entry) == name] or [name]
        ignored = editing.values_of(site.folder, "", IGNORE)
        editing.set_values(site.folder, "", IGNORE, [*ignored, *own])
        forget(site.output, name)
    return {"page": url_for(".home")}


@routes.post("/assignments/<name>/set-marks-aside")
def set_marks_aside(name: str) -> dict[str, Any]:
    """The way on when other work has taken the name of an assignment that was marked."""
    site = this_site()
    with site.changing:
        site.require_rest()
        uploads.move_aside(site.folder, site.marks().get(name, ()))
        forget(site.output, name)
    return {}


@routes.post("/job")
def start() -> Response:
    site = this_site()
    site.start(tasks.scan, site.folder, request.form.get("label"))
    return job()


@routes.post("/job/cancel")
def cancel() -> Response:
    if running := this_site().job:
        running.cancel()
    return job()


@routes.get("/job")
def job() -> Response:
    if not (latest := this_site().job):
        return jsonify(state="none")
    problem = latest.problem and sentence(latest.problem)
    return jsonify(state=latest.state, step=latest.step, problem=problem)
