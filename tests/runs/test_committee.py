"""Finished runs that answer together."""

import shutil
from statistics import fmean

import pytest

import morphlab
from morphlab.learners.committee import Committee
from morphlab.learners.examples import Example
from morphlab.learners.learner import Candidate


class Fixed:
    """A learner with one opinion of every question."""

    def __init__(self, **chances):
        self.chances = chances

    def propose(self, examples, count):
        return [[Candidate(form, "", p) for form, p in self.chances.items()][:count] for _ in examples]

    def score(self, examples):
        return [self.chances.get(example.target, 0) for example in examples]


def test_a_member_weighs_answers_that_it_did_not_propose():
    committee = Committee([Fixed(goed=0.55, went=0.45), Fixed(went=0.5, gone=0.3, goed=0.2)])
    question = Example("inflection", "go", wanted="PST")
    assert committee.propose([question], 1) == [[Candidate("went", "", pytest.approx(0.475))]]
    assert committee.score([question._replace(target="gone")]) == [pytest.approx(0.15)]


@pytest.mark.parametrize("task", ["inflection", "analysis", "completion"])
def test_seeds_become_one_run_that_stands_alone(toy, tmp_path, task):
    data = [f"task={task}", "data=sample", "data.rows=30"]
    seeds = [done.path for done in morphlab.run(*data, *toy, "seed=0,1", f"runs={tmp_path}/seeds")]
    members = [morphlab.load(run).learner for run in seeds]
    command = [*data, "model=trained", f"model.path=[{seeds[0]},{seeds[1]}]", f"runs={tmp_path}/joined"]
    (done,) = morphlab.run(*command)
    assert morphlab.run(*command)[0].finished_before
    shutil.rmtree(tmp_path / "seeds")

    model = morphlab.load(done.path)
    *question, answer = (done.path / "predictions/test.tsv").read_text().split("\n")[0].split("\t")
    if task == "analysis":
        assert model.analyze(*question)
        example = Example(task, "geldi", "gelmek", found="IND;PST")
    else:
        assert model.inflect(*question, guess=True) == answer
        example = Example("inflection", question[0], answer, wanted=question[1])
    mean = fmean(member.score([example])[0] for member in members)
    assert model.learner.score([example]) == [pytest.approx(mean, rel=1e-4, abs=0)] and mean > 0


def test_runs_on_different_tables_are_refused(tmp_path):
    common = ["data=sample", f"runs={tmp_path}"]
    runs = ",".join(str(done.path) for done in morphlab.run(*common, "model=analogy", "data.rows=20,30"))
    for paths, message in (runs, "different rows"), ("", "lists no run"):
        with pytest.raises(morphlab.UserError, match=message):
            morphlab.run(*common, "model=trained", f"model.path=[{paths}]")
