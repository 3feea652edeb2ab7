"""Handwriting lines, as each language's first exercise books have them."""

from classroom.printing.page import RULE, SOFT_INK, TINT, Page, Pen

_BASELINE = Pen(0.9, SOFT_INK)
_THIN = Pen(0.4, RULE)
_DASHED = Pen(0.6, RULE, dashes=(3, 3))
# Shares of a box's height, measured upwards from the baseline. They fit the printed letters.
_SMALL, _TALL, _TAIL = 0.34, 0.53, -0.18
_RULINGS = {
    "en": ((_THIN, _TALL), (_DASHED, _SMALL)),
    "de": ((_THIN, _TALL), (_THIN, _SMALL), (_THIN, _TAIL)),
    # Seyès: a small letter fills one space, and a loop three.
    "fr": ((_THIN, 0.6), (_THIN, 0.4), (_THIN, 0.2), (_THIN, -0.2)),
}
_TINTED_MIDDLE = ("de",)


def draw_ruling(
    page: Page, language: str, x: float, baseline: float, width: float, box: float
) -> None:
    """Rule a row for letters that would fill boxes of the size `box`."""
    page.across(_BASELINE, x, baseline, width)
    for pen, height in _RULINGS.get(language, _RULINGS["en"]):
        page.across(pen, x, baseline - height * box, width)
    if language in _TINTED_MIDDLE:
        page.across(Pen(_SMALL * box, TINT, layer=0), x, baseline - _SMALL * box / 2, width)
