"""Checking class codes and pupils' passwords. A card's QR code passes by all of these limits."""

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy

from classroom.accounts.devices import Device
from classroom.accounts.limits import DAY, MINUTE, Limit, any_reached, count_miss
from classroom.classes.codes import clean_code
from classroom.classes.passwords import (
    MISSES_A_DAY_ON_A_DEVICE,
    MISSES_A_DAY_ON_NEW_DEVICES,
    MISSES_IN_A_ROW,
    PAUSE_MINUTES,
)
from classroom.errors import Throttled
from classroom.models import Pupil, SchoolClass
from classroom.web import throttle

CODE_MISSES_ON_A_DEVICE = 10
CODE_MISSES_AT_AN_ADDRESS = 200
CODE_MINUTES = 10

TOO_MANY_TRIES = gettext_lazy("Too many tries. Wait a little, then try again.")
_SOMEONE_SIGNED_IN = "a pupil"


def find_class(
    typed: str, device: Device, address: str, *, signed_in: bool = False
) -> SchoolClass | None:
    """The class with this code. Raises Throttled, even for a right code, or guessing would pay."""
    code = clean_code(typed)
    # Devices that have been used for work count apart, so strangers cannot shut them out.
    crowd = "known" if signed_in or device.knows(_SOMEONE_SIGNED_IN) else "new"
    seconds = CODE_MINUTES * MINUTE
    limits = [
        Limit(f"code:device:{device.id}", CODE_MISSES_ON_A_DEVICE, seconds),
        Limit(f"code:{crowd}:{throttle.keyed_hash(address)}", CODE_MISSES_AT_AN_ADDRESS, seconds),
    ]
    if not device.knows(f"class {code}") and any_reached(limits):
        raise Throttled(TOO_MANY_TRIES)
    school_class = SchoolClass.objects.in_use().filter(code=code).first()
    if school_class:
        device.remember(f"class {code}")
    else:
        count_miss(limits)
    return school_class


def check_password(pupil: Pupil, given: str, device: Device) -> bool:
    """Whether this is the password of the kind that the class uses. Raises Throttled."""
    uses_pictures = pupil.school_class.sign_in == SchoolClass.SignIn.PICTURES
    expected = _letters(pupil.picture_password if uses_pictures else pupil.word_password)
    limits = _limits(pupil, device)
    with transaction.atomic():
        # Guesses sent together take turns, so that each meets the count of those before it.
        Pupil.objects.select_for_update().filter(pk=pupil.pk).first()
        if any_reached(limits):
            raise Throttled(TOO_MANY_TRIES)
        if expected and constant_time_compare(_letters(given), expected):
            throttle.forget(_device_prefix(pupil, device))
            return True
        count_miss(limits)
    return False


def is_locked(pupil: Pupil, device: Device) -> bool:
    return any_reached(_limits(pupil, device))


def welcome(pupil: Pupil, device: Device) -> None:
    """After a sign-in: guesses made elsewhere no longer keep this pupil off this device."""
    device.remember(f"card {pupil.card_token}")
    device.remember(f"class {pupil.school_class.code}")
    device.remember(_SOMEONE_SIGNED_IN)


def _limits(pupil: Pupil, device: Device) -> list[Limit]:
    prefix = _device_prefix(pupil, device)
    limits = [
        Limit(f"{prefix}row", MISSES_IN_A_ROW, PAUSE_MINUTES * MINUTE),
        Limit(f"{prefix}day", MISSES_A_DAY_ON_A_DEVICE, DAY),
    ]
    if not device.knows(f"card {pupil.card_token}"):
        limits.append(Limit(f"pupil:{pupil.pk}:new", MISSES_A_DAY_ON_NEW_DEVICES, DAY))
    return limits


def _device_prefix(pupil: Pupil, device: Device) -> str:
    return f"pupil:{pupil.pk}:{device.id}:"


def _letters(password: str) -> str:
    """Capitals, spaces and a full stop that the tablet added make no difference."""
    return "".join(filter(str.isalpha, password[:200].casefold()))
