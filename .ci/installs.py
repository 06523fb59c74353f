"""Installs Banneret outside the checkout, from a wheel, and fights a battle on it. With --git, from a git URL too."""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def check(source: str, folder: Path) -> int:
    venv.create(folder)
    python = folder / "bin/python"
    subprocess.run(
        [*PIP, "--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", source], check=True
    )
    test = [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", "tests/config/test_installed.py"]
    return subprocess.call([*test, "--installed", folder / "bin/banneret"], cwd=ROOT)


def main() -> int:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        sources = [str(*folder.glob("*.whl"))]
        if "--git" in sys.argv:
            sources.append(f"git+{ROOT.as_uri()}")
        return max(check(source, folder / f"env{number}") for number, source in enumerate(sources))


if __name__ == "__main__":
    sys.exit(main())
