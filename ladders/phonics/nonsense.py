"""Nonsense words: made-up English syllables, which a child can read only by sounding them out.

They come from a list rather than being made on demand, so that every one has been screened.
`tools/nonsense.py` writes it.
"""

from functools import cache

from ladders.languages import ENGLISH

NONSENSE_FILE = ENGLISH.folder / "nonsense.tsv"


@cache
def nonsense_rows() -> dict[str, str]:
    """Each word's graphemes, all of which make the sound that they are first taught with."""
    lines = NONSENSE_FILE.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))
