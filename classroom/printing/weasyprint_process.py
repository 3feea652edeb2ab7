"""The child process that runs WeasyPrint. `renderer` starts it and is the only one to talk to it.

It reads one JSON request a line, and answers with lines that report progress and then the result.
"""

import gc
import json
import logging
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from classroom.hosting.priority import lower_priority
from classroom.printing.fonts import FONT_FILES, FONT_FOLDER

_PICTURES = ("data:image/png;base64,", "data:image/svg+xml;base64,")


def read_asset(url: str) -> bytes:
    """Load a bundled font, or a picture that the document holds. Nothing else may be loaded."""
    if url.startswith(_PICTURES):
        return b64decode(url.partition(",")[2])
    name = url.rpartition("/")[2]
    if name in FONT_FILES:
        return (FONT_FOLDER / name).read_bytes()
    raise PermissionError(f"Not one of Laddergram's own assets: {url[:100]}")


@cache
def _weasyprint_setup() -> tuple[Any, Any]:
    """WeasyPrint's set-up, kept between documents: unpacking fonts takes longer than a sheet."""
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class OwnAssets(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            svg = {"Content-Type": "image/svg+xml"} if url.startswith(_PICTURES[1]) else None
            return URLFetcherResponse(url, read_asset(url), svg)

    return OwnAssets(fail_on_errors=True), FontConfiguration()


class _Listener(logging.Handler):
    """A log handler, since WeasyPrint reports progress and missing characters only in its log."""

    def __init__(self, on_page: Callable[[int], None]) -> None:
        super().__init__()
        self.on_page = on_page
        self.missing: set[str] = set()
        self.lost_a_picture = False

    def emit(self, record: logging.LogRecord) -> None:
        arguments: Any = record.args
        if record.msg == "Step 5 - Creating layout - Page %d":
            self.on_page(arguments[0])
        elif str(record.msg).startswith(".notdef glyph"):
            self.missing.add(arguments[0])
        elif str(record.msg).startswith(("Failed to render SVG", "Failed to load image")):
            self.lost_a_picture = True


def write_pdf(html: str, on_page: Callable[[int], None]) -> tuple[bytes, set[str]]:
    """The PDF, and the characters that no installed font has."""
    from weasyprint import HTML

    fetcher, font_config = _weasyprint_setup()
    listener, logger = _Listener(on_page), logging.getLogger("weasyprint")
    logging.getLogger("weasyprint.progress").setLevel(logging.INFO)
    logger.addHandler(listener)
    try:
        document = HTML(string=html, base_url="file:///", url_fetcher=fetcher)
        pdf = document.write_pdf(font_config=font_config, pdf_tags=True)
    finally:
        logger.removeHandler(listener)
    if listener.lost_a_picture:
        # WeasyPrint would carry on, and hand over ladders without boxes.
        raise ValueError("a picture could not be drawn")
    return pdf, listener.missing


def main() -> None:
    # WeasyPrint prints advice when Pango is missing, which must not mix with the answers.
    answers, sys.stdout = sys.stdout, sys.stderr

    def answer(**fields: object) -> None:
        print(json.dumps(fields), file=answers, flush=True)

    lower_priority()
    try:
        from weasyprint.urls import FatalURLFetchingError
    except OSError as error:
        sys.stdin.readline()
        answer(no_pango=str(error))
        return
    # The collector would walk the growing document again and again: collect between documents.
    gc.freeze()
    gc.disable()
    for line in sys.stdin:
        try:
            pdf, missing = write_pdf(json.loads(line), lambda page: answer(page=page))
        except (Exception, FatalURLFetchingError) as error:
            answer(error=f"{type(error).__name__}: {error}"[:300])
            return
        answer(pdf=b64encode(pdf).decode(), missing=sorted(missing))
        gc.collect()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):  # the server has been stopped
        main()
