import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public data sets."""
    if not os.environ.get("MORPHLAB_DATA"):
        pytest.skip("needs the public data sets: set MORPHLAB_DATA")
    return Path(os.environ["MORPHLAB_DATA"])


@pytest.fixture
def morphlab(tmp_path):
    """Run the installed command in a real process, in the test's folder."""

    def run(*args, check=True, **options):
        command = [str(Path(sys.executable).with_name("morphlab")), *map(str, args)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run
