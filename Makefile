PYTHON ?= python3.15
# torch-xla has no build past 3.13, and yoyodyne none for 3.15. The variable lets pyenv find that version.
OLDER_PYTHON ?= PYENV_VERSION=3.13 python3.13
BIN := .venv/bin

.PHONY: help setup demo test lint test-xla bench bench-growth bench-completion bench-workbench

help:  ## List the targets
	@grep -E '^[a-z-]+:.*##' Makefile | sed -E 's/:.*## /\t/' | expand -t 14

setup: .venv/installed  ## Create .venv and install morphlab into it

demo: setup  ## Train on generated Turkish clauses and show predictions
	$(BIN)/python run.py task=inflection data=sample

test: setup  ## Run the tests
	$(BIN)/pytest -n 2 --dist loadfile

lint: setup  ## Check the style, the types and the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-xla: .venv-xla/installed  ## Train every module on XLA's CPU device, in a 7 GB environment of its own
	TPU_SKIP_MDS_QUERY=1 TPU_ACCELERATOR_TYPE=v4-8 PJRT_DEVICE=CPU .venv-xla/bin/pytest tests/xla

bench: setup .venv-peer/installed  ## Time morphlab beside its peers; needs the public data and about 30 minutes
	$(BIN)/python experiments/benchmarks/speed.py

bench-growth: setup  ## Time each feature on small to large inputs; needs the same data and about 15 minutes
	$(BIN)/python experiments/benchmarks/growth.py

bench-completion: setup  ## Measure complete, check and ask; needs the same data, and an hour or the runs of experiment=completion
	$(BIN)/python experiments/benchmarks/completion.py runs

bench-workbench: setup  ## Time the workbench in Chromium, in about 2 minutes
	$(BIN)/python experiments/benchmarks/workbench.py

.venv/pyvenv.cfg: .python-version
	$(PYTHON) -m venv --clear .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev,corpus,concrete]'
	touch $@

.venv-xla/installed: pyproject.toml
	$(OLDER_PYTHON) -m venv .venv-xla
	.venv-xla/bin/pip install --quiet torch==2.9.0 torch-xla==2.9.0 -e '.[dev]'
	touch $@

.venv-peer/installed:
	$(OLDER_PYTHON) -m venv .venv-peer
	.venv-peer/bin/pip install --quiet -c constraints.txt yoyodyne==0.5.27
	.venv-peer/bin/pip uninstall --quiet -y torchvision torchaudio  # unused, and they fail on a CPU build of torch
	touch $@
