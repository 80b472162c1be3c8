"""Who may use the site, and what its pages may do.

Any program on this computer, and any page in the user's browser, can reach the port. The token is
in the path and not in a cookie, since a browser sends a cookie to every port of a host.
"""

from collections.abc import Collection, Iterable
from secrets import compare_digest

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def add_content_policy(response: Response, script_hashes: Iterable[str] = ()) -> Response:
    """Return the response with a security policy, unless it has one already.

    The policy lets only the site's own scripts run, and inline ones with those hashes.
    """
    scripts = " ".join(["'self'", *script_hashes])
    response.headers.setdefault(
        "Content-Security-Policy",
        f"default-src 'none'; script-src {scripts}; style-src 'self' 'unsafe-inline';"
        " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'",
    )
    return response


def _path_begins_with(secret: str) -> bool:
    """Return whether the first step of the current request's path is the secret."""
    return compare_digest(request.path.split("/")[1].encode(), secret.encode())


def restrict_access(app: Flask, token: str, ticket: str, hosts: Collection[str]) -> None:
    """Make the application refuse requests without the token, or from other hosts and sites.

    The ticket leads to the token once. A browser is started with it, since anyone on this computer
    can read that command line.
    """
    unused_tickets = [ticket]

    @app.before_request
    def check_request() -> ResponseReturnValue | None:
        """Refuse a stranger's request, and redirect one that has the unused ticket."""
        host = request.headers.get("Host")
        if host not in hosts:  # a stranger's name that was pointed at this computer
            abort(403, "This site answers only at the address that `detector serve` printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This site takes no requests from other sites.")
        if unused_tickets and _path_begins_with(ticket):
            unused_tickets.pop()
            return redirect(f"/{token}/")
        if not _path_begins_with(token):
            abort(403, "Use the whole address that `detector serve` printed. It is new each time.")
        return None

    @app.after_request
    def add_security_headers(response: Response) -> Response:
        """Return the response with the headers that keep it from caches and other sites."""
        response.headers.update(_HEADERS)
        return add_content_policy(response)
