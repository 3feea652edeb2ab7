"""Class lists: reading a paste or a file, and bringing a class up to date from it."""
