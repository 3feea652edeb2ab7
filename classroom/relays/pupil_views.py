"""A pupil's pages of a relay."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.answers.views import ladder_context
from classroom.models import Pupil
from classroom.relays.copies import submission_of
from classroom.relays.emblems import emblem_of
from classroom.relays.lineups import members_of, running_team
from classroom.relays.lookups import own_team_or_404
from classroom.relays.team_board import team_board
from classroom.web.access import pupil_page


@require_safe
@pupil_page
def my_relay(request: HttpRequest, pupil: Pupil, pk: int) -> HttpResponse:
    team = own_team_or_404(pupil, pk)
    context = ladder_context(submission_of(team)) | {
        "relay": team.relay,
        "team": team,
        "emblem": emblem_of(team.number),
        "state": team_board(team, members_of(team), pupil),
    }
    return render(request, "relays/board.html", context)


def invitation_for(pupil: Pupil) -> dict[str, object]:
    team = running_team(pupil)
    return {"team": team, "emblem": team and emblem_of(team.number)}


@require_safe
@pupil_page
def my_invitation(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    """The card on her home page, which keeps asking for it. It takes no turn among the pages."""
    context = invitation_for(pupil)
    if not context["team"]:
        return HttpResponse(status=204)
    return render(request, "relays/invitation_card.html", context)
