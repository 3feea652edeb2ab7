"""Whether a stored PDF still matches its class, and whose sheets do not.

Nothing is marked when an edit is made. A PDF keeps a digest of each sheet or card, and these are
compared with what would be printed today, so no kind of edit can be overlooked.
"""

from contextlib import suppress
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.models import Document, Job
from classroom.names.labels import distinct_names
from classroom.printing.digests import digests_of
from classroom.printing.markup import to_markup
from classroom.printing.orders import Order
from classroom.printing.sheets import CannotPrint

_EARLIER_LISTED = 5


@dataclass(frozen=True)
class Staleness:
    """How a PDF is out of date. `pupils` are those who need a new sheet or card."""

    pupils: list[int]
    text: str


def changes_since(document: Document) -> Staleness | None:
    """How the PDF is out of date. None while it is up to date, or not made yet."""
    job = document.job
    if job.status != Job.Status.DONE or job.school_class is None:
        return None
    order, printed = Order.of_job(job), document.digests
    unknown = Staleness([], _("What it shows has changed since it was made."))
    with suppress(CannotPrint):  # nothing is left to print
        if printed is None:
            same = to_markup(order.printout(stand_ins=True)).fingerprint == document.fingerprint
            return None if same else unknown
        today = digests_of(order.contents(stand_ins=True))
        if today == printed:
            return None
        if "" not in today:
            names = distinct_names(job.school_class.pupils.present())
            changed = [int(pupil) for pupil in today if today[pupil] != printed.get(pupil)]
            whose = [names[pupil] for pupil in changed]
            return Staleness(
                changed, _in_words(whose, len(today), len(printed.keys() - today.keys()))
            )
    return unknown


def made_earlier(documents: QuerySet[Document]) -> list[tuple[Document, Staleness | None]]:
    return [(document, changes_since(document)) for document in documents[:_EARLIER_LISTED]]


def _in_words(names: list[str], pupils: int, gone: int) -> str:
    sentences = []
    if len(names) == pupils > 1:
        sentences.append(_("Print it again for every pupil."))
    elif names:
        sentences.append(_("Print it again for: %(names)s.") % {"names": ", ".join(names)})
    if gone:
        sentence = ngettext(
            "It includes %(count)s pupil who is no longer on the list.",
            "It includes %(count)s pupils who are no longer on the list.",
            gone,
        )
        sentences.append(sentence % {"count": gone})
    return " ".join(sentences)
