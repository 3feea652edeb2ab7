"""My climb on the pupil's home, whose package lies below it."""

from typing import Any

from django import template

from classroom.models import Pupil
from classroom.my_climb.access import why_closed
from classroom.my_climb.path import Path

register = template.Library()


@register.inclusion_tag("my_climb/card.html")
def my_climb_card(pupil: Pupil, to_do: list[object]) -> dict[str, Any]:
    return {"path": None if why_closed(pupil) else Path.of(pupil), "is_first": not to_do}
