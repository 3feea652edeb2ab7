"""Unguessable strings. They are stored, not signed, so they survive a move to another server."""

import secrets


def new_token() -> str:
    return secrets.token_urlsafe(16)
