"""The path and the shelf. Both follow from the number of ladders climbed, and nothing else."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classroom.models import Pupil

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Each has a picture in static/img/lands/.
LANDS = {
    "beach": _("The beach"),
    "meadow": _("The meadow"),
    "forest": _("The forest"),
    "mountain": _("The mountain"),
    "sky": _("The sky"),
    "space": _("The stars"),
}
# Four for each land, in the order in which they are found. static/img/treasures.svg draws them.
TREASURES = {
    "shell": pgettext_lazy("treasure", "Shell"),
    "fish": pgettext_lazy("treasure", "Fish"),
    "crab": pgettext_lazy("treasure", "Crab"),
    "boat": pgettext_lazy("treasure", "Boat"),
    "ladybird": pgettext_lazy("treasure", "Ladybird"),
    "flower": pgettext_lazy("treasure", "Flower"),
    "strawberry": pgettext_lazy("treasure", "Strawberry"),
    "butterfly": pgettext_lazy("treasure", "Butterfly"),
    "leaf": pgettext_lazy("treasure", "Leaf"),
    "mushroom": pgettext_lazy("treasure", "Mushroom"),
    "snail": pgettext_lazy("treasure", "Snail"),
    "owl": pgettext_lazy("treasure", "Owl"),
    "tent": pgettext_lazy("treasure", "Tent"),
    "crystal": pgettext_lazy("treasure", "Crystal"),
    "snowman": pgettext_lazy("treasure", "Snowman"),
    "crown": pgettext_lazy("treasure", "Crown"),
    "kite": pgettext_lazy("treasure", "Kite"),
    "rainbow": pgettext_lazy("treasure", "Rainbow"),
    "balloon": pgettext_lazy("treasure", "Balloon"),
    "sun": pgettext_lazy("treasure", "Sun"),
    "rocket": pgettext_lazy("treasure", "Rocket"),
    "moon": pgettext_lazy("treasure", "Moon"),
    "planet": pgettext_lazy("treasure", "Planet"),
    "star": pgettext_lazy("treasure", "Star"),
}
STEPS_A_TREASURE = 3
# Where the stones lie in a land's picture. She starts on the first.
STONES = (
    *((48, 480), (146, 476), (246, 477), (346, 472), (420, 404), (326, 356), (222, 357)),
    *((120, 352), (54, 282), (140, 236), (240, 237), (342, 230), (411, 152)),
)
STEPS_A_LAND = len(STONES) - 1


class Treasure(NamedTuple):
    name: str
    label: "StrOrPromise"


class Stone(NamedTuple):
    x: int
    y: int
    is_reached: bool
    treasure: Treasure | None


def treasure_at(step: int) -> Treasure | None:
    """The very first ladder finds one. After the last land, the path begins again."""
    number, rest = divmod(step - 1, STEPS_A_TREASURE)
    return None if rest else Treasure(*list(TREASURES.items())[number % len(TREASURES)])


@dataclass(frozen=True)
class Path:
    steps: int

    @classmethod
    def of(cls, pupil: Pupil) -> "Path":
        return cls(pupil.climb_ladders.climbed().count())

    @property
    def land(self) -> str:
        return list(LANDS)[self.steps // STEPS_A_LAND % len(LANDS)]

    @property
    def land_label(self) -> "StrOrPromise":
        return LANDS[self.land]

    @property
    def stones(self) -> list[Stone]:
        first = self.steps - self.steps % STEPS_A_LAND
        return [
            Stone(x, y, step <= self.steps, treasure_at(step))
            for step, (x, y) in enumerate(STONES, first)
        ]

    @property
    def here(self) -> Stone:
        return self.stones[self.steps % STEPS_A_LAND]

    @property
    def found(self) -> int:
        return (self.steps + STEPS_A_TREASURE - 1) // STEPS_A_TREASURE

    @property
    def ladders_to_go(self) -> int:
        """To the next treasure."""
        return self.found * STEPS_A_TREASURE + 1 - self.steps

    @property
    def next_treasure(self) -> Treasure | None:
        return treasure_at(self.steps + self.ladders_to_go)

    @property
    def shelf(self) -> list[tuple[Treasure, int]]:
        """Every treasure, with how often she has found it."""
        rounds, rest = divmod(self.found, len(TREASURES))
        return [
            (Treasure(*each), rounds + (at < rest)) for at, each in enumerate(TREASURES.items())
        ]
