"""Bring the catalogues in step with the source, and compile them.

python -m tools.translations [LANGUAGE...]      needs GNU gettext
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

import ladders

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("classroom", "ladders", "templates")
LANGUAGES = tuple(code for code in ladders.LANGUAGES if code != "en")  # the source is English


def catalogue_path(language: str) -> Path:
    return ROOT / "classroom" / "locale" / language / "LC_MESSAGES" / "django.po"


def extract() -> polib.POFile:
    """Every sentence that the source marks for translation. It works on a copy."""
    not_source = shutil.ignore_patterns("locale", "data", "static", "__pycache__")
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "locale").mkdir()
        for source in SOURCES:
            shutil.copytree(ROOT / source, folder / source, ignore=not_source)
        command = ["makemessages", "--locale=de", "--add-location=file", "--verbosity=0"]
        subprocess.run([sys.executable, "-m", "django", *command], cwd=folder, env=env, check=True)
        return polib.pofile(str(folder / "locale" / "de" / "LC_MESSAGES" / "django.po"))


def main() -> None:
    marked = extract()
    for language in sys.argv[1:] or LANGUAGES:
        path = catalogue_path(language)
        catalogue = polib.pofile(str(path), wrapwidth=100)
        catalogue.merge(marked)
        for entry in catalogue.obsolete_entries():
            catalogue.remove(entry)
        catalogue.sort(key=lambda entry: (entry.occurrences, entry.msgid))
        catalogue.save()
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        print(
            f"{language}: {len(catalogue.untranslated_entries())} of {len(catalogue)} to translate"
        )


if __name__ == "__main__":
    main()
