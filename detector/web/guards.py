"""Who may use the site, what its pages may do, and how a fault is told.

Any program on this computer, and any page in the user's browser, can reach the port. The token is
in the path and not in a cookie, since a browser sends a cookie to every port of a host.
"""

from collections.abc import Collection, Iterable
from secrets import compare_digest

from flask import Flask, Response, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue as Answer
from werkzeug.exceptions import HTTPException

from detector.errors import DetectorError
from detector.report.html.rendering import load_template
from detector.web.uploads import TOO_LARGE

_POLICY = "Content-Security-Policy"
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SENTENCES = {
    404: "There is no such page.",
    413: TOO_LARGE,
    500: "detector failed unexpectedly. The window that started it has the details.",
}


def allow_scripts(response: Response, hashes: Iterable[str] = ()) -> Response:
    """Only the site's own files, and inline scripts with those hashes, may run."""
    scripts = " ".join(["'self'", *hashes])
    response.headers.setdefault(
        _POLICY,
        f"default-src 'none'; script-src {scripts}; style-src 'self' 'unsafe-inline';"
        " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'",
    )
    return response


def sentence(error: DetectorError | str) -> str:
    """A message as a page shows it. It may begin with a name, whose case must stay."""
    text = str(error)
    return text if text.endswith((".", "?")) else f"{text}."


def guard(app: Flask, token: str, tickets: list[str], hosts: Collection[str]) -> None:
    """A ticket leads to the token once. It is what a browser is started with, since anyone on this
    computer can read that command line."""

    def begins_with(secret: str) -> bool:
        return compare_digest(request.path.split("/")[1].encode(), secret.encode())

    def told(problem: str, status: int) -> Answer:
        if request.accept_mimetypes.best != "text/html":
            return jsonify(problem=problem), status
        home = "" if status == 403 else f"/{token}/"
        return load_template("site-problem.html").render(problem=problem, home=home), status

    @app.before_request
    def check() -> Answer | None:
        host = request.headers.get("Host")
        if host not in hosts:  # a stranger's name that was pointed at this computer
            abort(403, "This site answers only at the address that `detector serve` printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This site takes no requests from other sites.")
        for ticket in filter(begins_with, tickets):
            tickets.remove(ticket)
            return redirect(f"/{token}/")
        if not begins_with(token):
            abort(403, "Use the whole address that `detector serve` printed. It is new each time.")
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return allow_scripts(response)

    @app.errorhandler(DetectorError)
    def refuse(error: DetectorError) -> Answer:
        return told(sentence(error), 400)

    @app.errorhandler(HTTPException)
    def fail(error: HTTPException) -> Answer:
        status = error.code or 500
        return told(_SENTENCES.get(status, error.description or error.name), status)
