"""Tags and filters that every template has."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from classroom import languages
from classroom.cli import program
from classroom.display.tiles import Tile, Written, as_drawn, as_shown, as_written, tiles_of
from ladders import Rules, against_par

register = template.Library()
register.filter("say", languages.say)
register.filter("fault_name", languages.fault_name)
register.filter("against_par", against_par)
register.filter("as_written", as_written)
register.simple_tag(program)


@register.filter
def shown(word: str, ladder: Rules | Written) -> str:
    return as_shown(ladder, word)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, border=2, light="#fff")
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(svg)
    )


@register.inclusion_tag("site/word.html")
def word(text: str, before: str = "", rules: Rules | None = None) -> dict[str, Any]:
    """One word as tiles, with what changed since `before` marked."""
    return {"text": text, "tiles": as_drawn(tiles_of(text, before, rules))}


@register.inclusion_tag("site/ladder.html")
def ladder(words: Sequence[str], rules: Rules | None = None, style: str = "") -> dict[str, Any]:
    """A whole ladder. `style` adds classes: "small", "flow" (in a line), "large"."""
    rungs: list[tuple[str, list[Tile]]] = [
        (text, as_drawn(tiles_of(text, before, rules)))
        for before, text in zip(["", *words], words, strict=False)
        if text
    ]
    return {"rungs": rungs, "style": style}
