"""Passwords that a six-year-old can remember. Throttling, not length, is what protects them."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain, cycle, permutations

from django.db import transaction
from django.db.models import Q
from django.templatetags.static import static
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classroom.classes.locks import lock
from classroom.languages import SITE_LANGUAGES
from classroom.models import Pupil, SchoolClass, Throttle
from classroom.models.batches import update_rows
from classroom.models.tokens import new_token
from classroom.web import throttle
from ladders import is_rude

# The wrong guesses that lock a pupil out. accounts/pupil_sign_in.py counts them.
MISSES_IN_A_ROW = 5
PAUSE_MINUTES = 5
# One device cannot use up the account's limit, so it cannot lock the pupil out of the others.
MISSES_A_DAY_ON_A_DEVICE = 10
MISSES_A_DAY_ON_NEW_DEVICES = 30

PICTURES_IN_A_PASSWORD = 3
# Where a pupil's password is stored, for each way that a class signs in.
FIELDS: dict[str, str] = {
    SchoolClass.SignIn.PICTURES: "picture_password",
    SchoolClass.SignIn.WORDS: "word_password",
}


@dataclass(frozen=True)
class PasswordPicture:
    """One of the pictures that passwords are made of."""

    name: str
    label: str | Promise

    @property
    def path(self) -> str:
        """The picture's path within the static files."""
        return f"img/pictures/{self.name}.svg"

    @property
    def url(self) -> str:
        return static(self.path)


PICTURES = (
    PasswordPicture("sun", pgettext_lazy("picture", "Sun")),  # or it would translate Sunday
    PasswordPicture("fish", _("Fish")),
    PasswordPicture("tree", _("Tree")),
    PasswordPicture("cat", _("Cat")),
    PasswordPicture("house", _("House")),
    PasswordPicture("apple", _("Apple")),
    PasswordPicture("car", _("Car")),
    PasswordPicture("boat", _("Boat")),
    PasswordPicture("moon", _("Moon")),
    PasswordPicture("flower", _("Flower")),
    PasswordPicture("umbrella", _("Umbrella")),
    PasswordPicture("rocket", _("Rocket")),
)
_PICTURE_NAMED = {picture.name: picture for picture in PICTURES}


@contextmanager
def drawing_passwords(school_class: SchoolClass) -> Iterator[None]:
    """Open a transaction with the class locked, in which new passwords are quick to choose."""
    word_passwords(school_class.language)
    with transaction.atomic():
        lock(school_class)
        yield


def give_passwords(pupils: Sequence[Pupil], school_class: SchoolClass) -> None:
    """Give each pupil passwords that nobody in the class has, leavers included. Does not save.

    Each gets pictures and words, so that the teacher can switch the class from one to the other.
    """
    for field in FIELDS.values():
        taken = set(school_class.pupils.order_by().values_list(field, flat=True))
        unused = _unused_passwords(field, school_class.language, taken)
        for pupil in pupils:
            setattr(pupil, field, next(unused))


def renew_shared_passwords(arriving: Sequence[Pupil], school_class: SchoolClass) -> list[Pupil]:
    """Change those of these pupils' passwords that the class already uses. QR codes stay.

    Returns the pupils whose printed card shows the wrong password as a result.
    """
    ids = {pupil.pk for pupil in arriving}
    stored = school_class.pupils.order_by().values_list(
        "pk", "left_at", *FIELDS.values(), named=True
    )
    classmates = [pupil for pupil in stored if pupil.pk not in ids]
    renewed: dict[str, list[Pupil]] = {field: [] for field in FIELDS.values()}
    for field, changed in renewed.items():
        in_use = {getattr(pupil, field) for pupil in classmates if pupil.left_at is None}
        taken = {getattr(pupil, field) for pupil in (*classmates, *arriving)}
        unused = _unused_passwords(field, school_class.language, taken)
        for pupil in arriving:
            if getattr(pupil, field) in in_use:
                setattr(pupil, field, next(unused))
                changed.append(pupil)
            in_use.add(getattr(pupil, field))
        update_rows(changed, [field])
    return renewed[FIELDS[school_class.sign_in]]


def sharing_a_password(pupils: Iterable[Pupil], school_class: SchoolClass) -> list[list[Pupil]]:
    """The sets of pupils with the same password, of the kind that the class uses."""
    holders = defaultdict(list)
    for pupil in pupils:
        holders[getattr(pupil, FIELDS[school_class.sign_in])].append(pupil)
    return [sharing for sharing in holders.values() if len(sharing) > 1]


def picture_password_of(pupil: Pupil) -> list[PasswordPicture]:
    return [_PICTURE_NAMED[name] for name in pupil.picture_password.split()]


def reset_sign_in(pupil: Pupil) -> None:
    """Give the pupil a new card and new passwords, and sign them out everywhere."""
    with drawing_passwords(pupil.school_class):
        give_passwords([pupil], pupil.school_class)
        pupil.card_token = new_token()
        pupil.save(update_fields=["picture_password", "word_password", "card_token"])
        unlock(pupil)


def locked_pupil_ids(pupils: Iterable[Pupil]) -> set[int]:
    """The ids of the pupils whose password is refused on at least one device."""
    reached = (
        Q(key__endswith=":row", count__gte=MISSES_IN_A_ROW)
        | Q(key__endswith=":day", count__gte=MISSES_A_DAY_ON_A_DEVICE)
        | Q(key__endswith=":new", count__gte=MISSES_A_DAY_ON_NEW_DEVICES)
    )
    locks = Throttle.objects.filter(reached, key__startswith="pupil:", ends_at__gt=timezone.now())
    locked = {int(key.split(":")[1]) for key in locks.values_list("key", flat=True)}
    return locked & {pupil.pk for pupil in pupils}


def unlock(pupil: Pupil) -> None:
    throttle.forget(f"pupil:{pupil.pk}:")


def _unused_passwords(field: str, language: str, taken: set[str]) -> Iterator[str]:
    """Random passwords, each as unlike the taken ones and those before it as there is room for.

    First come new sets of pictures or words, then new orders. Only a class with more pupils than
    there are passwords gets one twice.
    """
    if field == "picture_password":
        choices = list(permutations(_PICTURE_NAMED, PICTURES_IN_A_PASSWORD))
    else:
        choices = list(word_passwords(language))
    secrets.SystemRandom().shuffle(choices)
    used = {tuple(password.split()) for password in taken}
    sets = set(map(frozenset, used))
    for choice in chain(
        (choice for choice in choices if frozenset(choice) not in sets),
        (choice for choice in choices if choice not in used),
        cycle(choices),
    ):
        used.add(choice)
        sets.add(frozenset(choice))
        yield " ".join(choice)


@cache
def word_passwords(language: str) -> Sequence[tuple[str, ...]]:
    """The pairs of words that are polite when run together, too. The first call is slow."""
    pairs = permutations(SITE_LANGUAGES[language].password_words.split(), 2)
    return [pair for pair in pairs if not is_rude("".join(pair))]
