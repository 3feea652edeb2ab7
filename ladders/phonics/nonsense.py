"""Nonsense words: made-up English syllables, which a child can read only by sounding them out.

They come from a list rather than being made on demand, so that every one has been screened.
`tools/nonsense.py` writes it.
"""

from functools import cache

from ladders.languages import language_of

NONSENSE_FILE = "nonsense.tsv"


@cache
def nonsense_rows(language: str) -> dict[str, str]:
    """Each word's graphemes, all of which make the sound that they are first taught with."""
    record = language_of(language)
    if not record.has_nonsense:
        return {}
    lines = (record.folder / NONSENSE_FILE).read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))
