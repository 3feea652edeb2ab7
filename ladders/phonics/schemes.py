"""Phonics schemes: lessons in order, each of which knows all that has been taught up to it.

A language keeps its published schemes in `data/LANGUAGE/schemes.toml`.
"""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ladders.errors import BadInput, Message, gettext_noop
from ladders.languages import language_of
from ladders.phonics.boxes import letters_of
from ladders.phonics.registry import ALL_PHONICS, phonics_of
from ladders.phonics.system import Phonics

OWN_STAGES = "stages"
USUAL_SOUNDS = 3


@dataclass(frozen=True)
class LessonPlan:
    """What one lesson adds. schemes.toml says what each field means."""

    id: str
    new: str = ""
    also: str = ""
    focus: str = ""
    about: str = ""
    blends: bool = False
    sounds: int = 0


@dataclass(frozen=True)
class Lesson:
    name: str  # among all schemes: ufli-45
    id: str  # within its own: 45
    graphemes: tuple[str, ...]  # all that have been taught
    language: str = "en"
    subject: tuple[str, ...] = ()  # today's, or the one sound of them that is new: ow=oa
    about: str = ""
    title: Message | None = None
    sounds: int = USUAL_SOUNDS  # in the words that suit it best
    is_review: bool = False
    teaches_blends: bool = False
    blends: bool | None = None  # None where the scheme does not say
    held_back: tuple[str, ...] = ()  # sounds of its graphemes that are still to come: ow=ow


@dataclass(frozen=True)
class Scheme:
    name: str
    title: str
    language: str
    lessons: tuple[Lesson, ...]
    source: str = ""
    in_phases: bool = False  # a lesson's id is its phase, a dot and its set

    @property
    def is_own_stages(self) -> bool:
        return self.name.partition("-")[0] == OWN_STAGES

    def lesson(self, name: str) -> Lesson | None:
        """The lesson of this name. A phase's name stands for its last lesson."""
        matches = (each for each in self.lessons[::-1] if f"{each.name}.".startswith(f"{name}."))
        return next(matches, None)


def build_scheme(
    name: str, title: str, language: str, plans: Iterable[LessonPlan], **details: Any
) -> Scheme:
    return Scheme(
        name, title, language, tuple(_lessons(name, phonics_of(language), list(plans))), **details
    )


def _lessons(scheme_name: str, phonics: Phonics, plans: list[LessonPlan]) -> Iterator[Lesson]:
    taught: set[str] = set()
    held_back: set[str] = set()
    blends = False if any(plan.blends for plan in plans) else None
    for plan in plans:
        adds = False
        for pair in f"{plan.new} {plan.also}".split():
            name = phonics.name_of(pair)
            sounds = {f"{letters_of(name)}={sound}" for sound in phonics.taught_sounds[name]}
            adds = adds or name not in taught or pair in held_back
            if name not in taught:
                held_back |= sounds
            held_back -= sounds if pair == name else {pair}
            taught.add(name)
        yield Lesson(
            f"{scheme_name}-{plan.id}",
            plan.id,
            graphemes=tuple(filter(taught.__contains__, phonics.graphemes)),
            language=phonics.language.code,
            subject=tuple((plan.focus or plan.new).split()),
            about=plan.about,
            sounds=plan.sounds or USUAL_SOUNDS + plan.blends,
            is_review=not (adds or plan.about or plan.blends),
            teaches_blends=plan.blends,
            blends=(blends := plan.blends or blends),
            held_back=tuple(sorted(held_back)),
        )


@cache
def scheme_data(language: str) -> dict[str, Any]:
    """Empty for a language that has no published schemes built in."""
    path = language_of(language).folder / "schemes.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def built_in_schemes() -> tuple[Scheme, ...]:
    """For each language, Laddergram's own stages and then the published schemes."""
    schemes = []
    for code, phonics in ALL_PHONICS.items():
        stages = (Lesson(s.name, s.name, s.graphemes, code, title=s.label) for s in phonics.stages)
        name = OWN_STAGES if code == "en" else f"{OWN_STAGES}-{code}"
        schemes.append(Scheme(name, "Laddergram", code, tuple(stages)))
        for entry in scheme_data(code).get("schemes", ()):
            details = dict(entry)
            plans = [LessonPlan(**plan) for plan in details.pop("lessons")]
            schemes.append(build_scheme(language=code, plans=plans, **details))
    return tuple(schemes)


def find_lesson(name: str, schemes: Iterable[Scheme]) -> tuple[Scheme, Lesson] | None:
    return next(((each, lesson) for each in schemes if (lesson := each.lesson(name))), None)


def built_in_lesson(name: str) -> Lesson | None:
    """The stage or lesson that this names, if it is meant for one. A wrong number is refused."""
    name = name.lower()
    if found := find_lesson(name, built_in_schemes()):
        return found[1]
    for scheme in built_in_schemes():
        if name.startswith(scheme.name):
            template = gettext_noop("There is no lesson “%(word)s”. Try %(first)s to %(last)s.")
            first, last = scheme.lessons[0].name, scheme.lessons[-1].name
            values = {"word": name[:40], "first": first, "last": last}
            raise BadInput(Message(template, values), "unknown_lesson", name[:40])
    return None
