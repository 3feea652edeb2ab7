"""The HTML of a laid-out document: the same text goes to the browser and to WeasyPrint."""

from base64 import b64encode
from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.template.loader import render_to_string

from classroom.printing import fonts
from classroom.printing.page import (
    MARGIN,
    MM,
    PAPER_SIZES,
    Area,
    Font,
    Page,
    Pen,
    PlacedImage,
    Printout,
    svg_source,
)

_PIXELS_PER_POINT = 4 / 3
# Space around a page on screen, in pixels.
_DESK = 16
# The strip at the top and foot of a sheet that nothing reaches into.
_BLANK = MARGIN - MM


@dataclass(frozen=True)
class Markup:
    html: str
    pages: int
    # For a Content-Security-Policy that allows these style sheets and no other.
    style_hashes: tuple[str, ...]

    @property
    def fingerprint(self) -> str:
        return sha256(self.html.encode()).hexdigest()


class _Classes(dict[str, str]):
    """A class for each distinct declaration. A pack repeats a few, which are then parsed once."""

    def __missing__(self, declarations: str) -> str:
        self[declarations] = f"c{len(self)}"
        return self[declarations]


def to_markup(document: Printout) -> Markup:
    classes = _Classes()
    width, height = PAPER_SIZES[document.paper]
    # A hair less than the paper, or rounding makes browsers add blank pages.
    paper = Area(0, 0, width, height - 1)
    pages = [_page_context(page, paper, classes) for page in document.pages]
    texts = [text for page in document.pages for text in page.texts]
    characters = {c for text in texts if not text.font.boxed for c in "".join(text.lines)}
    faces = fonts.text_faces_for(characters | {" "})
    context = {
        "width": f"{width:.3f}",
        "height": f"{height:.3f}",
        "content_height": f"{paper.height:.3f}",
        "blank": f"{_BLANK:.3f}",
        "trimmed_height": f"{paper.height - 2 * _BLANK:.3f}",
        "faces": [*faces, *fonts.BOX_FACES.values()],
        "families": list(dict.fromkeys(face.family for face in faces)),
        "font_url": f"{settings.STATIC_URL}fonts/",
        "rules": [f".{name}{{{declarations}}}" for declarations, name in classes.items()],
        "zooms": _zooms(width),
    }
    styles = [render_to_string(f"printing/{name}.css", context) for name in ("print", "screen")]
    html = render_to_string(
        "printing/sheets.html",
        {**context, "document": document, "pages": pages, "styles": styles},
    )
    hashes = (b64encode(sha256(style.encode()).digest()).decode() for style in styles)
    return Markup(html, len(pages), tuple(f"'sha256-{digest}'" for digest in hashes))


def _page_context(page: Page, paper: Area, classes: _Classes) -> dict[str, object]:
    def placed(picture: PlacedImage) -> tuple[str, str, str]:
        declarations = f"{_place(picture.area)}height:{picture.area.height:.2f}pt"
        return classes[declarations], picture.source, picture.description

    return {
        "lines": placed(_line_drawing(page, paper)) if page.strokes else None,
        "texts": [
            (text.tag, classes[_place(text.area) + _type(text.font)], "\n".join(text.lines))
            for text in page.texts
        ],
        "pictures": [placed(picture) for picture in page.pictures],
    }


def _line_drawing(page: Page, paper: Area) -> PlacedImage:
    """The page's lines as one image. Inline SVG's elements would each pass the style sheets."""
    paths = "".join(
        f'<path {_pen_attributes(pen)} d="{"".join(page.strokes[pen])}"/>'
        for pen in sorted(page.strokes, key=lambda pen: pen.layer)
    )
    view = f"0 0 {paper.width:.2f} {paper.height:.2f}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" fill="none">{paths}</svg>'
    return PlacedImage(svg_source(svg), paper, page.description)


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
