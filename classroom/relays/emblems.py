"""What teams are called. A group's own name is never shown, since it may tell of ability."""

from typing import TypedDict

from django.templatetags.static import static
from django.utils.translation import pgettext_lazy

# Each has its colour in css/relay.css, by its number.
EMBLEMS = [
    ("rocket", pgettext_lazy("team", "Rockets")),
    ("sun", pgettext_lazy("team", "Suns")),
    ("fish", pgettext_lazy("team", "Fish")),
    ("tree", pgettext_lazy("team", "Trees")),
    ("moon", pgettext_lazy("team", "Moons")),
    ("cat", pgettext_lazy("team", "Cats")),
    ("flower", pgettext_lazy("team", "Flowers")),
    ("boat", pgettext_lazy("team", "Boats")),
    ("car", pgettext_lazy("team", "Racers")),
    ("apple", pgettext_lazy("team", "Apples")),
]
MAX_TEAMS = len(EMBLEMS)


class Emblem(TypedDict):
    number: int
    name: str
    picture: str


def emblem_of(number: int) -> Emblem:
    picture, name = EMBLEMS[number - 1]
    return {"number": number, "name": str(name), "picture": static(f"img/pictures/{picture}.svg")}
