"""Copies the Fluent Emoji that ladders/data/pictures.tsv names into classroom/static/pictures/.

Run `python -m tools.pictures` after changing that table. It needs npm, and installs nothing.
"""

import json
from pathlib import Path

from ladders.pictures import picture_rows
from tools.wordlists.sources import npm_package

FOLDER = Path(__file__).resolve().parents[1] / "classroom" / "static" / "pictures"
OWN = "own-"  # the start of the name of a picture drawn for Laddergram


def main() -> None:
    package = npm_package("@iconify-json/fluent-emoji-flat", "1.2.6")
    icons = json.loads((package / "icons.json").read_bytes())["icons"]
    icon_names = json.loads((package / "chars.json").read_bytes())
    for copied in FOLDER.glob("*.svg"):
        if not copied.name.startswith(OWN):
            copied.unlink()
    for row in picture_rows():
        if not (name := row["picture"]).startswith(OWN):
            body = icons[icon_names[name]]["body"]
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{body}</svg>\n'
            (FOLDER / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
