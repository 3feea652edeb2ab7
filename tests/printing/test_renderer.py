import sys
from ctypes.macholib.dyld import dyld_default_search

import pytest

from classroom.printing import renderer


@pytest.mark.parametrize("own", ["", "/opt/local/lib"])
def test_on_macos_the_child_looks_for_pango_where_homebrew_puts_it(monkeypatch, own):
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", own)
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        environment = renderer._child_environment()
    # The search by which cffi finds WeasyPrint's libraries there.
    _, *tried = dyld_default_search("libpango-1.0.dylib", environment)
    folders = filter(None, [own, "/opt/homebrew/lib", "/usr/local/lib", "/usr/lib"])
    assert tried == [f"{folder}/libpango-1.0.dylib" for folder in folders]
