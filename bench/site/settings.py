from classroom.settings import *  # noqa: F403

ROOT_URLCONF = "bench.site.urls"
