"""Builds what instructors bring: folders, archives and notebooks."""

import io
import json
import tarfile
import zipfile

from detector.intake import read_assignment
from detector.intake.selection import Selection


def code(tag):
    return f"def {tag}(values):\n    return sorted(values)  # by {tag}\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
    return root


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def zipped_with_raw_names(files):
    """A zip whose names are the given bytes, with no UTF-8 flag."""
    stand_ins = {name: chr(ord("A") + n) * len(name) for n, name in enumerate(files)}
    data = zipped({stand_ins[name]: content for name, content in files.items()})
    for name, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), name)
    return data


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def notebook(*cells, language="python", output=""):
    """A cell is its source, or (type, source)."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": [output]}]
    typed = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps(
        {
            "cells": [
                {"cell_type": kind, "outputs": outputs, "source": source.splitlines(keepends=True)}
                for kind, source in typed
            ],
            "metadata": {"kernelspec": {"language": language}},
            "nbformat": 4,
        },
        indent=1,
        ensure_ascii=False,
    )


def read_paths(*paths, language=None, include=(), exclude=(), **options):
    return read_assignment(
        paths, Selection(language, include, exclude), with_commits=True, **options
    )


def paths_of(assignment):
    return {s.id: [file.path for file in s.files] for s in assignment.submissions}


def submission_of(assignment, id):
    (submission,) = (s for s in assignment.submissions if s.id == id)
    return submission


def reasons(submission):
    return {item.path: item.reason for item in submission.left_out}


def possible_work(submission):
    return {item.path for item in submission.left_out if item.may_be_work}


def teams_of(assignment):
    teams = {}
    for submission in assignment.submissions:
        if submission.team:
            teams.setdefault(submission.team, []).append(submission.id)
    return sorted(teams.values())
