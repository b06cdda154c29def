import pytest

from morphlab.api.project import example
from morphlab.api.project.editing import Edit
from morphlab.api.project.project import Project


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "project") as project:
        yield project


@pytest.fixture
def opened(project):
    """Make a table of the project from a file's text."""

    def open_table(text, name="verbs.csv", **reading):
        id, _ = project.draft(name, text.encode() if isinstance(text, str) else text, reading)
        project.keep(id)
        return project.table(id)

    return open_table


@pytest.fixture
def table(opened):
    return opened(example.table())


@pytest.fixture
def place():
    """Find a cell by its lemma and tags."""

    def find(table, lemma, tags):
        grid = table.state.grid
        return next(r for r in grid.lemmas if grid.lemmas[r] == lemma), next(
            c for c in grid.tags if grid.tags[c] == tags
        )

    return find


@pytest.fixture
def edit():
    """Save edits, given as tuples, to the table as it is."""
    return lambda table, *edits: table.edit(table.state.history.revision, [Edit(*one) for one in edits])[1]
