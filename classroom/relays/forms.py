"""What a teacher chooses for a new relay. The page and the API both use it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.models import Puzzle, Relay
from classroom.names.labels import distinct_names
from classroom.relays.emblems import MAX_TEAMS
from classroom.relays.lifecycle import MAX_MINUTES, create_relay
from classroom.relays.lineups import draw_teams, rungs_to_fill, teams_from_groups, usual_team_count


class RelayForm(forms.Form):
    teams = forms.IntegerField(
        label=_("How many teams"), min_value=1, max_value=MAX_TEAMS, required=False
    )
    groups = forms.TypedMultipleChoiceField(
        label=_("Or tick groups, to make a team of each"),
        help_text=_("Pupils in none of them join the smallest teams."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    pupils = forms.TypedMultipleChoiceField(
        label=_("Who is here today"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick the pupils who will play.")},
    )
    one_device = forms.BooleanField(
        label=_("One device for each team"),
        help_text=_("Any member signs in, and the device shows whose turn it is."),
        required=False,
    )
    minutes = forms.IntegerField(
        label=_("Timer, in minutes"),
        help_text=_("Leave it empty for no timer."),
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
    )

    def __init__(self, data: Any, puzzle: Puzzle) -> None:
        super().__init__(data)
        self.puzzle, school_class = puzzle, puzzle.assignment.school_class
        self.pupils_by_id = {pupil.pk: pupil for pupil in school_class.pupils.present()}
        self.groups_by_id = {group.pk: group for group in school_class.groups.all()}
        choices = {
            "pupils": distinct_names(self.pupils_by_id.values()),
            "groups": {pk: group.name for pk, group in self.groups_by_id.items()},
        }
        for name, labels in choices.items():
            self.fields[name].choices = labels  # type: ignore[attr-defined]
        self.initial = {
            "pupils": list(self.pupils_by_id),
            "teams": self._usual(len(self.pupils_by_id)),
        }

    def _usual(self, pupils: int) -> int:
        return usual_team_count(pupils, rungs_to_fill(self.puzzle.assignment, self.puzzle.key))

    def save(self) -> Relay:
        asked = self.cleaned_data
        pupils = [self.pupils_by_id[pk] for pk in set(asked["pupils"])]
        if asked["groups"]:
            lineup = teams_from_groups(pupils, [self.groups_by_id[pk] for pk in asked["groups"]])
        else:
            lineup = draw_teams(pupils, asked["teams"] or self._usual(len(pupils)))
        return create_relay(
            self.puzzle, lineup, one_device=asked["one_device"], minutes=asked["minutes"]
        )
