"""Saving and deleting a teacher's own phonics sequences."""

from dataclasses import asdict

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classroom.errors import reason_for
from classroom.models import PhonicsSequence, SchoolClass
from ladders import BadInput
from ladders.imports.sequences import read_sequence

MAX_SEQUENCES = 20


def save_sequence(sequence: PhonicsSequence) -> PhonicsSequence:
    """Read its text into lessons, and store it. Assignments keep the graphemes that they have."""
    if sequence.pk is None and sequence.owner.sequences.count() >= MAX_SEQUENCES:
        message = _("You can keep %(limit)s sequences. Delete one first.")
        raise ValidationError(message % {"limit": MAX_SEQUENCES})
    try:
        plans = read_sequence(sequence.text, sequence.language)
    except BadInput as error:
        raise ValidationError({"text": reason_for(error)}) from error
    sequence.plans = [asdict(plan) for plan in plans]
    sequence.save()
    return sequence


@transaction.atomic
def delete_sequence(sequence: PhonicsSequence) -> None:
    """A class that followed it goes on from the graphemes of its latest chains."""
    SchoolClass.objects.filter(lesson__startswith=f"{sequence.scheme_name}-").update(lesson="")
    sequence.delete()
