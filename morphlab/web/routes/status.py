"""What the page asks again and again: how the jobs are doing, and whether its table has changed."""

from typing import Any

from fastapi import APIRouter

from morphlab.web.bench import TheBench
from morphlab.web.messages import worded

router = APIRouter()


@router.get("/status")
def status(bench: TheBench, table: str = "") -> dict[str, Any]:
    jobs = {
        name: {"state": job.state, "error": worded(job.error, bench.project.folder), **job.progress._asdict()}
        for name, job in list(bench.jobs.items())
    }
    return {"jobs": jobs, "revision": bench.project.table(table).state.history.revision if table else None}


@router.delete("/jobs/{name}")
def cancel(bench: TheBench, name: str) -> None:
    bench.cancel(name)
