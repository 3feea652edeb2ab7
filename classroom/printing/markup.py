"""The HTML of a laid-out document: the same text goes to the browser and to WeasyPrint."""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.template.loader import render_to_string

from classroom.printing import fonts
from classroom.printing.page import PAPER_SIZES, Area, Document, Font, Page, Pen

_PIXELS_PER_POINT = 4 / 3
# Space around a page on screen, in pixels.
_DESK = 16


@dataclass(frozen=True)
class Markup:
    html: str
    pages: int
    # For a Content-Security-Policy that allows these style sheets and no other.
    style_hashes: tuple[str, ...]


class _Classes(dict[str, str]):
    """A class for each distinct declaration. A pack repeats a few, which are then parsed once."""

    def __missing__(self, declarations: str) -> str:
        self[declarations] = f"c{len(self)}"
        return self[declarations]


def to_markup(document: Document) -> Markup:
    classes = _Classes()
    pages = [_page_context(page, classes) for page in document.pages]
    width, height = PAPER_SIZES[document.paper]
    texts = [text for page in document.pages for text in page.texts]
    characters = {c for text in texts if not text.font.boxed for c in "".join(text.lines)}
    faces = fonts.text_faces_for(characters | {" "})
    context = {
        "width": f"{width:.3f}",
        "height": f"{height:.3f}",
        # A hair less than the paper, or rounding makes browsers add blank pages.
        "content_height": f"{height - 1:.3f}",
        "faces": [*faces, *fonts.BOX_FACES.values()],
        "families": list(dict.fromkeys(face.family for face in faces)),
        "font_url": f"{settings.STATIC_URL}fonts/",
        "rules": [f".{name}{{{declarations}}}" for declarations, name in classes.items()],
        "zooms": _zooms(width),
    }
    styles = [render_to_string(f"printing/{name}.css", context) for name in ("print", "screen")]
    html = render_to_string(
        "printing/document.html",
        {**context, "document": document, "pages": pages, "styles": styles},
    )
    hashes = (b64encode(sha256(style.encode()).digest()).decode() for style in styles)
    return Markup(html, len(pages), tuple(f"'sha256-{digest}'" for digest in hashes))


def _page_context(page: Page, classes: _Classes) -> dict[str, object]:
    strokes = sorted(page.strokes.items(), key=lambda stroke: stroke[0].layer)
    return {
        "description": page.description,
        "paths": [(_pen_attributes(pen), "".join(paths)) for pen, paths in strokes],
        "texts": [
            (text.tag, classes[_place(text.area) + _type(text.font)], "\n".join(text.lines))
            for text in page.texts
        ],
        "pictures": [
            (classes[f"{_place(area)}height:{area.height:.2f}pt"], source, description)
            for source, area, description in page.pictures
        ],
    }


def _place(area: Area) -> str:
    return f"left:{area.x:.2f}pt;top:{area.y:.2f}pt;width:{area.width:.2f}pt;"


def _type(font: Font) -> str:
    declarations = f"font-size:{font.size:.3f}pt;line-height:{font.line_height:.2f}pt"
    if font.boxed:
        declarations += f";font-family:'{fonts.BOX_FACES[font.bold].family}'"
    if font.bold:
        declarations += ";font-weight:700"
    if font.colour != Font._field_defaults["colour"]:
        declarations += f";color:{font.colour}"
    if font.align != "left":
        declarations += f";text-align:{font.align}"
    return declarations


def _pen_attributes(pen: Pen) -> str:
    attributes = f'stroke="{pen.colour}" stroke-width="{pen.width:.2f}"'
    if pen.dashes:
        dashes = " ".join(f"{dash:.3f}" for dash in pen.dashes)
        attributes += f' stroke-dasharray="{dashes}"'
    if pen.cap != "butt":
        attributes += f' stroke-linecap="{pen.cap}"'
    return attributes


def _zooms(width: float) -> list[tuple[str, str]]:
    """Steps that fit a page to a narrow frame without a script: (frame width, zoom)."""
    full = width * _PIXELS_PER_POINT + 2 * _DESK
    return [(f"{full * (step + 2) / 100:.0f}", f"{step / 100}") for step in range(98, 20, -2)]
