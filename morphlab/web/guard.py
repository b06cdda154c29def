"""Turning away every request that does not come from the user's own page.

The secret is the first part of each path. A cookie would be sent to every other port of the machine too.
"""

from collections.abc import Awaitable, Callable
from secrets import compare_digest

from fastapi import Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

MAX_UPLOAD = 50 * 2**20
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, port: int, token: str) -> None:
        self.hosts, self.token = {f"127.0.0.1:{port}", f"localhost:{port}"}, token.encode()

    async def __call__(self, request: Request, forward: Callable[[Request], Awaitable[Response]]) -> Response:
        response = self._refusal(request) or await forward(request)
        response.headers.update(HEADERS)
        return response

    def _refusal(self, request: Request) -> Response | None:
        headers, token = request.headers, request.scope["path"][1:].partition("/")[0]
        own = f"http://{headers.get('host')}"
        if not (
            headers.get("host") in self.hosts
            and headers.get("origin", own) == own
            and compare_digest(token.encode(errors="replace"), self.token)
        ):
            return PlainTextResponse(
                "Open the address that `morphlab workbench` printed when it started.", 403
            )
        if "transfer-encoding" in headers:
            return JSONResponse({"message": "A request must state its length."}, 411)
        if int(headers.get("content-length", 0)) > MAX_UPLOAD:
            return JSONResponse({"message": f"A file may have up to {MAX_UPLOAD >> 20} MB. Divide it."}, 413)
        return None
