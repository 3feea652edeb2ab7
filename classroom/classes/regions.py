"""Settings that follow from where a school is."""

import re
from functools import cache
from zoneinfo import available_timezones

LETTER_PAPER_REGIONS = {"US", "CA", "MX", "PH", "PR", "CL", "CO"}
AMERICAN_SPELLING_REGIONS = {"US", "PH", "PR", ""}


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def region_of(accept_language: str) -> str:
    """The country of the browser's first language: GB for "en-GB,en;q=0.9"."""
    found = re.match(r"[a-z]{2,3}-([a-z]{2})\b", accept_language, re.IGNORECASE)
    return found[1].upper() if found else ""


def paper_for(region: str) -> str:
    return "letter" if region in LETTER_PAPER_REGIONS else "a4"


def lexicon_for(language: str, region: str) -> str:
    return "en-GB" if language == "en" and region not in AMERICAN_SPELLING_REGIONS else language
