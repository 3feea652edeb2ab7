"""Time thirty days of a series from each source: from the request until every ladder is stored.

    python -m bench.series

Each meets a new process and an empty SQLite database, so no word list or index is loaded.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

import django
from django.core.management import call_command

from ladders import spelling_lists

TARGET_SECONDS = 5.0
SIX_WEEKS = date(2030, 1, 7), date(2030, 2, 15)


def cases() -> dict[str, tuple[str, dict[str, Any], dict[str, Any], dict[str, Any]]]:
    """By name: the class's word list, and the fields of the plan, the options and the request."""
    generator, confident = {"source": "generator"}, {"preset": "confident"}
    lessons: dict[str, Any] = {"source": "lessons"}
    ufli = lessons | {"first_lesson": "ufli-40"}
    words = next(each.words for each in spelling_lists("en") if each.name == "years-3-4")[:100]
    spelling = {"source": "spelling", "words": list(words), "steps": 3}
    return {
        "library": ("en", {}, {}, {}),
        "library, German, which runs out": ("de", {}, {}, {}),
        "library, French, which runs out": ("fr", {}, {}, {}),
        "lessons, stages": ("en", lessons, {}, {}),
        "lessons, UFLI": ("en", ufli, {}, {}),
        "lessons, UFLI, a new one each day": ("en", ufli | {"days_per_lesson": 1}, {}, {}),
        "word ladders": ("en", generator, {}, confident),
        "word ladders, 3 a day": ("en", generator, {}, confident | {"count": 3}),
        "word ladders, ages 12 to 14": ("en", generator, {}, {"preset": "challenge"}),
        "clue ladders": ("en", generator, {"kind": "clue"}, confident),
        "picture ladders": ("en", generator, {"kind": "picture"}, {"length": 3}),
        "spelling, 100 words": ("en-GB", generator, {"kind": "spelling"}, spelling),
    }


def time_series(name: str, folder: str) -> tuple[float, float, int]:
    """Seconds on the clock and of the processor, and how many days have a ladder."""
    os.environ.update(DJANGO_SETTINGS_MODULE="classroom.settings", LADDERGRAM_DATA=folder)
    os.environ.update(DATABASE_URL="", REDIS_URL="")
    django.setup()
    from classroom.assignments.ladder_requests import LadderRequest
    from classroom.jobs.runner import drain
    from classroom.models import SchoolClass, Teacher
    from classroom.planning.drafts import Plan, plan_series

    call_command("migrate", verbosity=0)
    lexicon, plan, options, request = cases()[name]
    teacher = Teacher.objects.create(email="bench@example.org", name="Bench")
    school_class = SchoolClass.objects.create(name="Bench", lexicon=lexicon)
    began, used = perf_counter(), process_time()
    asked = LadderRequest(**request, seed=1)
    series = plan_series(teacher, school_class, Plan(*SIX_WEEKS, **plan), options, asked)
    drain()
    ready = series.assignments.filter(puzzles__status="ready").distinct().count()
    return perf_counter() - began, process_time() - used, ready


def main() -> None:
    missed = False
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        for name in sys.argv[1:] or cases():
            with TemporaryDirectory() as folder:
                seconds, used, ready = processes.submit(time_series, name, folder).result()
            print(f"{name}: {ready} days in {seconds:.1f} s ({used:.1f} s of the processor)")
            missed |= seconds > TARGET_SECONDS or ready < 30
    sys.exit(missed)


if __name__ == "__main__":
    main()
