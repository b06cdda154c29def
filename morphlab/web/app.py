"""The application: the page's files and the routes, behind the guard."""

import errno
import logging
import mimetypes
import sqlite3
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from morphlab.api.project.live_table import Outdated
from morphlab.core.errors import UserError
from morphlab.web.bench import Bench
from morphlab.web.guard import Guard
from morphlab.web.messages import worded
from morphlab.web.routes import frames, paradigms, review, share, start, status, surveys


def create_app(bench: Bench, port: int, token: str) -> FastAPI:
    logging.getLogger("morphlab").setLevel(logging.INFO)  # the page shows the reader's notes
    mimetypes.add_type("text/javascript", ".js")  # which the registry of Windows may deny
    app = FastAPI(openapi_url=None)
    app.state.bench = bench
    app.middleware("http")(Guard(port, token))
    for kind in (UserError, RequestValidationError, OSError, sqlite3.Error):
        app.add_exception_handler(kind, _explain)
    for routes in (status, start, paradigms, review, frames, surveys, share):
        app.include_router(routes.router, prefix=f"/{token}/api")
    app.mount(f"/{token}", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, UserError):
        message = worded(str(error), request.app.state.bench.project.folder)
        return JSONResponse({"message": message}, 409 if isinstance(error, Outdated) else 400)
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        return JSONResponse({"message": " ".join(faults)}, 422)
    cause = getattr(error, "errno", None) or getattr(error, "sqlite_errorname", None)
    if cause in (errno.ENOSPC, "SQLITE_FULL"):
        return JSONResponse({"message": "The disk is full. Free some space, and try again."}, 507)
    advice = "Check that its disk is connected and has room, and try again."
    detail = getattr(error, "strerror", None) or error
    return JSONResponse({"message": f"The project could not be read or saved ({detail}). {advice}"}, 507)
