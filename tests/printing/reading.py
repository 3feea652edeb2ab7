"""Reading a PDF back."""

import subprocess
from io import BytesIO

from PIL import Image
from pypdf import PdfReader

from classroom.printing.layout import lay_out
from classroom.printing.markup import to_markup
from classroom.printing.renderer import render_pdf
from tests import needs


def pdf_of(worksheet):
    return render_pdf(to_markup(lay_out(worksheet))).content


def read(content):
    return PdfReader(BytesIO(content))


def texts(content):
    return [" ".join(page.extract_text().split()) for page in read(content).pages]


def picture(content, dpi):
    """The first page, in grey."""
    command = [needs.program("pdftoppm", package="poppler-utils"), "-gray", "-r", str(dpi)]
    made = subprocess.run(
        [*command, "-l", "1", "-"], input=content, capture_output=True, check=True
    )
    return Image.open(BytesIO(made.stdout))


def body(response):
    return b"".join(response.streaming_content)
