"""Starting the machine's own Chromium."""

from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from tests import needs

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def launched_chromium():
    path = needs.program("chromium", "chromium-browser", "google-chrome", package="chromium")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as browser,
    ):
        yield browser
