"""The WSGI entry point."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application

from classroom.hosting.connections import with_pool
from classroom.hosting.request_checks import Request

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
# After each query a rung waits for the interpreter, by default 5 ms if another thread is computing.
sys.setswitchinterval(0.001)
# A request makes thousands of objects and frees them all, so seeking cycles among them is waste.
gc.set_threshold(20_000)
handler = get_wsgi_application()
handler.request_class = Request
application = with_pool(handler)
