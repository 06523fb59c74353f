"""Fails if a string in the source lacks its French. With --update, first merges new strings into the catalogue."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "locale/fr/LC_MESSAGES/django.po"
BLANK = re.compile(r"\{\w+\}|%\(\w+\)[sd]")
IN_AN_F_STRING = re.compile(r"\{(_|(translate\()?(phrase|plural))\(")
IGNORED = ("tests", "docs", "dist", "venv")


def extract() -> None:
    ignores = [f"--ignore={name}" for name in IGNORED]
    options = ["--locale=fr", "--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0"]
    subprocess.run([sys.executable, "manage.py", "makemessages", *options, *ignores], cwd=ROOT, check=True)
    # Sorted and undated, so that moving code leaves the catalogue as it is, and two changes to it merge.
    catalogue = polib.pofile(str(CATALOGUE), wrapwidth=0)
    catalogue.sort(key=lambda entry: (entry.msgid.casefold(), entry.msgid, entry.msgctxt or ""))
    catalogue.metadata.pop("POT-Creation-Date", None)
    catalogue.save()


def faults(catalogue: polib.POFile) -> list[str]:
    found = []
    for entry in catalogue:
        translations = list(entry.msgstr_plural.values()) or [entry.msgstr]
        pairs = zip(translations, (entry.msgid, entry.msgid_plural), strict=False)
        if entry.fuzzy or not all(translations):
            found.append(f"No French for: {entry.msgid}")
        elif any(set(BLANK.findall(french)) != set(BLANK.findall(english)) for french, english in pairs):
            found.append(f"The French has other blanks than: {entry.msgid}")
    return found


def hidden_from_gettext() -> list[str]:
    sources = (path for package in ROOT.glob("*/__init__.py") for path in package.parent.rglob("*.py"))
    return [
        f"gettext cannot see a string inside an f-string, in {path}"
        for path in sources
        if IN_AN_F_STRING.search(path.read_text("utf-8"))
    ]


def main() -> int:
    with TemporaryDirectory() as folder:
        kept = shutil.copy2(CATALOGUE, folder)
        try:
            extract()
            found = faults(polib.pofile(str(CATALOGUE))) + hidden_from_gettext()
        finally:
            if "--update" not in sys.argv:
                shutil.copy2(kept, CATALOGUE)
    print("\n".join(found) or "Every string has its French.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
