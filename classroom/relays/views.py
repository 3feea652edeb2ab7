"""The teacher's pages of a relay: setting it up, the projector and the teams."""

from contextlib import suppress
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from classroom.errors import Conflict
from classroom.models import Relay, Teacher
from classroom.relays.forms import RelayForm
from classroom.relays.lifecycle import end_relay, start_relay
from classroom.relays.lineups import place
from classroom.relays.lookups import relay_or_404, shared_puzzle_or_404
from classroom.relays.standings import standings_of
from classroom.relays.turns import skip_turn
from classroom.web.access import teacher_page
from classroom.web.forms import form_page, posted, refusal_shown_on
from classroom.web.links import public_url
from classroom.web.lookups import number_in


@form_page
@teacher_page
def new_relay(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    puzzle = shared_puzzle_or_404(teacher, pk)
    assignment = puzzle.assignment
    form = RelayForm(posted(request), puzzle)
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(form.save())
    running = assignment.school_class.relays.running().first()
    context = {"form": form, "assignment": assignment, "puzzle": puzzle, "running": running}
    return render(request, "relays/new.html", context)


@require_safe
@teacher_page
def projector(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    return _show(request, relay_or_404(teacher, pk))


@require_POST
@teacher_page
def control(request: HttpRequest, teacher: Teacher, pk: int) -> HttpResponse:
    """Whatever a button on the projector does. No page loads, which would end the full screen."""
    relay = relay_or_404(teacher, pk)
    action = request.GET.get("action")
    team = relay.teams.filter(number=number_in(request, "team") or 0).first()
    with suppress(Conflict):  # it is over, as the answer will show
        if action == "start":
            start_relay(relay)
        elif action == "end":
            end_relay(relay)
        elif action == "skip" and team:
            skip_turn(team, number_in(request, "turn"))
        elif action == "place":
            pupils = relay.school_class.pupils.present()
            if pupil := pupils.filter(pk=number_in(request, "pupil") or 0).first():
                place(relay, pupil, team)
    return _show(request, relay)


def _show(request: HttpRequest, relay: Relay) -> HttpResponse:
    """The page, or for htmx the part that changes. Names and heights are never shown together."""
    view = "teams" if request.GET.get("view") == "teams" else "ladders"
    shows_names = view == "teams" or relay.phase == Relay.Phase.GATHERING
    context = {"relay": relay, "standings": standings_of(relay), "view": view}
    context["join_address"] = public_url(request, reverse("join")).rstrip("/")
    part = render_to_string("relays/stage.html", context | {"shows_names": shows_names})
    seen = sha256(part.encode()).hexdigest()[:16]
    if request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    template = "relays/polled.html" if "HX-Request" in request.headers else "relays/projector.html"
    return render(request, template, context | {"part": part, "seen": seen})
