"""Each language's most frequent entries, from the data of the wordfreq package."""

import gzip
from io import BytesIO

from tools.wordlists.output import LENGTHS
from tools.wordlists.sources import python_package

_HEADER_END = b"\xa7version\x01"
# MessagePack's tags for a list and a text, with the number of bytes that then give the size.
_LIST_TAGS = {0xDC: 2, 0xDD: 4}
_TEXT_TAGS = {0xD9: 1, 0xDA: 2}


def most_frequent(language: str, count: int | None = None) -> list[str]:
    """The entries of 2 to 15 letters among the first `count`, which include names and numbers.

    They are in lower case, with ß written as ss.
    """
    path = python_package("wordfreq", "3.1.1") / f"wordfreq/data/large_{language}.msgpack.gz"
    entries = read_entries(gzip.decompress(path.read_bytes()))[:count]
    return [entry for entry in entries if entry.isalpha() and len(entry) in LENGTHS]


def read_entries(packed: bytes) -> list[str]:
    """The texts of a MessagePack file that holds a header, then a list for each frequency."""
    stream = BytesIO(packed[packed.index(_HEADER_END) + len(_HEADER_END) :])
    entries = []
    while byte := stream.read(1):
        tag = byte[0]
        if tag in _LIST_TAGS:
            stream.read(_LIST_TAGS[tag])
        elif tag in _TEXT_TAGS:
            size = int.from_bytes(stream.read(_TEXT_TAGS[tag]), "big")
            entries.append(stream.read(size).decode())
        elif 0xA0 <= tag <= 0xBF:  # a short text
            entries.append(stream.read(tag - 0xA0).decode())
        elif not 0x90 <= tag <= 0x9F:  # a short list
            raise ValueError(f"Not a list of words: it holds the MessagePack tag {tag:#x}")
    return entries
