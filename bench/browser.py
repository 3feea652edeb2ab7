"""A simulated browser on loopback. It is bare, since it shares the server's cores."""

import asyncio
import json
from typing import Any

BOUNDARY = "laddergram-bench-boundary"


class Refused(Exception):
    """An answer other than success or a redirect."""


class Browser:
    def __init__(self, port: int, **cookies: str) -> None:
        self.port = port
        self.cookies = {"csrftoken": "c" * 32, **cookies}
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, **headers: str) -> bytes:
        return await self._request("GET", path, b"", headers)

    async def post(self, path: str, data: object = None) -> Any:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        answer = await self._request("POST", path, json.dumps(data).encode(), headers)
        return json.loads(answer or "null")

    async def submit(self, path: str, **fields: str | bytes) -> bytes:
        """Post a form. Bytes are sent as a file."""
        body = b""
        for name, value in fields.items():
            filename = '; filename="file"' if isinstance(value, bytes) else ""
            head = (
                f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{name}"{filename}\r\n\r\n'
            )
            body += (
                head.encode() + (value if isinstance(value, bytes) else value.encode()) + b"\r\n"
            )
        headers = {
            "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        return await self._request("POST", path, body + f"--{BOUNDARY}--\r\n".encode(), headers)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def _request(self, method: str, path: str, body: bytes, headers: dict[str, str]) -> bytes:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Length": str(len(body)),
            **headers,
        }
        lines = [f"{method} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", ""]
        writer.write("\r\n".join(lines).encode() + body)
        async with asyncio.timeout(300):
            status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
            length = 0
            for name, _, value in (field.partition(": ") for field in fields):
                if name.lower() == "content-length":
                    length = int(value)
                elif name.lower() == "set-cookie":
                    cookie, _, content = value.strip().split(";")[0].partition("=")
                    self.cookies[cookie] = content
            answer = await reader.readexactly(length)
        if int(status.split()[1]) >= 400:
            raise Refused(f"{method} {path.split('/')[1]}: {status}")
        return answer
