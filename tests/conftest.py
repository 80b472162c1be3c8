from contextlib import contextmanager
from importlib import import_module

import pytest
from classes import write
from hypothesis import settings

import detector
from detector.commands import start_pool

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def lasting_workers():
    """Calls of the API share their workers. To start them would be most of a small scan's time."""
    idle = {}

    @contextmanager
    def lent(jobs, eager=2):
        pool = idle.pop(jobs, None) or start_pool(jobs, eager)
        try:
            yield pool
        except BaseException:
            with pool:  # it may be in the middle of a task
                raise
        idle[jobs] = pool

    with pytest.MonkeyPatch.context() as patch:
        for module in ("", ".archive", ".commands.case", ".courses.scanning"):
            patch.setattr(import_module(f"detector{module}"), "start_pool", lent)
        yield
    for pool in idle.values():
        pool.__exit__()


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """A course keeps parse trees in the user's cache, where tests must leave nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def scan_class(tmp_path_factory):
    """Write a class from {path: text}, and scan it."""

    def scan(files, starter=None, **options):
        if starter:
            options["starter"] = write(tmp_path_factory.mktemp("starter"), starter)
        folder = write(tmp_path_factory.mktemp("class"), files)
        return detector.scan(folder, **{"jobs": 1} | options)

    return scan
