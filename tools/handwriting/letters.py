"""The real letters, split by writer. Needs only NumPy, so that benchmarks can import it."""

import hashlib
from collections import defaultdict
from pathlib import Path
from typing import Literal

import numpy as np

Split = Literal["training", "validation", "test"]
# A letter in its case, and its images: uint8, ink high on 0, cropped to the ink.
Hand = dict[str, list[np.ndarray]]

COLLECTIONS = ("nist", "omniglot", "uji")
_SHARES: tuple[Split, ...] = ("test",) * 4 + ("validation",) * 3 + ("training",) * 13


def hands(folder: Path, split: Split) -> dict[str, Hand]:
    """Each writer's letters. UJI names no writers, so it is one hand, and only for training."""
    found: dict[str, Hand] = {}
    for collection in COLLECTIONS:
        with np.load(folder / f"{collection}.npz") as data:
            images, labels = data["images"], data["labels"].tolist()
            ids = data["writers"].tolist() if "writers" in data else [""] * len(labels)
        writers = [f"{collection}-{writer}" for writer in ids]
        splits = _splits(set(writers))
        for image, label, writer in zip(images, labels, writers, strict=True):
            if splits[writer] == split:
                found.setdefault(writer, {}).setdefault(label, []).append(cropped(image))
    return found


def pooled(by_writer: dict[str, Hand]) -> Hand:
    """Several hands as one. Few of NIST's writers have every letter."""
    pool = defaultdict(list)
    for hand in by_writer.values():
        for letter, images in hand.items():
            pool[letter] += images
    return dict(pool)


def cropped(image: np.ndarray) -> np.ndarray:
    rows, columns = np.nonzero(image > image.max() / 8)
    return image[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def _splits(writers: set[str]) -> dict[str, Split]:
    if len(writers) == 1:
        return dict.fromkeys(writers, "training")
    shuffled = sorted(writers, key=lambda writer: hashlib.sha256(writer.encode()).digest())
    return {writer: _SHARES[n % len(_SHARES)] for n, writer in enumerate(shuffled)}
