"""What other pages show of relays."""

from django import template

from classroom.relays.pupil_views import invitation_for

register = template.Library()
register.inclusion_tag("relays/invitation.html", name="relay_invitation")(invitation_for)
