"""How the site tells of a fault: as a page to a person, and as JSON to its own scripts."""

from flask import Flask, jsonify, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from detector.errors import DetectorError
from detector.report.html.rendering import load_template
from detector.web.uploads import TOO_LARGE

_SENTENCE_OF_STATUS = {
    404: "There is no such page.",
    413: TOO_LARGE,
    500: "detector failed unexpectedly. The window that started it has the details.",
}


def as_sentence(message: DetectorError | str) -> str:
    """Return a message with a full stop. It may begin with a name, so its case stays."""
    text = str(message)
    return text if text.endswith((".", "?")) else f"{text}."


def add_error_pages(app: Flask, home: str) -> None:
    """Make the application answer every fault with one sentence. `home` is its first page."""

    def render_problem(problem: str, status: int) -> ResponseReturnValue:
        """Return the sentence as a page if the request prefers HTML, or else as JSON."""
        if request.accept_mimetypes.best_match(["application/json", "text/html"]) != "text/html":
            return jsonify(problem=problem), status
        link = "" if status == 403 else home  # it holds the token
        return load_template("site-problem.html").render(problem=problem, home=link), status

    @app.errorhandler(DetectorError)
    def explain_refusal(error: DetectorError) -> ResponseReturnValue:
        """Return the answer to a request that detector refused."""
        return render_problem(as_sentence(error), 400)

    @app.errorhandler(OSError)
    def explain_disk_error(error: OSError) -> ResponseReturnValue:
        """Return the answer to a request that met a full disk, a locked file or the like."""
        where = f" ({error.filename})" if error.filename else ""
        return render_problem(f"That could not be done: {error.strerror or error}{where}.", 500)

    @app.errorhandler(HTTPException)
    def explain_http_error(error: HTTPException) -> ResponseReturnValue:
        """Return the answer to a request that ended with an HTTP error status."""
        status = error.code or 500
        problem = _SENTENCE_OF_STATUS.get(status, error.description or error.name)
        return render_problem(problem, status)
