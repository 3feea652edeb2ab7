"""Defaults that follow from where a browser says it is: paper, spelling and time zones."""

import re
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest

# Unicode CLDR, supplementalData.xml: <paperSize type="US-Letter">.
LETTER_PAPER_REGIONS = {
    "BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"
}  # fmt: skip
AMERICAN_SPELLING_REGIONS = {"US", "PH", "PR", ""}


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def region_of(request: HttpRequest) -> str:
    """The country of the browser's first language: GB for "en-GB,en;q=0.9"."""
    accept_language = request.headers.get("Accept-Language", "")
    found = re.match(r"[a-z]{2,3}-([a-z]{2})\b", accept_language, re.IGNORECASE)
    return found[1].upper() if found else ""


def paper_for(region: str) -> str:
    return "letter" if region in LETTER_PAPER_REGIONS else "a4"


def lexicon_for(language: str, region: str) -> str:
    """The built-in lexicon of the language that is spelt as the region spells."""
    return "en-GB" if language == "en" and region not in AMERICAN_SPELLING_REGIONS else language
