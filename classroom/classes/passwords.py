"""Passwords that a six-year-old can remember. Throttling, not length, is what protects them."""

import secrets
from dataclasses import dataclass
from functools import cache
from itertools import permutations

from django.db import transaction
from django.templatetags.static import static
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from classroom import throttle
from classroom.models import Pupil
from classroom.models.tokens import new_token
from ladders import is_rude

PICTURES_IN_A_PASSWORD = 3


@dataclass(frozen=True)
class Picture:
    name: str
    label: str | Promise

    @property
    def path(self) -> str:
        """Within the static files."""
        return f"img/pictures/{self.name}.svg"

    @property
    def url(self) -> str:
        return static(self.path)


PICTURES = (
    Picture("sun", _("Sun")),
    Picture("fish", _("Fish")),
    Picture("tree", _("Tree")),
    Picture("cat", _("Cat")),
    Picture("house", _("House")),
    Picture("apple", _("Apple")),
    Picture("car", _("Car")),
    Picture("boat", _("Boat")),
    Picture("moon", _("Moon")),
    Picture("flower", _("Flower")),
    Picture("umbrella", _("Umbrella")),
    Picture("rocket", _("Rocket")),
)
_PICTURE_NAMED = {picture.name: picture for picture in PICTURES}

# Things, never qualities, so that no pair describes a child. No accents: any keyboard will do.
WORDS = {
    "en": "ant bat bell bus cab cat crab cup drum duck elf fish flag fox frog hat hen hill ink jam"
    " jet lamp leg map milk moon mug nest net pen pond ring sand ship sock star sun tent van web",
    "de": "auto ball baum berg blume boot brot buch burg bus dach eis ente eule feder fisch gras"
    " hase haus heft hut igel insel kino lampe maus mond nest ofen regen ring rose salat sand sofa"
    " sonne tiger tor wal zug",
    "fr": "ami arbre avion bol bus cube dame film four fruit judo jour kiwi lac lama lapin lion"
    " lire livre loto mardi mer midi moto mur nid ours page panda parc piano pile radio robe rue"
    " sac sapin table tigre tomate",
}


def give_passwords(pupil: Pupil, language: str) -> None:
    """Both kinds, so that the teacher can switch the class from one to the other. Does not save."""
    pictures = secrets.SystemRandom().sample(PICTURES, PICTURES_IN_A_PASSWORD)
    pupil.picture_password = " ".join(picture.name for picture in pictures)
    pupil.word_password = _new_word_password(language)


def picture_password_of(pupil: Pupil) -> list[Picture]:
    return [_PICTURE_NAMED[name] for name in pupil.picture_password.split()]


@transaction.atomic
def reset_sign_in(pupil: Pupil) -> None:
    """The old card and passwords stop working, and the pupil is signed out everywhere."""
    give_passwords(pupil, pupil.school_class.language)
    pupil.card_token = new_token()
    pupil.save(update_fields=["picture_password", "word_password", "card_token"])
    unlock(pupil)


def unlock(pupil: Pupil) -> None:
    throttle.forget(f"pupil:{pupil.pk}:")


def _new_word_password(language: str) -> str:
    while True:
        pair = secrets.choice(_pairs(language))
        if _is_polite(pair):
            return " ".join(pair)


@cache
def _pairs(language: str) -> list[tuple[str, ...]]:
    return list(permutations(WORDS[language].split(), 2))


@cache
def _is_polite(pair: tuple[str, ...]) -> bool:
    """Run together, as a child may type them."""
    return not is_rude("".join(pair))
