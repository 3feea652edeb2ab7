"""Stands in for pupils, copiers and phones: writes on printed pages, and spoils them.

The scans benchmark and the tests both use it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from classroom.display.page_layout import PageLayout, RungLayout
from classroom.printing.fonts import FONT_FOLDER
from classroom.scans.pages.geometry import view_through

# Gives a letter's picture: ink high on 0, and cropped to the ink.
Hand = Callable[[str], Image.Image]
Colour = tuple[int, int, int]

BLACK, BLUE, PENCIL = (35, 35, 40), (40, 60, 170), (135, 135, 140)
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}
_SHORT, _DESCENDING = "acemnorsuvwxz", "gjpqy"


@cache
def font_hand(letter: str) -> Image.Image:
    font = ImageFont.truetype(FONT_FOLDER / "andika-latin-400-normal.woff2", 90)
    picture = Image.new("L", (200, 200))
    ImageDraw.Draw(picture).text((50, 20), letter, 255, font)
    return picture.crop(picture.getbbox())


def fill(
    page: Image.Image,
    layout: PageLayout,
    words: Mapping[RungLayout, Sequence[str]],
    hand: Hand = font_hand,
    ink: Colour = BLACK,
    random: Random | None = None,
) -> Image.Image:
    """Write each word on its rung, an item to a box. Boxes with print in them are passed over.

    Items past the last box are written beside it, "" leaves a box empty, and "#" scribbles in it.
    """
    random, page = random or Random(0), page.convert("RGB")
    zoom = page.width / layout.size[0]
    for rung, word in words.items():
        x, y, width, side = rung.area
        areas = rung.box_areas()
        beyond = x + width + 0.05 * side if areas else x
        areas += [(beyond + 0.7 * side * at, y, 0.7 * side, side) for at in range(len(word))]
        for at, letters in enumerate(word):
            if not letters or (at < len(rung.boxes) and rung.boxes[at].text):
                continue
            left, top, room, _side = (zoom * each for each in areas[at])
            strokes = _written(letters, hand, zoom * side * random.uniform(0.5, 0.72), 0.86 * room)
            left += (room - strokes.width) / 2 + random.gauss(0, 0.05) * zoom * side
            top += (zoom * side - strokes.height) / 2 + random.gauss(0.03, 0.05) * zoom * side
            place = (
                round(left),
                round(top),
                round(left) + strokes.width,
                round(top) + strokes.height,
            )
            paper = page.crop(place)
            page.paste(
                ImageChops.multiply(paper, Image.new("RGB", paper.size, ink)), place, strokes
            )
    return page


def _written(letters: str, hand: Hand, height: float, room: float) -> Image.Image:
    line, x = Image.new("L", (200 * len(letters), 160)), 0
    for letter in letters:
        picture = _scribble() if letter == "#" else hand(letter)
        tall = 72 if letter in _SHORT else 100
        wide = max(2, min(125, round(picture.width * tall / picture.height)))
        picture = ImageOps.autocontrast(picture.resize((wide, tall), Image.Resampling.BICUBIC))
        # Enlarged from a few pixels, a stroke would be as broad and soft as a brush's.
        picture = picture.point(lambda value: min(255, max(0, (value - 70) * 2)))
        line.paste(picture, (x, 115 - tall + 35 * (letter in _DESCENDING)))
        x += wide + 10
    line = line.crop(line.getbbox())
    across = min(height / 100, room / line.width)
    down = min(height / 100, 1.4 * across)
    size = (max(1, round(line.width * across)), max(1, round(line.height * down)))
    return line.resize(size, Image.Resampling.LANCZOS)


def _scribble() -> Image.Image:
    picture = Image.new("L", (100, 100))
    ImageDraw.Draw(picture).line([(5 + 90 * (n % 2), 5 + 9 * n) for n in range(11)], 255, 7)
    return picture


@dataclass(frozen=True)
class Wear:
    """What befalls a page. By default, nothing."""

    paper: str = ""  # another size that it is printed on
    scale: float = 1  # 0.94 is about what "fit to page" does
    torn: int | None = None  # the corner that is missing, clockwise from the top left
    turn: float = 0  # degrees
    grey: float = 0  # 0 to 1: dull paper and pale print
    blur: float = 0  # points
    noise: float = 0  # grey levels
    # These make it a photo, taken on a desk.
    size: tuple[int, int] | None = None
    fills: float = 0.9  # how much of the photo
    tilt: float = 0  # degrees from straight above
    curl: float = 0  # points by which the paper's bending moves things
    shadow: float = 0  # the share of the light that it takes

    @classmethod
    def any(cls, random: Random, *, photo: bool) -> "Wear":
        common = {
            "paper": random.choice(["", "", "", "a4", "letter"]),
            "scale": random.choice([1, 1, 0.97, 0.94, 0.9]),
            "torn": random.randrange(4) if random.random() < 0.2 else None,
            "grey": random.random(),
            "noise": random.uniform(1, 7),
        }
        turn = random.choice([0, 0, 90, 180, 180, 270])
        if not photo:
            return cls(**common, turn=turn + random.gauss(0, 1), blur=random.uniform(0, 0.35))
        return cls(
            **common,
            turn=turn + random.gauss(0, 7),
            blur=random.uniform(0.1, 0.5),
            size=random.choice([(3024, 4032), (2448, 3264), (1536, 2048)]),
            fills=random.uniform(0.7, 0.98),
            tilt=random.uniform(0, 30),
            curl=random.uniform(0, 6),
            shadow=random.choice([0, 0.3, 0.45, 0.6]),
        )


def degrade(page: Image.Image, wear: Wear, random: Random | None = None) -> Image.Image:
    """The page as a copier or a phone would give it back, in grey."""
    random = random or Random(0)
    numbers = np.random.default_rng(random.getrandbits(32))
    zoom = page.width / PAPERS["a4" if page.height > 1.35 * page.width else "letter"][0]
    page = _reprinted(page.convert("L"), wear, zoom)
    page = page.point(lambda value: round(value * (1 - 0.42 * wear.grey) + 60 * wear.grey))
    if wear.blur:
        page = page.filter(ImageFilter.GaussianBlur(wear.blur * zoom))
    behind = random.randint(40, 190) if wear.size else random.choice([30, 250])
    if wear.torn is not None:
        x, y = page.width * (wear.torn in (1, 2)), page.height * (wear.torn > 1)
        across, down = (zoom * random.uniform(85, 125) for _ in "xy")
        corner = [(x, y), (abs(x - across), y), (x, abs(y - down))]
        ImageDraw.Draw(page).polygon(corner, behind)
    if wear.size:
        page = _photographed(_curled(page, wear.curl * zoom, random), wear, behind, random)
    else:
        quarters = round(wear.turn / 90)
        page = page.rotate(90 * quarters, expand=True)
        page = page.rotate(wear.turn - 90 * quarters, Image.Resampling.BILINEAR, fillcolor=behind)
    values = np.asarray(page, np.float32)
    if wear.shadow:
        values *= np.asarray(_light(page.size, wear.shadow, random), np.float32) / 255
    if wear.noise:
        values += wear.noise * numbers.standard_normal(values.shape, np.float32)
    return Image.fromarray(values.clip(0, 255).astype(np.uint8))


def _reprinted(page: Image.Image, wear: Wear, zoom: float) -> Image.Image:
    """In the middle of the paper, less the 4.2 mm at its edges that a printer cannot reach."""
    size = tuple(round(side * zoom) for side in PAPERS[wear.paper]) if wear.paper else page.size
    if wear.scale != 1:
        scale = wear.scale * min(size[0] / page.width, size[1] / page.height)
        page = ImageOps.scale(page, scale, Image.Resampling.BILINEAR)
    paper = Image.new("L", size, 255)
    paper.paste(page, ((size[0] - page.width) // 2, (size[1] - page.height) // 2))
    edge = round(12 * zoom)
    return ImageOps.expand(ImageOps.crop(paper, edge), edge, 255)


def _curled(page: Image.Image, reach: float, random: Random) -> Image.Image:
    x, y = np.meshgrid(np.linspace(0, 1, 13), np.linspace(0, 1, 17))

    def bend() -> np.ndarray:
        waves = random.uniform(-5, 5) * x + random.uniform(-5, 5) * y
        return reach * np.sin(waves + random.uniform(0, 6.3))

    to = np.stack([x * page.width, y * page.height], -1).round().astype(int)
    source = to + np.stack([bend(), bend()], -1)
    mesh = [
        (
            (*to[row, column].tolist(), *to[row + 1, column + 1].tolist()),
            source[[row, row + 1, row + 1, row], [column, column, column + 1, column + 1]]
            .ravel()
            .tolist(),
        )
        for row in range(16)
        for column in range(12)
    ]
    paper = page.getpixel((page.width // 2, 5))
    return page.transform(
        page.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=paper
    )


def _photographed(page: Image.Image, wear: Wear, desk: int, random: Random) -> Image.Image:
    size = np.array(wear.size[::-1] if round(wear.turn / 90) % 2 else wear.size)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * page.size
    flat = (corners - corners.mean(0)) / page.height
    heading, tilt, turn = random.uniform(0, 6.3), np.radians(wear.tilt), np.radians(wear.turn)
    away = np.array([np.cos(heading), np.sin(heading)])
    depth = flat @ away
    # The camera is 1.2 page heights from the page.
    seen = (flat - np.outer(depth * (1 - np.cos(tilt)), away)) / (1.2 + depth * np.sin(tilt))[
        :, None
    ]
    seen = seen @ np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    seen -= (seen.min(0) + seen.max(0)) / 2
    seen = seen * wear.fills * (size / np.ptp(seen, axis=0)).min() + size / 2
    # A camera averages over a pixel, which a transform does not.
    shrink = min(1, 1.2 * np.linalg.norm(seen[2] - seen[0]) / np.linalg.norm(corners[2]))
    page = ImageOps.scale(page, shrink, Image.Resampling.BILINEAR)
    back = view_through(seen, corners * shrink).ravel()[:8].tolist()
    shape = tuple(size.tolist())
    how = (shape, Image.Transform.PERSPECTIVE, back)
    grain = Image.frombytes("L", (12, 300), random.randbytes(3600))
    photo = grain.point(lambda value: desk - 25 + value // 5).resize(
        shape, Image.Resampling.BILINEAR
    )
    on_page = Image.new("L", page.size, 255).transform(*how)
    photo.paste(page.transform(*how, Image.Resampling.BILINEAR), mask=on_page)
    return photo


def _light(size: tuple[int, int], shadow: float, random: Random) -> Image.Image:
    """Light that falls off to one side, and the shadow of an arm or a phone."""
    light = Image.linear_gradient("L").rotate(random.choice([0, 90, 180, 270]))
    light = light.point(lambda value: 255 - value // 5)
    shade = Image.new("L", light.size, 255)
    x, y = random.uniform(60, 200), random.uniform(60, 200)
    outline = [(x, y), (x + 50, y + random.uniform(-30, 30)), (290, 300), (x - 60, 300)]
    ImageDraw.Draw(shade).polygon(outline, round(255 * (1 - shadow)))
    shade = shade.filter(ImageFilter.GaussianBlur(random.uniform(0.7, 6)))
    return ImageChops.multiply(light, shade).resize(size, Image.Resampling.BILINEAR)


def as_jpeg(picture: Image.Image, **options: object) -> bytes:
    picture.convert("RGB").save(file := BytesIO(), "JPEG", quality=75, **options)
    return file.getvalue()


def as_pdf(pictures: Sequence[Image.Image], dpi: int = 300) -> bytes:
    """As a copier makes it: a JPEG on each page."""
    first, *rest = pictures
    first.save(file := BytesIO(), "PDF", save_all=True, append_images=rest, resolution=dpi)
    return file.getvalue()
