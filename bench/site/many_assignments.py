"""Times pages in a class of 19 assignments and one of 190. This runs inside the installation."""

import statistics
import time

from django.test import Client

from tests.factories import client_for, make_teacher
from tests.school_year import make_year

SIZES = (19, 190)
REPEATS = 21
NEXT_LADDER = "/api/v1/climb/next/"


def _visits(size: int, own_every: int, ahead: bool) -> dict[str, tuple[Client, str]]:
    teacher = make_teacher(f"Teacher{size}")
    school_class = make_year(teacher, size, own_every=own_every, to_come=size - 10 if ahead else 3)
    school_class.closes_solver = True
    school_class.save()
    hers, pupils = client_for(teacher), client_for(school_class.pupils.all()[0])
    return {
        "class": (hers, f"/classes/{school_class.pk}/"),
        "pupil's home": (pupils, "/my/"),
        "gradebook": (hers, f"/classes/{school_class.pk}/gradebook/"),
        "today's ladder": (hers, f"/classes/{school_class.pk}/today/"),
        "my climb": (pupils, "/my/climb/"),
        "its ladder": (pupils, NEXT_LADDER),
        "closed solver": (pupils, "/tools/solver/"),
    }


def compare(own_every: int, ahead: bool) -> None:
    visits = [_visits(size, own_every, ahead) for size in SIZES]
    print(f"{'page':<16}" + "".join(f"{size:>12}" for size in SIZES) + "   ratio")
    for name in visits[0]:
        seconds: list[list[float]] = [[] for _size in SIZES]
        for _repeat in range(REPEATS):
            for visit, taken in zip(visits, seconds, strict=True):
                client, path = visit[name]
                send = client.post if path == NEXT_LADDER else client.get
                began = time.thread_time()
                answer = send(path, SERVER_NAME="localhost")
                taken.append(time.thread_time() - began)
                assert answer.status_code == 200 or name == "closed solver", (
                    path,
                    answer.status_code,
                )
        small, large = map(statistics.median, seconds)
        print(f"{name:<16}{small * 1000:>9.1f} ms{large * 1000:>9.1f} ms{large / small:>8.2f}")
