"""Jinja, and the styles, scripts and data that a document carries inside it."""

import json
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from detector.support import wording

_FOLDER = Path(import_module("detector.templates").__path__[0])

as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@cache
def template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(count=wording.count, score=wording.score, percent=wording.percent)
    return environment.get_template(name)


def joined(folder: str, names: Sequence[str], extension: str) -> str:
    return "\n".join((_FOLDER / folder / f"{name}{extension}").read_text("utf-8") for name in names)


def document(
    name: str, *, styles: Sequence[str], scripts: Sequence[str], data: object, view: object
) -> str:
    script = joined("scripts", scripts, ".js")
    return template(name).render(
        view=view,
        style=Markup(joined("styles", styles, ".css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=Markup(as_json(data).replace("<", "\\u003c")),  # a student's </script> ends nothing
    )
