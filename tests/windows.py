"""The site under Wine, in the folder that `.ci/windows.py` has prepared."""

import shutil
import subprocess
import threading
from pathlib import PureWindowsPath

from tests.site import Site, wait_for

LAUNCHER = ["wine", "cmd", "/c", "Start Banneret.bat"]
INSTALLING = 600


def on_windows(path):
    return str(PureWindowsPath("Z:/", *path.parts[1:]))


class WindowsSite(Site):
    def __init__(self, folder, prepared):
        super().__init__(folder)
        self.checkout, python = prepared / "Jeux de rôle", prepared / "python"
        self.without_python = {
            name: value for name, value in self.environment.items() if not name.startswith(("PIP_", "PYTHON"))
        } | {
            "WINEPREFIX": str(prepared / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b",
            "BANNERET_DATA": on_windows(folder / "data"),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_windows(prepared / "wheels"),
        }
        path = ";".join(map(on_windows, (python, python / "Library" / "bin")))
        self.environment = self.without_python | {"WINEPATH": path}

    def run(self, *arguments, **options):
        command = ["wine", self.checkout / ".venv/Scripts/banneret.exe", *arguments]
        return subprocess.run(command, env=self.environment, input="", capture_output=True, text=True, errors="replace")

    def double_click(self, environment, *arguments):
        """Windows's Python needs pipes for its standard streams."""
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen([*LAUNCHER, *arguments], env=environment, cwd=self.checkout, bufsize=0, **streams)

    def serve(self):
        process = self.processes["serve"] = self.double_click(
            self.environment, "--port", str(self.port), "--no-browser"
        )
        process.stdin.close()
        log = (self.folder / "serve.log").open("wb", buffering=0)

        def keep_log():
            with log, process.stdout:
                shutil.copyfileobj(process.stdout, log)

        threading.Thread(target=keep_log, daemon=True).start()
        wait_for(self._is_up, "the server", INSTALLING)

    def log(self, name="serve"):
        return (self.folder / f"{name}.log").read_text(encoding="cp1252", errors="replace")

    def kill(self, name):
        """As closing its window does. This Wine runs nothing else."""
        subprocess.run(["wineserver", "--kill"], env=self.environment, check=False)
        self.processes.pop(name).wait()
