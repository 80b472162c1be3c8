"""What stored fingerprints depend on. They are valid only while all of it stays the same."""

from collections.abc import Iterable

from detector.fingerprint import FINGERPRINT_VERSION
from detector.fingerprint.starter import Starter
from detector.parse.languages import packages


def readers(languages: Iterable[str]) -> dict[str, str]:
    """The installed version of each distribution that their tokens depend on."""
    from importlib.metadata import version  # 8 ms

    names = sorted({package for language in set(languages) for package in packages(language)})
    return {name: version(name) for name in names}


def recipe(languages: Iterable[str]) -> dict[str, str]:
    return {"algorithm": str(FINGERPRINT_VERSION), **readers(languages)}


def setting_of(starter: Starter, neutral: bool) -> str:
    """What a work's fingerprints depend on in one scan."""
    return starter.digest + " neutral" * neutral
