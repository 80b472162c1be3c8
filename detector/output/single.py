"""Write a case file, over an earlier one but never over anything else."""

from pathlib import Path

from detector.errors import DetectorError

_SIGNATURE = b'<meta name="generator" content="detector case">'  # from templates/case.html


def write_case(text: str, path: Path) -> None:
    try:
        if path.exists():
            with path.open("rb") as file:
                start = file.read(1000)
            if start and _SIGNATURE not in start:
                raise DetectorError(f"{path} exists and is not a case file; choose another with -o")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", "backslashreplace", newline="")
    except OSError as error:
        raise DetectorError(f"cannot write to {path}: {error.strerror}") from error
