"""The child process of `reader.py`: from a page's pixels to its words. It has no database."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from typing import TYPE_CHECKING, Any

from django.conf import settings

from classroom.scans.reader import KnownPage, PageReading, send

if TYPE_CHECKING:
    from PIL.Image import Image

    from classroom.scans.pages import StraightPage

# In pixels. A page that could not be read keeps enough of them to be tried again.
_PAGE_SIDE, _UNREAD_SIDE, _WORD_SIZE = 1400, 2800, (900, 112)


def _jpeg(picture: "Image", size: tuple[int, int]) -> bytes:
    picture.thumbnail(size)
    picture.save(file := BytesIO(), "JPEG", quality=65, comment=b"")
    return file.getvalue()


def _words(page: "StraightPage", known: KnownPage) -> Iterator[dict[str, Any]]:
    from classroom.scans.handwriting import read_word

    for ladder_at, ladder in enumerate(known.layout.ladders):
        language = known.languages.get(ladder.origin.assignment, "en")
        for rung_at, rung in enumerate(ladder.rungs):
            if rung.role == "given":
                continue
            cut = page.cut(rung)
            reading = read_word(cut.boxes, language) if cut.boxes else None
            is_whole = cut.is_aligned and not cut.writes_outside
            is_blank = is_whole and not cut.has_ink and (reading is None or reading.is_blank)
            yield {
                "ladder": ladder_at,
                "rung": rung_at,
                "readings": list(reading.readings) if reading and not is_blank else [],
                "is_clear": bool(is_whole and not is_blank and reading and reading.clear),
                "is_blank": is_blank,
                "picture": _jpeg(cut.picture, _WORD_SIZE),
            }


def _reading(page: "StraightPage", known: KnownPage) -> PageReading:
    words = list(_words(page, known))
    return PageReading("", known.code, _jpeg(page.picture(), (_PAGE_SIDE, _PAGE_SIDE)), words)


def _read(image: "Image", look_up: Callable[[str], Any]) -> PageReading:
    from classroom.scans.pages import Unreadable, find_page

    try:
        page = find_page(image, lambda code: (known := look_up(code)) and known.layout)
        return _reading(page, look_up(page.code))
    except Unreadable as error:
        problem, code = str(error.reason), error.code
    except Exception:
        traceback.print_exc()
        problem, code = "crashed", ""
    picture = b"" if problem == "blank" else _jpeg(image, (_UNREAD_SIDE, _UNREAD_SIDE))
    return PageReading(problem, code, picture)


def _read_as(image: "Image", candidates: list[KnownPage]) -> PageReading:
    from classroom.scans.pages import Unreadable, straighten

    for known in candidates:
        with suppress(Unreadable):
            return _reading(straighten(image, known.layout), known)
    return PageReading("no_fit")


def main() -> None:
    settings.configure(USE_I18N=False)
    from classroom.scans import files

    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints is taken for an answer

    @cache
    def look_up(code: str) -> Any:
        send(answers, code)
        return pickle.load(requests)

    data = pickle.load(requests)
    while True:
        try:
            match pickle.load(requests):
                case ("read", index):
                    send(answers, _read(files.page_of(data, index), look_up))
                case ("read_as", candidates):
                    send(answers, _read_as(files.page_of(data, 0), candidates))
                case _ if not find_spec("onnxruntime"):  # it has no wheel for every computer
                    send(answers, PageReading("not_installed"))
                case _:
                    send(answers, files.check(data))
        except files.BadFile as error:
            send(answers, PageReading(error.reason))


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the other cores are the lesson's
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the server has stopped
        main()
