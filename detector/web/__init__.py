"""`detector serve`: a term's folder as a site on this computer. It calls what the commands call."""

import logging
import os
import secrets
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

from flask import Flask
from waitress.server import create_server

from detector.errors import DetectorError
from detector.web import report_routes, term_routes
from detector.web.access import restrict_access
from detector.web.error_pages import add_error_pages
from detector.web.site import Site
from detector.web.uploads import MOST_BYTES

ADDRESS = "127.0.0.1"
_THREADS = 8  # a browser makes six requests at a time
_USUAL_PORTS = range(20_000, 32_000)  # below those that systems give to outgoing connections


def create_app(site: Site, token: str, ticket: str, port: int) -> Flask:
    """Return the site's application, whose pages all lie under the secret `token`."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=None)
    app.extensions["site"] = site
    restrict_access(app, token, ticket, {f"{ADDRESS}:{port}", f"localhost:{port}"})
    add_error_pages(app, home=f"/{token}/")
    for routes in (term_routes.routes, report_routes.routes):
        app.register_blueprint(routes, url_prefix=f"/{token}")
    return app


def _listen(folder: Path, port: int) -> socket.socket:
    """Return a socket on `port` or, for port 0, on the folder's usual port or else any free one.

    A browser keeps unsaved marks by port, so they outlive a restart only on the same one.
    """
    if not port:
        usual = _USUAL_PORTS[crc32(os.fsencode(folder)) % len(_USUAL_PORTS)]
        with suppress(OSError):
            return socket.create_server((ADDRESS, usual))
    try:
        return socket.create_server((ADDRESS, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (while attempting")[0]  # Python adds the address
        raise DetectorError(f"cannot use port {port}: {cause}; choose another --port") from error


def serve(folder: Path, port: int, on_ready: Callable[[str, str], None]) -> None:
    """Serve a term's folder until interrupted. With port 0, the site chooses its port.

    `on_ready` gets the site's address, and one that leads there once.
    """
    token, ticket = secrets.token_hex(16), secrets.token_hex(16)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a request may wait its turn
    with _listen(folder, port) as listener, closing(Site(folder)) as site:
        port = listener.getsockname()[1]
        app = create_app(site, token, ticket, port)
        server = create_server(
            app, sockets=[listener], threads=_THREADS, max_request_body_size=MOST_BYTES
        )
        on_ready(f"http://{ADDRESS}:{port}/{token}/", f"http://{ADDRESS}:{port}/{ticket}/")
        server.run()
