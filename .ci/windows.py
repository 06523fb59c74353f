"""Tries Banneret on Windows's Python, under Wine, as a GM starts it: by its batch file, from a folder with no .venv.

    .venv/bin/python .ci/windows.py

Run it before a release. It needs Debian's `wine` and `wine64`, and `micromamba` to fetch conda-forge's Python.
"""

import os
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, requires
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
# Python 3.12 makes a call that Wine 8 lacks.
PYTHON = "3.11"
MARKERS = {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "python_version": PYTHON}
DOWNLOAD = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--platform=win_amd64"]
BUILD_NEEDS = ["hatchling", "editables"]


def needed_on_windows(name: str, extras: set[str]) -> set[str]:
    """Return all that a package needs there. `pip download` would go by this system's markers."""
    try:
        listed = list(map(Requirement, requires(name) or ()))
    except PackageNotFoundError:
        return set()
    found = set()
    for each in listed:
        if not each.marker or any(each.marker.evaluate(MARKERS | {"extra": extra}) for extra in {"", *extras}):
            found |= {each.name, *needed_on_windows(each.name, each.extras)}
    return found


def prepare(folder: Path) -> None:
    conda = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"]
    subprocess.run([*conda, f"--prefix={folder / 'python'}", f"python={PYTHON}"], check=True)
    download = [*DOWNLOAD, f"--python-version={PYTHON}.9", f"--dest={folder / 'wheels'}"]
    pinned = ["--no-deps", f"--constraint={ROOT / 'constraints.txt'}", *needed_on_windows("banneret", set())]
    subprocess.run([*download, *pinned], check=True)
    subprocess.run([*download, *BUILD_NEEDS], check=True)
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]:
        (copy := folder / "Jeux de rôle" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy)


def main() -> int:
    if missing := [program for program in ("wine", "wineserver", "micromamba") if not shutil.which(program)]:
        sys.exit(f"Install these first: {', '.join(missing)}.")
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        test = [sys.executable, "-m", "pytest", "-q", "-n0", "tests/config/test_first_use.py", "--windows", folder]
        return subprocess.call(test, cwd=ROOT, env=os.environ | {"LC_ALL": "C.UTF-8"})


if __name__ == "__main__":
    sys.exit(main())
