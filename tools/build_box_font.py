"""Build Laddergram Boxes, the typeface of the letters in a worksheet's boxes.

It is Andika with every letter centred in the same width. A whole word is then one run of text
that lines up with its boxes: cheap to lay out, and still a word when copied from the PDF.
Digits and the space are small, so that a ladder's number can stand in the same run.
Followed by a joiner, ß, œ and æ are centred in two boxes.
The Open Font License asks that a changed font has a name of its own.

    python -m tools.build_box_font
"""

from pathlib import Path
from string import digits

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from classroom.printing.fonts import (
    BOX_FONT_ADVANCE,
    BOX_FONT_DIGIT,
    BOX_FONT_SPACE,
    FONT_FOLDER,
    GAP,
)
from ladders.rules import SAME_LETTER

LETTERS = [letter for letter in (*map(chr, range(0x41, 0x180)), "ẞ") if letter.isalpha()]
WIDE_LETTERS = "ßœŒæÆ"
DIGIT_SCALE = 0.6


def build(weight: int, target: Path) -> None:
    latin, extended = (
        TTFont(FONT_FOLDER / f"andika-{subset}-{weight}-normal.woff2")
        for subset in ("latin", "latin-ext")
    )
    units = latin["head"].unitsPerEm
    advance = round(units * BOX_FONT_ADVANCE)
    empty = TTGlyphPen(None).glyph()
    glyphs = {".notdef": empty, "space": empty, "underscore": empty, "joiner": empty}
    names = {ord(" "): "space", ord(GAP): "underscore", ord(SAME_LETTER): "joiner"}
    advances = {"space": round(units * BOX_FONT_SPACE), "joiner": 0}
    for character in (*digits, *LETTERS):
        code = ord(character)
        source = latin if code in latin.getBestCmap() else extended
        if code not in source.getBestCmap():
            continue
        shapes = source.getGlyphSet()
        outline, bounds, pen = DecomposingRecordingPen(shapes), BoundsPen(None), TTGlyphPen(None)
        shapes[source.getBestCmap()[code]].draw(outline)
        outline.replay(bounds)
        left, _, right, _ = bounds.bounds
        names[code] = f"uni{code:04X}"
        width, scale, rise = advance, 1.0, 0.0
        if character in digits:
            width, scale, rise = round(units * BOX_FONT_DIGIT), DIGIT_SCALE, units / 8
            advances[names[code]] = width
        shift = (width - scale * (left + right)) / 2
        outline.replay(TransformPen(pen, (scale, 0, 0, scale, shift, rise)))
        glyphs[names[code]] = pen.glyph()
        if character in WIDE_LETTERS:
            outline.replay(TransformPen(pen, (1, 0, 0, 1, shift + advance / 2, 0)))
            wide = f"{names[code]}.wide"
            glyphs[wide], advances[wide] = pen.glyph(), 2 * advance

    ascent, descent = latin["hhea"].ascent, latin["hhea"].descent
    style = "Bold" if weight == 700 else "Regular"
    font = FontBuilder(units, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(
        {name: (advances.get(name, advance), glyph.xMin) for name, glyph in glyphs.items()}
    )
    font.setupHorizontalHeader(ascent=ascent, descent=descent)
    font.setupNameTable(
        {
            "copyright": latin["name"].getDebugName(0),
            "familyName": "Laddergram Boxes",
            "styleName": style,
            "psName": f"LaddergramBoxes-{style}",
            "licenseDescription": "SIL Open Font License, Version 1.1",
        }
    )
    font.setupOS2(
        usWeightClass=weight,
        fsType=0,
        sTypoAscender=ascent,
        sTypoDescender=descent,
        usWinAscent=ascent,
        usWinDescent=-descent,
    )
    joins = (
        f"sub {name} joiner by {name}.wide;" for name in map(names.get, map(ord, WIDE_LETTERS))
    )
    font.addOpenTypeFeatures(f"feature rlig {{ {' '.join(joins)} }} rlig;")
    font.setupPost(keepGlyphNames=False)
    font.updateHead(created=latin["head"].created, modified=latin["head"].modified)
    font.font.recalcTimestamp = False
    font.font.flavor = "woff2"
    font.save(target)


if __name__ == "__main__":
    for weight in (400, 700):
        build(weight, FONT_FOLDER / f"laddergram-boxes-{weight}.woff2")
