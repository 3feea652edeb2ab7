"""Paper that comes back: reading scanned and photographed sheets."""
