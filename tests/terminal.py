"""Run the `detector` command in a process of its own.

Importing the package is half of a small command's time. So on Linux, unless a test sets up the
process itself, the command is forked from a server that has done the imports once.
"""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_IMPORTED_ONCE = [
    "detector.cli",
    "detector.courses",
    "detector.commands.check",
    "tree_sitter_python",
]


def _become_command(arguments, cwd, environment, outputs):
    """Run the command line in this process, which it ends."""
    from detector.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    sys.argv = ["detector", *arguments]
    main()


def _run_forked(arguments, cwd=os.curdir):
    """Return the command's exit status and output, as `subprocess.run` does."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_IMPORTED_ONCE)
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        setting = arguments, Path(cwd).absolute(), dict(os.environ), outputs
        process = context.Process(target=_become_command, args=setting)
        process.start()
        process.join()
        texts = [path.read_text("utf-8", "replace") for path in outputs]
    return subprocess.CompletedProcess(arguments, process.exitcode, *texts)


def run(*arguments, **options):
    """Return the finished `detector` command. The options are those of `subprocess.run`."""
    arguments = list(map(str, arguments))
    if sys.platform == "linux" and options.keys() <= {"cwd"}:
        return _run_forked(arguments, **options)
    command = [sys.executable, "-P", "-m", "detector", *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", check=False, **options
    )
