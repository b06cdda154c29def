"""Run an experiment with this checkout's conf/ and experiments/: python run.py task=inflection lang=tur"""

import sys
from pathlib import Path

from morphlab.cli.run import launch

if __name__ == "__main__":
    launch(sys.argv[1:], Path(__file__).parent)
