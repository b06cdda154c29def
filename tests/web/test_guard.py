import stat
import subprocess
import sys
from pathlib import Path

import pytest

from morphlab.web import server as serving
from morphlab.web.guard import MAX_UPLOAD


def test_the_page_comes_from_loopback_with_a_strict_policy(server):
    response, page = server.request("GET", "")
    assert (response.status, server.url.hostname) == (200, "127.0.0.1")
    assert b"morphlab" in page
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    "path", ["/", "/api/project", "/js/main.js", "/wrong/api/project", "/%C3%A9/", "/docs"]
)
def test_nothing_is_served_without_the_secret(server, path):
    response, content = server.request("GET", path)
    assert response.status == 403
    assert server.url.path.encode() not in content


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.example"},
        {"Origin": "http://site.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_other_host_names_and_sites_are_turned_away(server, headers):
    assert server.request("POST", "api/example", headers=headers)[0].status == 403
    assert server.request("GET", "api/project")[1]["tables"] == []


def test_an_upload_is_limited_before_it_is_read(server):
    path = "api/texts?name=a.txt"
    assert server.request("POST", path, headers={"Content-Length": MAX_UPLOAD + 1})[0].status == 413
    assert server.request("POST", path, headers={"Transfer-Encoding": "chunked"})[0].status == 411


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "../app.py"),
        ("GET", "%2e%2e/app.py"),
        ("GET", "api/tables/.."),
        ("DELETE", "api/texts?name=../project.json"),
    ],
)
def test_no_path_leads_out_of_its_folder(server, method, path):
    assert server.request(method, path)[0].status in (400, 404)
    assert (server.folder / "project.json").exists()


def test_the_browser_gets_the_secret_from_a_private_file(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(serving.webbrowser, "open", opened.append)
    serving._open("http://127.0.0.1:1/secret/", page := tmp_path / "open.html")
    assert opened == [page.as_uri()]
    assert "/secret/" in page.read_text() and stat.S_IMODE(page.stat().st_mode) == 0o600


def test_a_busy_port_or_project_is_named(server, morphlab):
    busy = morphlab("workbench", "--port", server.url.port, "--no-browser", check=False)
    assert f"Cannot listen on port {server.url.port}" in busy.stderr
    assert (
        "open in another workbench"
        in morphlab("workbench", server.folder, "--no-browser", check=False).stderr
    )


def test_the_server_needs_no_torch_and_its_scripts_set_no_markup():
    script = "import sys, morphlab.web.server; print({'torch', 'hydra', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
    scripts = "".join(
        path.read_text("utf-8") for path in Path(serving.__file__).parent.glob("static/js/**/*.js")
    )
    assert "createElement" in scripts
    assert not any(name in scripts for name in ("innerHTML", "outerHTML", "insertAdjacentHTML"))
