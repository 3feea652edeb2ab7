"""Tickets that outlive their submission."""

from django.db import models

from classroom.models.submissions import Submission


class ForwardedTicket(models.Model):
    """The ticket of an answer that was folded into another when two pupils were merged.

    Words that bear it may still wait in a tablet's outbox.
    """

    ticket = models.CharField(max_length=32, unique=True, editable=False)
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="forwarded_tickets")
    same_ladder = models.BooleanField()  # two pupils' own ladders differ
