"""Finding a printed page in a scan or a photo, straightening it, and cutting out its boxes.

There is no Django in here. Import it only where a scan is read: it loads NumPy and ZXing.
"""

from classroom.scans.pages.cutting import CutRung, StraightPage
from classroom.scans.pages.finding import Unreadable, find_page, straighten

__all__ = ["CutRung", "StraightPage", "Unreadable", "find_page", "straighten"]
