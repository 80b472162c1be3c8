import os
import shutil
from functools import cache

import pytest
from classes import SAMPLES, write
from reviewing import STAGES
from staged import scan_with_staged_cases

import detector
from detector.commands.destination import Destination

DISABLED_FEATURES = [
    # Each new window starts processes for these, which cost over a third of a short test.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # This list replaces Playwright's, which keeps tests steady and off the network with these.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
    "Translate",
]
CHROMIUM_FLAGS = ["--disable-gpu", f"--disable-features={','.join(DISABLED_FEATURES)}"]


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(chromium):
    """Opens a file in a new browser, or in `like`'s. An error or a request fails the test."""
    contexts, faults = [], []

    def visit(path, address="", like=None):
        if not like:
            contexts.append(chromium.new_context(viewport={"width": 1366, "height": 700}))
        page = (like.context if like else contexts[-1]).new_page()
        page.set_default_timeout(10_000)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))
        page.goto((path / "index.html" if path.is_dir() else path).as_uri() + address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def election():
    """The Python sample's programs by first name. bianca, farid and jonas are a ring, and dmitri
    and hana a pair."""
    files = sorted((SAMPLES / "python" / "submissions").glob("*.py"))
    return {file.stem: file.read_text("utf-8") for file in files}


@pytest.fixture(scope="session")
def scanned(tmp_path_factory):
    """The report's folder and the results, for the Python sample and one empty submission."""
    root = tmp_path_factory.mktemp("scanned")
    shutil.copytree(SAMPLES / "python" / "submissions", root / "election")
    (root / "election" / "zoe.py").touch()
    return root / "report", detector.scan(root / "election", output=root / "report", jobs=1)


@pytest.fixture(scope="session")
def staged(tmp_path_factory):
    """The report's folder and the results, for the cases of staged.py."""
    root = tmp_path_factory.mktemp("staged")
    destination = Destination(root / "report", (), anonymize=False)
    return root / "report", destination.write(scan_with_staged_cases(root / "lab"), report=True)


@pytest.fixture(scope="session")
def scanned_java(tmp_path_factory):
    folder, java = tmp_path_factory.mktemp("java") / "report", SAMPLES / "java"
    results = detector.scan(java / "submissions", starter=java / "starter", output=folder, jobs=1)
    return folder, results


@pytest.fixture(scope="session")
def scan_stage(tmp_path_factory):
    """Scans one of STAGES into `output`, with any further options."""

    def scan(name, output, **more):
        files, options = STAGES[name]
        root = tmp_path_factory.mktemp(name)
        if "starter" in options:
            options = {"starter": write(root / "starter", options["starter"])}
        return detector.scan(write(root / "lab", files), output=output, jobs=1, **options, **more)

    return scan


@pytest.fixture(scope="session")
def stage(scan_stage, tmp_path_factory):
    """The folder of a report on one of STAGES, with no marks."""

    @cache
    def report(name):
        folder = tmp_path_factory.mktemp("stage") / "report"
        scan_stage(name, folder)
        return folder

    return report
