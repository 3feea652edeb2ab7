"""Finding the round black spots in a picture. Four of them may be a page's corner marks."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from classroom.scans.pages.geometry import Array, sample

# A mark's diameter as a share of the picture's longer side: from a page that fills a third of it
# to the near corner of one that fills it all.
_SHARES = 0.0045 * 1.3 ** np.arange(7)
_MOST = 14
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_RAYS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], -1)
_ALONG = np.linspace(0, 1.8, 46)  # in radii


@dataclass(frozen=True)
class Spots:
    centres: Array
    diameters: Array
    darkness: Array


def find_spots(ink: Image.Image) -> Spots:
    """The likeliest first."""
    small = ink.reduce(max(1, max(ink.size) // 1100))
    guesses = np.concatenate([_dark_places(small, share, ink.width) for share in _SHARES])
    centres, radii, values = guesses[:, :2], guesses[:, 2], np.asarray(ink)
    for _round in range(3):
        reach = radii[:, None, None, None] * _ALONG[:, None] * _RAYS[:, None]
        rays = sample(values, centres[:, None, None] + reach)
        darkness = rays[..., :12].mean((1, 2))
        is_out = (rays < darkness[:, None, None] / 2) & (_ALONG > 0.3)
        is_out[..., -1] = True
        edge = (_ALONG[is_out.argmax(-1)] - _ALONG[1] / 2) * radii[:, None]
        # The outline's harmonics: its size, how far off centre, how oval, and how ragged it is.
        waves = np.fft.rfft(edge) / len(_ANGLES)
        radii = waves[:, 0].real
        centres = centres + 2 * np.stack([waves[:, 1].real, -waves[:, 1].imag], -1)
    ragged = np.linalg.norm(waves[:, 3:], axis=1) / radii
    is_round = (ragged < 0.06) & (abs(waves[:, 2]) < 0.16 * radii) & (darkness > 90)
    is_round &= 2 * radii > 0.8 * _SHARES[0] * max(ink.size)
    kept: list[int] = []
    for at in np.argsort(-darkness * (0.1 - ragged) * np.sqrt(radii)):
        if is_round[at] and (np.hypot(*(centres[kept] - centres[at]).T) > radii[at]).all():
            kept.append(at)
    kept = kept[:_MOST]
    return Spots(centres[kept], 2 * radii[kept], darkness[kept])


def _dark_places(ink: Image.Image, share: float, full_width: int) -> Array:
    """The x, y and radius of dark places of about this size that have paper around them."""
    zoom = 5 / (share * max(ink.size))
    size = (max(1, round(ink.width * zoom)), max(1, round(ink.height * zoom)))
    small = ink.resize(size, Image.Resampling.BOX)
    core, near, far = (np.asarray(small.filter(ImageFilter.BoxBlur(r)), "f4") for r in (1, 3, 4))
    contrast = core - 2 * (81 * far - 49 * near) / 32
    y, x = np.nonzero(contrast > 75)
    padded = np.pad(contrast, 1)
    around = np.max([padded[y + down, x + across] for down in range(3) for across in range(3)], 0)
    peaks = np.flatnonzero(contrast[y, x] >= around)
    peaks = peaks[np.argsort(-around[peaks])[:40]]
    full_height = full_width * ink.height / ink.width
    places = (np.stack([x[peaks], y[peaks]], -1) + 0.5) * (full_width, full_height) / size
    return np.column_stack([places, np.full(len(peaks), 2.5 * full_width / size[0])])
