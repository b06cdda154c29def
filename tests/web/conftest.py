import json
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


class Server:
    """`morphlab workbench` in a process of its own."""

    def __init__(self, folder, *options):
        command = [Path(sys.executable).with_name("morphlab"), "workbench", folder, "--no-browser", *options]
        self.folder, self.process = folder, subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.url = urlsplit(self.address)

    def request(self, method, path, body=None, headers=None):
        """Return the response and its content. A path that starts with a slash goes without the secret."""
        connection = HTTPConnection(self.url.netloc, timeout=60)
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json"} | (headers or {})
        connection.request(method, path if path[:1] == "/" else self.url.path + path, body, headers or {})
        response = connection.getresponse()
        content = response.read()
        connection.close()
        return response, json.loads(content) if "json" in response.headers.get(
            "Content-Type", ""
        ) else content

    def example(self):
        """Add the example to the project, and return its id."""
        return self.request("POST", "api/example")[1]

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Workbench:
    """A page, with the user's ways around it."""

    def __init__(self, page):
        self.page, self.keys, self.alerts = page, page.keyboard, page.locator("#alerts")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def go(self, screen):
        self.page.get_by_role("link", name=screen, exact=True).click()

    def cell(self, row, column):
        return self.page.locator(f'.ag-row[row-id="{row}"] [col-id="{column}"]')

    def type(self, row, column, text):
        self.cell(row, column).click()
        self.keys.press("F2")
        self.keys.press("Control+a")
        self.keys.insert_text(text)
        self.keys.press("Enter")

    def upload(self, name, content):
        content = content.encode() if isinstance(content, str) else content
        self.page.set_input_files(
            "input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": content}
        )

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(name).click()
        return download.value

    def clipboard(self, event, text=""):
        """Copy or paste, and return the clipboard's text."""
        script = """([type, text]) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          document.activeElement.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true }));
          return clipboardData.getData("text/plain");
        }"""
        return self.page.evaluate(script, [event, text])


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Start a server, on a new project unless a folder is given."""
    servers = []

    def start_server(*options, folder=None):
        servers.append(Server(folder or tmp_path_factory.mktemp("project"), *options))
        return servers[-1]

    yield start_server
    for server in servers:
        if server.process.returncode is None:
            server.kill()


@pytest.fixture(scope="module")
def server(start):
    return start()


@pytest.fixture
def visit(browser):
    """Open a screen. No page may raise an error, break the content policy, or call another host."""
    context, faults, addresses = browser.new_context(viewport={"width": 1366, "height": 768}), [], []
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda line: line.text.startswith("Failed to load") or faults.append(line.text))
    context.on(
        "request", lambda one: one.url.startswith((*addresses, "file:", "data:")) or faults.append(one.url)
    )

    def open_page(server, screen="start", table=""):
        addresses.append(server.address)
        page = context.new_page()
        page.goto(f"{server.address}#{screen}/{table}")
        return Workbench(page)

    yield open_page
    context.close()
    assert faults == []
