import json
import socket
import sys

import pytest


@pytest.fixture
def toy(tiny, tmp_path):
    """Overrides for a whole toy job, whose folder goes into the test's."""
    return ["data=sample", "data.rows=30", "accelerator=cpu", *tiny, f"runs={tmp_path}"]


@pytest.fixture
def finished(tmp_path):
    """The metrics of the finished runs in the test's folder, by run folder."""
    return lambda: {p.parent: json.loads(p.read_bytes()) for p in sorted(tmp_path.glob("*/metrics.json"))}


@pytest.fixture
def loopback(monkeypatch):
    """Distributed processes meet on loopback, on a new port."""
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    monkeypatch.setenv("MASTER_ADDR", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setenv("MASTER_PORT", str(free.getsockname()[1]))
