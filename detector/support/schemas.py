"""From a schema's objects to JSON, and back.

The text goes through `json`, which unlike msgspec carries a path that is not valid Unicode.
"""

import json
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from detector.errors import DetectorError

Schema = TypeVar("Schema")


class _Header(Struct):
    format_version: int
    format: str = ""


def encode_json(content: object, indent: int | None = None) -> str:
    """Return structs and plain values as JSON: compact and in ASCII, unless it is indented."""
    separators = None if indent else (",", ":")
    fields = msgspec.to_builtins(content)
    return json.dumps(fields, indent=indent, separators=separators, ensure_ascii=not indent)


def decode_json(text: str | bytes, schema: type[Schema]) -> Schema:
    """Return JSON text as an object of the schema; raise ValueError if it does not fit."""
    return msgspec.convert(json.loads(text), schema)


def read_document(
    path: Path, schema: type[Schema], format: str, version: int, fault: str
) -> Schema:
    """Return a JSON file as an object of the schema; raise DetectorError if it cannot be read so.

    The file must state this `format`, and a version no later than `version`. `fault` follows the
    path in the message for a file that is damaged or in another format.
    """
    try:
        content = json.loads(path.read_bytes())
        header = msgspec.convert(content, _Header)
        if header.format != format:
            raise ValueError
        if header.format_version > version:
            raise DetectorError(f"{path} was written by a newer detector; upgrade to read it")
        return msgspec.convert(content, schema)
    except OSError as error:
        raise DetectorError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise DetectorError(f"{path} {fault}") from error
