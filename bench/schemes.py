"""Count the lessons of each published scheme that give chains, with the form as it stands.

python -m bench.schemes
"""

import os
from collections import defaultdict

import django
from django.http import QueryDict

from ladders.phonics.schemes import Lesson, Scheme, built_in_schemes

ASKED = {"kind": "phonics", "source": "suggest", "lexicon": "en", "level": "all", "seed": "1"}
COUNT = 3


def outcome(scheme: Scheme, lesson: Lesson) -> str:
    from classroom.assignments.picker import LadderPicker  # Django must be set up first

    data = QueryDict(mutable=True)
    data.update(ASKED)
    data.update({"scheme": scheme.name, f"lesson-{scheme.name}": lesson.name, "count": str(COUNT)})
    picker = LadderPicker(data)
    found = picker.find() if picker.is_valid() else None
    if found is None:
        return "no chain"
    if found.unused:
        return "chains that revise"
    return "chains for the lesson" if len(found.ladders) == COUNT else "one chain for the lesson"


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    django.setup()
    for scheme in built_in_schemes():
        if not scheme.source:
            continue
        lessons = defaultdict(list)
        for lesson in scheme.lessons:
            lessons[outcome(scheme, lesson)].append(lesson.id)
        print(f"{scheme.title}: {len(scheme.lessons)} lessons")
        for name, ids in lessons.items():
            print(f"  {name}: {len(ids)} ({' '.join(ids)})")


if __name__ == "__main__":
    main()
