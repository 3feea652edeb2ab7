"""Someone who uses a running Laddergram over HTTP, and knows nothing of its code."""

import json
import secrets
from dataclasses import dataclass
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.services.processes import PATIENCE, wait_until

CSRF = "c" * 32


@dataclass(frozen=True)
class Page:
    path: str  # after any redirects
    content: bytes

    @property
    def text(self):
        return self.content.decode()


class _Cookies(HTTPCookieProcessor):
    """Sends the cookies that a browser held, as changed by each answer."""

    def __init__(self, held):
        super().__init__(CookieJar())
        self.held = held

    def http_request(self, request):
        self.held.update((cookie.name, cookie.value) for cookie in self.cookiejar)
        cookies = "; ".join(f"{name}={value}" for name, value in self.held.items())
        request.add_unredirected_header("Cookie", cookies)
        request.add_unredirected_header("X-CSRFToken", self.held["csrftoken"])
        return request


class Visitor:
    """An answer of 400 or above fails the test."""

    def __init__(self, site, *, cookies=None, token=None):
        self.url = site.url
        self.cookies = {"csrftoken": CSRF, **(cookies or {})}
        self._opener = build_opener(ProxyHandler({}), _Cookies(self.cookies))
        if token:
            self._opener.addheaders.append(("Authorization", f"Bearer {token}"))

    def _send(self, path, *arguments, **options):
        request = Request(self.url + path, *arguments, **options)
        try:
            with self._opener.open(request, timeout=PATIENCE) as response:
                return Page(urlsplit(response.url).path, response.read())
        except HTTPError as error:
            raise AssertionError(f"{path} gave {error.code}: {error.read()[:500]}") from None

    def visit(self, path, **form):
        return self._send(path, urlencode(form).encode() if form else None)

    def api(self, path, body=None, method=None):
        """GET, or POST with a body. A list comes without its paging."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        answer = json.loads(
            self._send(f"/api/v1/{path}", data, headers, method=method).content or "{}"
        )
        return answer["results"] if "count" in answer and "results" in answer else answer

    def climb(self, puzzle, *moves):
        """Each move is a word, or "!hint", "!back" or "!hand_in". Returns the last board."""
        board = self.api(f"my/puzzles/{puzzle}/open/", {})
        for move in moves:
            event = {"action": move[1:]} if move[0] == "!" else {"action": "word", "word": move}
            events = [{"id": secrets.token_hex(8), **event}]
            board = self.api(f"my/submissions/{board['submission']}/events/", {"events": events})
        return board

    def wait_for(self, path):
        """A job or a document, once it has ended."""
        wait_until(lambda: self.api(path)["status"] in ("done", "failed"), path)
        return self.api(path)
