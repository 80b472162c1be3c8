import pytest
from classes import write
from hypothesis import settings

import detector

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def scan_class(tmp_path_factory):
    """Write a class from {path: text}, and scan it."""

    def scan(files, starter=None, **options):
        if starter:
            options["starter"] = write(tmp_path_factory.mktemp("starter"), starter)
        folder = write(tmp_path_factory.mktemp("class"), files)
        return detector.scan(folder, **{"jobs": 1} | options)

    return scan
