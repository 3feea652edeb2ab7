"""The WSGI entry point."""

import os
import sys

from django.core.wsgi import get_wsgi_application

from classroom.hosting.connections import with_pool

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
# After each query a rung waits for the interpreter, by default 5 ms if a report is being drawn.
sys.setswitchinterval(0.001)
application = with_pool(get_wsgi_application())
