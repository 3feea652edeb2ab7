"""Builds the lexicons in ladders/data/lexicons/ from pinned packages."""

BUILDERS = {"en": "english", "de": "german", "fr": "french"}
