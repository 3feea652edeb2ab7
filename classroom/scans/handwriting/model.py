"""Runs the network, and says what each box may hold."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_letters

import numpy as np
import onnxruntime

from classroom.scans.handwriting.framing import Box, framed

MODEL = Path(__file__).parent / "reader.onnx"

NO_LETTER = "#"  # a crossing-out, a scribble or a letter written backwards
# The model's outputs, in order, for each of a few slices of a box. The first is CTC's blank.
SYMBOLS = ("", NO_LETTER, *ascii_letters, *"ßàâäæçéèêëîïôöœùûüÿÀÂÄÆÇÉÈÊËÎÏÔÖŒÙÛÜŸ")
_NEGLIGIBLE = 1e-4

# What a box may hold, in its case, and how likely that is.
Chances = dict[str, float]


def read_boxes(boxes: Sequence[Box]) -> list[Chances]:
    if not boxes:
        return []
    (slices,) = _session().run(None, {"boxes": np.stack([framed(box) for box in boxes])})
    return [_decode(box) for box in slices]


@cache
def _session() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # The other cores belong to the lesson.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(MODEL.read_bytes(), options, ["CPUExecutionProvider"])


def _decode(slices: np.ndarray) -> Chances:
    """Sums the paths through the slices. A symbol that goes on into the next slice counts once."""
    paths = {("", ""): 1.0}
    for chances in slices:
        likely = [(SYMBOLS[n], float(chances[n])) for n in np.flatnonzero(chances > _NEGLIGIBLE)]
        longer: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in paths.items():
            for symbol, chance in likely:
                if so_far * chance > _NEGLIGIBLE:
                    longer[text if symbol == last else text + symbol, symbol] += so_far * chance
        paths = longer
    texts: Chances = defaultdict(float)
    for (text, _last), chance in paths.items():
        texts[NO_LETTER if NO_LETTER in text else text] += chance
    return dict(texts) or {NO_LETTER: 1.0}
