import re
from pathlib import Path

import pytest
from typer.main import get_command

from morphlab.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_that_is_shown_exists_with_its_options(page):
    commands = get_command(app).commands
    shown = re.findall(r"(?:^(?:\$ )?|`|\| )morphlab ([a-z]+)([^`#|\n]*)", code_of(page), re.MULTILINE)
    for name, arguments in shown:
        assert name in commands
        if name != "run":  # whose options are Hydra's
            options = {"--help", *(option for one in commands[name].params for option in one.opts)}
            options.update(option for one in commands[name].params for option in one.secondary_opts)
            assert set(re.findall(r"(?<= )--?[a-z][\w-]*", arguments)) <= options


def code_of(page):
    return "\n".join(re.findall(r"```.*?```|`[^`]+`", page.read_text(encoding="utf-8"), re.DOTALL))
