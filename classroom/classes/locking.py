"""Changing a class's members one request at a time."""

from classroom.models import SchoolClass


def lock(school_class: SchoolClass) -> None:
    """Make others who change this class's members wait until the transaction ends."""
    SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class.pk).first()
