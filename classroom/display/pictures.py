"""Where a picture's drawing is, for a browser and for paper."""

from functools import cache
from pathlib import Path

from django.templatetags.static import static

_FOLDER = Path(__file__).parent.parent / "static" / "pictures"


@cache
def picture_url(name: str) -> str:
    return static(f"pictures/{name}.svg")


def picture_svg(name: str) -> str:
    return (_FOLDER / f"{name}.svg").read_text(encoding="utf-8")
