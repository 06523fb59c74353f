#!/usr/bin/env python
"""Runs Banneret from a checkout, with nothing but Python.

python run.py [--port N] [--data DIR] [--lan] [--no-browser]
python run.py test [pytest's arguments]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENVIRONMENT / "banneret-installed"
OLDEST_PYTHON = (3, 11)


def fingerprint() -> str:
    """Changes when what is installed should: with the dependencies, or when the checkout has moved."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"".join([*inputs, os.fsencode(ROOT)])).hexdigest()


def install(extras: str) -> None:
    wanted = fingerprint()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() in (wanted + extras, wanted + "[dev]"):
        return
    print("Installing Banneret into .venv. This needs the network, and is done once.", flush=True)
    if not PYTHON.exists() or subprocess.call([PYTHON, "-m", "pip", "--version"], stdout=subprocess.DEVNULL):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not create .venv: {error}\nOn Debian and Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed, for the reason above. Check the network, then run this again.")
    if os.name == "nt":
        # There, Python 3.11 misreads the accents in the path that pip has noted. A relative one has none.
        (ENVIRONMENT / "Lib/site-packages/banneret-checkout.pth").write_text("../../..\n")
    STAMP.write_text(wanted + extras)


def run(*arguments: str, folder: Path | None = None) -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        # The server takes this process's place, so that whatever stops one stops the other.
        os.chdir(folder or ".")
        os.execv(PYTHON, command)
    with subprocess.Popen(command, cwd=folder) as child:
        while True:
            try:
                return child.wait()
            except KeyboardInterrupt:
                continue  # The child got the same Ctrl+C, and is stopping.


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Banneret needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        return run("-m", "pytest", *arguments[1:], folder=ROOT)
    install("")
    return run(str(ROOT / "manage.py"), "serve", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
