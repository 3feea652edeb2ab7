"""Pictures that stand for words. Their files are in classroom/static/pictures/, as NAME.svg."""

import csv
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from ladders.languages import DATA


def picture_rows() -> list[dict[str, str]]:
    """A row for each picture: its name under `picture`, and its word or "" under each lexicon."""
    lines = (DATA / "pictures.tsv").read_text(encoding="utf-8-sig").splitlines()
    table = (line for line in lines if not line.startswith("#"))
    return list(csv.DictReader(table, delimiter="\t", restval=""))


@cache
def pictures_of(lexicon_name: str) -> Mapping[str, str]:
    """The name of each word's picture. A lexicon that is not built in has none."""
    return MappingProxyType(
        {row[lexicon_name]: row["picture"] for row in picture_rows() if row.get(lexicon_name)}
    )
