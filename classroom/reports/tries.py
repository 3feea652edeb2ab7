"""The entries that reports count."""

from django.db.models import QuerySet

from classroom.models import Entry, Submission


def tries_in(submissions: QuerySet[Submission]) -> QuerySet[Entry]:
    """Words that were judged, found through their submissions' index and in no order."""
    words = Entry.objects.filter(submission__in=submissions.values("pk"), kind=Entry.Kind.WORD)
    return words.exclude(outcome=Entry.Outcome.SET_ASIDE).order_by()
