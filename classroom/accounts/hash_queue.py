"""The queue for hashing passwords, which is slow on purpose and must not stall a lesson."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from classroom.errors import Throttled
from classroom.hosting.connections import give_back_connection

# Together far fewer than the server's threads, so some are always free for others.
PLACES_FOR_STRANGERS = 3
PLACES_FOR_THE_KNOWN = 2

_places = {
    False: threading.Semaphore(PLACES_FOR_STRANGERS),
    True: threading.Semaphore(PLACES_FOR_THE_KNOWN),
}
_one_core = threading.Lock()


@contextmanager
def take_turn(*, known: bool) -> Iterator[None]:
    """Hash alone in this process, or raise Throttled at once if the short queue is full.

    Whoever has shown a link, a session or a known device queues apart from strangers.
    """
    if not _places[known].acquire(blocking=False):
        raise Throttled(_("The server is busy checking passwords. Try again in a moment."))
    try:
        give_back_connection()
        with _one_core:
            yield
    finally:
        _places[known].release()
