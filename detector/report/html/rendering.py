"""Jinja, and the styles, scripts and data that a document carries inside it."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from detector.support import wording

_PACKAGE = Path(__file__).parents[2]
# Installed, the templates are inside the package. In a clone, which Python prefers if it is started
# there, they are beside it.
_FOLDER = (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"

as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters.update(count=wording.count, score=wording.score, percent=wording.percent)


def load_template(name: str) -> Template:
    """Return the Jinja template of that name, which escapes every value."""
    return _ENVIRONMENT.get_template(name)


def read_assets(folder: str, names: Sequence[str], extension: str) -> str:
    """Return the named files of one folder of the templates, joined into one text."""
    return "\n".join((_FOLDER / folder / f"{name}{extension}").read_text("utf-8") for name in names)


def render_document(
    name: str, *, styles: Sequence[str], scripts: Sequence[str], data: object, view: object
) -> str:
    """Return the template `name` as one HTML file, with its styles, scripts and data inside it.

    `styles` and `scripts` are names of assets, without extensions. The template reads `view`, and
    the scripts read `data` as JSON.
    """
    script = read_assets("scripts", scripts, ".js")
    return load_template(name).render(
        view=view,
        style=Markup(read_assets("styles", styles, ".css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=Markup(as_json(data).replace("<", "\\u003c")),  # a student's </script> ends nothing
    )
