"""A picture ladder's pictures, on paper."""

import re
from functools import cache

from django.utils.translation import gettext as _

from classroom.display.pictures import picture_svg
from classroom.printing.page import Area, Page, PlacedImage, svg_source

# A yellow moon would vanish in a photocopier, so every shape gets an outline. Drawings are 32 wide.
_OUTLINED = r'\1<g stroke="#222" stroke-width=".3" stroke-linejoin="round">\2</g></svg>'


@cache
def _source(name: str) -> str:
    return svg_source(re.sub(r"(?s)(<svg[^>]*>)(.*)</svg>", _OUTLINED, picture_svg(name)))


def place_picture(page: Page, name: str, area: Area) -> None:
    page.pictures.append(PlacedImage(_source(name), area, _("Picture")))
