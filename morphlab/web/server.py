"""Serving a project on loopback until the process is stopped."""

import os
import secrets
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

import uvicorn

from morphlab.core.errors import UserError
from morphlab.web.app import create_app
from morphlab.web.bench import Bench

LAST_REQUESTS = 2
"""The seconds that requests get to finish when the server is stopped."""


def serve(bench: Bench, port: int, browser: bool, announce: Callable[[str], object]) -> None:
    """Listen on `port`, or on a free one for 0, and give `announce` the page's address."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UserError(f"Cannot listen on port {port} ({cause}). Choose another, or none.") from None
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    app, address = create_app(bench, port, token), f"http://127.0.0.1:{port}/{token}/"
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=LAST_REQUESTS)
    announce(address)
    if browser:
        Thread(target=_open, args=(address, bench.project.folder / "open.html"), daemon=True).start()
    try:
        with listener, suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    finally:
        bench.cancel(*bench.jobs)


def _open(address: str, page: Path) -> None:
    """Go by way of a private file, since other users can read a browser's command line."""
    page.unlink(missing_ok=True)
    page.touch(mode=0o600)
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', "utf-8")
    webbrowser.open(page.as_uri())
