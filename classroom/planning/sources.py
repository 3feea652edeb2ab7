"""The ladders for one day of a series. Nothing here is stored."""

from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classroom.assignments.key_review import persevere
from classroom.assignments.keys import FoundLadder
from classroom.assignments.ladder_requests import LadderRequest, find
from classroom.assignments.lessons import lesson_of, suited_to
from classroom.assignments.library_ladders import as_found, pick_ladders
from classroom.assignments.rules import rules_of
from classroom.languages import say
from classroom.models import Assignment, SchoolClass, Series
from classroom.planning.places import place_of, season_on
from ladders import LadderError, LibraryLadder, NoPuzzle
from ladders.library import AGE_BANDS
from ladders.phonics.schemes import Scheme

Pairs = set[tuple[str, str]]
PRESET_OF_AGES = dict(zip(AGE_BANDS, ("growing", "confident", "tricky"), strict=True))
DRAWS_OF_HER_WORDS = 4


@dataclass(frozen=True)
class DayLadders:
    request: LadderRequest = field(default_factory=LadderRequest)
    ladders: list[FoundLadder] = field(default_factory=list)
    note: str = ""  # how they differ from what she asked for, or why there are none
    title: str = ""  # in a series from the library


def usual_ages(school_class: SchoolClass) -> str:
    earlier = school_class.series.filter(source=Series.Source.LIBRARY).first()
    is_young = school_class.simple_board or school_class.lesson
    return str((earlier and earlier.wish.get("ages")) or AGE_BANDS[0 if is_young else 1])


def ladders_for(
    series: Series, day: Assignment, had: Pairs, schemes: list[Scheme], seed: int
) -> DayLadders:
    """Ladders whose ends are not among those `had`."""
    try:
        if series.source == Series.Source.LIBRARY:
            return _from_library(day, series.wish.get("ages", AGE_BANDS[1]), had, seed)
        asked = series.wish.get("request", {}) | series.wish.get("days", {}).get(str(day.pk), {})
        if series.source == Series.Source.LESSONS:
            kept = {name: asked[name] for name in ("count", "aim", "nonsense") if name in asked}
            asked = suited_to(lesson_of(day, schemes), kept)
        request = LadderRequest(**asked | {"seed": seed})
        if request.source == "spelling":
            return _through_her_words(day, request, had)
        return _generated_or_nearest(day, request, had)
    except LadderError as error:
        return DayLadders(note=say(error.message))


def _from_library(day: Assignment, ages: str, had: Pairs, seed: int) -> DayLadders:
    zone = day.school_class.time_zone
    season = season_on(day.day or timezone.localdate(), zone)

    def is_in_season(ladder: LibraryLadder) -> bool:
        # A celebration's season is the north's: New Year does not move to July.
        is_misplaced = ladder.topic == "celebrations" and place_of(zone).latitude < 0
        return bool(season) and ladder.season == season and not is_misplaced

    younger = _(
        "The library has no more ladders for this age and season that the class has not had. "
        "Easier ones, for the ages just below, take their place."
    )
    for band in AGE_BANDS[AGE_BANDS.index(ages) :: -1][:2]:
        unseen = pick_ladders(rules_of(day), ages=band, exclude=had)
        choice = list(filter(is_in_season, unseen)) or [each for each in unseen if not each.season]
        if choice:
            ladder, note = Random(seed).choice(choice), "" if band == ages else younger
            return DayLadders(ladders=[as_found(ladder)], note=note, title=ladder.title)
    request = LadderRequest(preset=PRESET_OF_AGES[ages], seed=seed)
    note = _(
        "The library has no more ladders for this age and season that the class has not had. "
        "New clue ladders, without a theme, take their place."
    )
    return replace(_generated_or_nearest(day, request, had), note=note, title=unthemed_name(day))


def unthemed_name(day: Assignment) -> str:
    with translation.override(day.school_class.language):
        return str(day.ladder_kind.label)


def _through_her_words(day: Assignment, request: LadderRequest, had: Pairs) -> DayLadders:
    """Her words come first, so ladders come again if the words allow no others."""
    for draw in range(DRAWS_OF_HER_WORDS):
        found = _generated(day, replace(request, seed=(request.seed or 0) + draw), had)
        if had.isdisjoint((ladder.start, ladder.end) for ladder in found.ladders):
            return found
    return replace(found, note=_("Your words come round again, in a ladder or list as before."))


def _generated_or_nearest(day: Assignment, request: LadderRequest, had: Pairs) -> DayLadders:
    try:
        return _generated(day, request, had)
    except NoPuzzle as refusal:
        if request.source == "classics" or request.preset == "hardest":
            other = LadderRequest(
                preset="hard", length=request.length, count=request.count, seed=request.seed
            )
        elif refusal.nearest:
            other = request.reshaped(refusal.nearest)
        else:
            raise
    note = _("No more ladders like those you asked for are new to the class. These come nearest.")
    return replace(_generated(day, other, had), note=note)


def _generated(day: Assignment, request: LadderRequest, had: Pairs) -> DayLadders:
    look = partial(find, day.ladder_kind, rules_of(day), request, exclude=sorted(had))
    found = persevere(partial(look, prefer_everyday=day.prefer_everyday))
    return DayLadders(request, found.ladders, " ".join(each["why"] for each in found.unused))
