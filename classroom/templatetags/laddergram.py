"""Tags and filters that every template has."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from classroom import languages
from classroom.cli import program
from classroom.display.pictures import picture_url
from classroom.display.tiles import Tile, as_drawn, as_written, tiles_of
from classroom.kinds.base import Kind
from classroom.models import Assignment, Puzzle
from ladders import Rules, against_par, load_lexicon

register = template.Library()
register.filter("say", languages.say)
register.filter("fault_name", languages.fault_name)
register.filter("against_par", against_par)
register.filter("as_written", as_written)
register.simple_tag(program)


@register.filter
def shown(words: str | Sequence[str], rules: Rules | str) -> str | list[str]:
    """A word or a list of them for a reader, under these rules or by this lexicon's name."""
    rules = Rules(load_lexicon(rules)) if isinstance(rules, str) else rules
    return rules.shown(words) if isinstance(words, str) else list(map(rules.shown, words))


@register.filter
def label(puzzle: Puzzle, assignment: Assignment) -> str:
    """What a teacher knows a ladder by. A puzzle would have to fetch its assignment."""
    if not puzzle.start:
        return puzzle.list_name
    rules = as_written(assignment.display_rules, puzzle)
    return f"{rules.shown(puzzle.start)} → {rules.shown(puzzle.end)}"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("img/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def picture(word: str, kind: Kind, rules: Rules) -> str:
    """For a teacher: the picture that stands for this word's clue, or "" if none does."""
    if not (name := kind.pictures(rules.lexicon).get(word)):
        return ""
    label = gettext("Picture for “%(word)s”") % {"word": rules.shown(word)}
    return format_html('<img class="clue-picture" src="{}" alt="{}">', picture_url(name), label)


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, border=2, light="#fff")
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(svg)
    )


@register.inclusion_tag("site/word.html")
def word(text: str, before: str = "", rules: Rules | None = None) -> dict[str, Any]:
    """One word as tiles, with what changed since `before` marked."""
    return {
        "text": rules.shown(text) if rules else text,
        "tiles": as_drawn(tiles_of(text, before, rules)),
    }


@register.inclusion_tag("site/ladder.html")
def ladder(words: Sequence[str], rules: Rules | None = None, style: str = "") -> dict[str, Any]:
    """A whole ladder. `style` adds classes: "small", "flow" (in a line), "large"."""
    rungs: list[tuple[str, list[Tile]]] = [
        (rules.shown(text) if rules else text, as_drawn(tiles_of(text, before, rules)))
        for before, text in zip(["", *words], words, strict=False)
        if text
    ]
    return {"rungs": rungs, "style": style}
